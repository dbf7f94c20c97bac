#!/usr/bin/env python3
"""Rewrites generated trees of growing size in place, and prints time and memory.

usage: scaling.py [FILES...]    (default: 1250 2500 5000)
"""
import os
import sys
import tempfile
from pathlib import Path

from speed import run_one

FILES_A_FOLDER = 50
HEADER = "#pragma once\n#include <cstdio>\n#include <vector>\ninline void wait() { cudaThreadSynchronize(); }\n"
SOURCE = """#include "shared.h"
__global__ void scale{n}(float *x, int count) {{
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count)
    x[i] *= {n};
}}
void launch{n}(float *x, int count) {{
  scale{n}<<<(count + 255) / 256, 256>>>(x, count);
  cudaThreadSynchronize();
}}
"""


def generate(tree: Path, count: int) -> None:
    (tree / "include").mkdir(parents=True)
    (tree / "include/shared.h").write_text(HEADER)
    for n in range(count):
        folder = tree / f"part{n // FILES_A_FOLDER}"
        folder.mkdir(exist_ok=True)
        (folder / f"file{n}.cu").write_text(SOURCE.format(n=n))


def main() -> None:
    print("| Files | Wall, s | CPU, ms a file | Peak MiB of any process |\n" + "| --- " * 4 + "|")
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["CU_REWRITE_CACHE"] = f"{scratch}/cache"
        # The first tree only fills the header cache.
        for index, count in enumerate([4, *map(int, sys.argv[1:] or ["1250", "2500", "5000"])]):
            tree = Path(scratch, str(index))
            generate(tree, count)
            cost = run_one(["cu-rewrite", "migrate", "--to", "cuda13", "--write", str(tree)])
            if cost.status != 0 or any("cudaThread" in f.read_text() for f in tree.glob("*/*")):
                sys.exit(f"the tree of {count} files was not migrated")
            if index:
                print(f"| {count} | {cost.wall:.1f} | {1000 * cost.cpu / count:.1f} | {cost.mebibytes:.0f} |",
                      flush=True)


if __name__ == "__main__":
    main()
