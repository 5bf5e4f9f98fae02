"""`sortlab sort` against NumPy's stable sort and argsort, bit for bit."""
import json
import os
import subprocess
import unittest
from pathlib import Path

import numpy as np
from numpy.testing import assert_array_equal
from program import PROGRAM, TYPES, ProgramTest, numbers


def argsort(keys, axis=-1, order="ascending"):
    if order == "ascending":
        return np.argsort(numbers(keys), axis, kind="stable")
    # Reversing both the input and the result turns the order round but not the ties.
    return keys.shape[axis] - 1 - np.flip(argsort(np.flip(keys, axis), axis), axis)


class AgreesWithNumpy(ProgramTest):
    def assert_holds(self, path, expected):
        found = np.load(path)
        self.assertEqual((found.dtype, found.shape), (expected.dtype, expected.shape))
        self.assertEqual(found.tobytes(), expected.tobytes())

    def check(self, keys, axis=-1, order="ascending", version=None):
        with open("in.npy", "wb") as file:
            np.lib.format.write_array(file, keys, version)
        values = np.arange(keys.size).astype(">i2").reshape(keys.shape)
        np.save("values.npy", values)
        self.sortlab(f"sort in.npy -o out.npy --axis {axis} --order {order} --indices indices.npy"
                     " --values values.npy --values-output moved.npy")
        indices = argsort(keys, axis, order)
        self.assert_holds("indices.npy", indices)
        self.assert_holds("out.npy", np.take_along_axis(keys, indices, axis))
        self.assert_holds("moved.npy", np.take_along_axis(values, indices, axis))

    def test_every_type_in_both_orders(self):
        for key in TYPES:
            keys = self.generate("specials", key, 300)
            for order in "ascending", "descending":
                with self.subTest(key=key, order=order):
                    self.check(keys, order=order)

    def test_the_first_k_along_each_axis(self):
        keys = self.generate("specials", "f32", 6 * 50).reshape(6, 50)
        np.save("in.npy", keys)
        for axis in 0, 1:
            self.sortlab(f"sort in.npy --axis {axis} --order descending --top 4 -o out.npy"
                         " --indices indices.npy")
            indices = np.take(argsort(keys, axis, "descending"), range(4), axis)
            self.assert_holds("indices.npy", indices)
            self.assert_holds("out.npy", np.take_along_axis(keys, indices, axis))
        self.refused("sort in.npy --top 51", "more than the 50 keys")
        self.refused("sort in.npy --top 2 -o in.npy", "would lose input")

    def test_several_columns_are_lexsort(self):
        a, b, c = np.random.default_rng(1).integers(-3, 3, (3, 200))
        Path("t.csv").write_text(
            "a,b,c\n" + "".join(f"{x},{y / 2},{z}\n" for x, y, z in zip(a, b, c)))
        printed = self.sortlab("sort t.csv --column a,b:descending,3 --indices").stdout
        assert_array_equal(np.array(printed.split(), int), np.lexsort((c, -b, a)))
        self.refused("sort t.csv --column a,d --indices", "'d'")

    def test_columns_must_have_the_same_rows(self):
        Path("t.csv").write_text("a,b,note\n3,1,x\n1,,y\n2,2,z\n0,2,4\n0,1,5\n")
        self.refused("sort t.csv --column a,z --indices", "'z' has 2 rows, but the first has 5")
        self.refused("sort t.csv --column a, --indices", "an empty name")

    def test_with_no_output_it_prints(self):
        Path("a.txt").write_text("2.5\n-1\nnan\n0.1\n")
        self.assertEqual(self.sortlab("sort a.txt").stdout, "-1.0\n0.1\n2.5\nnan\n")

    def test_booleans(self):
        self.check(np.arange(300) % 3 == 0)

    def test_axes_memory_orders_byte_orders_and_versions(self):
        keys = self.generate("specials", "f32", 5 * 6 * 7).reshape(5, 6, 7)
        self.check(keys, 0, version=(2, 0))
        self.check(np.asfortranarray(keys), 1, "descending", version=(3, 0))
        self.check(np.asfortranarray(keys.byteswap().view(">f4")), -1)
        self.check(keys.reshape(1, 5, 1, 2, 3, 1, 7, 1), -4)

    def test_empty_arrays(self):
        for shape in (0,), (2, 0), (0, 3):
            self.check(np.zeros(shape, "f4"))

    def test_keys_alone_onto_their_own_file(self):
        keys = self.generate("uniform", "u32", 20000)
        self.sortlab("sort keys.npy -o keys.npy --stable no --algorithm merge-path")
        self.assert_holds("keys.npy", np.sort(keys))

    def test_segments(self):
        keys = self.generate("specials", "f32", 500)
        offsets = np.array([3, 3, 4, 50, 50, 61, 480], "i4")
        np.save("offsets.npy", offsets)
        np.savetxt("values.csv", np.c_[np.zeros(500), np.arange(500)], "%d", ";")
        self.sortlab("sort keys.npy --offsets offsets.npy -o out.npy --indices indices.npy"
                     " --values values.csv --values-column 2 --values-output moved.npy")
        indices, places = np.full(500, -1), np.arange(500)
        for start, end in zip(offsets, offsets[1:]):
            indices[start:end] = argsort(keys[start:end])
            places[start:end] = start + indices[start:end]
        self.assert_holds("indices.npy", indices)
        self.assert_holds("out.npy", keys[places])
        self.assert_holds("moved.npy", places)

    def test_a_table_to_text(self):
        Path("in.CSV").write_bytes(b"\xef\xbb\xbfBirds\r\n\r\nid;mass\r\na;2,5\r\nb;NA\r\nc;-1\r\n")
        notes = self.sortlab("sort in.CSV --column mass -o out.txt --indices indices.csv").stderr
        self.assertEqual(Path("out.txt").read_text(), "-1.0\n2.5\nnan\n")
        self.assertEqual(Path("indices.csv").read_text(), "2\n0\n1\n")
        self.assertIn("1 empty or NA cell", notes)
        self.assertIn("1 blank line", notes)

    def test_a_sparse_matrix(self):
        Path("in.mtx").write_text("%%MatrixMarket matrix coordinate pattern general\n"
                                  "3 9 4\n3 8\n1 9\n3 2\n1 4\n")
        self.sortlab("sort in.mtx -o out.bin --offsets-output offsets.npy --indices indices.npy")
        assert_array_equal(np.fromfile("out.bin", "<u4"), [4, 9, 2, 8])
        assert_array_equal(np.load("offsets.npy"), [0, 2, 2, 4])


class FileFlags(ProgramTest):
    FLAGS = "--format csv --delimiter : --decimal , --header yes"

    def setUp(self):
        super().setUp()
        Path("t.dat").write_text("1:2\n7,5:1.000\n5:2.000\n")

    def test_sort_applies_them_to_keys_and_values(self):
        values = "--values t.dat --values-column 2 --values-output v.txt"
        self.sortlab(f"sort t.dat {self.FLAGS} --column 1 -o k.txt {values}")
        self.assertEqual(Path("k.txt").read_text(), "5.0\n7.5\n")
        self.assertEqual(Path("v.txt").read_text(), "2000\n1000\n")

        np.save("k.npy", [2.5, 1.5])
        Path("v.csv").write_text("0\n8\n9\n")
        self.sortlab("sort k.npy --format npy --header yes -o k.txt --values v.csv"
                     " --values-output v.txt")
        self.assertEqual(Path("v.txt").read_text(), "9\n8\n")

    def test_sweep_and_check_take_them(self):
        cell = "--algorithm copy --device host --input t.dat --column 1"
        self.sortlab(f"check {cell} {self.FLAGS}")
        self.sortlab(f"sweep {cell} {self.FLAGS} --no-report -o out")
        self.assertEqual(json.loads(Path("out/results.jsonl").read_text())["count"], 2)
        self.refused(f"sweep {cell} {self.FLAGS} --header no --resume -o out", "--header")
        self.refused("sweep --size 9 --decimal , -o other", "--decimal needs --input")

    def test_sosd(self):
        np.array([3, 70, 50, 60], "<u8").tofile("k.bin")
        self.refused("sort k.bin --key u64 -o k.txt", "--format sosd")
        self.refused("sort k.bin --format sosd -o k.bin", "would lose")
        self.sortlab("sort k.bin --format sosd -o k.txt")
        self.assertEqual(Path("k.txt").read_text(), "50\n60\n70\n")

    def test_an_archive(self):
        np.savez("k.npz", first=[2, 1])
        self.refused("sort k.npz -o k.txt", "numpy.load")
        self.refused("sort t.dat --format csv -o out.npz", "must end in")


class Failures(ProgramTest):
    def test_bad_usage_and_bad_input(self):
        np.save("k.npy", np.arange(6, dtype="u4"))
        np.save("v.npy", np.zeros((2, 3)))
        Path("t.csv").write_text("name,age\nx,3\n")
        Path("out.npy").write_text("precious")
        os.mkdir("folder.npy")
        for line, cause in {
                "": "too few", "none.npy": "none.npy: No such file", "folder.npy": "a folder",
                "k.npy --algorithm bitonik": "merge-path", "k.npy --algorithm cub-radix": "bitonic",
                "k.npy --order up": "descending", "k.npy --stable 1": "yes or no",
                "k.npy --axis 1": "no axis 1", "k.npy --axis last": "whole number",
                "k.npy --device opencl:99": "opencl:99", "k.npy --key int": "i64",
                "k.npy --values v.npy": "go together", "k.npy --values-column 1": "need --values",
                "k.npy --values v.npy --values-output w.npy": "shape 2 x 3, but the keys have 6",
                "k.npy --indices out.npy": "same file", "k.npy --indices k.npy": "would lose",
                "k.npy --indices folder.npy": "directory", "k.npy --indices no/i.npy": "no/i.npy",
                "k.npy --offsets-output o.npy": ".mtx", "t.csv -o t.csv": "would lose"}.items():
            with self.subTest(line):
                self.refused("sort -o out.npy " + line, cause)

    def test_an_offsets_table_is_explained_and_kept(self):
        Path("k.txt").write_text("3\n1\n2\n")
        Path("off.csv").write_text("name,start\na,0\nb,3\n")
        line = "sort k.txt -o out.txt --offsets off.csv --offsets-output "
        self.refused(line + "off.csv", "would lose")
        self.assertIn("offsets file, line 1 is the header", self.sortlab(line + "o.csv").stderr)
        self.sortlab("sort k.txt -o out.txt --offsets o.csv --offsets-output o.csv")

    def test_a_hopeless_sort_is_announced_first(self):
        self.generate("reversed", "u32", 2**23)
        line = "sort keys.npy -o out.npy --algorithm odd-even-transposition --device opencl:cpu"
        with subprocess.Popen([PROGRAM, *line.split()], stderr=subprocess.PIPE) as process:
            warning = process.stderr.readline()
            process.kill()
        self.assertRegex(warning, rb"quadratic.* \d+ seconds")
        self.assertEqual(os.listdir(), ["keys.npy"])


if __name__ == "__main__":
    unittest.main()
