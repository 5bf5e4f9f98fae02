"""NumPy's sort and argsort, on one core."""
import numpy

from sortlab.plugin import Task, sorter


# Its unstable sort of floats uses vector minima, which lose the payloads of NaNs.
@sorter("numpy-sort", library="numpy", in_place=True, departures=["nans"], threads=1,
        version=f"NumPy {numpy.__version__}")
def numpy_sort(task: Task) -> None:
    """ndarray.sort, or argsort and take_along_axis"""
    keys, values, values_out = task.keys, task.values, task.values_out
    if task.descending:  # an ascending sort of the reversed view keeps ties in order too
        keys, values, values_out = (None if array is None else numpy.flip(array, task.axis)
                                    for array in (keys, values, values_out))
    if values_out is None:
        keys.sort(task.axis, kind="stable" if task.stable else None)
        return
    order = keys.argsort(task.axis, kind="stable" if task.stable else None)
    keys[...] = numpy.take_along_axis(keys, order, task.axis)
    if values is not None:
        values_out[...] = numpy.take_along_axis(values, order, task.axis)
    else:
        values_out[...] = keys.shape[task.axis] - 1 - order if task.descending else order
