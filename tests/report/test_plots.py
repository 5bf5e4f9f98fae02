"""The plots, drawn by the real gnuplot."""
import math
import random
import re
import subprocess
import unittest
from urllib.parse import unquote
from xml.etree import ElementTree

from fixtures import HOSTILE_NAMES, FolderTest, cell

KINDS = {"ranking", "size", "speedup", "winners", "distribution", "length", "transfers", "scratch",
         "launches", "traffic"}


def text_in(svg):
    words = " ".join(ElementTree.fromstring(svg).itertext())
    return " ".join(words.replace("\u200b", "").split())


def series_in(path):
    """{name: [(position, value, low, high)]}"""
    blocks = path.read_text(encoding="utf-8").split("# series: ")[1:]
    return {name: [tuple(map(float, line.split())) for line in lines if line and line[0] != "#"]
            for name, *lines in (block.splitlines() for block in blocks)}


def looks_in(script):
    styles = re.findall(r"set style line \d+ lc '(#\w+)' pt (\d+) dt (\d+)", script.read_text())
    return dict(zip(series_in(script.with_suffix(".dat")), styles))


class Pictures(FolderTest):
    def test_every_kind_is_drawn_and_embedded(self):
        sorts = (("bitonic", 2), ("mine", 1), ("cub-merge", 3), ("copy", 0.1))
        cells = [cell(name, ms, size=size, distribution=shape) for name, ms in sorts
                 for size in (2**10, 2**20) for shape in ("uniform", "zipf")]
        cells += [cell(name, ms, layout=f"rows:{n}") for name, ms in sorts for n in (8, 100)]
        cells += [cell("radix", status="wrong")]
        self.write("run", cells)
        self.assertNotIn("arning", self.sortlab("report", "run", gnuplot=True).stderr)
        scripts = self.plots("*.gp")
        self.assertEqual({path.name.split("-")[0] for path in scripts}, KINDS)
        for script in scripts:
            self.assertEqual(script.with_suffix(".png").read_bytes()[:4], b"\x89PNG")
            self.assertIn("Test GPU (CUDA)", text_in(script.with_suffix(".svg").read_bytes()))
        page = self.page("run")
        images = [attributes["src"] for tag, attributes in page.tags if tag == "img"]
        self.assertEqual(len(images), len(scripts))
        self.assertIn("throughput (Gkeys/s)", text_in(unquote(images[0].split(",", 1)[1])))
        for _, attributes in page.tags:
            self.assertRegex(attributes.get("src", attributes.get("href", "#")), "^(#|data:)")
        self.assertIn("radix: 1 of 1 wrong", page.text)

    def test_pdfs_have_the_width_asked_for(self):
        bare = {"transfer_ms": 0, "scratch_bytes": 0, "launches": 0, "modelled_bytes": 0}
        self.report([cell(size=size, **bare) for size in (0, 1, 1000)], "--width", "12.7",
                    gnuplot=True)
        self.assertEqual(len(self.plots("*.pdf")), 1)
        for path in self.plots("*.pdf"):
            self.assertEqual(path.read_bytes()[:5], b"%PDF-")
            self.assertIn("size 12.7cm", path.with_suffix(".gp").read_text())

    def test_names_stay_text(self):
        cells = [cell(name, 1 + i, size=size, distribution="file:" + file,
                      device_name="`touch ran`")
                 for i, name in enumerate(HOSTILE_NAMES) for size in (10, 20)
                 for file in HOSTILE_NAMES]
        folder = self.write("-a 'b' `touch ran`", cells).name
        self.sortlab("report", "--baseline", HOSTILE_NAMES[0], "--", folder, gnuplot=True)
        self.assertEqual(list(self.root.rglob("ran")), [])
        texts = {path.name.split("-")[0]: text_in(path.read_bytes())
                 for path in self.plots("*.svg", folder)}
        for name in (" ".join(name.split()) for name in HOSTILE_NAMES):
            self.assertIn(name, texts["size"])
            self.assertIn(name, texts["ranking"])
        self.assertIn("file:100%s%n \\", texts["winners"])

    def test_ragged_sweeps_draw_without_complaint(self):
        for seed in range(8):
            pick = random.Random(seed).choice
            cells = [cell(pick(["bitonic", "mine", "cub-segmented", "copy"]),
                          pick([0, 1e-6, 1, 1, 3, 1e5]), size=pick([0, 1, 999, 1000, 2**33]),
                          layout=pick(["flat", "flat", "rows:1", "rows:200", "segments:7"]),
                          distribution=pick(["uniform", "file:a"]), input_hash=pick("aaab"),
                          status=pick(["ok"] * 6 + ["wrong", "skipped"]), launches=pick([0, 1]))
                     for _ in range(1 << seed)]
            with self.subTest(seed=seed):
                folder = self.write(str(seed), cells).name
                said = self.sortlab("report", folder, gnuplot=True).stderr
                self.assertEqual([line for line in said.splitlines() if "failed cells" not in line],
                                 [])
                self.assertEqual(len(self.plots("*.svg", folder)), len(self.plots("*.gp", folder)))
                self.assertNotRegex(self.page(folder).text, r"\b(nan|inf)\b")

    def test_without_gnuplot_the_plots_can_be_drawn_later(self):
        self.write("run", [cell()])
        self.assertIn("gnuplot *.gp", self.sortlab("report", "run").stderr)
        self.assertIn("Not drawn", self.page("run").text)
        self.assertEqual(self.plots("*.svg"), [])
        scripts = self.plots("*.gp")
        subprocess.run(["gnuplot", *scripts], cwd=scripts[0].parent, check=True)
        self.assertEqual(len(self.plots("*.svg")), len(scripts))


class Data(FolderTest):
    def test_throughput_has_the_quartiles_as_its_spread(self):
        self.report([cell(ms=4, samples_ms=[8, 1, 4, 2, 5], size=size) for size in (10**6, 10**7)])
        self.assertEqual(series_in(self.plots("size*.dat")[0]),
                         {"merge-path": [(1e6, 0.25, 0.2, 0.5), (1e7, 2.5, 2, 5)]})

    def test_speedup_is_over_the_best_peer_of_each_input(self):
        self.report([cell(name, ms, size=size) for size in (1, 8)
                     for name, ms in (("radix", 1), ("cub-merge", size), ("cub-radix", 4))])
        points = series_in(self.plots("speedup*.dat")[0])["radix"]
        self.assertEqual([point[:2] for point in points], [(1, 1), (8, 4)])

    def test_a_baseline_may_come_from_the_host(self):
        host = {"device": "host", "device_type": "cpu", "device_name": "Test CPU"}
        page = self.report([cell(ms=2), cell("std-sort", 50, **host)], "--baseline", "std-sort")
        self.assertEqual(series_in(self.plots("speedup*cuda*.dat")[0])["merge-path"][0][1], 25)
        self.assertIn("The baseline is std-sort on Test CPU (host)", page.text)

    def test_a_baseline_with_two_settings_is_chosen_by_name(self):
        self.write("run", [cell("mine", bits, params={"bits": bits}) for bits in (4, 8)] + [cell()])
        self.assertIn("choose from 'mine (bits=4)', 'mine (bits=8)'",
                      self.sortlab("report", "run", "--baseline", "mine", status=2).stderr)
        for bits in (4, 8):
            self.sortlab("report", "run", "--baseline", f"mine (bits={bits})",
                         "--algorithm", "merge-path")
            self.assertEqual(series_in(self.plots("speedup*.dat")[0])["merge-path"][0][1], bits)
        self.write("one", [cell("mine", 3, params={"bits": 4}), cell()])
        self.sortlab("report", "one", "--baseline", "mine")
        self.assertEqual(series_in(self.plots("speedup*.dat", "one")[0])["merge-path"][0][1], 3)

    def test_every_point_lies_within_its_plot(self):
        self.report([cell(name, ms, size=size) for size, ours in ((10, 25), (20, 0.05))
                     for name, ms in (("radix", ours), ("cub-radix", 1))])
        for script in self.plots("speedup*.gp") + self.plots("size*.gp"):
            low, high = map(float, re.search(r"yrange \[(.*):(.*)\]", script.read_text()).groups())
            for points in series_in(script.with_suffix(".dat")).values():
                self.assertTrue(all(low < point[1] < high for point in points), script.name)

    def test_points_that_cannot_be_drawn_are_named(self):
        page = self.report([cell(size=size) for size in (0, 10, 20)]
                           + [cell("cub-radix", size=10, launches=0)])
        self.assertIn("no keys or a time of 0: merge-path (1)", page.text)
        self.assertIn("no fair baseline: merge-path (1)", page.text)
        self.assertIn("not declaring it: cub-radix (1)", page.text)

    def test_each_sorter_keeps_one_look_of_its_own(self):
        names = ["bitonic", "merge-path", "cub-merge", "copy"] + [f"mine-{i}" for i in range(6)]
        self.report([cell(name, size=size, key=key) for size in (1, 2)
                     for key, present in (("u32", names), ("u64", names[1::2])) for name in present]
                    + [cell("bitonic", size=1, params={"tile": 64})])
        every, some = (looks_in(path) for path in self.plots("size*.gp"))
        self.assertEqual(len(some), 5)
        self.assertLessEqual(some.items(), every.items())
        self.assertEqual(every["bitonic (tile=64)"][0], every["bitonic"][0])
        self.assertEqual(len({look[0] for look in every.values()}), len(names))
        self.assertEqual(len({look[1:] for look in every.values()}), len(names) + 1)

    def test_a_plugins_colour_is_far_from_all_of_ours(self):
        ours = ["bitonic", "odd-even-merge", "odd-even-transposition", "rank-merge", "merge-path",
                "radix", "auto"]
        self.report([cell(name) for name in ours + [f"mine-{i}" for i in range(6)]])
        colours = {name: bytes.fromhex(look[0][1:])
                   for name, look in looks_in(self.plots("size*.gp")[0]).items()}
        for name in colours.keys() - ours:
            self.assertGreater(min(math.dist(colours[name], colours[own]) for own in ours), 70)

    def test_an_axis_has_one_notation(self):
        for folder, (sizes, labels) in enumerate([
                ((256, 1024, 3000, 2**20), ["2⁸", "2¹⁰", "2²⁰"]), ((8, 100), ["8", "100"]),
                ((1024, 3 * 10**4, 10**7), ["1.02k", "30k", "10M"])]):
            self.write(str(folder), [cell(size=size) for size in sizes])
            self.sortlab("report", str(folder))
            script = self.plots("size*.gp", str(folder))[0].read_text(encoding="utf-8")
            tics = re.search(r"set xtics \(.*", script)[0]
            self.assertEqual(re.findall(r'"(.*?)"', tics), labels)

    def test_no_plot_is_mostly_blank_or_a_lone_bar(self):
        self.report([cell(name, size=size, distribution=f"entropy:{size}") for size in (1, 2, 3)
                     for name in ("radix", "bitonic")])
        self.assertEqual(self.plots("winners*"), [])
        self.write("lone", [cell()])
        self.sortlab("report", "lone")
        self.assertEqual([path.name.split("-")[0] for path in self.plots("*.gp", "lone")],
                         ["size", "transfers"])

    def test_the_first_k_are_plotted_against_k(self):
        self.report([cell(ms=k, top=k, size=10**6) for k in (1, 4)])
        points = series_in(self.plots("top*.dat")[0])["merge-path"]
        self.assertEqual([point[:2] for point in points], [(1, 1), (4, 0.25)])

    def test_the_slowest_of_too_many_settings_give_way(self):
        page = self.report([cell(ms=n, params={"tile": n}) for n in range(1, 41)]
                           + [cell("cub-merge", 99)])
        drawn = series_in(self.plots("size*.dat")[0])
        self.assertEqual(list(drawn),
                         [f"merge-path (tile={n})" for n in range(1, 20)] + ["cub-merge"])
        self.assertIn("21 more sorters", page.text)


if __name__ == "__main__":
    unittest.main()
