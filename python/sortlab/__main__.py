"""The `sortlab` command of a wheel, which runs Python plug-ins with this same Python."""
import os
import signal
import sys
from pathlib import Path


def main() -> None:
    program = Path(__file__).with_name("bin") / "sortlab"
    os.environ.setdefault("SORTLAB_PYTHON", sys.executable)
    for ignored in signal.SIGPIPE, signal.SIGXFSZ:
        signal.signal(ignored, signal.SIG_DFL)
    os.execv(program, [str(program), *sys.argv[1:]])


if __name__ == "__main__":
    main()
