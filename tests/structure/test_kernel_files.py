"""Every kernel file compiles alone, so it includes what it uses, and an editor can open it."""
import re
import subprocess
import unittest
from pathlib import Path

from sources import INCLUDES, ROOT, TEXTS

FILES = [file for file in TEXTS if file.startswith("algorithms/") and file.endswith(".cl")]


def is_for_cpu_only(file):
    return re.search(r"(vector[^/]*|_cpu)\.cl$", file)


def is_for_gpu_only(file):
    users = [user for user in FILES if file in INCLUDES[user]]
    return file.endswith("_gpu.cl") or (users and all(map(is_for_gpu_only, users)))


class KernelFiles(unittest.TestCase):
    def assert_succeeds(self, command, folder):
        done = subprocess.run(command, cwd=folder, check=False, stderr=subprocess.PIPE, text=True)
        self.assertEqual(done.returncode, 0, "\n" + done.stderr)

    def assert_each_compiles(self, files, *flags):
        """A shared file may declare a function for a kernel to define. A kernel must define all."""
        kernels = [file for file in files if re.search(r"^KERNEL\(", TEXTS[file], re.MULTILINE)]
        shared = [file for file in files if file not in kernels]
        for part, warnings in ((shared, []), (kernels, ["-Wundefined-internal"])):
            self.assertTrue(part)
            self.assert_succeeds(["clang", "-fsyntax-only", "@compile_flags.txt", "-Werror", *flags,
                                  *warnings, *(ROOT / file for file in part)],
                                 Path(__file__).parent)

    def test_each_compiles_alone_in_the_gpu_form(self):
        self.assert_each_compiles([file for file in FILES if not is_for_cpu_only(file)])

    def test_each_compiles_alone_in_the_cpu_form(self):
        self.assert_each_compiles([file for file in FILES if not is_for_gpu_only(file)],
                                  "-DTHREADS=1")

    def test_the_sorts_that_compare_compile_for_records(self):
        sorts = "bitonic", "merge_path", "odd_even_merge", "odd_even_transposition", "rank_merge"
        self.assert_each_compiles([file for file in FILES if file.split("/")[1] in sorts
                                   and not is_for_cpu_only(file) and "/top" not in file],
                                  "-DBY_LESS=1")

    def test_clangd_opens_a_kernel_of_each_form(self):
        # Past the first line, --check would also try clangd's refactorings on every token.
        for file in ("merge_path/pass.cl", "radix/scatter_cpu.cl"):
            self.assert_succeeds(["clangd", f"--check=algorithms/{file}", "--check-lines=1"], ROOT)


if __name__ == "__main__":
    unittest.main()
