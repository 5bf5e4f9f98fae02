"""`sortlab generate` against the distributions' definitions, worked out anew with NumPy."""
import glob
import json
import os
import re
import resource
import signal
import subprocess
import time
import unittest
from pathlib import Path
from statistics import NormalDist

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal
from program import PROGRAM, TYPES, ProgramTest, numbers

N = 200_000


class StatisticalTest(ProgramTest):
    def assert_follows(self, keys, cdf):
        """Kolmogorov's bound, which a true sample passes 999 times in 1,000."""
        values, counts = np.unique(keys, return_counts=True)
        distance = np.abs(np.cumsum(counts) / keys.size - cdf(values)).max()
        self.assertLess(distance, 1.95 / keys.size ** 0.5)


class Distributions(StatisticalTest):
    def test_uniform_words_are_numpys_philox(self):
        keys = self.generate("uniform", "u64", 8192, "--seed 18446744073709551615")
        for chunk in range(2):
            philox = np.random.Philox(key=2**64 - 1, counter=((chunk << 64) - 1) % 2**256)
            assert_array_equal(keys.reshape(2, -1)[chunk], philox.random_raw(4096))

    def test_patterns(self):
        n, power, i = 1000, 512, np.arange(1000, dtype=object)
        for name, expected in {
                "constant": i * 0 + 1, "root-dup": i % 31, "two-dup": (i**2 + 256) % power,
                "eight-dup": (i**8 + 256) % power, "sorted": i, "reversed": n - 1 - i,
                "sawtooth": i % 63, "organ-pipe": np.minimum(i, n - 1 - i)}.items():
            for key in "u32", "i16", "f64":
                assert_array_equal(self.generate(name, key, n), expected, name)

    def test_the_hard_inputs_of_a_selection(self):
        keys = self.generate("masked", "f32", 2**18)
        self.assertIn(np.count_nonzero(keys != -np.inf), range(200, 320))
        keys = self.generate("last-bits", "f32", 2**18)
        assert_array_equal(np.unique(keys), 1 + np.arange(2**12) / 2**23)

    def test_almost_sorted(self):
        keys = self.generate("almost-sorted", "u32", 10000)
        assert_array_equal(np.sort(keys), np.arange(10000))
        self.assertIn(np.count_nonzero(keys != np.arange(10000)), range(190, 201))

    def test_uniform_floats(self):
        for key in "f16", "bf16", "f32", "f64":
            keys = numbers(self.generate("uniform", key, N)).astype("f8")
            self.assertTrue(-1 <= keys.min() < -0.99 and 0.99 < keys.max() < 1)
            self.assert_follows(keys, lambda x: (x + 1) / 2)

    def test_gaussian(self):
        normal = np.vectorize(NormalDist().cdf)
        self.assert_follows(self.generate("gaussian", "f64", N), normal)
        self.assert_follows(self.generate("gaussian", "i32", N) / 2**28, normal)
        self.assert_follows(self.generate("gaussian", "u64", N) / 2.0**60 - 8, normal)

    def test_exponential(self):
        words = self.generate("uniform", "u64", N)
        expected = -np.log1p(-((words >> 11) * 2.0**-53))
        assert_allclose(self.generate("exponential", "f64", N), expected, rtol=1e-14)
        assert_allclose(self.generate("exponential", "i32", N), expected * 2**26, atol=1)

    def test_zipf(self):
        cdf = np.cumsum(np.arange(1, 10**6 + 1) ** -0.75)
        keys = self.generate("zipf", "u32", 5 * N)
        self.assert_follows(keys, lambda rank: cdf[rank - 1] / cdf[-1])
        assert_allclose(np.bincount(keys)[:4], np.diff(cdf[:3], prepend=[0, 0]) / cdf[-1] * 5 * N,
                        rtol=0.05)

    def test_entropy_and_few_unique(self):
        for key in "u32", "i8":
            bits = np.unpackbits(self.generate("entropy:5", key, N).view("u1"))
            self.assertAlmostEqual(bits.mean(), 1 / 32, delta=0.001)
        self.assert_follows(self.generate("few-unique", "f32", N), lambda x: (x + 1) / 16)

    def test_bucket_and_staggered(self):
        ranges = self.generate("bucket", "u32", 2**15) >> 25
        assert_array_equal(ranges, np.tile(np.repeat(np.arange(128), 2), 128))
        ranges = (self.generate("staggered", "i32", 2**10) >> 25) + 64
        assert_array_equal(ranges, np.repeat(np.r_[1:128:2, 0:128:2], 8))

    def test_radix_deep_keeps_clusters_whole_with_a_stray_in_every_bit(self):
        for key, low_bits in ("u32", 28), ("u64", 60):
            keys = self.generate("radix-deep:9", key, 16 * 9216).astype("u8")
            strays = (keys ^ np.uint64(0x5555555555555555)) & np.uint64(2**low_bits - 1)
            clusters = (keys >> np.uint64(low_bits)).astype("i8")
            self.assertEqual(set(strays.tolist()), {0} | {2**bit for bit in range(low_bits)})
            assert_allclose(np.bincount(clusters[strays == 0]), [9216 * 3 / 4] * 16, rtol=0.04)

    def test_radix_crowded_halves_clusters_at_bit_15(self):
        keys = self.generate("radix-crowded:9", "u32", 16 * 9216)
        self.assertEqual(np.bitwise_or.reduce(keys), 0xFFFF800F)
        halves = np.unique(keys[keys & 0x0FFF0000 == 0x05550000] >> 15, return_counts=True)[1]
        assert_allclose(halves, [4608 * 3 / 4] * 32, rtol=0.06)

    def test_specials(self):
        for key, code in TYPES.items():
            keys = self.generate("specials", key, 1000)
            self.assertEqual(keys.dtype, np.dtype(code))
            keys = numbers(keys)
            if keys.dtype.kind != "f":
                self.assertLessEqual({np.iinfo(code).min, 0, np.iinfo(code).max}, set(keys))
                continue
            for side in keys[np.signbit(keys)], keys[~np.signbit(keys)]:
                tiny = (side != 0) & (abs(side) < np.finfo(keys.dtype).tiny)
                for kind in np.isnan(side), np.isinf(side), side == 0, tiny:
                    self.assertTrue(kind.any(), key)

    def test_layouts_cut_the_same_keys(self):
        flat = self.generate("uniform", "u32", 100)[:98]
        assert_array_equal(self.generate("uniform", "u32", 100, "--layout rows:7"),
                           flat.reshape(14, 7))
        assert_array_equal(self.generate("uniform", "u32", 100, "--layout columns:7"),
                           flat.reshape(7, 14))

    def test_segments_are_lognormal(self):
        self.generate("constant", "u8", 10**7, "--layout segments:1000 --offsets offsets.npy")
        offsets = np.load("offsets.npy")
        self.assertEqual((offsets.dtype, offsets[0], offsets[-1]), (np.int64, 0, 10**7))
        logs = np.vectorize(NormalDist(np.log(1000) - 0.72, 1.2).cdf)
        self.assert_follows(np.diff(offsets), lambda length: logs(np.log(length + 0.5)))

    def test_threads_change_nothing(self):
        line = "generate --size 6e5 --distribution zipf --layout segments:2 -o keys.bin"
        printed = {self.sortlab(line, env={**os.environ, "OMP_NUM_THREADS": threads}).stdout
                   for threads in "135"}
        self.assertEqual(len(printed), 1)


class Workloads(StatisticalTest):
    KEYS = {"splats": "u64", "morton": "u32", "edges": "u64", "cells": "u32", "tokens": "u32",
            "relu": "f32"}

    def workload(self, name):
        self.sortlab(f"generate --distribution {name} --size {N} -o keys.npy")
        keys = np.load("keys.npy")
        self.assertEqual(keys.dtype, TYPES[self.KEYS[name]])
        return keys

    def assert_shares(self, outcomes, shares):
        """Each within four standard deviations."""
        expected = np.array(shares) * outcomes.size
        self.assertTrue((abs(np.bincount(outcomes) - expected) <= 4 * expected ** 0.5).all())

    def test_splats(self):
        halves = self.workload("splats").view("u4")
        tiles, logs = halves[1::2], np.log(halves[::2].view("f4").astype("f8"))
        self.assertEqual((tiles.min(), tiles.max()), (0, 8159))
        normal = np.vectorize(NormalDist(4000, 1500).cdf)
        self.assert_follows(tiles, lambda tile: np.where(tile < 8159, normal(tile + 0.5), 1))
        self.assert_follows(logs, np.vectorize(NormalDist(1.5, 0.7).cdf))
        self.assertLess(abs(np.corrcoef(tiles, logs)[0, 1]), 0.01)

    def test_morton(self):
        keys = self.workload("morton")
        axes = np.array([sum((keys >> (3 * bit + axis) & 1) << bit for bit in range(10))
                         for axis in range(3)])
        for steps in axes:  # Each coordinate of a sphere is uniform, as Archimedes found.
            self.assert_follows(steps, lambda step: (step + 1) / 1024)
        assert_allclose(np.linalg.norm((axes + 0.5) / 512 - 1, axis=0), 1, atol=3 ** 0.5 / 1024)
        self.assert_shares(keys >> 27, [1 / 8] * 8)

    def test_edges(self):
        halves = self.workload("edges").view("u4")
        self.assertEqual(np.bitwise_or.reduce(halves), 2**22 - 1)
        quadrants = [2 * (halves[1::2] >> bit & 1) + (halves[::2] >> bit & 1) for bit in range(22)]
        shares = [0.57, 0.19, 0.19, 0.05]
        for one, other in zip(quadrants, quadrants[1:]):
            self.assert_shares(4 * one + other, np.outer(shares, shares).ravel())

    def test_cells(self):
        moves = self.workload("cells") - np.arange(N) // 8
        self.assert_shares(moves + 1, [1 / 30, 28 / 30, 1 / 30])
        for seed in range(12):
            self.assertLessEqual(self.generate("cells", "u32", 8, f"--seed {seed}").max(), 1)

    def test_tokens(self):
        keys = self.workload("tokens")
        self.assertTrue(keys.min() == 1 and 127_000 < keys.max() <= 128_000)
        self.assert_follows(keys, lambda token: np.log(token + 1) / np.log(128_001))

    def test_relu(self):
        keys, normal = self.workload("relu"), self.generate("gaussian", "f32", N)
        self.assertEqual(keys.tobytes(), np.where(normal > 0, normal, np.float32(0)).tobytes())

    def test_threads_change_nothing(self):
        for name in self.KEYS:
            line = f"generate --size 1e5 --distribution {name} -o keys.npy"
            printed = {self.sortlab(line, env={**os.environ, "OMP_NUM_THREADS": threads}).stdout
                       for threads in "13"}
            self.assertEqual(len(printed), 1)

    def sweep(self, options):
        self.sortlab("sweep --algorithm copy --device host --size 100 --layout flat --value none"
                     f" --budget 0 --no-report -o out {options}")
        cells = map(json.loads, Path("out/results.jsonl").read_text().splitlines())
        return sorted((cell["distribution"], cell["key"], cell["status"]) for cell in cells)

    def test_a_sweep_gives_each_its_own_key(self):
        expected = {"uniform": "u32", **self.KEYS}
        self.assertEqual(self.sweep("--distribution " + ",".join(expected)),
                         sorted((name, key, "ok") for name, key in expected.items()))

    def test_a_preset_does_too(self):
        self.assertEqual(self.sweep("--preset full --distribution splats"),
                         [("splats", "u64", "ok")])

    def test_another_key_is_unsupported(self):
        self.assertEqual(self.sweep("--distribution edges --key u32,u64"),
                         [("edges", "u32", "unsupported"), ("edges", "u64", "ok")])
        self.refused("generate --distribution edges --key u32 --size 9 -o k.npy", "only u64 keys")

    def test_check_and_list(self):
        self.sortlab("check --algorithm copy --device host --distribution relu --size 99 --strict")
        listed = json.loads(self.sortlab("list --json").stdout)["distributions"]
        self.assertLessEqual(set(self.KEYS), {item["name"] for item in listed})


class Lists(ProgramTest):
    def test_repeated_values_count_once_and_keep_their_order(self):
        cells = self.sortlab("sweep --algorithm bitonic --device opencl:0 --size 9 --dry-run --seed"
                             " 7,3,7,5,3 --param threads=64,32,64 --param threads=32").stdout
        self.assertEqual(re.findall(r"seed (\d)", cells), list("773355"))
        self.assertEqual(re.findall(r"threads=(\d+)", cells), ["64", "32"] * 3)


class Failures(ProgramTest):
    def test_bad_usage(self):
        for line, cause in {
                "-o k.npy": "--size", "--size 5": "-o FILE", "--size 2^64 -o k.npy": "overflows",
                "--size 2^62 -o k.npy": "no memory", "--size 5 -o k.xlsx": "must end in",
                "--size 5 -o no/k.npy": "No such file", "--size 5 --key f8 -o k.npy": "bf16",
                "--size 5 --distribution zip -o k.npy": "organ-pipe",
                "--size 5 --layout rows:0 -o k.npy": "at least 1",
                "--size 5 --offsets o.npy -o k.npy": "segments:M",
                "--size 5 --layout segments:2 --offsets ./k.npy -o k.npy": "same file"}.items():
            self.refused("generate " + line, cause)
        for command in "generate -o k.npy", "sweep -o out":
            self.refused(command + " --size 9 --seed 2^20", "bad seed '2^20'")

    def test_a_second_output_that_fails_spares_the_first(self):
        Path("k.npy").write_text("precious")
        self.refused("generate --size 5000 --key u8 --layout segments:1 -o k.npy --offsets o.npy",
                     "File too large",
                     preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (9000, 9000)))

    def test_an_interrupt_leaves_nothing(self):
        line = "generate --size 2e7 --key f16 -o k.txt"
        with subprocess.Popen([PROGRAM, *line.split()]) as process:
            while process.poll() is None and not glob.glob(".sortlab*"):
                time.sleep(0.01)
            process.terminate()
        self.assertEqual((process.returncode, os.listdir()), (-signal.SIGTERM, []))

    def test_a_replaced_file_keeps_its_link_and_mode(self):
        Path("real.txt").touch(0o600)
        Path("link.txt").symlink_to("real.txt")
        self.sortlab("generate --size 3 --distribution reversed -o link.txt")
        self.assertEqual(Path("real.txt").read_text(), "2\n1\n0\n")
        self.assertEqual(Path("real.txt").stat().st_mode & 0o777, 0o600)


if __name__ == "__main__":
    unittest.main()
