"""Runs the program inside Python, for Python plug-ins: _harness.py PROGRAM WORD..."""
import ctypes
import importlib.util
import os
import signal
import sys
from pathlib import Path


def main() -> int:
    if not importlib.util.find_spec("numpy"):
        print(f"sortlab: {sys.executable} has no NumPy; SORTLAB_PYTHON names another Python",
              file=sys.stderr)
        return 2
    package = Path(__file__).parent
    # The package that belongs to this program need not be on the path, nor may its folder be.
    sys.path = [folder for folder in sys.path if folder != str(package)]
    spec = importlib.util.spec_from_file_location("sortlab", package / "__init__.py")
    assert spec and spec.loader
    sys.modules["sortlab"] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(sys.modules["sortlab"])
    sorters = importlib.import_module("sortlab._sorters")

    for taken in signal.SIGINT, signal.SIGPIPE, signal.SIGXFSZ:
        signal.signal(taken, signal.SIG_DFL)
    sys.stdout = sys.stderr  # what a plug-in prints is no result
    words = [os.fsencode(word) for word in sys.argv[1:]]
    program = ctypes.CDLL(str(package / "libsortlab-program.so"))
    return int(program.sortlab_main(len(words), (ctypes.c_char_p * (len(words) + 1))(*words),
                                    sorters.Loader(sorters.load)))


if __name__ == "__main__":
    sys.exit(main())
