"""The tables beside each plot, and the words that an author may set."""
import re
import shutil
import subprocess
import unittest

from fixtures import HOSTILE_NAMES, FolderTest, cell

RACE = [cell(name, ms, size=size) for size in (10**6, 2**20)
        for name, ms in (("radix", size / 2e6), ("cub-radix", 0.51), ("copy", 0.1))]


class Tables(FolderTest):
    def text(self, pattern):
        return self.plots(pattern)[0].read_text(encoding="utf-8")

    def test_every_plot_has_both_and_the_best_sort_is_bold(self):
        self.report(RACE)
        for ending in "tex", "md":
            self.assertEqual([path.stem for path in self.plots(f"*.{ending}")],
                             [path.stem for path in self.plots("*.gp")])
        self.assertEqual(self.text("size*.md").splitlines()[2:], [
            "| size (keys) | 1000000 | 2²⁰ |", "|---|--:|--:|", "| radix | **2.00** | 2.00 |",
            "| cub-radix | 1.96 | **2.06** |", "| copy | 10.0 | 10.5 |"])
        self.assertIn("\\midrule\nradix & \\textbf{2.00} & 2.00 \\\\\n", self.text("size*.tex"))

    def test_a_copy_alone_is_not_plotted(self):
        self.report([one for one in RACE if one["algorithm"] == "copy"])
        self.assertEqual(self.plots("*.gp"), [])

    def test_less_is_better_of_a_cost(self):
        self.report([cell("radix", launches=9), cell("bitonic", 2, launches=3)])
        self.assertEqual(re.findall(r"(\w+) \| \*\*", self.text("launches*.md")), ["bitonic"])

    def test_counts_are_whole_and_auto_leaves_the_bold_to_its_pick(self):
        self.report([cell("radix", 2, launches=3), cell("auto", 1, picked="radix", launches=17),
                     cell("bitonic", 2.0001, launches=9)], "--rename", "radix=Ours")
        self.assertEqual(re.findall(r"(\w+) \| \*\*", self.text("size*.md")), ["Ours", "bitonic"])
        self.assertIn("| auto (picked Ours) | 17 |", self.text("launches*.md"))

    def test_a_speed_up_names_its_baselines_terms(self):
        self.report([cell("radix"), cell("cub-radix", 2, threads=1, caveat="too old")],
                    "--algorithm", "radix", "--baseline", "cub-radix")
        self.assertRegex(self.text("speedup*.md"),
                         r"over cub-radix ‡ \(1 thread\).*‡ cub-radix: too old")

    def test_names_stay_text(self):
        names = HOSTILE_NAMES + ["\\input{/etc/passwd}", "[1em]$~--", "*"]
        self.report([cell(name, 1 + i, device_name="a\n\\bad") for i, name in enumerate(names)])
        table = self.text("size*.tex")
        self.assertEqual(set(re.findall(r"\\([a-z]+)", table)), {
            "begin", "end", "toprule", "midrule", "bottomrule", "textbf", "textsuperscript",
            "textbackslash", "textasciitilde", "textasciicircum", "textless", "textgreater",
            "textbar", "textasciigrave", "textquotesingle", "texttt", "char"})
        rows = table.split("\\midrule\n")[1].splitlines()[:-2]
        self.assertEqual([re.findall(r"^[[*]|(?<!\\)[&%$#_^~]", row) for row in rows],
                         [["&"]] * len(names))
        for line in self.text("size*.md").splitlines()[2:]:
            self.assertEqual(len(re.findall(r"(?<!\\)(?:\\\\)*\|", line)), 3, line)
        if shutil.which("pdflatex"):
            (self.root / "a.tex").write_text("\\documentclass{article}\\usepackage{booktabs}\n"
                                             f"\\begin{{document}}\n{table}\\end{{document}}\n")
            subprocess.run(["pdflatex", "-halt-on-error", "a.tex"], cwd=self.root, check=True,
                           stdout=subprocess.DEVNULL)

    def test_titles_and_names_are_set_or_dropped(self):
        self.report(RACE + [cell("bitonic", params={"items": 8})], "--subtitle", "",
                    "--rename", "Test GPU (CUDA)=GPU A", "--rename", "radix=Ours", "--rename",
                    "bitonic (items=8)=k=8", "--rename", "copy=", gnuplot=True)
        for text in self.text("size*.svg"), self.text("size*.tex"):
            for present in "GPU A", "Ours", "k=8", "cub-radix":
                self.assertIn(present, text)
            for absent in "Test GPU", "bitonic", "copy", "uniform":
                self.assertNotIn(absent, text)
        self.sortlab("report", "run", "--title", "Mine", "--subtitle", "")
        self.assertEqual(self.text("size*.md").splitlines()[0], "throughput (Gkeys/s); Mine")
        self.assertIn("OLD is one of 'Test GPU (CUDA)'",
                      self.sortlab("report", "run", "--rename", "radish=x", status=2).stderr)

    def test_param_filters_and_keeps_what_lacks_it(self):
        self.report([cell(params={"a": a, "ba": 1}) for a in (1, 2, 3)] + [cell("cub-radix")],
                    "--param", "a=1,3")
        self.assertEqual([row["params"] for row in self.rows()], ["a=1,ba=1", "a=3,ba=1", ""])
        for bad, cause in ("a=4", "no result has"), ("b=1", "no result has"), ("a", "NAME=A,B"):
            self.assertIn(cause, self.sortlab("report", "run", "--param", bad, status=2).stderr)

    def test_threads_and_caveats_go_wherever_times_do(self):
        host = {"device": "host", "device_type": "cpu"}
        page = self.report([cell(name, size=size, **host, **terms) for size in (10, 20)
                            for name, terms in (("ips4o", {"threads": 16}),
                                                ("vqsort", {"threads": 1, "caveat": "too old"}))])
        for text in page.text, self.text("size*.gp"), self.text("ranking*.gp"), \
                self.text("size*.md"), self.text("size*.tex"):
            for words in "ips4o (16 threads)", "vqsort ‡ (1 thread)", "‡ vqsort: too old":
                self.assertIn(words, text)


if __name__ == "__main__":
    unittest.main()
