"""Nothing is lost: a sweep outlives its sorters' failures, and resumes after its own."""
import os
import resource
import shutil
import signal
import subprocess
import unittest

from program import FAULTY, ON_HOST, SORTLAB, ProgramTest, sweep_words

SIZES = (10, 20, 30)
MENDED = {"FAULTY_MENDED": "1"}


def around(fault, *more, folder="out"):
    """Nine cells, of which the middle one has the fault."""
    return sweep_words(f"sound,{fault},copy", "10,20,30", "--param", "at=20", *more, folder=folder)


def all_ok(fault):
    return {(name, size): "ok" for name in ("sound", fault, "copy") for size in SIZES}


class Survival(ProgramTest):
    def start_hanging(self, folder="out"):
        sweep = subprocess.Popen([SORTLAB, *around("hangs", folder=folder)], cwd=self.folder,
                                 stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
        self.addCleanup(sweep.stderr.close)
        self.addCleanup(sweep.wait)
        self.addCleanup(sweep.kill)
        announcement = next(line for line in sweep.stderr if line.startswith("hanging in"))
        return sweep, int(announcement.split()[-1])

    def test_a_failure_costs_one_cell(self):
        for fault, reason in [("crashes", "crashed"), ("hangs", "timed out"),
                              ("poisons", "poison")]:
            with self.subTest(fault):
                self.sortlab(*around(fault, "--timeout", "2", folder=fault), status=1)
                self.assertEqual(self.statuses(fault), {**all_ok(fault), (fault, 20): "error"})
                [failed] = [r for r in self.records(fault) if r["status"] == "error"]
                self.assertIn(reason, failed["reason"])
                hashes = {r["input_hash"] for r in self.records(fault) if r["size"] == 20}
                self.assertEqual(len(hashes), 1)

    def test_only_retry_runs_errors_again(self):
        self.sortlab(*around("crashes"), status=1)
        before = self.records()
        self.sortlab(*around("crashes", "--resume"), status=1, env=MENDED)
        self.assertEqual(self.records(), before)
        self.sortlab(*around("crashes", "--resume", "--retry"), env=MENDED)
        self.assertEqual(self.statuses(), all_ok("crashes"))
        self.assertEqual(self.records()[:-1], [r for r in before if r["status"] == "ok"])

    def test_signals_end_the_worker_and_leave_the_sweep_resumable(self):
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGKILL):
            with self.subTest(number.name):
                sweep, worker = self.start_hanging(number.name)
                if number == signal.SIGTERM:
                    os.kill(worker, number)  # as a scheduler would
                sweep.send_signal(number)
                sweep.communicate(timeout=60)  # the worker holds standard error open while it lives
                self.assertEqual(sweep.returncode, -number)
                self.assertLessEqual(set(self.statuses(number.name).values()), {"ok"})
                self.sortlab(*around("hangs", "--resume", folder=number.name), env=MENDED)
                self.assertEqual(self.statuses(number.name), all_ok("hangs"))

    def test_max_time(self):
        self.assertIn("--resume", self.sortlab(*around("hangs", "--max-time", "0.5")).stderr)
        self.assertLess(len(self.records()), 9)
        self.sortlab(*around("hangs", "--max-time", "0.2", "--resume", "--strict"), status=1)
        self.sortlab(*around("hangs", "--resume"), env=MENDED)
        self.assertEqual(self.statuses(), all_ok("hangs"))

    def test_full_disk(self):
        def limit_files():
            resource.setrlimit(resource.RLIMIT_FSIZE, (3000, 3000))
        self.assertIn("cannot write", self.refusal(*around("traces"), preexec_fn=limit_files))
        self.assertIn(len(self.records()), range(1, 9))
        self.sortlab(*around("traces", "--resume"))
        self.assertEqual(self.statuses(), all_ok("traces"))

    def test_torn_last_line(self):
        self.sortlab(*around("traces", "--resume"))
        path = self.folder / "out/results.jsonl"
        lines = path.read_bytes().splitlines(keepends=True)
        for tail in (lines[4][:1], lines[4][:100], lines[4][:-1], b"\0" * 50):
            path.write_bytes(b"".join(lines[:4]) + tail)
            self.sortlab(*around("traces", "--resume"))
            self.assertEqual(self.statuses(), all_ok("traces"))
            self.assertTrue(path.read_bytes().startswith(b"".join(lines[:4])))

    def test_two_sweeps_cannot_share_a_folder(self):
        self.start_hanging()
        self.assertIn("another sweep", self.refusal(*around("hangs", "--resume")))

    def test_results_are_never_overwritten_or_mixed(self):
        def contents():
            return {path.name: path.read_bytes() for path in (self.folder / "out").iterdir()}
        plugin = self.folder / "mine.so"
        shutil.copy(FAULTY, plugin)
        words = ["mine.so" if word == FAULTY else word for word in sweep_words("sound", "10")]
        self.sortlab(*words)
        before = contents()
        self.assertIn("--resume", self.refusal(*words))
        for more, message in [("--size 20", "--size"), ("--param a=1", "--param"),
                              ("--shard 0/2", "shard"), ("--device opencl:0", "devices")]:
            self.assertIn(message, self.refusal(*words, "--resume", *more.split()))
        plugin.write_bytes(plugin.read_bytes() + b"\0")
        self.assertIn("plug-in", self.refusal(*words, "--resume"))
        self.assertEqual(contents(), before)

        (self.folder / "out/run.json").write_bytes(
            before["run.json"].replace(b'"build": "', b'"build": "x'))
        self.assertIn("build", self.refusal(*words, "--resume"))
        (self.folder / "out/run.json").write_text('{"format": 2}')
        self.assertIn("format 2", self.refusal(*words, "--resume"))

    def test_a_new_sweep_replaces_no_file(self):
        words = [word for word in sweep_words("sound", "10", folder=".") if word != "--no-report"]
        for name in ("run.json", "results.csv", "index.html", "plots"):
            path = self.folder / name
            path.write_text("{}")
            for more in ([], ["--resume"]):
                self.assertIn(name, self.refusal(*words, *more))
                self.assertEqual(list(self.folder.iterdir()), [path])
                self.assertEqual(path.read_text(), "{}")
            path.unlink()

    def test_a_sweep_without_results_may_start_anew(self):
        self.sortlab(*sweep_words("sound", "10", "--shard", "1/2"))
        self.sortlab(*sweep_words("sound", "20"))

    def test_inputs_are_never_overwritten(self):
        path = self.folder / "results.csv"
        path.write_text("3\n1\n")
        words = [*ON_HOST, "--algorithm", "copy", "--input", str(path)]
        self.assertIn("is an input", self.refusal("sweep", *words, "-o", "."))
        self.sortlab("sweep", *words, "-o", ".", "--no-report")
        self.assertIn("is an input", self.refusal("sweep", *words, "-o", ".", "--resume"))
        self.assertIn("is an input", self.refusal("check", *words, "--junit", "results.csv"))
        self.assertEqual(path.read_text(), "3\n1\n")


if __name__ == "__main__":
    unittest.main()
