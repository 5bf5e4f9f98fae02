"""Measures how often `sortlab compare` errs on this machine. A benchmark, not a test.

Usage: error_rates.py BUILD_FOLDER NEW_FOLDER TRIALS [DEVICE]

Each trial alternates three sweeps of one build, three of the same build again, and three of a build
that sorts everything twice (repeated.c). Sweeps that the folder holds already are kept.
"""
import os
import subprocess
import sys
from collections import Counter
from pathlib import Path
from statistics import median

RUNS = 3
SIZES = ["2^12", "2^14", "2^16", "2^18"]
SORTERS = ["repeated-bitonic", "repeated-odd-even-merge"]
ROWS = EIGHT_CELLS, FOUR_CELLS, ONE_CELL, ONE_OF_EIGHT, ONE_RUN = (
    "8 cells, three runs a side", "4 cells, three runs a side", "1 cell, three runs a side",
    "8 cells of which one is slow, three runs a side", "8 cells, one run a side")


def sweep(build: Path, folder: Path, repeats: int, device: str) -> None:
    subprocess.run(
        [build / "sortlab", "sweep", "--plugin", build / "tests/report/repeated.so", "--device",
         device, "--algorithm", ",".join(SORTERS), "--size", ",".join(SIZES), "--budget", "0.05",
         "--no-report", "--strict", "-o", folder],
        env={**os.environ, "REPEATS": str(repeats)}, capture_output=True, check=True)


def mix(trial: Path, slow_cell: int) -> None:
    """Makes a side in which that cell alone is slow."""
    for run in range(RUNS):
        same, slow = (
            sorted((trial / f"{side}/{run}/results.jsonl").read_text().splitlines(True))
            for side in ("same", "slow"))
        same[slow_cell] = slow[slow_cell]
        (trial / f"mixed/{run}").mkdir(parents=True, exist_ok=True)
        (trial / f"mixed/{run}/results.jsonl").write_text("".join(same))


def fails(build: Path, old: Path, new: Path, *words: str) -> bool:
    done = subprocess.run([build / "sortlab", "compare", old, new, *words], capture_output=True,
                          text=True, check=False)
    if done.returncode > 1:
        sys.exit(done.stderr)
    return done.returncode == 1


def main(build: Path, folder: Path, trials: int, device: str) -> None:
    failures: Counter[tuple[str, str]] = Counter()
    for number in range(trials):
        trial = folder / str(number)
        for run in range(RUNS):
            for side, repeats in (("old", 1), ("same", 1), ("slow", 2)):
                if not (trial / f"{side}/{run}").exists():
                    sweep(build, trial / f"{side}/{run}", repeats, device)
                    with open(folder / "load.txt", "a", encoding="utf-8") as loads:
                        print(f"{os.getloadavg()[0]:.2f}", file=loads)
        mix(trial, number % (len(SIZES) * len(SORTERS)))
        one_cell = ["--size", SIZES[number % 4], "--algorithm", SORTERS[number // 4 % 2]]
        for side in ("same", "slow"):
            old, new = trial / "old", trial / side
            failures[EIGHT_CELLS, side] += fails(build, old, new)
            failures[FOUR_CELLS, side] += fails(build, old, new, *one_cell[2:])
            failures[ONE_CELL, side] += fails(build, old, new, *one_cell)
            failures[ONE_RUN, side] += fails(build, old / "0", new / "0")
        failures[ONE_OF_EIGHT, "slow"] += fails(build, trial / "old", trial / "mixed")
    load = median(map(float, (folder / "load.txt").read_text().split()))
    print(f"Comparisons that exit 1, out of {trials}. The median load average was {load:.1f}.\n\n"
          "| compared | identical builds | twice as slow |\n|---|--:|--:|")
    for row in ROWS:
        print(f"| {row} | {failures.get((row, 'same'), '–')} | {failures[row, 'slow']} |")


if __name__ == "__main__":
    if len(sys.argv) not in (4, 5):
        sys.exit(__doc__)
    main(Path(sys.argv[1]).resolve(), Path(sys.argv[2]), int(sys.argv[3]),
         sys.argv[4] if len(sys.argv) == 5 else "opencl:cpu")
