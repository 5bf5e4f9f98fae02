"""PyTorch's sort, on a CUDA device or one core."""
import torch

from sortlab.plugin import Task, sorter

torch.set_num_threads(1)


@sorter("torch-sort", library="torch", departures=["nans"], threads=1,
        version=f"PyTorch {torch.__version__}")
def torch_sort(task: Task) -> None:
    """torch.sort, which always makes int64 indices"""
    if task.value != "index64":
        raise NotImplementedError("torch.sort makes int64 indices: give --value index64")
    torch.sort(task.keys, stable=task.stable, dim=task.axis, descending=task.descending,
               out=(task.keys_out, task.values_out))
