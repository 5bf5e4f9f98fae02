"""The sorting functions. Each describes its arrays, allocates, and makes one library call."""
import contextlib
import operator
from collections.abc import Iterable, Sequence
from ctypes import byref, c_uint64, c_void_p, sizeof
from typing import Any, TypeVar, overload

from ._arrays import HOST, NumPy, View, adapter_for, views_of
from ._c import INDEX64, KEYS, MAX_FIELDS, Buffers, MergeBuffers, call, library
from ._plans import Plan, Request, merge_plan, sort_plan

Array = TypeVar("Array")
Indices = Any  # of the same library, but another dtype


def _axis_of(view: View, axis: int) -> int:
    rank = len(view.shape)
    if not hasattr(axis, "__index__"):
        raise TypeError(f"the axis must be an integer, not {axis!r}")
    if not -rank <= operator.index(axis) < rank:
        raise ValueError(f"there is no axis {axis} in an array of {rank} dimensions")
    return axis % rank


def _enqueue(function: object, plan: Plan, adapter: NumPy, like: object,
             buffers: Buffers | MergeBuffers, *arguments: object) -> None:
    """The scratch may be freed at once, since its allocator reuses it in the stream's order."""
    if plan.scratch_bytes:
        scratch = adapter.empty(like, (plan.scratch_bytes,), "uint8")
        buffers.scratch, buffers.scratch_bytes = adapter.address(scratch), plan.scratch_bytes
    buffers.queue = stream = adapter.stream(like)
    call(function, plan.handle, *arguments, byref(buffers))
    if stream is None:
        call(library.sortlab_finish, plan.context)


def _run(adapter: NumPy, like: object, view: View, request: Request, axis: int,
         buffers: Buffers) -> None:
    plan = sort_plan(view.gpu, request, view.shape, view.strides, axis)
    if view.gpu == HOST:
        call(library.sortlab_sort_host, plan.context, byref(plan.options), byref(plan.shape),
             byref(buffers))
    else:
        _enqueue(library.sortlab_run, plan, adapter, like, buffers, None)


def _sort(x: object, axis: int, descending: bool, stable: bool, algorithm: str | None,
          with_indices: bool, top: int | None = None) -> tuple[Any, Any]:
    adapter = adapter_for(x)
    view = adapter.view(x)
    axis, shape = _axis_of(view, axis), view.shape
    if top is not None:
        if not 0 <= top <= shape[axis]:
            raise ValueError(f"k is {top}, and a row has {shape[axis]} keys")
        shape = (*shape[:axis], top, *shape[axis + 1:])
    keys = adapter.empty(x, shape)
    indices = adapter.empty(x, shape, "int64") if with_indices else None
    if top != 0:
        request = Request(KEYS[view.dtype], bool(descending), bool(stable), algorithm,
                          INDEX64 if with_indices else 0, top or 0)
        _run(adapter, x, view, request, axis,
             Buffers(sizeof(Buffers), keys=view.address, keys_out=adapter.address(keys),
                     values_out=adapter.address(indices) if with_indices else None))
    return keys, indices


def sort(x: Array, /, *, axis: int = -1, descending: bool = False, stable: bool = True,
         algorithm: str | None = None) -> Array:
    """A sorted copy of `x`. NaNs come last, or first if `descending`."""
    keys: Array = _sort(x, axis, descending, stable, algorithm, False)[0]
    return keys


def argsort(x: object, /, *, axis: int = -1, descending: bool = False, stable: bool = True,
            algorithm: str | None = None) -> Indices:
    """The int64 indices that sort `x`. If `stable`, ties keep their order in both directions."""
    return _sort(x, axis, descending, stable, algorithm, True)[1]


def topk(x: Array, /, k: int, axis: int = -1, largest: bool = True, *, stable: bool = True,
         algorithm: str | None = None) -> tuple[Array, Indices]:
    """The k largest or smallest of each row, in order, and their int64 indices."""
    return _sort(x, axis, largest, stable, algorithm, True, operator.index(k))


def lexsort(keys: Iterable[object], /, axis: int = -1, *,
            descending: bool | Sequence[bool] = False, stable: bool = True,
            algorithm: str | None = None) -> Indices:
    """The int64 indices that sort by several keys, of which the last is the most significant."""
    columns = list(keys)[::-1]
    if not 0 < len(columns) <= MAX_FIELDS:
        raise ValueError(f"lexsort takes 1 to {MAX_FIELDS} keys, not {len(columns)}")
    falls = descending[::-1] if isinstance(descending, Sequence) else [descending] * len(columns)
    if len(falls) != len(columns):
        raise ValueError(f"descending has {len(falls)} entries for {len(columns)} keys")
    adapter, views = views_of(columns)
    for view in views:
        if view.shape != views[0].shape:
            raise ValueError(f"the keys have different shapes: {view.shape} and {views[0].shape}")
    axis = _axis_of(views[0], axis)
    if len({view.strides for view in views}) > 1:  # the library's columns share their strides
        views = [adapter.view(adapter.packed(column))._replace(strides=()) for column in columns]

    indices = adapter.empty(columns[0], views[0].shape, "int64")
    buffers = Buffers(sizeof(Buffers), values_out=adapter.address(indices))
    for nth, view in enumerate(views):
        buffers.columns[nth].memory = view.address
    fields = tuple((KEYS[view.dtype], bool(fall)) for view, fall in zip(views, falls))
    _run(adapter, columns[0], views[0],
         Request(0, False, bool(stable), algorithm, INDEX64, columns=fields), axis, buffers)
    return indices


def _merge_on_host(plan: Plan, buffers: MergeBuffers, sizes: dict[str, int]) -> None:
    """Sends each buffer to the device, merges there, and brings the outputs back."""
    hosts = {name: getattr(buffers, name) for name in sizes}
    buffers.scratch_bytes = plan.scratch_bytes
    with contextlib.ExitStack() as stack:
        for name, size in (sizes | {"scratch": plan.scratch_bytes}).items():
            memory = c_void_p()
            call(library.sortlab_alloc, plan.context, c_uint64(size), byref(memory))
            stack.callback(library.sortlab_free, plan.context, memory)
            setattr(buffers, name, memory)
            if name.startswith(("left", "right")):
                call(library.sortlab_upload, plan.context, memory, c_uint64(0),
                     c_void_p(hosts[name]), c_uint64(size))
        call(library.sortlab_merge, plan.handle, byref(buffers))
        for name in sizes.keys() & {"keys_out", "values_out"}:
            call(library.sortlab_download, plan.context, c_void_p(hosts[name]),
                 c_void_p(getattr(buffers, name)), c_uint64(0), c_uint64(sizes[name]))


@overload
def merge(a: Array, b: Array, /, *, values: None = None, axis: int = -1, descending: bool = False,
          stable: bool = True, algorithm: str | None = None) -> Array: ...


@overload
def merge(a: Array, b: Array, /, *, values: tuple[Array, Array], axis: int = -1,
          descending: bool = False, stable: bool = True,
          algorithm: str | None = None) -> tuple[Array, Array]: ...


def merge(a: Any, b: Any, /, *, values: tuple[Any, Any] | None = None, axis: int = -1,
          descending: bool = False, stable: bool = True, algorithm: str | None = None) -> Any:
    """Merges two sorted flat arrays. Ties go to `a`. With `values`, it gives (keys, values)."""
    if values is not None and len(values) != 2:
        raise ValueError(f"values is one array for each side, so 2, not {len(values)}")
    arrays = [a, b, *(values or ())]
    adapter, views = views_of(arrays)
    for nth, view in enumerate(views):
        if len(view.shape) != 1 or view.shape != views[nth % 2].shape:
            raise ValueError("merge takes flat arrays, and values as long as their keys, "
                             f"not the shape {view.shape}")
        if view.dtype != views[nth - nth % 2].dtype:
            raise TypeError(f"merge needs one dtype, not {views[nth - 1].dtype} and {view.dtype}")
    _axis_of(views[0], axis)
    views = [adapter.view(adapter.packed(array)) for array in arrays]
    counts = views[0].shape[0], views[1].shape[0]
    outputs = [adapter.empty(array, (sum(counts),)) for array in arrays[::2]]

    buffers, sizes = MergeBuffers(sizeof(MergeBuffers), *counts), {}
    for kind, left, right, output in zip(("keys", "values"), views[::2], views[1::2], outputs):
        for name, address, count in ((f"left_{kind}", left.address, counts[0]),
                                     (f"right_{kind}", right.address, counts[1]),
                                     (f"{kind}_out", adapter.address(output), sum(counts))):
            setattr(buffers, name, address)
            sizes[name] = count * output.itemsize
    plan = merge_plan(views[0].gpu, Request(KEYS[views[0].dtype], bool(descending), bool(stable),
                                            algorithm, 0, 0, outputs[1].itemsize if values else 0),
                      sum(counts))
    if views[0].gpu == HOST:
        _merge_on_host(plan, buffers, sizes)
    else:
        _enqueue(library.sortlab_merge, plan, adapter, a, buffers)
    return tuple(outputs) if values else outputs[0]
