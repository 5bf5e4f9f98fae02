#!/usr/bin/env python3
"""Makes the numbers, tables and plots of the report and the manual from RESULTS."""
import argparse
import sys
from hashlib import sha256
from pathlib import Path

from figures import draw_figures
from manual import filled
from markup import latex
from quotes import quotes_of
from records import FAILURES, GPU, BadResults, Results
from tables import HEADLINES, TABLES

PAPER = Path(__file__).resolve().parents[1]
MANUAL_PLOTS, PLOTS_STAMP = ("sizes", "rows"), "plots/sources.sha256"


def latex_files(results: Results) -> dict[str, str]:
    files = {f"table-{name}.tex": table(results).as_latex() for name, table in TABLES.items()}
    files["quotes.tex"] = "".join(f"\\defineresult{{{name}}}{{{latex(text)}}}\n"
                                  for name, text in quotes_of(results).items())
    # The PDF keeps a digest of its text, so that a test needs no LaTeX to see that it is stale.
    sources = [path.read_text(encoding="utf-8") for path in sorted(PAPER.rglob("*.tex"))]
    digest = sha256("".join([*files.values(), *sources]).encode()).hexdigest()
    return {**files, "stamp.tex": f"\\pdfinfo{{/Sources ({digest})}}\n"}


def plots_stamp(root: Path) -> str:
    """Digests of the records in the manual's plots, whose own bytes depend on gnuplot's version."""
    names = [f"{GPU}/{sweep}/results.jsonl" for sweep in MANUAL_PLOTS]
    return "".join(f"{sha256((root / name).read_bytes()).hexdigest()}  {name}\n" for name in names)


def write_latex(results: Results, output: Path) -> None:
    files = latex_files(results)
    output.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (output / name).write_text(text, encoding="ascii")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path, metavar="RESULTS")
    job = parser.add_mutually_exclusive_group(required=True)
    job.add_argument("--latex", type=Path, metavar="DIR", help="write what the report inputs")
    job.add_argument("--markdown", nargs="*", choices=list(TABLES), metavar="TABLE",
                     help=f"print the headline tables, or these of: {', '.join(TABLES)}")
    job.add_argument("--fill", nargs="+", type=Path, metavar="PAGE",
                     help="rewrite the marked tables and figures of these Markdown files")
    parser.add_argument("--sortlab", metavar="PROGRAM",
                        help="with --latex or --fill, draw their plots too")
    arguments = parser.parse_args()
    try:
        results = Results(arguments.results)
        if failed := sum(cell["status"] in FAILURES for cell in results.cells()):
            print(f"paper: warning: failed cells in {results.root}: {failed}", file=sys.stderr)
        if arguments.latex:
            write_latex(results, arguments.latex)
            plots = {name: arguments.latex / f"plot-{name}.pdf"
                     for name in ("sizes", "distributions", "rows", "cpu")}
        elif arguments.fill:
            for page in arguments.fill:
                page.write_text(filled(page.read_text(encoding="utf-8"), results), encoding="utf-8")
            plots = {name: results.root / f"plots/{GPU}-{name}.png" for name in MANUAL_PLOTS}
        else:
            print("\n".join(TABLES[name](results).as_markdown()
                            for name in arguments.markdown or HEADLINES), end="")
            plots = {}
        if arguments.sortlab:
            draw_figures(arguments.sortlab, results, plots)
            if arguments.fill:
                (results.root / PLOTS_STAMP).write_text(plots_stamp(results.root), encoding="ascii")
    except (BadResults, OSError) as failure:
        print(f"paper: {failure}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
