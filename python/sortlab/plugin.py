"""Sorts written in Python, for `sortlab sweep --plugin FILE.py`. docs/python.md is the manual."""
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal


@dataclass
class Task:
    """One cell of a sweep. The arrays are the harness's own, and are None where there are none."""

    key: str  # as the command line spells it: "f32"
    value: str  # "none", "u32", "u64", "index" or "index64"
    axis: int
    descending: bool
    stable: bool
    top: int  # 0 for whole rows
    params: dict[str, str]
    keys: Any = None
    values: Any = None  # indices have no input
    keys_out: Any = None
    values_out: Any = None
    offsets: Any = None  # of segments
    # For `sortlab explain`: names the work since the last phase, and the bytes that it moves.
    end_phase: Callable[[str, int], object] = lambda name, moved_bytes: None


@dataclass(frozen=True)
class Sorter:
    function: Callable[[Task], object]
    name: str
    library: str
    on: Sequence[str]
    in_place: bool
    top: bool
    segments: bool
    departures: Sequence[str]
    version: str
    params: Sequence[str]
    caveat: str | None
    threads: int


def sorter(name: str, *, library: Literal["numpy", "torch", "cupy"],
           on: Sequence[Literal["host", "cuda"]] | None = None, in_place: bool = False,
           top: bool = False, segments: bool = False,
           departures: Sequence[Literal["nans", "zeros", "top"]] = (), version: str = "",
           params: Sequence[str] = (), caveat: str | None = None,
           threads: int = 0) -> Callable[[Callable[[Task], object]], Sorter]:
    """Makes a sorter of a function that fills a task's outputs, or raises NotImplementedError."""
    usual = {"numpy": ["host"], "torch": ["host", "cuda"], "cupy": ["cuda"]}
    if library not in usual:
        raise ValueError(f"library is one of {', '.join(usual)}, not {library!r}")
    if not set(on or ()) <= set(usual[library]):
        raise ValueError(f"a {library} sorter runs on {usual[library]}, not on {on!r}")
    if not set(departures) <= {"nans", "zeros", "top"}:
        raise ValueError(f"departures are among nans, zeros and top, not {departures!r}")
    return lambda function: Sorter(function, name, library, on or usual[library], in_place, top,
                                   segments, departures, version, params, caveat, threads)
