r"""Every measurement that the text quotes, by the name that it gives to \result."""
from functools import cache
from statistics import median

from application_tables import TOP_SWEEPS
from cpu_tables import CPU_SIZE
from markup import figure, in_words, percent, ratio
from ratios import (CHOICE_SWEEPS, CUB_AGAINST_OPENCL, DEVICES, OWN, PEERS, SKEW_SWEEPS,
                    auto_slowdowns, duel, duels, fair_speedup, is_adversarial, share_near_best,
                    worst_radix)
from records import CPU, CUDA, FAILURES, GPU, HOST, OPENCL, Contest, Results, amount

Quotes = dict[str, str]


def over(contest: Contest, sorter: str, other: str, backend: str = CUDA) -> str:
    """The sorter's speed as a multiple of the other's."""
    return ratio(contest.ms(backend, other) / contest.ms(backend, sorter))


def traffic(contest: Contest, sorter: str) -> str:
    cell = contest.cell(CUDA, sorter)
    return f"{cell['modelled_bytes'] / cell['count']:.0f}"


def of_method(results: Results) -> Quotes:
    cells = results.cells()
    timed = [cell for cell in cells if cell["status"] == "ok"]
    quotes = {"gpu": results.device(GPU, CUDA)["name"],
              "cub": results.find(GPU, "sizes").cell(CUDA, "cub-radix")["version"],
              "cpu": results.device(CPU, HOST)["name"],
              "cpu-cores": in_words(results.device(CPU, OPENCL)["compute_units"]),
              "date": max(run["started"] for run in results.runs())[:10],
              "cells": f"{len(cells):,}", "cells-timed": f"{len(timed):,}",
              "cells-failed": in_words(sum(cell["status"] in FAILURES for cell in cells))}
    for kind in ("gpu", "cpu"):
        noisy = [cell["noisy"] for cell in timed if cell["device_type"] == kind]
        quotes[f"noisy-{kind}"] = f"{sum(noisy):,} of {len(noisy):,}"
    for backend in (CUDA, OPENCL):
        quotes[f"local-{backend}"] = f"{results.device(GPU, backend)['local_bytes'] / 1024:.0f}"
    return quotes


def of_flat_arrays(results: Results) -> Quotes:
    largest, fan_in = results.find(GPU, "sizes"), results.find(GPU, "fan-in")
    best = largest.cell(CUDA, "auto")
    quotes = {"largest": amount(largest.input.size), "large": amount(fan_in.input.size),
              "u32-ms": figure(best["median_ms"]), "u32-transfer-ms": figure(best["transfer_ms"]),
              "u32-copies": over(largest, "copy", "auto"),
              "u32-speedup": ratio(fair_speedup(largest, PEERS["CUB"])),
              "radix-traffic": traffic(largest, "radix"),
              "eight-way-gain": over(fan_in, "merge-path fan_in=8", "merge-path fan_in=2"),
              "sixteen-way-gain": over(fan_in, "merge-path fan_in=16", "merge-path fan_in=2")}
    for name in ("u64", "f32", "pairs"):
        contest = results.find(GPU, f"large-{name}")
        quotes[f"{name}-speedup"] = ratio(fair_speedup(contest, PEERS["CUB"]))
    low_entropy = results.find(GPU, "large-skew", distribution="entropy:5")
    quotes["entropy-speedup"] = ratio(fair_speedup(low_entropy, PEERS["CUB"]))
    for sorter in ("merge-path", "bitonic", "rank-merge", "odd-even-merge"):
        quotes[f"{sorter}-speed"] = over(largest, sorter, "cub-merge")
        quotes[f"{sorter}-traffic"] = traffic(largest, sorter)
    return quotes


def of_applications(results: Results) -> Quotes:
    quotes = {}
    for name, sweeps in (("workloads", ("workloads",)), ("records", ("records", "large-records")),
                         ("top", TOP_SWEEPS)):
        speedups = [found.speedup for contest in results.sweep(GPU, *sweeps)
                    if (found := duel(contest, PEERS["CUB"]))]
        quotes[f"{name}-least"], quotes[f"{name}-most"] = ratio(min(speedups)), ratio(max(speedups))
    hard = {contest.input.distribution: contest.ms(CUDA, "auto")
            for contest in results.sweep(GPU, "top-hard")}
    return {**quotes, "top-hardest": ratio(max(hard.values()) / hard["gaussian"])}


def of_skew(results: Results) -> Quotes:
    contests = results.sweep(GPU, *SKEW_SWEEPS)
    worst = worst_radix(contests)
    usual = worst_radix([contest for contest in contests if not is_adversarial(contest.input)])
    one_digit = results.find(GPU, "bit-ranges", bits="0:8")
    return {"radix-worst": ratio(worst.speedup), "radix-worst-input": str(worst.input),
            "one-digit-speedup": ratio(fair_speedup(one_digit, PEERS["CUB"])),
            "radix-worst-usual": ratio(usual.speedup), "radix-worst-usual-input": str(usual.input)}


def of_rows(results: Results) -> Quotes:
    quotes = {}
    for length in (32, 1024):
        contest = results.find(GPU, "large-networks", layout=f"rows:{length}")
        quotes[f"bitonic-copies-{length}"] = over(contest, "copy", "bitonic")
    for length in (128, 1000, 4096):
        contest = results.find(GPU, "large-rows", layout=f"rows:{length}")
        quotes[f"over-block-{length}"] = over(contest, "auto", "cub-block")
    torch = [fair_speedup(contest, PEERS["PyTorch"])
             for contest in results.sweep(GPU, "argsort", "argsort-rows")]
    return {**quotes, "torch-least": ratio(min(torch)), "torch-most": ratio(max(torch))}


def of_portability(results: Results) -> Quotes:
    sizes, largest = results.sweep(GPU, "sizes"), results.find(GPU, "sizes")
    small = 1 << 20

    def shares(contests: list[Contest], *sorters: str) -> list[float]:
        return [contest.ms(CUDA, sorter) / contest.ms(OPENCL, sorter)
                for contest in contests for sorter in sorters]

    at_largest = shares([largest], *(each for each in OWN if each != "odd-even-transposition"))
    cpu = results.find(CPU, "sizes", size=CPU_SIZE)
    worst = worst_radix(results.sweep(GPU, *SKEW_SWEEPS), OPENCL)
    return {"opencl-least": ratio(min(at_largest)), "opencl-most": ratio(max(at_largest)),
            "opencl-pairs": ratio(shares([results.find(GPU, "large-pairs")], "auto")[0]),
            "opencl-radix-worst": ratio(worst.speedup),
            "small": amount(small),
            "opencl-small": ratio(median(shares(
                [contest for contest in sizes if contest.input.size <= small], "auto"))),
            "opencl-over-cub": ratio(largest.ms(CUDA, "cub-radix") / largest.ms(OPENCL, "auto")),
            "opencl-over-boost": over(largest, "auto", "boost-compute", OPENCL),
            "cpu-size": amount(CPU_SIZE),
            "cpu-over-boost": over(cpu, "merge-path", "boost-compute", OPENCL),
            "cpu-over-std": ratio(cpu.ms(HOST, "std-sort") / cpu.ms(OPENCL, "merge-path")),
            "cpu-over-vqsort": ratio(fair_speedup(cpu, PEERS["VQSort"]))}


def of_tallies(results: Results) -> Quotes:
    quotes = {}
    for name, (machine, backend) in DEVICES.items():
        slowdowns = auto_slowdowns(results.sweep(machine, *CHOICE_SWEEPS), backend)
        quotes[f"auto-{name.lower()}"] = percent(share_near_best(slowdowns))
    for name, peer in {**PEERS, "opencl-cub": CUB_AGAINST_OPENCL}.items():
        found = duels(results, peer)
        wins = sum(each.speedup < 1 for each in found)
        quotes[f"{name.lower()}-wins"] = f"{wins or 'none'} of {len(found)}"
    worst = min(each.speedup for each in duels(results, CUB_AGAINST_OPENCL))
    return {**quotes, "opencl-worst-loss": ratio(1 / worst)}


@cache
def quotes_of(results: Results) -> Quotes:
    parts = (of_flat_arrays, of_applications, of_skew, of_rows, of_portability, of_tallies,
             of_method)
    return {name: text for part in parts for name, text in part(results).items()}
