"""The published H100 results as a reader sees them, in a real browser."""
import html
import json
import os
import re
import subprocess
import unittest

from fixtures import FolderTest

# A frame can be narrower than the browser lets a window be.
PROBE = """<!DOCTYPE html><meta charset=utf-8><body style="margin: 0">
<iframe width=%d height=800 style="border: 0" srcdoc="%s" onload="
  const page = this.contentDocument, root = page.documentElement;
  const look = () => ({
    overflow: root.scrollWidth - root.clientWidth, height: root.scrollHeight,
    tables: [...page.querySelectorAll('table')].filter(one => one.checkVisibility()).length,
    plots: [...page.images].filter(one => one.checkVisibility() && one.naturalWidth)
                           .map(one => one.width),
    answer: page.querySelector('.lead').getBoundingClientRect().bottom});
  const first = look();
  page.querySelectorAll('main > details').forEach(one => one.open = true);
  document.body.textContent = JSON.stringify([first, look()]);
"></iframe>"""


class InABrowser(FolderTest):
    def test_wide_and_narrow(self):
        self.sortlab("report", os.environ["SORTLAB_SOURCE_DIR"] + "/results/h100", "-o", "run",
                     gnuplot=True)
        page = html.escape((self.root / "run/index.html").read_text(encoding="utf-8"))
        for width, longest in (1280, 3600), (375, 5600):
            probe = self.root / "probe.html"
            probe.write_text(PROBE % (width, page), encoding="utf-8")
            shown = subprocess.run(
                [os.environ["BROWSER"], "--headless", "--no-sandbox", "--disable-gpu",
                 "--disable-background-networking", f"--user-data-dir={self.root}/profile",
                 "--dump-dom", probe.as_uri()], capture_output=True, text=True, check=True).stdout
            first, unfolded = json.loads(re.search(r"\[\{.*\}\]", shown)[0])
            with self.subTest(width=width):
                self.assertLess(first["answer"], 400)
                self.assertLess(first["height"], longest)
                self.assertEqual((first["tables"], len(first["plots"])), (1, 4))
                self.assertEqual(len(unfolded["plots"]), len(self.plots("*.svg")))
                self.assertGreater(min(unfolded["plots"]), 300)
                self.assertEqual((first["overflow"], unfolded["overflow"]), (0, 0))


if __name__ == "__main__":
    unittest.main()
