"""The tools that turn results into the report's numbers and tables. Needs no LaTeX."""
import json
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "paper/tools"))

import generate  # noqa: E402
import manual  # noqa: E402
import markup  # noqa: E402
import quotes  # noqa: E402
import ratios  # noqa: E402
import tables  # noqa: E402
from records import BadResults, Results  # noqa: E402

CUB = ratios.PEERS["CUB"]
PAGES = {str(path.relative_to(ROOT)): path.read_text(encoding="utf-8")
         for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]}


def record(algorithm, ms, **fields):
    times = {"status": "ok", "median_ms": ms} if ms else {"status": "skipped", "reason": "too slow"}
    return {"format": 1, "algorithm": algorithm, "params": {}, "device": "cuda:0", "size": 1 << 20,
            "key": "u32", "value": "none", "order": "ascending", "stable": False, "layout": "flat",
            "distribution": "uniform", "launches": 5, **times, **fields}


class Markup(unittest.TestCase):
    def test_latex_escapes_every_special_mark(self):
        self.assertEqual(markup.latex(r"a_b & 5% #$ {x} \input ~^ <|>"),
                         r"a\_b \& 5\% \#\$ \{x\} \textbackslash{}input "
                         r"\textasciitilde{}\textasciicircum{} \textless{}\textbar{}\textgreater{}")

    def test_latex_is_one_line_of_ascii(self):
        self.assertEqual(markup.latex("a\n\nb\x00\u4e2d 1–2×"), r"a  b?? 1--2$\times$")

    def test_only_powers_of_two_are_raised(self):
        self.assertEqual(markup.latex("2^28 12^3"), r"$2^{28}$ 12\textasciicircum{}3")

    def test_cells_cannot_break_out_of_either_table(self):
        table = markup.Table("Title", "lr", ["a", "b"], [["[x] & y|z\n", "1"]])
        self.assertIn("\n" + r"{[}x] \& y\textbar{}z  & 1 \\" + "\n", table.as_latex())
        self.assertEqual(table.as_markdown(),
                         "Title\n\n| a | b |\n|---|--:|\n| \\[x] & y\\|z | 1 |\n")

    def test_numbers(self):
        self.assertEqual([markup.figure(x) for x in (0.012345, 9.996, 12345.6, 0)],
                         ["0.0123", "10.0", "12,346", "0"])
        self.assertEqual([markup.ratio(x) for x in (0.0456, 0.456, 1.7)], ["0.046", "0.46", "1.70"])
        self.assertEqual([markup.percent(x) for x in (0.999, 0.29, 1)], ["99%", "29%", "100%"])


class Selection(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.root = Path(folder.name)

    def write(self, sweep, *records, tail=""):
        path = self.root / sweep / "results.jsonl"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("".join(json.dumps(each) + "\n" for each in records) + tail)
        return Results(self.root)

    def contest(self, *records):
        return self.write("h100/sizes", *records).find("h100", "sizes")

    def test_the_fastest_peer_counts_on_the_same_backend_and_the_largest_input(self):
        contest = self.contest(record("auto", 2), record("auto", 1, device="opencl:1"),
                               record("cub-merge", 8), record("cub-radix", 3),
                               record("cub-block", None), record("auto", 0.5, size=1024))
        self.assertEqual(ratios.fair_speedup(contest, CUB), 1.5)

    def test_no_speedup_is_given_on_the_cliff(self):
        for layout, text in (("rows:112", "9.00"), ("rows:113", "cliff"), ("segments:256", "cliff"),
                             ("rows:4095", "cliff"), ("rows:4096", "9.00")):
            contest = self.contest(record("auto", 1, layout=layout),
                                   record("cub-segmented", 9, layout=layout))
            self.assertEqual(tables.speedup(ratios.duel(contest, CUB)), text)
            self.assertEqual(len(ratios.duels(Results(self.root), CUB)), text != "cliff")
            if text == "cliff":
                self.assertRaises(BadResults, ratios.fair_speedup, contest, CUB)

    def test_cub_block_is_fair_on_the_cliff(self):
        contest = self.contest(*(record(name, ms, layout="rows:128") for name, ms in
                                 (("auto", 1), ("cub-segmented", 90), ("cub-block", 2))))
        self.assertEqual(ratios.fair_speedup(contest, CUB), 2)

    def test_auto_is_held_against_our_own_sorts_alone(self):
        results = self.write("h100/sizes", *(
            record(name, ms, size=size) for size, auto in enumerate((0.9, 1.1, 1.11, None))
            for name, ms in (("auto", auto), ("radix", 1), ("bitonic", 5), ("copy", 0.1),
                             ("cub-radix", 0.2), ("odd-even-transposition", None))))
        slowdowns = ratios.auto_slowdowns(results.sweep("h100", "sizes"), "cuda")
        self.assertEqual(ratios.share_near_best(slowdowns), 0.5)

    def test_radix_does_not_win_with_the_kernel_of_merge_path(self):
        for launches, axes, name in (
                (14, {}, "radix"), (1, {"size": 2305}, "radix"), (1, {"size": 2304}, "merge-path"),
                (1, {"size": 4096, "key": "f64"}, "merge-path"),
                (1, {"layout": "rows:4096"}, "merge-path")):
            contest = self.contest(record("radix", 1, launches=launches, **axes),
                                   record("merge-path", 2, **axes))
            self.assertEqual(ratios.winner(contest, "cuda"), name)

    def test_the_worst_radix_ratio_passes_over_unsupported_cells(self):
        results = self.write("h100/skew", *(
            record(name, ms, distribution=keys)
            for keys, ours, cub in (("zipf", 1, 2), ("radix-deep:9", 4, 3), ("specials", 9, None))
            for name, ms in (("radix", ours), ("cub-radix", cub))))
        worst = ratios.worst_radix(results.sweep("h100", "skew"))
        self.assertEqual((worst.speedup, worst.input.distribution), (0.75, "radix-deep:9"))

    def test_losses_join_devices_and_folders_and_count_an_input_once(self):
        self.write("h100/sizes", record("auto", 1), record("cub-radix", 2))
        self.write("h100/skew", record("radix", 3), record("cub-radix", 2),
                   record("radix", 4, key="u64"), record("cub-radix", 2, key="u64"))
        self.write("h100/argsort", record("auto", 3, value="index64"))
        self.write("h100/torch", record("torch-sort", 1, value="index64"))
        self.write("cpu/skew", record("radix", 9, device="opencl:0", key="u64"),
                   record("vqsort", 1, device="host", key="u64"))
        results = self.write("cpu/sizes", record("auto", 8, device="opencl:0"),
                             record("vqsort", 2, device="host"))
        self.assertEqual([(row[0], row[2], row[3], row[-1]) for row in tables.losses(results).rows],
                         [("CUB", "1 of 2", "2^20 u64", "2.00"),
                          ("PyTorch", "1 of 1", "2^20 u32 + index64", "3.00"),
                          ("VQSort", "2 of 2", "2^20 u64", "9.00")])

    def test_every_loss_has_every_peer_and_both_of_our_backends(self):
        self.write("h100/sizes", record("auto", 1), record("auto", 6, device="opencl:1"),
                   record("cub-radix", 2), record("boost-compute", 3, device="opencl:1"))
        results = self.write("cpu/sizes", record("auto", 8, device="opencl:0"),
                             record("boost-compute", 1, device="opencl:0"), *(
                                 record(name, ms, device="host")
                                 for name, ms in (("vqsort", 9), ("std-sort", 2), ("ips4o", 4))))
        self.assertEqual([(row[0], row[2], row[-1]) for row in tables.every_loss(results).rows],
                         [("OpenCL", "cub-radix", "3.00"), ("OpenCL", "boost-compute", "2.00"),
                          ("CPU", "boost-compute", "8.00"), ("CPU", "std-sort", "4.00"),
                          ("CPU", "ips4o", "2.00")])

    def test_each_k_and_bit_range_is_an_input_of_its_own(self):
        results = self.write("h100/top", *(
            record(name, ms, **axes) for axes, peer in (
                ({}, "cub-radix"), ({"bits": "0:17"}, "cub-radix"), ({"top": 8}, "cub-topk"),
                ({"top": 50}, "cub-topk"), ({"key": "record:pair"}, "cub-merge"))
            for name, ms in (("auto", 1), (peer, 2))))
        self.assertEqual([(str(each.input), ratios.kind_of(each.input))
                          for each in ratios.duels(results, CUB)],
                         [("2^20 u32", "even keys"), ("2^20 u32, bits 0:17", "bit ranges"),
                          ("2^20 u32, first 8", "first k"), ("2^20 u32, first 50", "first k"),
                          ("2^20 record:pair", "records")])

    def test_a_repeated_input_counts_once_and_against_the_faster_cub(self):
        for sweep, ms in (("skew", 3), ("skew-f32", 2), ("skew-large", 4)):
            results = self.write(f"h100/{sweep}", record("radix", 1), record("cub-radix", ms))
        self.assertEqual([each.speedup for each in ratios.duels(results, CUB)], [2])

    def test_a_failure_is_not_hidden_by_a_later_time(self):
        contest = self.contest(record("auto", None, status="wrong"), record("auto", 1))
        self.assertIsNone(contest.timed("cuda", "auto"))

    def test_what_is_missing_is_named(self):
        results = self.write("h100/sizes", record("auto", None), tail='{"cut off')
        contest = results.find("h100", "sizes")
        with self.assertRaisesRegex(BadResults, r"sizes .* auto on cuda with 2\^20 u32.*too slow"):
            contest.ms("cuda", "auto")
        with self.assertRaisesRegex(BadResults, "radix on cuda .* not run"):
            contest.ms("cuda", "radix")
        with self.assertRaisesRegex(BadResults, "h100/rows has no results"):
            results.sweep("h100", "sizes", "rows")

    def test_bad_records_are_refused(self):
        with self.assertRaisesRegex(BadResults, "results.jsonl:2 .*newer"):
            self.write("h100/sizes", record("auto", 1), record("auto", 1, format=2))
        with self.assertRaisesRegex(BadResults, "results.jsonl:1 "):
            self.write("h100/sizes", tail="[]\n")

    def test_the_command_fails_with_one_line_and_writes_nothing(self):
        run = subprocess.run([sys.executable, "-B", ROOT / "paper/tools/generate.py", self.root,
                              "--latex", self.root / "out"], capture_output=True, text=True)
        self.assertEqual(run.returncode, 1)
        self.assertRegex(run.stderr, r"\Apaper: .*h100/sizes.*\n\Z")
        self.assertFalse((self.root / "out").exists())


@unittest.skipUnless((ROOT / "results/h100").is_dir(), "there are no published results")
class Published(unittest.TestCase):
    def test_the_results_give_just_what_the_text_quotes(self):
        results = Results(ROOT / "results")
        text = "".join(path.read_text() for path in (ROOT / "paper").rglob("*.tex"))
        quoted = re.findall(r"\\result\{(.*?)\}", text)
        quoted += re.findall(r"<!--([a-z0-9-]+)-->", "".join(PAGES.values()))
        self.assertEqual(set(quoted), set(quotes.quotes_of(results)))
        for make in tables.TABLES.values():
            table = make(results)
            self.assertEqual({len(row) for row in [table.header, *table.rows]},
                             {len(table.columns)})

    def test_no_figure_of_the_manual_has_drifted(self):
        results = Results(ROOT / "results")
        for name, text in PAGES.items():
            self.assertEqual(text, manual.filled(text, results),
                             f"run paper/tools/generate.py results --fill {name}")

    def test_the_plots_are_of_these_results(self):
        self.assertEqual((ROOT / "results" / generate.PLOTS_STAMP).read_text(),
                         generate.plots_stamp(ROOT / "results"),
                         "run paper/tools/generate.py results --fill README.md --sortlab PROGRAM")

    def test_the_pdf_is_of_these_results_and_sources(self):
        stamp = generate.latex_files(Results(ROOT / "results"))["stamp.tex"]
        digest = re.search(r"\(\w+\)", stamp)[0]
        self.assertTrue(digest.encode() in (ROOT / "paper/sortlab.pdf").read_bytes(),
                        "run cmake --build build --target paper")

    def test_a_changed_figure_is_put_back(self):
        results, readme = Results(ROOT / "results"), PAGES["README.md"]
        for figure in (r"(?<=\| )\d\.\d\d(?= \|)", r"(?<=-->)[\d.]+(?=<!---->)"):
            drifted, changes = re.subn(figure, "0.1", readme)
            self.assertGreater(changes, 0)
            self.assertEqual(manual.filled(drifted, results), readme)
        for marker in ("<!-- table: absent -->\n", "<!--absent-->1<!---->"):
            self.assertRaisesRegex(BadResults, "absent", manual.filled, marker, results)


if __name__ == "__main__":
    unittest.main()
