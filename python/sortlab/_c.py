"""What <sortlab/sortlab.h> declares. ctypes releases the GIL for each call."""
import ctypes
from ctypes import POINTER, Structure, c_char_p, c_int, c_int64, c_size_t, c_uint32, c_uint64
from ctypes import c_void_p
from pathlib import Path
from typing import Any

MAX_RANK, MAX_FIELDS = 8, 16
KEYS = {name: number for number, name in enumerate((
    "uint8", "int8", "uint16", "int16", "float16", "bfloat16", "uint32", "int32", "float32",
    "uint64", "int64", "float64"), 1)} | {"bool": 1}
RECORD = BYTES = 64
INDEX64 = 4

library = ctypes.CDLL(str(Path(__file__).with_name("libsortlab-library.so")))
library.sortlab_version.restype = library.sortlab_key_name.restype = c_char_p
library.sortlab_value_name.restype = c_char_p
library.sortlab_context_queue.restype = c_void_p
library.sortlab_plan_scratch_bytes.restype = c_uint64


class Error(Exception):
    """Any failure that the library reports. Its text is the library's message."""


class InvalidError(Error, ValueError):
    """The request contradicts itself or a rule."""


class UnsupportedError(Error, NotImplementedError):
    """A sound request that this algorithm or device can't serve."""


class OutOfMemoryError(Error, MemoryError):
    """On the host or on the device."""


class DeviceError(Error, RuntimeError):
    """There is no such device, a kernel did not compile, or the driver failed."""


class Failure(Structure):
    _fields_ = [("status", c_int), ("message", ctypes.c_char * 1020)]


def call(function: Any, *arguments: object) -> None:
    """Calls a function whose last argument is a sortlab_error."""
    failure = Failure()
    status = function(*arguments, ctypes.byref(failure))
    if status:
        kind = {1: InvalidError, 2: UnsupportedError, 4: OutOfMemoryError}.get(status, DeviceError)
        raise kind(failure.message.decode(errors="replace"))


class Field(Structure):
    _fields_ = [("type", c_int), ("order", c_int), ("offset", c_uint32), ("is_column", c_uint32)]


class Options(Structure):
    _fields_ = [("size", c_size_t), ("key", c_int), ("value", c_int), ("order", c_int),
                ("ties", c_int), ("algorithm", c_char_p), ("params", c_char_p),
                ("begin_bit", c_uint32), ("end_bit", c_uint32), ("top", c_uint64),
                ("record_bytes", c_uint32), ("value_bytes", c_uint32), ("fields", POINTER(Field)),
                ("field_count", c_uint64)]


class Shape(Structure):
    _fields_ = [("size", c_size_t), ("rank", c_uint32), ("axis", c_uint32),
                ("extents", c_uint64 * MAX_RANK), ("key_strides", POINTER(c_int64)),
                ("other_strides", c_void_p * 3), ("offset_bytes", c_uint64),
                ("segments", c_uint64), ("longest_segment", c_uint64)]


class Buffer(Structure):
    _fields_ = [("memory", c_void_p), ("offset", c_uint64)]


def _buffers(*names: str) -> list[tuple[str, Any]]:
    """Each is a sortlab_buffer, laid flat so that setting its memory takes one step."""
    return [field for name in names for field in ((name, c_void_p), (name + "_offset", c_uint64))]


class Buffers(Structure):
    _fields_ = [("size", c_size_t),
                *_buffers("keys", "keys_out", "values", "values_out", "offsets", "scratch"),
                ("scratch_bytes", c_uint64), *_buffers("count", "data"), ("data_bytes", c_uint64),
                ("columns", Buffer * MAX_FIELDS), ("queue", c_void_p)]


class MergeBuffers(Structure):
    _fields_ = [("size", c_size_t), ("left_count", c_uint64), ("right_count", c_uint64),
                *_buffers("left_keys", "right_keys", "keys_out", "left_values", "right_values",
                          "values_out", "scratch"),
                ("scratch_bytes", c_uint64), *_buffers("data"),
                ("columns", Buffer * (2 * MAX_FIELDS)), ("queue", c_void_p)]
