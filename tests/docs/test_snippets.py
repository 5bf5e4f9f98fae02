"""Runs the examples of the manual against an installed copy, each page's in one folder, in order.

c        A program, or the body of one that has `context` and `error`. It is built as C11 and as
         C++20. The comment after each printf is what that prints.
cuda     A line that defines `particle`, then a call of Thrust. It is compiled, if nvcc is there.
opencl   Lines of a file in algorithms/, or of a string in examples/.
console  Commands after "$ ", and what they print. "..." stands for any text.
sh       Commands that must succeed.
python   A program that prints the text block after it, or a file if it starts with "# NAME.py".

A block right after "<!-- not run: REASON -->" is not run. If it is sh, it is parsed, and the
flags that it gives to sortlab must exist.
"""
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

SOURCE, BUILD = Path(os.environ["SORTLAB_SOURCE_DIR"]), Path(os.environ["SORTLAB_BINARY_DIR"])
PAGES = [SOURCE / "README.md", *sorted(SOURCE.glob("docs/*.md"))]
BLOCK = re.compile(r"^(<!-- not run: .+? -->\n)?```(\w*)\n(.*?)^```$", re.M | re.S)
AROUND_FRAGMENT = """#include <sortlab/sortlab.h>
#include <stddef.h>
#include <stdio.h>
int main(void) {
    sortlab_context *context;
    sortlab_error error = {SORTLAB_OK};
    if (sortlab_context_open(NULL, &context, &error)) return 1;
%s
    sortlab_context_close(context);
    return fputs(error.message, stderr), error.status;
}
"""
AROUND_CUDA = """#include <thrust/execution_policy.h>
#include <thrust/sort.h>
%s
void example(particle *particles, size_t count) {
%s
}
"""
USERS_FILES = r"""import numpy
numpy.save("keys.npy", [3, 1, 2])
numpy.save("scores.npy", [[0.5, 2], [1.5, -1]])
open("cities.csv", "w").write("name,latitude,longitude\nOslo,59.9,10.8\nLima,-12.1,-77.0\n")
open("matrix.mtx", "w").write("%%MatrixMarket matrix coordinate pattern general\n2 2 1\n1 2\n")
"""


class Snippets(unittest.TestCase):
    def shell(self, script, *flags):
        done = subprocess.run(["bash", *flags, "-c", script], cwd=self.folder, env=self.environment,
                              text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        self.assertEqual(done.returncode, 0, done.stdout)
        return done.stdout

    def check_c(self, code, _):
        (self.folder / "app.c").write_text(code if "main(" in code else AROUND_FRAGMENT % code)
        printed = re.findall(r"printf\(.*/\* (.*) \*/", code)
        self.assertTrue(printed, "it shows no output")
        for compiler in ("$CC -std=c11", "c++ -x c++ -std=c++20"):
            output = self.shell(f"{compiler} -Wall -pedantic -Werror app.c "
                                "$(pkg-config --cflags --libs sortlab) && ./a.out")
            self.assertEqual(output.splitlines(), printed)

    def check_cuda(self, code, _):
        if shutil.which("nvcc"):
            (self.folder / "app.cu").write_text(AROUND_CUDA % tuple(code.split("\n", 1)))
            self.shell("nvcc -c --extended-lambda app.cu")

    def check_opencl(self, code, _):
        sources = [path.read_text() for ending in ("cl", "h")
                   for path in SOURCE.glob(f"algorithms/**/*.{ending}")]
        sources += ["\n".join(re.findall(r'"(.*)\\n"', path.read_text())) + "\n"
                    for path in SOURCE.glob("examples/*.c")]
        self.assertTrue(any(code in source for source in sources))

    def check_console(self, code, _):
        for command, shown in re.findall(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", code, re.M):
            pattern = ".*".join(map(re.escape, re.split(r"\.\.\.\n?", shown)))
            self.assertRegex(self.shell(command + "\ntrue"), re.compile(rf"\A{pattern}\Z", re.S))

    def check_sh(self, code, _):
        self.shell(code, "-e")

    def check_excused_sh(self, code):
        self.shell(code, "-n")
        for command, words in re.findall(r"\bsortlab ([a-z]+)((?:.*\\\n)*.*)", code):
            for flag in re.findall(r" (--[a-z-]+)", words):
                self.assertIn(f" {flag} ", self.shell(f"sortlab {command} --help"))

    def check_python(self, code, next_block):
        named = re.match(r"# (\w+\.py)\n", code)
        (self.folder / (named[1] if named else "app.py")).write_text(code)
        if not named:
            self.assertEqual(self.shell("$SORTLAB_PYTHON app.py"), next_block)

    def check_page(self, page):
        for name in ("examples", "results", "scripts"):
            (self.folder / name).symlink_to(SOURCE / name)
        (self.folder / "build").mkdir()
        for name in ("sortlab", "tests"):
            (self.folder / "build" / name).symlink_to(BUILD / name)
        self.shell(f"$SORTLAB_PYTHON -c '{USERS_FILES}'")
        blocks = BLOCK.findall(page.read_text())
        for (excuse, kind, code), (_, _, following) in zip(blocks, [*blocks[1:], ("", "", "")]):
            with self.subTest(page=page.name, code=code[:60]):
                if excuse and kind == "sh":
                    self.check_excused_sh(code)
                elif not excuse and kind not in ("", "text"):
                    getattr(self, f"check_{kind}")(code, following)

    def test_every_page(self):
        with tempfile.TemporaryDirectory() as work:
            prefix = Path(work, "prefix")
            subprocess.run(["cmake", "--install", BUILD, "--prefix", prefix], check=True,
                           stdout=subprocess.DEVNULL)
            lib = prefix / os.environ["LIBDIR"]
            self.environment = os.environ | {
                "PATH": f"{prefix}/bin:{os.environ['PATH']}", "LD_LIBRARY_PATH": str(lib),
                "PKG_CONFIG_PATH": f"{lib}/pkgconfig", "PYTHONPATH": str(lib)}
            for page in PAGES:
                self.folder = Path(work, page.stem)
                self.folder.mkdir()
                self.check_page(page)


if __name__ == "__main__":
    unittest.main()
