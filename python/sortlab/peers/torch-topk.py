"""PyTorch's top-k, on a CUDA device or one core."""
import torch

from sortlab.plugin import Task, sorter

torch.set_num_threads(1)


@sorter("torch-topk", library="torch", top=True, departures=["nans", "top"], threads=1,
        version=f"PyTorch {torch.__version__}", caveat="it does less: it has no rule for ties")
def torch_topk(task: Task) -> None:
    """torch.topk, with its k sorted"""
    if task.value != "index64":
        raise NotImplementedError("torch.topk makes int64 indices: give --value index64")
    torch.topk(task.keys, task.top, dim=task.axis, largest=task.descending,
               out=(task.keys_out, task.values_out))
