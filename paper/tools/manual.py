"""Fills in the figures of a Markdown page.

`<!-- table: NAME -->` comes before a table of tables.py and its title, or before the text of the
file NAME in the results, if that ends in .md. `<!--NAME-->1.23<!---->` is a quote of quotes.py.
"""
import re

from markup import markdown
from quotes import quotes_of
from records import BadResults, Results
from tables import TABLES


def filled(page: str, results: Results) -> str:
    def table(match: re.Match[str]) -> str:
        name = match[2]
        if name.endswith(".md"):
            return match[1] + (results.root / name).read_text(encoding="utf-8")
        if name not in TABLES:
            raise BadResults(f"there is no table named {name}")
        return match[1] + TABLES[name](results).as_markdown()

    def quote(match: re.Match[str]) -> str:
        if match[1] not in (quotes := quotes_of(results)):
            raise BadResults(f"there is no quote named {match[1]}")
        return f"<!--{match[1]}-->{markdown(quotes[match[1]])}<!---->"

    block, titled_table = r"```text\n(?:.*\n)*?```\n", r"(?:[^|\n].*\n\n)?(?:\|.*\n)*"
    page = re.sub(rf"^(<!-- table: (\S+) -->\n)(?:{block}|{titled_table})", table, page,
                  flags=re.MULTILINE)
    return re.sub(r"<!--([a-z0-9-]+)-->.*?<!---->", quote, page)
