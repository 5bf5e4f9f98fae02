"""The tables of what applications sort on the GPU, and the README's."""
from typing import Callable

from entries import ms, speed, speedup
from markup import NONE, Table, figure
from ratios import PEERS, duel, duels
from records import CUDA, GPU, OPENCL, Contest, Results, amount

TOP_SWEEPS = ("top-flat", "top-vocabulary", "top-attention", "top-experts", "top-neighbours")


def against_cub(title: str, contests: list[Contest]) -> Table:
    rows = []
    for contest in contests:
        ours = "auto" if (CUDA, "auto") in contest.cells else "radix"
        found = duel(contest, PEERS["CUB"], ours)
        rows.append([str(contest.input), contest.cell(CUDA, ours).get("picked", ours),
                     ms(contest, CUDA, ours),
                     *([found.peer, figure(found.peer_ms)] if found else [NONE, NONE]),
                     speedup(found), ms(contest, OPENCL, ours)])
    return Table(title, "llrlrrr",
                 ["input", "algorithm", "ms", "peer", "its ms", "speed-up", "OpenCL ms"], rows)


def headline(results: Results) -> Table:
    worst = min(duels(results, PEERS["CUB"]), key=lambda each: each.speedup)
    return against_cub("The last row is our worst loss through CUDA in all the published sweeps.", [
        results.find(GPU, "sizes"), results.find(GPU, "large-u64"),
        results.find(GPU, "large-pairs"), results.find(GPU, "large-rows", layout="rows:1000"),
        results.find(GPU, "large-records", key="record:pair"),
        results.find(GPU, "top-vocabulary"), worst.contest])


def workloads(results: Results) -> Table:
    contests = results.sweep(GPU, "workloads")
    sizes = sorted({contest.input.size for contest in contests})
    rows = []
    for name in dict.fromkeys(contest.input.distribution for contest in contests):
        own = [results.find(GPU, "workloads", distribution=name, size=size) for size in sizes]
        given = own[0].input
        rows.append([name, given.key + f" + {given.value}" * (given.value != "none"), *(
            text for contest in own
            for text in (figure(contest.ms(CUDA, "auto")), figure(contest.ms(CUDA, "cub-radix")),
                         speed(contest, (CUDA, "auto"), (CUDA, "cub-radix"))))])
    return Table("Our radix sort, which auto picks, and CUB's on the workloads, in ms.",
                 "ll" + "rrr" * len(sizes),
                 ["workload", "types", *(text for size in sizes for text in (
                     f"{amount(size)}: radix", "cub-radix", "speed-up"))], rows)


def odd_sizes(results: Results) -> Table:
    return against_cub("Sizes that are no power of two.", results.sweep(
        GPU, "odd-pairs", "odd-float-pairs", "logits", "sorted-pairs", "huge"))


def speedups(title: str, contests: list[Contest], axis: str) -> Table:
    """Over cub-radix, with a row for each size and a column for each value of the axis."""
    found = {(each.input.size, getattr(each.input, axis)): each for each in contests}
    columns = list(dict.fromkeys(value for _, value in found))
    return Table(title, "l" + "r" * len(columns), ["keys", *columns],
                 [[amount(size), *(speed(found[size, value], (CUDA, "auto"), (CUDA, "cub-radix"))
                                   for value in columns)]
                  for size in sorted({size for size, _ in found})])


def worst_keys(results: Results) -> Table:
    return speedups("The speed-up over cub-radix on bare u32 keys.", results.sweep(GPU, "worst"),
                    "distribution")


def bit_ranges(results: Results) -> Table:
    contests = results.sweep(GPU, "bit-ranges")
    return speedups("The same on stable u32 pairs, by a range of bits.", contests, "bits")


def records(results: Results) -> Table:
    return against_cub("Stable sorts of records. CUB has their order compiled in.",
                       results.sweep(GPU, "records", "large-records"))


def top(results: Results) -> Table:
    return against_cub("The first k. CUB does less, since it leaves them unsorted.",
                       results.sweep(GPU, *TOP_SWEEPS))


TABLES: dict[str, Callable[[Results], Table]] = {
    "headline": headline, "workloads": workloads, "odd-sizes": odd_sizes, "worst-keys": worst_keys,
    "bit-ranges": bit_ranges, "records": records, "top": top}
