"""Python files as plug-ins of the harness."""
import os
import re
import subprocess

import pytest

import sortlab

PLUGIN = """
import os
import numpy
from sortlab.plugin import sorter

def fill(task):
    task.keys_out[...] = numpy.sort(task.keys, task.axis)

@sorter("copies", library="numpy", params=["word"], version="3")
def copies(task):
    "Sorts into the spare buffer"
    if task.value != "none" or task.descending:
        raise NotImplementedError("bare rising keys")
    print("given", task.params)
    fill(task)
    task.end_phase("fill", 4000)

@sorter("loses", library="numpy")
def loses(task):
    fill(task)
    task.keys_out[-1] = task.keys_out[0]

raises = sorter("raises", library="numpy")(lambda task: 1 / 0)
crashes = sorter("crashes", library="numpy")(lambda task: os.abort())

@sorter("best", library="numpy", top=True, segments=True)
def best(task):
    for row, start, end in zip(task.keys_out, task.offsets, task.offsets[1:]):
        row[:end - start] = numpy.sort(task.keys[start:end])[:task.top]
"""


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    (tmp_path / "my sorts.py").write_text(PLUGIN)

    def run(line, status=0, plugin="my sorts.py"):
        done = subprocess.run([os.environ["SORTLAB"], *line.split(), "--plugin", plugin],
                              capture_output=True, text=True, check=False)
        assert done.returncode == status, done.stdout + done.stderr
        return done
    return run


def sweep(run, words, status=0):
    done = run(f"sweep --device host --budget 0 --no-report --size 500 -o out {words}", status)
    return done, {(cell["algorithm"], cell["value"]): cell for cell in sortlab.results("out")}


def test_each_outcome(run):
    done, cells = sweep(run, "--algorithm crashes,raises,loses,copies --param word=hi", 1)
    assert {name: cell["status"] for (name, _), cell in cells.items()} == {
        "copies": "ok", "loses": "wrong", "raises": "error", "crashes": "error"}
    assert "ZeroDivisionError" in cells["raises", "none"]["reason"]
    assert cells["copies", "none"]["version"] == "3"
    assert "given {'word': 'hi'}" in done.stderr and "given" not in done.stdout
    assert "Sorts into the spare buffer" in run("list").stdout


def test_declining(run):
    _, cells = sweep(run, "--algorithm copies --value none,u32")
    assert cells["copies", "u32"]["reason"] == "bare rising keys"


def test_the_first_k_of_segments(run):
    _, cells = sweep(run, "--algorithm best --top 5 --layout segments:8")
    assert cells["best", "none"]["status"] == "ok"


def test_a_wrong_result_reproduces(run):
    said = run("check --algorithm loses --key u32 --value none --order ascending --size 50 "
               "--layout flat --distribution uniform --stable no", 1).stdout
    again = subprocess.run(re.search(r"Reproduce with:\n(.*)", said)[1], shell=True,
                           capture_output=True, text=True, check=False)
    assert "1 wrong" in again.stdout


def test_the_numpy_peer_passes_the_matrix(run):
    assert re.search(r"\b[3-9]\d\d ok", run("check --algorithm numpy-sort").stdout)


@pytest.mark.parametrize("text, cause", [
    (None, "FileNotFoundError"), ("def", "SyntaxError"), ("import nothing", "'nothing'"),
    ("", "no function under @sortlab.plugin.sorter"), ("raise SystemExit", "SystemExit"),
    ("import sortlab.plugin as p; p.sorter('a', library='numpy', departures=['nan'])", "nans")])
def test_bad_files_are_named(run, tmp_path, text, cause):
    if text is not None:
        (tmp_path / "bad.py").write_text(text)
    said = run("check", 2, "bad.py").stderr
    assert re.search(f"cannot load bad.py: .*{cause}", said)
    assert "_sorters.py" not in said and "runpy" not in said


def test_a_sorter_names_its_phases(run):
    assert re.search(r"1 fill .* 0.00400 ",
                     run("explain --device host --algorithm copies --size 500").stdout)


def test_the_peers_can_be_found(run):
    assert "torch-topk" in run("list").stdout
    assert "numpy-sort" in run("check --algorithm numpy-srot", 2).stderr


def test_no_python_is_named(run, monkeypatch):
    monkeypatch.setenv("SORTLAB_PYTHON", "no-such-python")
    assert "needs Python" in run("list", 2).stderr
