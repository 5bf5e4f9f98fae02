"""Reading what sweeps have stored."""
import json
import os
from pathlib import Path
from typing import Any

FORMAT = 1


def results(folder: str | os.PathLike[str]) -> list[dict[str, Any]]:
    """The records of every sweep under `folder`, which `pandas.DataFrame` takes as they are."""
    paths = sorted(Path(folder).rglob("results.jsonl"))
    if not paths:
        raise FileNotFoundError(f"there is no results.jsonl under {folder}")
    records = []
    for path in paths:
        lines = path.read_text(encoding="utf-8-sig", errors="replace").split("\n")
        for number, line in enumerate(lines, 1):
            try:
                record = json.loads(line)
            except json.JSONDecodeError as failure:
                if number == len(lines) or not line.strip():  # a sweep was stopped as it wrote
                    continue
                raise ValueError(f"{path}, line {number}: {failure.msg}") from None
            if not isinstance(record, dict) or not isinstance(record.get("format"), int):
                raise ValueError(f"{path}, line {number}: this is no record of a sweep")
            if record["format"] > FORMAT:
                raise ValueError(f"{path}: format {record['format']} is newer than format {FORMAT}")
            records.append(record)
    return records
