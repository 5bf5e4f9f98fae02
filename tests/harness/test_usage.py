"""Help, listings, and what bad usage is told."""
import json
import os
import re
import unittest
from pathlib import Path

from program import FAULTY, ON_HOST, ProgramTest


class Usage(ProgramTest):
    def test_help_and_version(self):
        for command in ("devices", "list", "sweep", "check"):
            self.assertIn(command, self.sortlab("--help").stdout)
            self.assertIn(f"Examples:\n  sortlab {command}", self.sortlab(command, "--help").stdout)
        self.assertRegex(self.sortlab("--version").stdout, r"^sortlab \d+\.\d+\.\d+\n$")

    def test_devices(self):
        devices = json.loads(self.sortlab("devices", "--json").stdout)
        self.assertLessEqual({"opencl:0", "host"}, {device["id"] for device in devices})
        self.assertIn("largest buffer", self.sortlab("devices").stdout)

    def test_no_device_says_what_to_install(self):
        none = {"OCL_ICD_VENDORS": str(self.folder), "OCL_ICD_FILENAMES": "",
                "CUDA_VISIBLE_DEVICES": ""}
        for words in (["devices"], ["check"], ["sweep", "-o", "out"]):
            self.assertIn("pocl", self.refusal(*words, env=none).lower())

    def test_list(self):
        listing = json.loads(self.sortlab("list", "--json", "--plugin", FAULTY).stdout)
        names = {part: [item["name"] for item in items] for part, items in listing.items()}
        self.assertLessEqual({"merge-path", "copy"}, set(names["algorithms"]))
        self.assertIn("sound", names["plugins"])
        self.assertIn("zipf", names["distributions"])

    def test_the_manuals_and_the_palette_know_every_algorithm(self):
        listing = json.loads(self.sortlab("list", "--json").stdout)
        names = [algorithm["name"] for algorithm in listing["algorithms"]]
        self.assertIn("radix", names)
        for path in ("docs/sortlab.1", "docs/commands.md", "harness/report/palette.c"):
            text = Path(os.environ["SORTLAB_SOURCE_DIR"], path).read_text(encoding="utf-8")
            words = re.findall(r"[\w-]+", text.replace("\\-", "-"))
            self.assertEqual([name for name in names if name not in words], [], path)

    def test_mistakes_are_named_and_write_nothing(self):
        for words, message in [
                ("--algorithm merge-pth", "merge-path"), ("--distribution zip", "zipf"),
                ("--key u33", "bf16"), ("--value idx", "index64"), ("--order up", "descending"),
                ("--device gpu", "opencl:gpu"), ("--device opencl:99", "opencl:99"),
                ("--preset slow", "quick"), ("--layout rows:0", "rows:0"), ("--size 2^70", "2^70"),
                ("--shard 2/2", "shard"), ("--param thread=1", "threads"), ("--param x", "NAME="),
                ("--param threads=64,many", "whole numbers"),
                ("--param threads=64,4096", "4 to 2048"), ("--param fan_in=1", "2 to 32"),
                ("--timeout soon", "soon"), ("--timeout 0", "above 0"), ("--sise 4", "--size"),
                ("--input a.npy --size 4", "--input"), ("--input a.npy", "a.npy"),
                ("--column 2", "--input"), ("--plugin a.so", "a.so"), ("stray", "stray"),
                ("--algorithm merge-path --device host", "nothing can run"), ("--size", "value")]:
            with self.subTest(words):
                self.assertIn(message, self.refusal("sweep", "-o", "out", *words.split()))
        self.assertIn("-o DIR", self.refusal("sweep"))
        self.assertIn("sweep", self.refusal("swep"))
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_only_the_librarys_sorts_bound_its_parameters(self):
        words = ["check", "--dry-run", "--plugin", FAULTY, "--param", "threads=many"]
        self.assertIn("4 to 2048", self.refusal(*words))
        self.sortlab(*words, "--algorithm", "sound,copy")
        # Some sorts take such a count, so it is for each cell to accept or decline.
        self.sortlab("check", "--dry-run", "--param", "items=15")

    def test_bad_plugins(self):
        self.assertIn("interface 2", self.refusal("check", *ON_HOST,
                                                  env={"FAULTY_FROM_THE_FUTURE": "1"}))
        self.assertIn("already", self.refusal("check", *ON_HOST, "--plugin", FAULTY))

    def test_oversized_sweep_is_refused_with_its_count(self):
        seeds = ",".join(map(str, range(1000)))
        message = self.refusal("sweep", "--algorithm", "copy", "--device", "host", "--seed", seeds,
                               "--size", "2^1..2^50", "--key", "u8,i8,u16,i16,f16", "-o", "out")
        self.assertIn("250000 cells", message)

    def test_presets_supply_only_what_is_left_out(self):
        def cells(*words):
            return self.sortlab("sweep", "--dry-run", "--algorithm", "copy", "--device", "host",
                                *words).stdout.splitlines()[:-1]
        self.assertEqual(cells(), cells("--preset", "quick"))
        self.assertEqual(len(cells("--size", "5")), 1)
        self.assertEqual(len(cells("--size", "5", "--preset", "quick")), 4)
        self.assertEqual(len(cells("--size", "5", "--preset", "full")), 22 * 3 * 2 * 3)


if __name__ == "__main__":
    unittest.main()
