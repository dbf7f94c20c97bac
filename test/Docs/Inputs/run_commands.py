"""Runs the commands of the README and the manual. usage: run_commands.py REPOSITORY BUILD SCRATCH

A command is a line of a `sh` block, or a span of code that gives cu-rewrite a
path. Each page starts in a new folder with a small project under the names that the pages use.
"""
import os
import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

LEFT_OUT = {
    r"^(sudo |npm |npx |code |micromamba |cd editors/)|\bcpack\b": "it needs a package manager",
    r"^\./dev (build|demo|test)|^cmake (--preset|--build build)|^build/bin/\S+-fuzzer": "it builds the tool",
    r" -run$|--on cuda": "it needs a GPU",
}
NEEDS = {r"CMAKE_CUDA_COMPILER": "nvcc", r"^parallel ": "parallel"}
# Status 1 is how these tell of what they found.
FINDS = r"^cu-rewrite (check|query) "
PROJECT_NAMES = ["src", "my-project", "original", "rewritten"]


def is_whole(command: str) -> bool:
    try:
        shlex.split(command, comments=True)
    except ValueError:
        return False
    return True


def commands_of(page: Path) -> Iterator[str]:
    # Prose, a block's language and its text take turns.
    parts = re.split(r"^ *```(\w*)\n(.*?)^ *```$", page.read_text(), flags=re.M | re.S)
    for prose, language, block in zip(parts[::3], [*parts[1::3], ""], [*parts[2::3], ""]):
        yield from re.findall(r"`(cu-rewrite [^`]+[./][^`]*)`", prose)
        if language != "sh":
            stray = re.search(r"^(\$ |cu-rewrite [a-z]|bench/|\./dev ).*", block, flags=re.M)
            assert not stray, f"{page.name}: '{stray[0]}' belongs in a block that is marked sh"
            continue
        command = ""
        for line in block.replace("\\\n", "").splitlines():
            command += line + "\n"
            if is_whole(command):
                yield re.sub(r"\s+# .*", "", command).strip()
                command = ""


def prepare(folder: Path, repository: Path, build: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(Path(__file__).parent / "top", folder)
    for name in PROJECT_NAMES:
        shutil.copytree(Path(__file__).parent / "project", folder / name)
    for name in ["bench", "examples"]:
        (folder / name).symlink_to(repository / name)
    (folder / "build").mkdir()
    for name in ["cmake_install.cmake", "examples"]:
        (folder / "build" / name).symlink_to(build / name)


def passes(command: str, folder: Path) -> bool:
    command = command.removeprefix("./dev exec ")
    reasons = [why for pattern, why in LEFT_OUT.items() if re.search(pattern, command)]
    reasons += [f"there is no {tool}" for pattern, tool in NEEDS.items()
                if re.search(pattern, command) and not shutil.which(tool)]
    if reasons:
        print(f"  left out, since {reasons[0]}: {command}")
        return True
    # A benchmark needs a corpus, but its help shows that it has the options.
    options = []
    if benchmark := re.match(r"bench/\S+( (?:build|run|instrument|time)\b)?", command):
        options = re.findall(r" (--\w[\w-]*)", command)
        command = benchmark[0] + " --help"
    run = subprocess.run(["bash", "-c", command], cwd=folder, text=True, stdin=subprocess.DEVNULL,
                         stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                         env=os.environ | {"HOME": str(folder), "PYTHONDONTWRITEBYTECODE": "1"})
    passed = (run.returncode in ((0, 1) if re.search(FINDS, command) else (0,))
              and all(option in run.stdout for option in options))
    print(f"  ran: {command}" if passed else f"  FAILED with status {run.returncode}: {command}\n{run.stdout}")
    return passed


def main() -> None:
    repository, build, folder = (Path(word).resolve() for word in sys.argv[1:])
    results = []
    for page in [repository / "README.md", *sorted((repository / "docs").rglob("*.md"))]:
        if commands := list(commands_of(page)):
            print(page.relative_to(repository))
            prepare(folder, repository, build)
            results += [passes(command, folder) for command in commands]
    sys.exit(not (results and all(results)))


if __name__ == "__main__":
    main()
