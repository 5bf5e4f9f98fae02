"""Who is compared with whom. A ratio always joins two cells of one input."""
from dataclasses import dataclass
from typing import Iterable, Optional

from records import CPU, CUDA, GPU, HOST, OPENCL, BadResults, Contest, Input, Results

OWN = ("bitonic", "odd-even-merge", "odd-even-transposition", "rank-merge", "merge-path", "radix")
SEGMENTED_CUB = ("cub-segmented", "cub-segmented-radix")
CUB = ("cub-radix", "cub-merge", "cub-block", "cub-topk", *SEGMENTED_CUB)
CLIFF = range(113, 4096)  # as in harness/report/standings.c
LONGEST_MERGED = 2304  # by radix, of one row of narrow keys; see algorithms/radix/README.md
NEAR = 1.1

DEVICES = {"CUDA": (GPU, CUDA), "OpenCL": (GPU, OPENCL), "CPU": (CPU, OPENCL)}
CHOICE_SWEEPS = ("sizes", "odd-sizes", "types", "descending", "pairs", "rows", "columns",
                 "segments", "argsort", "argsort-rows")
OLDER_CUB_SWEEP = "skew-f32"  # which is the faster CUB there, so it counts if an input is repeated
SKEW_SWEEPS = ("skew", "skew-stable", "skew-pairs", "skew-large", "skew-largest", OLDER_CUB_SWEEP,
               "distributions")


@dataclass(frozen=True)
class Peer:
    machine: str
    backend: str
    sorters: tuple[str, ...]
    our_backend: str


PEERS = {"CUB": Peer(GPU, CUDA, CUB, CUDA), "PyTorch": Peer(GPU, CUDA, ("torch-sort",), CUDA),
         "VQSort": Peer(CPU, HOST, ("vqsort",), OPENCL)}
CUB_AGAINST_OPENCL = Peer(GPU, CUDA, CUB, OPENCL)
EVERY_PEER = (*PEERS.values(), CUB_AGAINST_OPENCL, Peer(GPU, CUDA, ("torch-sort",), OPENCL),
              *(Peer(machine, OPENCL, ("boost-compute",), OPENCL) for machine in (GPU, CPU)),
              *(Peer(CPU, HOST, (sorter,), OPENCL) for sorter in ("std-sort", "ips4o")))


@dataclass(frozen=True)
class Duel:
    contest: Contest
    ours_ms: float
    peer: str
    peer_ms: float

    @property
    def input(self) -> Input:
        return self.contest.input

    @property
    def speedup(self) -> float:
        return self.peer_ms / self.ours_ms

    @property
    def is_on_cliff(self) -> bool:
        """CUB's segmented sorts are needlessly slow here, so a lead over them means nothing."""
        return self.peer in SEGMENTED_CUB and self.input.length in CLIFF


def fastest(contest: Contest, backend: str, sorters: Iterable[str]) -> Optional[str]:
    times = {each: contest.ms(backend, each) for each in sorters if contest.timed(backend, each)}
    return min(times, key=lambda sorter: times[sorter]) if times else None


def winner(contest: Contest, backend: str) -> Optional[str]:
    """The fastest of our own. A radix sort of one launch is mostly merge-path's kernel."""
    best, given = fastest(contest, backend, OWN), contest.input
    is_lsd = given.layout == "flat" and given.size > LONGEST_MERGED and "64" not in given.key
    is_borrowed = best == "radix" and contest.cell(backend, best)["launches"] == 1
    return "merge-path" if is_borrowed and not is_lsd else best


def duel(contest: Contest, peer: Peer, ours: str = "auto") -> Optional[Duel]:
    """Ours against the peer's fastest sorter, if it has a time."""
    best = fastest(contest, peer.backend, peer.sorters)
    if not best:
        return None
    return Duel(contest, contest.ms(peer.our_backend, ours), best,
                contest.ms(peer.backend, best))


def fair_speedup(contest: Contest, peer: Peer) -> float:
    found = duel(contest, peer)
    if not found or found.is_on_cliff:
        raise BadResults(f"{contest.folder} has no fair time for any of {', '.join(peer.sorters)} "
                         f"with {contest.input}")
    return found.speedup


def auto_slowdowns(contests: list[Contest], backend: str) -> list[tuple[float, Input]]:
    """For each input, auto's time over that of the best of our own. No time is a miss."""
    slowdowns = []
    for contest in contests:
        if best := fastest(contest, backend, OWN):
            ms = contest.ms(backend, "auto") if contest.timed(backend, "auto") else float("inf")
            slowdowns.append((ms / contest.ms(backend, best), contest.input))
    if not slowdowns:
        raise BadResults(f"none of {', '.join(CHOICE_SWEEPS)} has a time on {backend}")
    return slowdowns


def share_near_best(slowdowns: list[tuple[float, Input]]) -> float:
    return sum(slowdown <= NEAR for slowdown, _ in slowdowns) / len(slowdowns)


def is_adversarial(given: Input) -> bool:
    return given.distribution.startswith("radix-")


def worst_radix(contests: list[Contest], backend: str = CUDA) -> Duel:
    peer = Peer(GPU, CUDA, ("cub-radix",), backend)
    found = [each for contest in contests if (each := duel(contest, peer, "radix"))]
    if not found:
        raise BadResults(f"none of {', '.join(SKEW_SWEEPS)} has a time for cub-radix")
    return min(found, key=lambda each: each.speedup)


def duels(results: Results, peer: Peer) -> list[Duel]:
    """One for each input that auto and the peer both sorted, but for our wins on the cliff.

    The skew sweeps leave auto out. It picks radix for their inputs, so that stands in.
    """
    found: dict[Input, Duel] = {}
    contests = sorted(results.everything(peer.machine),
                      key=lambda contest: not contest.folder.endswith(OLDER_CUB_SWEEP))
    for ours in ("auto", "radix"):
        for contest in contests:
            stands_in = (peer.our_backend, "auto") not in contest.cells
            if (ours == "auto" or stands_in) and contest.timed(peer.our_backend, ours):
                if each := duel(contest, peer, ours):
                    found.setdefault(contest.input, each)
    return [each for each in found.values() if each.speedup < 1 or not each.is_on_cliff]


KINDS = ("even keys", "uneven keys", "pairs, indices", "rows, segments", "bit ranges", "records",
         "first k", "real files", "adversarial")


def kind_of(given: Input) -> str:
    if is_adversarial(given):
        return "adversarial"
    if given.distribution.startswith("file:"):
        return "real files"
    if given.top:
        return "first k"
    if given.key.startswith("record:"):
        return "records"
    if given.bits:
        return "bit ranges"
    if given.layout != "flat":
        return "rows, segments"
    if given.value != "none":
        return "pairs, indices"
    return "even keys" if given.distribution == "uniform" else "uneven keys"
