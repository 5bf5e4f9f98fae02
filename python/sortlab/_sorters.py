"""Shows the sorters of a Python file to the harness through <sortlab/sorter.h>."""
import ctypes
import functools
import importlib
import math
import runpy
import sys
import traceback
from collections.abc import Callable
from ctypes import CFUNCTYPE, POINTER, Structure, c_char_p, c_int, c_size_t, c_uint32, c_uint64
from ctypes import c_void_p
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from ._c import KEYS, Failure, Options, Shape, library
from .plugin import Sorter, Task

PLATFORMS, DEPARTURES = {"host": 1, "cuda": 4}, {"nans": 1, "zeros": 2, "top": 4}
INVALID, UNSUPPORTED, HEEDS_TOP = 1, 2, 2
DTYPES = {number: name for name, number in KEYS.items() if name != "bool"}
VALUE_DTYPES = {"u32": "int32", "u64": "int64", "index": "int32", "index64": "int64"}


class CTask(Structure):
    _fields_ = [("size", c_size_t), ("platform", c_uint32), ("queue", c_void_p),
                ("options", POINTER(Options)), ("layout", c_int), ("count", c_uint64),
                ("length", c_uint64), ("shape", POINTER(Shape))]


class Prepared(Structure):
    _fields_ = [("size", c_size_t), ("state", c_void_p), ("counts", c_uint64 * 3),
                ("texts", c_char_p * 2), ("needs_spare", c_uint64), ("tile", c_char_p),
                ("threads", c_uint64)]


class Arrays(Structure):
    _fields_ = [("size", c_size_t), ("keys", c_void_p), ("values", c_void_p), ("offsets", c_void_p),
                ("scratch", c_void_p), ("spare_keys", c_void_p), ("spare_values", c_void_p),
                ("result_in_spare", c_uint64), ("keys_out", c_void_p), ("values_out", c_void_p),
                ("data", c_void_p), ("end_phase", CFUNCTYPE(None, c_void_p, c_char_p, c_uint64)),
                ("phases", c_void_p)]


Prepare = CFUNCTYPE(c_int, POINTER(CTask), POINTER(Prepared), POINTER(Failure))
Run = CFUNCTYPE(c_int, c_void_p, POINTER(Arrays), POINTER(Failure))
Release = CFUNCTYPE(None, c_void_p)
Loader = CFUNCTYPE(c_void_p, c_char_p, c_size_t, POINTER(Failure))


class CSorter(Structure):
    _fields_ = [("size", c_size_t), ("interface_version", c_uint32), ("platforms", c_uint32),
                ("departures", c_uint32), ("name", c_char_p), ("version", c_char_p),
                ("description", c_char_p), ("prepare", Prepare), ("run", Run), ("release", Release),
                ("heeds", c_uint64), ("caveat", c_char_p), ("params", c_char_p)]


def print_callers_frames(error: BaseException) -> None:
    ours = "<frozen", runpy.__file__, f"{Path(__file__).parent}/"
    frames = [frame for frame in traceback.extract_tb(error.__traceback__)
              if not frame.filename.startswith(ours)]
    print(*traceback.format_list(frames), sep="", end="", file=sys.stderr)


def status_of(work: Callable[[], object], failure: Failure) -> int:
    """No exception may cross into C."""
    try:
        work()
        return 0
    except NotImplementedError as refusal:
        failure.status, message = UNSUPPORTED, str(refusal) or "it declines this task"
    except BaseException as error:
        print_callers_frames(error)
        failure.status, message = INVALID, f"{type(error).__name__}: {error}"
    failure.message = message.encode(errors="replace")[:1000]
    return int(failure.status)


class Cell:
    """A sorter that has been given a task."""

    def __init__(self, sorter: Sorter, given: CTask) -> None:
        options, shape = given.options[0], given.shape[0]
        if bool(options.top) != sorter.top:
            raise NotImplementedError("it only keeps the first k: give --top")
        if shape.offset_bytes and not sorter.segments:
            raise NotImplementedError("it takes no segments")
        self.sorter, self.module = sorter, importlib.import_module(sorter.library)
        self.dtype = DTYPES[options.key]
        if not hasattr(self.module, self.dtype):
            raise NotImplementedError(f"{sorter.library} has no {self.dtype}")
        self.stream: Any = None
        if given.platform == PLATFORMS["cuda"]:  # the harness has made its device current
            self.stream = self.module.cuda.ExternalStream(given.queue)
        self.extents = self.kept = tuple(shape.extents[:shape.rank])
        self.offsets = (shape.segments + 1,), f"int{8 * shape.offset_bytes}"
        if options.top:
            self.kept = ((shape.segments, options.top) if shape.offset_bytes else
                         (*self.kept[:shape.axis], options.top, *self.kept[shape.axis + 1:]))
        settings = options.params.decode().split(",") if options.params else []
        self.task = Task(library.sortlab_key_name(options.key).decode(),
                         library.sortlab_value_name(options.value).decode(), shape.axis,
                         bool(options.order), not options.ties, options.top,
                         dict(setting.split("=", 1) for setting in settings))
        self.wrapped: dict[tuple[int, tuple[int, ...], str], Any] = {}

    def wrap(self, address: int | None, shape: tuple[int, ...], dtype: str) -> Any:
        """Each array is made once, in the warm-up, so that no sample pays for it."""
        if not address:
            return None
        if (address, shape, dtype) not in self.wrapped:
            kind = getattr(self.module, dtype)
            size = math.prod(shape) * self.module.empty(0, dtype=kind).itemsize
            memory: object = (ctypes.c_uint8 * size).from_address(address)
            if self.stream is not None:
                memory = SimpleNamespace(__cuda_array_interface__={
                    "version": 2, "data": (address, False), "shape": (size,), "typestr": "|u1"})
            else:
                memory = importlib.import_module("numpy").asarray(memory)
            array = (self.module.asarray(memory).view(kind) if size else
                     self.module.empty(0, dtype=kind))
            self.wrapped[address, shape, dtype] = array.reshape(shape)
        return self.wrapped[address, shape, dtype]

    def run(self, arrays: Arrays) -> None:
        task, value_dtype = self.task, VALUE_DTYPES.get(self.task.value, "")
        keys_out, values_out = ((arrays.keys_out, arrays.values_out) if task.top else
                                (arrays.keys, arrays.values) if self.sorter.in_place else
                                (arrays.spare_keys, arrays.spare_values))
        arrays.result_in_spare = not (task.top or self.sorter.in_place)
        task.keys = self.wrap(arrays.keys, self.extents, self.dtype)
        if not task.value.startswith("index"):
            task.values = self.wrap(arrays.values, self.extents, value_dtype)
        task.keys_out = self.wrap(keys_out, self.kept, self.dtype)
        task.values_out = self.wrap(values_out, self.kept, value_dtype)
        task.offsets = self.wrap(arrays.offsets, *self.offsets)
        task.end_phase = lambda name, moved_bytes: (
            arrays.phases and arrays.end_phase(arrays.phases, name.encode(), moved_bytes))
        if self.stream is not None and self.sorter.library == "torch":
            self.module.cuda.set_stream(self.stream)
        elif self.stream is not None:
            self.stream.use()
        if math.prod(self.extents):
            self.sorter.function(task)


cells: dict[int, Cell] = {}


def run(state: int, arrays: Any, failure: Any) -> int:
    return status_of(lambda: cells[state].run(arrays[0]), failure[0])


def release(state: int) -> None:
    del cells[state]


def shown_to_c(sorter: Sorter) -> CSorter:
    def admit(task: CTask, prepared: Prepared) -> None:
        cell = Cell(sorter, task)
        cells[id(cell)], prepared.state, prepared.threads = cell, id(cell), sorter.threads
        prepared.needs_spare = not (sorter.top or sorter.in_place)

    def prepare(task: Any, prepared: Any, failure: Any) -> int:
        return status_of(lambda: admit(task[0], prepared[0]), failure[0])

    return CSorter(ctypes.sizeof(CSorter), 1, sum(PLATFORMS[name] for name in set(sorter.on)),
                   sum(DEPARTURES[name] for name in set(sorter.departures)), sorter.name.encode(),
                   sorter.version.encode(), (sorter.function.__doc__ or "").split("\n")[0].encode(),
                   Prepare(prepare), Run(run), Release(release), HEEDS_TOP * sorter.top,
                   sorter.caveat.encode() if sorter.caveat else None,
                   ",".join(sorter.params).encode())


@functools.cache
def sorters_in(path: str) -> list[CSorter]:
    sys.path.insert(0, str(Path(path).resolve().parent))  # as for a script
    names = runpy.run_path(path, run_name=Path(path).stem)
    found = [shown_to_c(value) for value in names.values() if isinstance(value, Sorter)]
    if not found:
        raise ValueError(f"{path} has no function under @sortlab.plugin.sorter")
    return found


def load(path: bytes, index: int, failure: Any) -> int | None:
    name = path.decode(errors="surrogateescape")
    if status_of(lambda: sorters_in(name), failure[0]):
        failure[0].message = (b"cannot load " + path + b": " + failure[0].message)[:1000]
        return None
    return ctypes.addressof(sorters_in(name)[index]) if index < len(sorters_in(name)) else None
