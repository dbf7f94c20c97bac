#!/usr/bin/env python3
"""Prints opencl.md's table of features from rules/opencl/features.tsv. Each needs a test that runs."""
import csv
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]

print("| CUDA | Becomes | Test |\n| --- | --- | --- |")
with (ROOT / "rules/opencl/features.tsv").open() as rows:
    for row in csv.DictReader(rows, delimiter="\t"):
        test = Path("test", row["test"])
        if "%run %s" not in (ROOT / test).read_text():
            sys.exit(f"{test} does not run its program")
        print(f"| {row['feature']} | {row['becomes']} | [{test.stem}](../{test}) |")
