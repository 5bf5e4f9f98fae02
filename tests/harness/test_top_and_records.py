"""The first k, records and wide values as axes of a sweep."""
import struct
import unittest

from program import ON_HOST, ProgramTest, sweep_words

ORDER = """typedef struct { uint16_t tag; uint8_t rest[4]; } record;
bool less(record a, record b, GLOBAL const void *data) { return a.tag % 100 < b.tag % 100; }
"""


class FirstK(ProgramTest):
    def verdicts(self, algorithms, *words):
        self.sortlab(*sweep_words(algorithms, "600", "--top", "7", "--layout", "rows:200",
                                  "--value", "index", "--distribution", "few-unique", *words),
                     status=1)
        return {(cell["algorithm"], cell["stable"]): cell["status"] for cell in self.records()}

    def test_each_fault_is_caught_and_ties_are_free_only_if_unstable(self):
        expected = {"keeps-top": ("ok", "ok"), "sound": ("unsupported",) * 2,
                    "late-ties-top": ("ok", "wrong"), "skips-one-top": ("wrong",) * 2,
                    "reversed-top": ("wrong",) * 2, "repeats-top": ("wrong",) * 2,
                    "spoils-input-top": ("wrong",) * 2}
        self.assertEqual(self.verdicts(",".join(expected), "--stable", "no,yes"),
                         {(name, stable): statuses[stable] for name, statuses in expected.items()
                          for stable in (False, True)})

    def test_a_sorter_that_leaves_them_unsorted_must_say_so(self):
        table = self.sortlab(*sweep_words("reversed-top,unsorted-top", "600", "--top", "7"),
                             status=1).stdout
        self.assertEqual([(cell["status"], cell["top"]) for cell in self.records()],
                         [("wrong", 7), ("ok", 7)])
        self.assertIn("‡ unsorted-top: it does less", table)

    def test_a_k_above_the_row_is_named(self):
        self.sortlab(*sweep_words("keeps-top", "10,100", "--top", "11"))
        self.assertIn("--top 11 is above the length of a row, 10", self.records()[0]["reason"])
        for bad in "0", "-1", "many":
            self.assertIn("--top", self.refusal("check", *ON_HOST, "--top", bad))


class Records(ProgramTest):
    def sweep(self, *words, **options):
        return self.sortlab("sweep", "--device", "opencl:0", "--algorithm", "merge-path",
                            "--stable", "yes", "--budget", "0", "--no-report", "--strict", "-o",
                            "out", *words, **options)

    def test_the_built_in_records(self):
        names = [f"record:{name}" for name in ("pair", "fields", "lookup", "terasort")]
        self.sweep("--key", ",".join(names), "--size", "700", "--distribution", "few-unique")
        self.assertEqual([cell["key"] for cell in self.records()], names)

    def test_a_users_own_as_it_is_really_saved(self):
        (self.folder / "mine.cl").write_text("\ufeff" + ORDER, "utf-8", newline="\r\n")
        (self.folder / "some.bin").write_bytes(
            b"".join(struct.pack("<HI", 37 * i, i) for i in range(500)))
        self.sweep("--key", f"record:{self.folder}/mine.cl", "--input", "some.bin")
        cell, = self.records()
        self.assertEqual((cell["key"], cell["count"]), ("record:mine.cl", 500))
        self.assertNotIn(str(self.folder), (self.folder / "out/run.json").read_text())

    def test_a_file_may_use_the_words_of_a_kernel(self):
        (self.folder / "a.cl").write_text(
            "typedef struct { uint a; ushort I, b; } record;\n"
            "bool less(record x, record y, GLOBAL const void *data) {\n"
            "    return min(x.a, (uint)x.I) < min(y.a, (uint)y.I);\n}\n")
        self.sweep("--key", "record:a.cl", "--size", "300")
        self.assertEqual([cell["status"] for cell in self.records()], ["ok"])

    def test_an_order_that_is_not_strict_is_blamed_even_without_ties(self):
        (self.folder / "a.cl").write_text(ORDER.replace("% 100 < b.tag % 100", "<= b.tag"))
        self.sweep("--key", "record:a.cl", "--size", "20", status=1)
        self.assertIn("no strict weak order", self.records()[0]["reason"])

    def test_bad_files_are_named(self):
        for text, cause in [(None, "No such file"), ("", "it is empty"),
                            (ORDER.replace("b.tag", "b.gat"), "less:2"),
                            (ORDER.replace("[4]", "[1024]"), "1026 bytes")]:
            if text is not None:
                (self.folder / "bad.cl").write_text(text)
            self.assertIn(cause, self.sweep("--key", "record:bad.cl", "--size", "9",
                                            status=2).stderr)

    def test_sorters_that_do_not_heed_them_are_not_given_them(self):
        self.sortlab(*sweep_words("sound,copy", "50", "--key", "u32,record:pair", "--value",
                                  "bytes:20"))
        self.assertEqual({(cell["algorithm"], cell["status"]) for cell in self.records()},
                         {("sound", "unsupported"), ("copy", "ok")})
        self.assertIn("from 1 to 1024", self.refusal("check", "--value", "bytes:1025"))


if __name__ == "__main__":
    unittest.main()
