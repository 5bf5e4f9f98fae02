"""CuPy's sort and argsort, which call Thrust."""
import cupy

from sortlab.plugin import Task, sorter


@sorter("cupy-sort", library="cupy", in_place=True, departures=["nans", "zeros"],
        version=f"CuPy {cupy.__version__}")
def cupy_sort(task: Task) -> None:
    """cupy.ndarray.sort, or argsort and take_along_axis"""
    if task.descending:
        raise NotImplementedError("CuPy only sorts in ascending order")
    if task.values_out is None:
        task.keys.sort(task.axis)
        return
    order = task.keys.argsort(task.axis)
    task.keys[...] = cupy.take_along_axis(task.keys, order, task.axis)
    task.values_out[...] = (order if task.values is None else
                            cupy.take_along_axis(task.values, order, task.axis))
