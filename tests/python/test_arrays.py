"""The binding against NumPy, with the arrays of every library that is installed."""
import importlib.util
import json
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st
from hypothesis.extra import numpy as hnp
from numpy.testing import assert_array_equal

import sortlab
from sortlab import _plans

settings.register_profile("quick", max_examples=40, deadline=None, derandomize=True, database=None)
settings.load_profile("quick")

# Each library's way in from NumPy, and back.
LIBRARIES = {"numpy": (np.asarray, np.asarray)}
if importlib.util.find_spec("torch"):
    import torch
    for place in ["cpu"] + ["cuda"] * torch.cuda.is_available():
        LIBRARIES[f"torch-{place}"] = (lambda x, place=place: torch.from_numpy(x.copy()).to(place),
                                       lambda x: x.cpu().numpy())
if importlib.util.find_spec("cupy"):
    import cupy
    LIBRARIES["cupy"] = cupy.asarray, cupy.asnumpy
if importlib.util.find_spec("jax"):
    import jax
    LIBRARIES["jax"] = jax.numpy.asarray, np.asarray

each_library = pytest.mark.parametrize("library", LIBRARIES)
needs_torch_on_a_gpu = pytest.mark.skipif("torch-cuda" not in LIBRARIES, reason="no GPU")
DTYPES = st.sampled_from(["f4", "i2"])


def argsort(x, axis=-1, descending=False):
    if descending:
        return x.shape[axis] - 1 - np.flip(argsort(np.flip(x, axis), axis), axis)
    return np.argsort(x, axis, kind="stable")


def assert_same(library, found, expected, like):
    assert type(found) is type(like)
    assert getattr(found, "device", None) == getattr(like, "device", None)
    found = LIBRARIES[library][1](found)
    assert (found.dtype, found.shape) == (expected.dtype, expected.shape)
    assert found.tobytes() == expected.tobytes()


@st.composite
def views(draw, library):
    """The same view of an array in NumPy and in the library, and one of its axes."""
    whole = draw(hnp.arrays(DTYPES, hnp.array_shapes(max_dims=3, min_side=0, max_side=12)))
    steps = st.sampled_from([1, 2] if "torch" in library else [1, 2, -1])
    cut = tuple(slice(None, None, draw(steps)) for _ in whole.shape)
    pair = whole[cut], LIBRARIES[library][0](whole)[cut]
    if draw(st.booleans()):
        pair = tuple(one.swapaxes(0, -1) for one in pair)
    return *pair, draw(st.integers(-whole.ndim, whole.ndim - 1))


@each_library
@given(data=st.data(), descending=st.booleans())
def test_sort_argsort_and_topk_of_any_view(library, data, descending):
    x, theirs, axis = data.draw(views(library))
    before = LIBRARIES[library][1](theirs).tobytes()
    order = argsort(x, axis, descending)
    k = data.draw(st.integers(0, x.shape[axis]))
    first = np.take(order, np.arange(k), axis)
    for found, expected in zip(
            (sortlab.sort(theirs, axis=axis, descending=descending),
             sortlab.argsort(theirs, axis=axis, descending=descending),
             *sortlab.topk(theirs, k, axis, descending)),
            (np.take_along_axis(x, order, axis), order, np.take_along_axis(x, first, axis), first)):
        assert_same(library, found, expected, theirs)
    assert LIBRARIES[library][1](theirs).tobytes() == before


@each_library
def test_long_rows_lexsort_and_merge(library):
    send = LIBRARIES[library][0]
    random = np.random.default_rng(1)
    x = random.standard_normal((2, 70001)).astype("f4")
    assert_same(library, sortlab.argsort(send(x)), argsort(x), send(x))

    minor, major = x[0, :999].round(), random.integers(0, 9, 2 * 999).astype("i2")
    assert_same(library, sortlab.lexsort([send(minor), send(major)[::2]], descending=[False, True]),
                np.lexsort([minor, -major[::2]]), send(x))
    assert_same(library, sortlab.lexsort(send(x.round())), np.lexsort(x.round()), send(x))

    for left in 0, 300:
        a, b, tags = np.sort(minor[:left]), np.sort(minor[left:]), np.arange(999, dtype="i2")
        both = np.concatenate([a, b])
        keys, values = sortlab.merge(send(a), send(b),
                                     values=(send(tags[:left]), send(tags[left:])))
        assert_same(library, keys, both[argsort(both)], send(x))
        assert_same(library, values, tags[argsort(both)], send(x))


@pytest.mark.parametrize("dtype", "? u1 i1 u2 f2 u4 i4 u8 i8 f8 >f4".split())
def test_every_dtype_even_if_read_only_or_broadcast(dtype):
    x = np.broadcast_to(np.random.default_rng(2).integers(-99, 99, 50).astype(dtype), (3, 50))
    assert_array_equal(sortlab.sort(x, stable=False), np.sort(x))


def test_refusals_name_their_cause():
    x = np.arange(5, dtype="f4")
    for kind, cause, call in [
            (TypeError, "complex64", lambda: sortlab.sort(x.astype("c8"))),
            (TypeError, "not list", lambda: sortlab.sort([1, 2])),
            (TypeError, "masked", lambda: sortlab.sort(np.ma.masked_less(x, 2))),
            (ValueError, "no axis -2", lambda: sortlab.argsort(x, axis=-2)),
            (TypeError, "axis must be an integer", lambda: sortlab.sort(x, axis=None)),
            (ValueError, "not 3", lambda: sortlab.merge(x, x, values=(x, x, x))),
            (ValueError, "k is 6", lambda: sortlab.topk(x, 6)),
            (ValueError, "different shapes", lambda: sortlab.lexsort([x, x[1:]])),
            (TypeError, "float32 and float64", lambda: sortlab.merge(x, x.astype("f8"))),
            (sortlab.InvalidError, "rank is 9", lambda: sortlab.sort(x.reshape([1] * 8 + [5]))),
            (sortlab.InvalidError, "merge-path", lambda: sortlab.sort(x, algorithm="quick")),
            (sortlab.UnsupportedError, "can't merge",
             lambda: sortlab.merge(x, x, algorithm="radix"))]:
        with pytest.raises(kind, match=cause):
            call()


def test_threads_share_plans_and_the_cache_is_bounded():
    start = threading.Barrier(4)

    def work(seed):
        start.wait()
        for size in range(1, 300):
            x = np.random.default_rng(seed).standard_normal(size).astype("f4")
            assert_array_equal(sortlab.sort(x), np.sort(x))
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(4)))
    assert _plans.sort_plan.cache_info().currsize == _plans.MOST_PLANS


def test_results(tmp_path):
    with pytest.raises(FileNotFoundError):
        sortlab.results(tmp_path)
    (tmp_path / "a").mkdir()
    line = json.dumps({"format": 1, "algorithm": "radix"})
    (tmp_path / "a/results.jsonl").write_text(f"{line}\r\n\n{line}\n{line[:9]}")
    assert sortlab.results(tmp_path) == [json.loads(line)] * 2
    for text, cause in (line.replace("1", "2"), "format 2 is newer"), ("{", "line 1"):
        (tmp_path / "results.jsonl").write_text(text + "\n")
        with pytest.raises(ValueError, match=cause):
            sortlab.results(tmp_path)


@needs_torch_on_a_gpu
def test_arrays_on_different_devices_are_refused():
    with pytest.raises(ValueError, match="cuda:0 and the host"):
        sortlab.lexsort([torch.ones(3), torch.ones(3, device="cuda")])


@needs_torch_on_a_gpu
def test_a_call_does_not_wait_and_can_be_captured():
    x = torch.randn(3, 300000, device="cuda", dtype=torch.bfloat16, requires_grad=True)
    with torch.cuda.stream(torch.cuda.Stream()):
        sortlab.argsort(x), sortlab.topk(x, 9)
        torch.cuda._sleep(2 * 10**9)
        sortlab.argsort(x)
        assert not torch.cuda.current_stream().query()
    torch.cuda.synchronize()
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        order, (best, _) = sortlab.argsort(x), sortlab.topk(x, 9)
    for _ in range(2):
        x.detach().normal_()
        graph.replay()
        assert torch.equal(order, torch.argsort(x, stable=True))
        assert torch.equal(best, torch.topk(x, 9).values)
