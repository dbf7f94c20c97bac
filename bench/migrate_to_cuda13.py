#!/usr/bin/env python3
"""Migrates a copy of a tree to CUDA 13 with one command, and counts the programs that then build.

Each folder with a Makefile in TREE/PROGRAMS is one program. docs/cuda13.md has the method.
"""
import argparse
import shutil
import subprocess
from pathlib import Path

from opencl_vs_nvcc import call, first_error


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tree", type=Path)
    parser.add_argument("programs", type=Path, help="the folder in TREE that is migrated")
    parser.add_argument("out", type=Path, help="a new folder for the copy")
    parser.add_argument("--flag", action="append", default=[], help="a compiler flag for the migration")
    parser.add_argument("--unchanged", action="store_true", help="build without migrating")
    options = parser.parse_args()
    shutil.copytree(options.tree, options.out)
    subprocess.run(["chmod", "-R", "u+w", options.out], check=True)
    if not options.unchanged:
        done = call(["cu-rewrite", "migrate", "--to", "cuda13", "--write", options.programs, "--", *options.flag],
                    options.out)
        print(done.stderr.splitlines()[-1])

    programs = [folder for folder in sorted((options.out / options.programs).iterdir())
                if any((folder / name).exists() for name in ("Makefile", "makefile"))]
    built = 0
    for program in programs:
        done = call(["make"], program)
        built += done.returncode == 0
        if done.returncode:
            print(f"{program.name}: {first_error(done.stderr)}", flush=True)
    print(f"{built} of {len(programs)} build")


if __name__ == "__main__":
    main()
