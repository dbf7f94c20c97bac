#!/usr/bin/env python3
"""Counts the programs that migrate to HIP and then compile for an AMD GPU.

Each folder in PROGRAMS is one program. docs/hip.md has the method.
"""
import argparse
import shutil
import tempfile
from pathlib import Path

from opencl_vs_nvcc import call, first_error, read_recipe


def migrate(program: Path, scratch: Path, flags: list[str]) -> str:
    """Gives the first error, or nothing."""
    here = Path(shutil.copytree(program, scratch / program.name, copy_function=shutil.copyfile))
    here.chmod(0o755)
    recipe = read_recipe(program)
    path = recipe.sources[0] if len(recipe.sources) == 1 else "."
    # A neighbour's folder is not copied.
    tail = ["--", *(flag.replace("-I../", f"-I{program.parent}/") for flag in recipe.flags), *flags]
    steps: list[tuple[Path, list[str | Path]]] = [
        (here, ["cu-rewrite", "migrate", "--to", "hip", "-j1", "--write", ".", *tail]),
        (program, ["cu-rewrite", "validate", "-j1", path, here / path, *tail]),
    ]
    for folder, command in steps:
        done = call(command, folder)
        if done.returncode:
            return f"{command[1]}: {first_error(done.stderr.replace('error: clang++ failed', ''))}"
    return ""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", type=Path, nargs="+", metavar="PROGRAMS")
    parser.add_argument("--only", nargs="*", default=[], help="names of programs")
    parser.add_argument("--flag", action="append", default=[], help="one more compiler flag")
    options = parser.parse_args()
    programs = [path.resolve() for folder in options.programs for path in sorted(folder.iterdir())
                if path.is_dir() and (not options.only or path.name in options.only)]
    passed = 0
    for program in programs:
        with tempfile.TemporaryDirectory() as scratch:
            error = migrate(program, Path(scratch), options.flag)
        passed += not error
        if error:
            print(f"{program.name}: {error}", flush=True)
    print(f"{passed} of {len(programs)} migrate and compile")


if __name__ == "__main__":
    main()
