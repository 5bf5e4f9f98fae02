"""What differs between array libraries: where an array lies, new arrays, and the current stream."""
import contextlib
import ctypes
import functools
import sys
from typing import Any, NamedTuple

import numpy

from ._c import KEYS

HOST = -1
LEGACY_STREAM = 1  # CUDA's other name for stream 0, which sortlab would take for no stream


class View(NamedTuple):
    address: int
    gpu: int  # its CUDA device, or HOST
    dtype: str
    shape: tuple[int, ...]
    strides: tuple[int, ...]  # in elements; empty if packed
    owner: object  # keeps the memory alive

    def place(self) -> str:
        return "the host" if self.gpu == HOST else f"cuda:{self.gpu}"


def refuse_dtype(array: Any) -> TypeError:
    return TypeError(f"sortlab cannot sort the dtype {array.dtype}; it takes {', '.join(KEYS)}")


class DLTensor(ctypes.Structure):
    _fields_ = [("data", ctypes.c_size_t), ("device_type", ctypes.c_int32),
                ("device_id", ctypes.c_int32), ("ndim", ctypes.c_int32), ("code", ctypes.c_uint8),
                ("bits", ctypes.c_uint8), ("lanes", ctypes.c_uint16),
                ("shape", ctypes.POINTER(ctypes.c_int64)),
                ("strides", ctypes.POINTER(ctypes.c_int64)), ("byte_offset", ctypes.c_uint64)]


DL_KINDS = {0: "int", 1: "uint", 2: "float", 4: "bfloat"}
DL_BOOL, DL_HOST_DEVICES, DL_CUDA_DEVICES = 6, (1, 3), (2, 13)
capsule_pointer = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)(
    ("PyCapsule_GetPointer", ctypes.pythonapi))


def open_capsule(array: Any, capsule: object) -> View:
    """The capsule is only borrowed, so it frees its tensor when it goes."""
    tensor = DLTensor.from_address(capsule_pointer(capsule, b"dltensor"))
    dtype = "bool" if tensor.code == DL_BOOL else f"{DL_KINDS.get(tensor.code)}{tensor.bits}"
    if dtype not in KEYS:
        raise refuse_dtype(array)
    if tensor.device_type not in DL_HOST_DEVICES + DL_CUDA_DEVICES:
        raise ValueError(f"sortlab takes arrays on the host or a CUDA device, not {array.device}")
    return View(tensor.data + tensor.byte_offset,
                tensor.device_id if tensor.device_type in DL_CUDA_DEVICES else HOST, dtype,
                tuple(tensor.shape[:tensor.ndim]),
                tuple(tensor.strides[:tensor.ndim]) if tensor.strides else (), capsule)


class NumPy:
    """The other libraries' adapters override this one."""

    def view(self, array: Any) -> View:
        """Not through DLPack, by which NumPy 1 gives no read-only array and no bfloat16."""
        if array.dtype.name not in KEYS:
            raise refuse_dtype(array)
        if not (array.dtype.isnative and array.flags.aligned):
            array = array.astype(array.dtype.newbyteorder("="))
        strides = () if array.flags.c_contiguous else array.strides
        return View(array.ctypes.data, HOST, array.dtype.name, array.shape,
                    tuple(stride // array.itemsize for stride in strides), array)

    def empty(self, like: Any, shape: tuple[int, ...], dtype: str | None = None) -> Any:
        return numpy.empty(shape, dtype or like.dtype.newbyteorder("="))

    def address(self, made: Any) -> int:
        return int(made.ctypes.data)

    def packed(self, array: Any) -> Any:
        return numpy.ascontiguousarray(array)

    def stream(self, like: Any) -> int | None:
        """None if the library does not tell, so that the call must wait for its own work."""
        return None


class PyTorch(NumPy):
    def __init__(self) -> None:
        self.torch = sys.modules["torch"]

    def view(self, array: Any) -> View:
        return open_capsule(array, self.torch.utils.dlpack.to_dlpack(array.resolve_neg()))

    def empty(self, like: Any, shape: tuple[int, ...], dtype: str | None = None) -> Any:
        return like.new_empty(shape, dtype=getattr(self.torch, dtype) if dtype else None)

    def address(self, made: Any) -> int:
        return int(made.data_ptr())

    def packed(self, array: Any) -> Any:
        return array.contiguous()

    def stream(self, like: Any) -> int | None:
        return self.torch.cuda.current_stream(like.get_device()).cuda_stream or LEGACY_STREAM


class CuPy(NumPy):
    def __init__(self) -> None:
        self.cupy = sys.modules["cupy"]

    def view(self, array: Any) -> View:
        """CuPy's DLPack export divides a negative stride as if it were unsigned."""
        view = open_capsule(array, array.__dlpack__(stream=-1))
        return view._replace(strides=tuple(stride // array.itemsize for stride in array.strides))

    def empty(self, like: Any, shape: tuple[int, ...], dtype: str | None = None) -> Any:
        with like.device:
            return self.cupy.empty(shape, dtype or like.dtype)

    def address(self, made: Any) -> int:
        return int(made.data.ptr)

    def packed(self, array: Any) -> Any:
        with array.device:
            return self.cupy.ascontiguousarray(array)

    def stream(self, like: Any) -> int | None:
        return self.cupy.cuda.get_current_stream(like.device.id).ptr or LEGACY_STREAM


class Jax(NumPy):
    """JAX shows no stream, so its arrays are awaited. A new one is written before JAX sees it."""

    def __init__(self) -> None:
        self.jax = sys.modules["jax"]

    def view(self, array: Any) -> View:
        return open_capsule(array, array.block_until_ready().__dlpack__())

    def wide_types(self) -> contextlib.AbstractContextManager[object]:
        home = self.jax if hasattr(self.jax, "enable_x64") else self.jax.experimental
        scope: contextlib.AbstractContextManager[object] = home.enable_x64(True)
        return scope

    def empty(self, like: Any, shape: tuple[int, ...], dtype: str | None = None) -> Any:
        with self.wide_types():
            made = self.jax.numpy.zeros(shape, dtype or like.dtype, device=like.device)
            return made.copy().block_until_ready()  # zeros of one element may be shared

    def address(self, made: Any) -> int:
        return int(made.unsafe_buffer_pointer())

    def packed(self, array: Any) -> Any:
        return array


def adapter_for(array: object) -> NumPy:
    kind: Any = type(array)
    return adapter_of_type(kind)


@functools.cache
def adapter_of_type(kind: type) -> NumPy:
    if issubclass(kind, numpy.ma.MaskedArray):
        raise TypeError("sortlab cannot sort a masked array: fill it first")
    if "jax" in sys.modules and issubclass(kind, sys.modules["jax"].core.Tracer):
        raise TypeError("sortlab cannot be traced: call it outside jax.jit")
    for module, name, adapter in (("numpy", "ndarray", NumPy), ("torch", "Tensor", PyTorch),
                                  ("cupy", "ndarray", CuPy), ("jax", "Array", Jax)):
        if module in sys.modules and issubclass(kind, getattr(sys.modules[module], name)):
            return adapter()
    raise TypeError(f"sortlab takes NumPy, PyTorch, CuPy and JAX arrays, not {kind.__name__}")


def views_of(arrays: list[Any]) -> tuple[NumPy, list[View]]:
    """Refuses arrays of different libraries or on different devices."""
    adapters = [adapter_for(array) for array in arrays]
    views = [adapter.view(array) for adapter, array in zip(adapters, arrays)]
    for adapter, view in zip(adapters, views):
        if view.gpu != views[0].gpu:
            raise ValueError(
                f"the arrays are on different devices: {views[0].place()} and {view.place()}")
        if adapter.__class__ is not adapters[0].__class__:
            raise TypeError("the arrays are of different libraries: "
                            f"{type(adapters[0]).__name__} and {type(adapter).__name__}")
    return adapters[0], views
