"""`sortlab explain`, its pictures, and what a record says of the tile."""
import json
import re
import unittest
from xml.etree import ElementTree

from program import ON_HOST, ProgramTest, sweep_words

SVG = "{http://www.w3.org/2000/svg}"
DEVICE = ["--device", "opencl:0"]


class Accounts(ProgramTest):
    def explain(self, *words):
        return json.loads(self.sortlab("explain", "--json", *words).stdout)

    def test_every_launch_is_listed_and_its_time_shared_out(self):
        account, = self.explain(*DEVICE, "--algorithm", "merge-path", "--size", "100000")
        phases = account["phases"]
        self.assertEqual([phase["name"] for phase in phases],
                         ["merge_path_tiles", "merge_path_cuts", "merge_path_passes"])
        self.assertEqual(len(phases), account["launches"])
        self.assertIn(phases[0]["bytes"], (2 * 4 * 100000, 0))  # 0 if the copy was held up
        self.assertTrue(all(phase["groups"] and phase["ms"] > 0 for phase in phases))
        self.assertAlmostEqual(sum(account["causes_ms"].values()),
                               sum(phase["ms"] for phase in phases))
        self.assertIn(max(account["causes_ms"], key=account["causes_ms"].get), account["verdict"])

    def test_two_sorts_stand_side_by_side_and_their_sources_are_written(self):
        said = self.sortlab("explain", *DEVICE, "--algorithm", "bitonic,merge-path", "--size",
                            "1000", "--source", "texts").stdout
        self.assertRegex(said, r"\n +bitonic +merge-path\nms ")
        self.assertRegex(said, r"takes [\d.]+ times as long as")
        texts = sorted((self.folder / "texts").iterdir())
        self.assertEqual([path.name for path in texts],
                         ["1-1-bitonic_tiles.cl", "2-1-merge_path_tiles.cl"])
        self.assertIn('#line 1 "algorithms/bitonic/tiles.cl"', texts[0].read_text())

    def test_a_plugin_names_its_phases_or_has_one(self):
        named, plain = self.explain(*ON_HOST, "--algorithm", "keeps-top,sound", "--size", "999")
        self.assertEqual([(phase["name"], phase["bytes"]) for phase in named["phases"]],
                         [("sort", 8 * 999), ("cut", 0)])
        self.assertEqual([phase["name"] for phase in plain["phases"]], ["(unnamed)"])

    def test_a_wrong_sort_is_not_explained(self):
        done = self.sortlab("explain", *ON_HOST, "--algorithm", "loses-key", "--size", "99",
                            status=1)
        self.assertEqual(done.stdout, "")

    def test_records_hold_the_tile_and_the_threads(self):
        self.sortlab("sweep", *DEVICE, "--algorithm", "merge-path", "--size", "1000", "--budget",
                     "0", "--no-report", "--param", "threads=64", "-o", "out")
        cell, = self.records()
        self.assertRegex(cell["tile"], r"^threads=64,items=16,fan_in=\d+$")
        devices = json.loads(self.sortlab("devices", "--json").stdout)
        self.assertIn(cell["threads"], [device["compute_units"] for device in devices])

    def test_a_parameter_that_nobody_reads_gets_a_warning(self):
        def warnings(algorithm, param, folder):
            said = self.sortlab(*sweep_words(algorithm, "9", "--param", param, folder=folder))
            return re.findall(r"reads --param (\w+)", said.stderr)
        self.assertEqual(warnings("keeps-top", "ta=1", "a"), ["ta"])
        self.assertEqual(warnings("keeps-top", "at=1", "b"), [])
        self.assertEqual(warnings("sound", "ta=1", "c"), [])  # it does not say what it reads


class Pictures(ProgramTest):
    def draw(self, algorithm, size, *words):
        said = self.sortlab("explain", *DEVICE, "--algorithm", algorithm, "--size", str(size),
                            "--picture", "a.svg", *words).stdout
        root = ElementTree.parse(self.folder / "a.svg").getroot()
        keys = [int(text.text) for text in root.iter(SVG + "text") if text.get("class") == "key"]
        wires = [tuple(map(int, re.findall(r"\d+", path.get("d"))))
                 for group in root.iter(SVG + "g") for path in group]
        return said, [keys[at:at + size] for at in range(0, len(keys), size)], wires

    def test_networks_have_their_textbook_counts_and_their_wires_sort(self):
        for algorithm, comparisons, depth in [("bitonic", 24, 6), ("odd-even-merge", 19, 6),
                                              ("odd-even-transposition", 28, 8)]:
            said, _, wires = self.draw(algorithm, 8)
            self.assertEqual(said, f"{algorithm}: {comparisons} comparisons, depth {depth}\n")
            self.assertEqual(len(wires), comparisons)
            heights = sorted({y for wire in wires for y in wire[1:]})
            for bits in range(256):  # the zero-one principle
                keys = {y: bits >> i & 1 for i, y in enumerate(heights)}
                for _, low, high in sorted(wires):
                    keys[low], keys[high] = sorted((keys[low], keys[high]))
                self.assertEqual(list(keys.values()), sorted(keys.values()))

    def test_every_step_holds_the_keys_and_the_last_is_sorted(self):
        for algorithm in ("bitonic", "odd-even-merge", "odd-even-transposition", "rank-merge",
                          "merge-path", "radix"):
            for size, distribution in (24, "gaussian"), (37, "exponential"), (64, "few-unique"):
                with self.subTest(algorithm=algorithm, size=size):
                    steps = self.draw(algorithm, size, "--distribution", distribution, "--key",
                                      "f32")[1]
                    self.assertGreater(len({tuple(step) for step in steps}), 1)
                    for step in steps:
                        self.assertEqual(sorted(step), steps[-1])

    def test_the_first_launch_of_a_merge_sort_sorts_its_tiles(self):
        before, after, *_ = self.draw("rank-merge", 16)[1]
        self.assertEqual(after, sorted(before[:8]) + sorted(before[8:]))

    def test_refusals(self):
        (self.folder / "many.txt").write_text("1\n" * 65)
        for words, cause in [("--size 65", "1 to 64 keys, not 65"), ("--size 2^40", "1 to 64"),
                             ("--input many.txt", "not 65"), ("--top 2", "no --top"),
                             ("--layout rows:4", "flat"), ("--algorithm copy", "own kernels"),
                             ("--json", "--json"), ("--picture b.png", "end in .svg"),
                             ("--picture no/b.svg", "cannot write")]:
            picture = [] if "--picture" in words else ["--picture", "a.svg"]
            self.assertIn(cause, self.refusal("explain", *DEVICE, *picture, *words.split()))
        self.assertEqual([path.name for path in self.folder.iterdir()], ["many.txt"])


if __name__ == "__main__":
    unittest.main()
