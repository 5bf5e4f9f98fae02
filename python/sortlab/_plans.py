"""Contexts and plans, which are made once and kept."""
import ctypes
import functools
import os
import threading
from ctypes import byref, c_int64, c_uint64, c_void_p, sizeof
from typing import NamedTuple

from ._arrays import HOST
from ._c import BYTES, MAX_RANK, RECORD, Field, Options, Shape, call, library

MOST_PLANS = 256

_opening = threading.Lock()
_contexts: dict[int, c_void_p] = {}


def context_of(gpu: int) -> c_void_p:
    """A context holds the compiled kernels, which all plans and streams of its device share."""
    with _opening:
        if gpu not in _contexts:
            name = os.environ.get("SORTLAB_DEVICE") if gpu == HOST else f"cuda:{gpu}"
            opened = c_void_p()
            call(library.sortlab_context_open, name.encode() if name else None, byref(opened))
            _contexts[gpu] = opened
        return _contexts[gpu]


class Request(NamedTuple):
    key: int
    descending: bool
    stable: bool
    algorithm: str | None
    value: int = 0
    top: int = 0
    value_bytes: int = 0
    columns: tuple[tuple[int, bool], ...] = ()  # of each, its type and whether it descends

    def options(self) -> Options:
        fields = (Field * len(self.columns))(*(Field(*column, 0, 1) for column in self.columns))
        return Options(sizeof(Options), RECORD if self.columns else self.key,
                       BYTES if self.value_bytes else self.value, self.descending, not self.stable,
                       self.algorithm.encode() if self.algorithm else None, top=self.top,
                       value_bytes=self.value_bytes, fields=fields, field_count=len(fields))


class Plan:
    """`handle` stays NULL for host arrays, which the library plans for as it sorts them."""

    def __init__(self, gpu: int, request: Request) -> None:
        self.handle = c_void_p()
        self.destroy = library.sortlab_plan_destroy
        self.context, self.options = context_of(gpu), request.options()
        self.shape = Shape()
        self.scratch_bytes = 0

    def create(self, function: object, bounds: object) -> None:
        call(function, self.context, byref(self.options), bounds, byref(self.handle))
        self.scratch_bytes = library.sortlab_plan_scratch_bytes(self.handle)

    def __del__(self) -> None:
        self.destroy(self.handle)


@functools.lru_cache(MOST_PLANS)
def sort_plan(gpu: int, request: Request, extents: tuple[int, ...], strides: tuple[int, ...],
              axis: int) -> Plan:
    plan = Plan(gpu, request)
    plan.shape = Shape(sizeof(Shape), len(extents), axis, extents[:MAX_RANK])
    if strides:
        plan.shape.key_strides = ctypes.cast((c_int64 * len(strides))(*strides),
                                             ctypes.POINTER(c_int64))
    if gpu != HOST:
        plan.create(library.sortlab_plan_create, byref(plan.shape))
    return plan


@functools.lru_cache(MOST_PLANS)
def merge_plan(gpu: int, request: Request, count: int) -> Plan:
    plan = Plan(gpu, request)
    plan.create(library.sortlab_merge_plan_create, c_uint64(count))
    return plan
