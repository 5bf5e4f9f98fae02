"""A plug-in that sorts short rows with Triton:

    sortlab sweep --plugin examples/triton_rows.py --algorithm triton-rows,auto --device cuda:0 \\
        --key f32 --layout rows:256,rows:1000 --size 2^24 --param warps=1,4 -o triton
"""
from typing import Any

import triton
import triton.language as tl

from sortlab.plugin import Task, sorter


def sort_row(keys, length, SLOTS: tl.constexpr):  # type: ignore[no-untyped-def]
    slots = tl.arange(0, SLOTS)
    row = keys + tl.program_id(0).to(tl.int64) * length + slots
    tl.store(row, tl.sort(tl.load(row, slots < length, float("inf"))), slots < length)


kernel: Any = triton.jit(sort_row)


@sorter("triton-rows", library="torch", on=["cuda"], in_place=True, departures=["nans", "zeros"],
        params=["warps"])
def triton_rows(task: Task) -> None:
    """tl.sort, with a program for each row"""
    length = task.keys.shape[-1]
    if (task.key, task.value, task.descending) != ("f32", "none", False):
        raise NotImplementedError("it sorts bare f32 keys in ascending order")
    if task.axis != task.keys.ndim - 1 or length > 4096:
        raise NotImplementedError("it sorts rows of up to 4,096 keys")
    kernel[(task.keys.numel() // length,)](task.keys, length, triton.next_power_of_2(length),
                                           num_warps=int(task.params.get("warps", 4)))
