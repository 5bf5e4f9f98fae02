"""The conformance matrix, and what `check` makes of a failure."""
import re
import subprocess
import unittest
from xml.etree import ElementTree

from program import ON_HOST, ProgramTest

AWKWARD_NAME = "`a` \"b\" <c>=&'"
CELL = re.compile(r"\S+ on \S+: (\S+) (\S+) keys, (\S+), (\w+)\S*, values (\S+), (\S+), (\S+),")


class Check(ProgramTest):
    def matrix(self, *words):
        done = self.sortlab("check", *ON_HOST, "--algorithm", "sound,copy", "--dry-run", *words)
        return done.stdout.splitlines()[:-1]

    def breadth(self, *words):
        """How many sizes, keys, distributions, layouts, values, orders and ties there are."""
        cells = [CELL.match(line).groups() for line in self.matrix(*words)]
        return [len(set(axis)) for axis in zip(*cells)]

    def test_a_given_axis_replaces_only_itself(self):
        sizes, *rest = self.breadth()
        self.assertEqual(rest, [14, 22, 4, 6, 2, 2])
        self.assertEqual(self.breadth("--key", "f16"), [sizes, 1, 22, 4, 6, 2, 2])
        self.assertEqual(self.breadth("--size", "7,9", "--stable", "no"), [2, 14, 22, 4, 6, 2, 1])

    def test_shards_cover_the_matrix_once(self):
        shards = [self.matrix("--shard", f"{shard}/3") for shard in range(3)]
        self.assertTrue(all(shards))
        self.assertEqual(sorted(sum(shards, [])), sorted(set(self.matrix())))

    def test_the_quick_preset_has_every_shape_and_few_types(self):
        quick = ["--preset", "quick"]
        sizes, *_ = self.breadth()
        self.assertEqual(self.breadth(*quick), [sizes, 2, 22, 4, 2, 2, 2])
        self.assertEqual(self.breadth(*quick, "--key", "f16"), [sizes, 1, 22, 4, 2, 2, 2])
        shards = [self.matrix(*quick, "--shard", f"{shard}/5") for shard in range(5)]
        self.assertEqual(sorted(sum(shards, [])), sorted(set(self.matrix(*quick))))
        self.assertIn("quick, full", self.refusal("check", "--preset", "slow"))

    def test_shards_are_advised_only_where_they_help(self):
        words = [*ON_HOST, "--algorithm", "copy", "--dry-run", "--size", "1..2^49",
                 "--seed", ",".join(map(str, range(4001)))]
        self.assertTrue(self.refusal("check", *words).endswith("narrow them\n"))
        self.assertIn("--shard", self.refusal("sweep", *words))
        self.sortlab("sweep", *words, "--shard", "0/1000")

    def test_a_sound_sorter_passes(self):
        words = ["check", *ON_HOST, "--algorithm", "sound", "--key", "u32", "--value", "index",
                 "--size", "0,300", "--strict"]
        self.assertRegex(self.sortlab(*words).stdout, r"(\d+) cells: \1 ok\n")
        self.assertRegex(self.sortlab(*words, "--bare").stdout, r"(\d+) cells: \1 ok\n")
        self.assertEqual(list(self.folder.iterdir()), [])

    def narrow_check(self, takes, *words, status=0):
        done = self.sortlab("check", *ON_HOST, "--junit", "a.xml", *words, status=status,
                            env={"FAULTY_TAKES": takes})
        cases = ElementTree.parse(self.folder / "a.xml").iter("testcase")
        names = [case.get("name") for case in cases if case.find("skipped") is None]
        self.assertEqual(len(names), len(set(names)))
        return names, done.stdout.splitlines()[-1]

    def test_a_narrow_sorter_gets_hundreds_of_cases(self):
        # Flat keys alone; and rows with unstable indices, which the matrix never asks of u32 keys.
        for takes in ("0,0,0,1", "1,3,1,1"):
            with self.subTest(takes):
                names, last = self.narrow_check(takes, "--algorithm", "sound")
                self.assertGreater(len(names), 600)
                self.assertGreater(len({CELL.match(name)[3] for name in names}), 15)
                self.assertRegex(last, r"\d+ went untested; --strict would make that a failure.$")

    def test_aimed_cases_find_faults_and_keep_to_the_given_axes(self):
        names, _ = self.narrow_check("0,3,1,1", "--algorithm", "swaps-values", "--size", "100",
                                     "--seed", "7", status=1)
        self.assertEqual({(CELL.match(name)[1], name.split()[-1]) for name in names},
                         {("100", "7")})

    def test_aimed_cases_fall_to_one_shard(self):
        counts = [len(self.narrow_check("0,3,1,1", "--algorithm", "sound", "--size", "100",
                                        "--shard", f"{i}/2")[0]) for i in range(2)]
        self.assertEqual(min(counts), 0)
        self.assertGreater(max(counts), 50)

    def check_one(self, algorithm, layout, *more):
        return self.sortlab("check", *ON_HOST, "--algorithm", algorithm, "--layout", layout,
                            "--key", "u32", "--value", "u32", "--size", "600", "--stable", "yes",
                            "--order", "descending", "--distribution", "root-dup", *more, status=1)

    def test_wrong_results_are_shrunk_and_reproduce(self):
        for algorithm, layout, most_keys, broken in [
                (AWKWARD_NAME, "flat", 9, "permutation"),
                ("breaks-ties", "rows:50", 2, "stability"),
                ("overruns", "flat", 1, "bounds"), ("mixes-rows", "rows:4", 16, "permutation"),
                ("mixes-rows", "columns:5", 20, "permutation"),
                ("mixes-rows", "segments:3", 30, "permutation"), ("crashes", "flat", 0, "crashed")]:
            with self.subTest(algorithm=algorithm, layout=layout):
                output = self.check_one(algorithm, layout, "-o", "it's here").stdout
                if most_keys:
                    self.assertLessEqual(int(re.search(r"Shrunk to (\d+)", output)[1]), most_keys)
                reason, command = re.search(r"  (.*)\nReproduce with:\n  (.*)", output).groups()
                self.assertTrue(reason.startswith(broken), reason)
                again = subprocess.run(command, shell=True, cwd=self.folder, capture_output=True,
                                       text=True, check=False)
                self.assertEqual(again.returncode, 1, again.stderr)
                self.assertIn(reason, again.stdout)
                self.assertIn("1 cell: 0 ok", again.stdout)

    def test_control_codes_do_not_reach_the_terminal(self):
        name = "a\x1b[31m'.txt"
        (self.folder / name).write_text("3\n\n1\n2\n")
        words = [*ON_HOST, "--algorithm", "sound,crashes", "--input", name, "--key", "u32",
                 "--value", "none", "--order", "ascending", "--stable", "no"]
        for command, status in [(["sweep", "--dry-run"], 0), (["sweep", "--column", "9", "-ox"], 2),
                                (["sweep", "--no-report", "-oout"], 1), (["check"], 1)]:
            done = self.sortlab(*command, *words, status=status)
            self.assertIn("a?[31m", done.stdout + done.stderr)
            self.assertNotIn("\x1b", done.stdout + done.stderr)
        again = subprocess.run(re.search(r"Reproduce with:\n(.*)", done.stdout)[1], shell=True,
                               cwd=self.folder, capture_output=True, check=False)
        self.assertEqual(again.returncode, 1, again.stderr)

    def test_junit(self):
        self.check_one(f"sound,crashes,{AWKWARD_NAME}", "flat", "--key", "i8", "--junit", "a.xml")
        suite = ElementTree.parse(self.folder / "a.xml").find("testsuite")
        self.assertEqual([suite.get(name) for name in ("tests", "failures", "errors", "skipped")],
                         ["6", "1", "1", "3"])
        failed = suite.find("testcase[failure]")
        self.assertEqual(failed.get("classname"), AWKWARD_NAME)
        self.assertIn("Reproduce with", failed.find("failure").text)

    def test_a_bad_junit_path_is_refused_before_any_cell_runs(self):
        done = self.sortlab("check", *ON_HOST, "--algorithm", "sound", "--size", "10",
                            "--junit", "absent/a.xml", status=2)
        self.assertIn("absent/a.xml", done.stderr)
        self.assertEqual(done.stdout, "")

    def test_a_sorter_that_always_crashes_is_given_up(self):
        done = self.sortlab("check", *ON_HOST, "--algorithm", "crashes", "--key", "u32",
                            "--value", "none", status=1)
        self.assertRegex(done.stdout, r"0 ok, 10 error, \d+ skipped")


if __name__ == "__main__":
    unittest.main()
