"""The tables. A missing sweep, or a missing time for auto, is an error."""
from itertools import groupby
from typing import Callable

import application_tables
import cpu_tables
from entries import ms, speed, speedup
from markup import NONE, Table, figure, percent, ratio
from ratios import (CHOICE_SWEEPS, DEVICES, EVERY_PEER, KINDS, OWN, PEERS, Duel, auto_slowdowns,
                    duel, duels, kind_of, share_near_best, winner)
from records import CUDA, GPU, OPENCL, BadResults, Contest, Results, amount

LARGE_FLAT = ("large-u64", "large-f32", "large-f32-stable", "large-f64", "large-pairs",
              "large-pairs-u64", "large-skew")


def setup(results: Results) -> Table:
    rows = []
    for name, (machine, backend) in DEVICES.items():
        device = results.device(machine, backend)
        rows.append([name, f"{device['name']}; {device['driver']}"])
    peers = {"CUB": "cub-radix", "PyTorch": "torch-sort", "Boost.Compute": "boost-compute",
             "VQSort": "vqsort", "IPS4o": "ips4o", "std::sort": "std-sort"}
    cells = results.cells()
    for name, sorter in peers.items():
        versions = sorted({cell["version"] for cell in cells if cell["algorithm"] == sorter})
        if not versions:
            raise BadResults(f"{results.root} has no record of {sorter}")
        rows.append([name, ", ".join(versions)])
    commits = sorted({f"{run['version']} at {run['commit']}" for run in results.runs()})
    return Table("Devices and versions.", "lX", ["what", "as recorded"],
                 [*rows, ["sortlab", ", ".join(commits)]])


def largest(results: Results) -> Table:
    contest = results.find(GPU, "sizes")
    rows = []
    for sorter in (*OWN, "auto", "cub-merge", "cub-radix", "boost-compute", "copy"):
        costs = [NONE] * 4
        if cell := contest.timed(CUDA, sorter):
            count = cell["count"]
            costs = [figure(count / cell["median_ms"] / 1e6), str(cell["launches"] or NONE),
                     f"{cell['modelled_bytes'] / count:.0f}" if cell["modelled_bytes"] else NONE,
                     f"{cell['scratch_bytes'] / count:.2f}"]
        if cell or contest.timed(OPENCL, sorter):
            rows.append([sorter, ms(contest, CUDA, sorter), ms(contest, OPENCL, sorter),
                         speed(contest, (CUDA, sorter), (CUDA, "cub-merge")), *costs])
    return Table(f"{contest.input} on the GPU. Scratch and the modelled traffic are both in bytes "
                 "per key.", "lrrrrrrr", ["sorter", "CUDA ms", "OpenCL ms", "× cub-merge",
                                          "Gkeys/s", "launches", "traffic", "scratch"], rows)


def large_flat(results: Results) -> Table:
    sorters = ["auto", "merge-path", "cub-radix", "cub-merge", "copy"]
    rows = [[str(contest.input), *(ms(contest, CUDA, sorter) for sorter in sorters),
             speedup(duel(contest, PEERS["CUB"])), ms(contest, OPENCL, "auto")]
            for contest in [results.find(GPU, "sizes"), *results.sweep(GPU, *LARGE_FLAT)]]
    return Table("Large flat arrays on the GPU, in ms. The speed-up is auto's over the best CUB.",
                 "lrrrrrrr", ["input", *sorters, "speed-up", "auto, OpenCL"], rows)


def large_rows(results: Results) -> Table:
    rows = []
    for contest in results.sweep(GPU, "large-rows", "large-argsort"):
        found = duel(contest, PEERS["CUB"])
        rows.append([str(contest.input), ms(contest, CUDA, "auto"),
                     contest.cell(CUDA, "auto")["picked"], ms(contest, CUDA, "copy"),
                     *([figure(found.peer_ms), found.peer] if found else [NONE, NONE]),
                     speedup(found), ms(contest, OPENCL, "auto")])
    return Table("Rows, columns and segments on the GPU, in ms. No speed-up is given on the cliff "
                 "of CUB's segmented sorts.", "lrlrrlrr",
                 ["input", "auto", "picked", "copy", "best CUB", "which", "speed-up", "OpenCL"],
                 rows)


def networks(results: Results) -> Table:
    contests = results.sweep(GPU, "large-networks")
    return Table(f"The networks on {amount(contests[0].input.size)} u32 keys through CUDA, in ms.",
                 "l" + "r" * len(contests), ["sorter", *(each.input.layout for each in contests)],
                 [[sorter, *(ms(contest, CUDA, sorter) for contest in contests)]
                  for sorter in (*OWN[:3], "copy")])


def torch(results: Results) -> Table:
    rows = [[amount(contest.input.size), contest.input.layout, ms(contest, CUDA, "auto"),
             figure(contest.ms(CUDA, "torch-sort")), speedup(duel(contest, PEERS["PyTorch"]))]
            for contest in results.sweep(GPU, "argsort", "argsort-rows")]
    return Table("Stable sorts of gaussian f32 keys with 64-bit indices through CUDA, in ms.",
                 "llrrr", ["keys", "layout", "auto", "torch.sort", "speed-up"], rows)


def portability(results: Results) -> Table:
    contests = sorted(results.sweep(GPU, "sizes"), key=lambda each: -each.input.size)[::4][::-1]
    return Table("Speed through OpenCL as a share of that through CUDA, on u32 keys.",
                 "l" + "r" * len(contests),
                 ["sorter", *(amount(contest.input.size) for contest in contests)],
                 [[sorter, *(speed(contest, (OPENCL, sorter), (CUDA, sorter))
                             for contest in contests)] for sorter in (*OWN, "copy")])


def stretches_won(contests: list[Contest], backend: str, sorter: str) -> str:
    """The lengths at which it is the fastest of our own, with neighbours joined."""
    stretches = []
    for best, group in groupby(sorted(contests, key=lambda contest: contest.input.length),
                               lambda contest: winner(contest, backend)):
        lengths = [amount(contest.input.length) for contest in group]
        if best == sorter:
            stretches.append(lengths[0] + f"–{lengths[-1]}" * (len(lengths) > 1))
    return "; ".join(stretches) or NONE


def winners(results: Results) -> Table:
    rows = []
    for name in ("CUDA", "CPU"):
        machine, backend = DEVICES[name]
        best = [winner(each, backend) for each in results.sweep(machine, *CHOICE_SWEEPS)]
        rows += [[name, sorter, str(best.count(sorter)),
                  stretches_won(results.sweep(machine, "sizes"), backend, sorter),
                  stretches_won(results.sweep(machine, "rows"), backend, sorter)]
                 for sorter in OWN if sorter in best]
    return Table("Where each of our sorts is the fastest of the six.", "llrXX",
                 ["device", "sort", "inputs won", "sizes of a flat u32 array",
                  "lengths of u32 rows"], rows)


def auto(results: Results) -> Table:
    rows = []
    for name, (machine, backend) in DEVICES.items():
        slowdowns = auto_slowdowns(results.sweep(machine, *CHOICE_SWEEPS), backend)
        worst, given = max(slowdowns, key=lambda each: each[0])
        rows.append([name, str(len(slowdowns)), percent(share_near_best(slowdowns)), ratio(worst),
                     str(given)])
    return Table("How often auto is within 10% of the best of our six sorts, and its worst time "
                 "as a multiple of that sort's.", "lrrrX",
                 ["device", "inputs", "near", "worst", "on"], rows)


def loss(found: Duel) -> list[str]:
    return [str(found.input), found.peer, figure(found.peer_ms), figure(found.ours_ms),
            ratio(1 / found.speedup)]


def losses(results: Results) -> Table:
    rows = []
    for name, peer in PEERS.items():
        every = duels(results, peer)
        for kind in KINDS:
            if found := [each for each in every if kind_of(each.input) == kind]:
                lost = sum(each.speedup < 1 for each in found)
                worst = min(found, key=lambda each: each.speedup)
                rows.append([name, kind, f"{lost} of {len(found)}",
                             *(loss(worst) if lost else [NONE] * 5)])
    return Table("Where a peer beats auto, and the worst case of each kind.", "llrXlrrr",
                 ["peer", "inputs", "peer wins", "our worst input", "against", "peer ms",
                  "our ms", "factor"], rows)


def every_loss(results: Results) -> Table:
    names = {device: name for name, device in DEVICES.items()}
    return Table("Every input on which a peer beats auto.", "lllrrr",
                 ["our device", "input", "peer", "peer ms", "our ms", "factor"],
                 [[names[peer.machine, peer.our_backend], *loss(each)] for peer in EVERY_PEER
                  for each in sorted(duels(results, peer), key=lambda each: each.speedup)
                  if each.speedup < 1])


TABLES: dict[str, Callable[[Results], Table]] = {
    "setup": setup, **application_tables.TABLES, "largest": largest, "large-flat": large_flat,
    "large-rows": large_rows, "networks": networks, "torch": torch, **cpu_tables.TABLES,
    "portability": portability, "winners": winners, "auto": auto, "losses": losses,
    "every-loss": every_loss}
HEADLINES = [name for name in TABLES if name not in ("portability", "winners", "every-loss")]
