#!/usr/bin/env python3
"""Times cu-rewrite's commands beside clang-tidy and hipify-clang, on the same cores.

usage: speed.py [options] FOLDER... [-- compiler flags]

It takes each .cu file below the folders that every tool found on PATH compiles.
"""
import argparse
import itertools
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

SMALL_PROGRAM = str(Path(__file__).resolve().parents[1] / "examples/histogram.cu")
RULE = "{version: 1, rules: [{name: r, message: m, pattern: cudaFree($p), replace: release($p)}]}"


@dataclass
class Cost:
    wall: float
    cpu: float
    mebibytes: float
    status: int


def run_one(command: list[str]) -> Cost:
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    return Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024,
                os.waitstatus_to_exitcode(status))


def total(each: list[Cost], jobs: int) -> Cost:
    """As if the runs had been spread evenly over the cores, which flatters a peer."""
    return Cost(sum(cost.wall for cost in each) / jobs, sum(cost.cpu for cost in each),
                max(cost.mebibytes for cost in each), 0)


def print_row(work: str, cost: Cost, base: Cost | None = None) -> None:
    ratios = f"{base.wall / cost.wall:.1f}x | {base.cpu / cost.cpu:.1f}x" if base else "|"
    failed = "" if cost.status in (0, 1) else f" (exit status {cost.status})"
    print(f"| {work}{failed} | {cost.wall:.2f} | {cost.cpu:.2f} | {cost.mebibytes:.0f} | {ratios} |",
          flush=True)


def find_peers(flags: list[str], scratch: Path) -> dict[str, Callable[[Path], list[str]]]:
    """Each peer's command for a file, by the cu-rewrite command that it compares with."""
    toolkit = Path(os.environ.get("CUDA_PATH") or "/usr/local/cuda")
    flags = [*flags, "-w", "-std=c++17", "-isystem", str(toolkit / "include/cccl")]
    peers: dict[str, Callable[[Path], list[str]]] = {}
    if tidy := shutil.which("clang-tidy-22") or shutil.which("clang-tidy"):
        peers["check"] = lambda file: [
            str(tidy), "--config={Checks: '-*,bugprone-*'}", str(file), "--", "--cuda-host-only",
            f"--cuda-path={toolkit}", "--cuda-gpu-arch=sm_75", *flags]
    if hipify := shutil.which("hipify-clang"):
        resources = subprocess.check_output(["clang-22", "-print-resource-dir"], text=True).strip()
        peers["migrate --to hip"] = lambda file: [
            str(hipify), "--default-preprocessor", f"--cuda-path={toolkit}", str(file),
            f"--clang-resource-directory={resources}", "-o", str(scratch / f"{hash(file)}.hip"), "--", *flags]
    return peers


class Tool:
    """cu-rewrite on a set of files."""

    def __init__(self, files: list[Path], flags: list[str], jobs: int, scratch: Path):
        self.files, self.flags, self.jobs, self.scratch = files, flags, jobs, scratch
        self.rounds = itertools.count()
        self.round = 0

    def empty_cache(self) -> None:
        os.environ["CU_REWRITE_CACHE"] = tempfile.mkdtemp(dir=self.scratch)

    def run(self, words: list[str], *, jobs: int = 0, as_new: bool = True) -> Cost:
        # A macro that no header reads makes each file new to the result cache.
        self.round = next(self.rounds) if as_new else self.round
        (self.scratch / "compile_commands.json").write_text(json.dumps([
            {"directory": os.getcwd(), "file": str(file), "arguments": ["nvcc", *self.flags, str(file)]}
            for file in self.files]))
        return run_one(["cu-rewrite", *words, f"-j{jobs or self.jobs}", "-p", str(self.scratch),
                         *map(str, self.files), "--", f"-DSPEED_ROUND={self.round}"])


def compare(tool: Tool, work: str, peer: Cost | None) -> None:
    words = work.split()
    tool.empty_cache()
    print_row(f"`{work}`, empty cache", tool.run(words), peer)
    warm = tool.run(words)
    print_row(f"`{work}`, header cache warm, files new", warm, peer)
    print_row(f"`{work}`, nothing changed", tool.run(words, as_new=False), peer)
    if tool.jobs > 1:
        print_row(f"`{work}`, warm, on one core against {tool.jobs}", alone := tool.run(words, jobs=1))
        print_row(f"`{work}`, warm, on {tool.jobs} cores against one", tool.run(words), alone)


def time_other_commands(tool: Tool) -> None:
    rule = tool.scratch / "rule.yaml"
    rule.write_text(RULE)
    commands: dict[str, list[str]] = {
        "migrate --to cuda13": [], "apply": [str(rule)], "inspect": [], "query": ["cudaKernelCallExpr()"]}
    for name, words in commands.items():
        tool.run(name.split() + words)
        print_row(f"`{name}`, header cache warm, files new", tool.run(name.split() + words))


def time_small_program(scratch: Path) -> None:
    out = str(scratch / "out")
    commands: dict[str, list[str]] = {
        "--version": [], "check": [SMALL_PROGRAM], "run --on opencl": [SMALL_PROGRAM],
        "cc -c": [SMALL_PROGRAM, "-o", out + ".o"],
        "instrument --probe memory": [SMALL_PROGRAM, "-o", out + "-probed"],
        "migrate --to opencl": [SMALL_PROGRAM, "-o", out], "validate": [SMALL_PROGRAM, out],
    }
    for name, words in commands.items():
        costs = [run_one(["cu-rewrite", *name.split(), *words]) for _ in range(4)][1:]
        middle = statistics.median(cost.wall for cost in costs)
        print_row(f"`{name}`, one small file, warm", next(c for c in costs if c.wall == middle))


def main() -> None:
    split = sys.argv.index("--") if "--" in sys.argv else len(sys.argv)
    parser = argparse.ArgumentParser(description=__doc__, usage=argparse.SUPPRESS,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("-j", "--jobs", type=int, default=len(os.sched_getaffinity(0)))
    parser.add_argument("--compared-only", action="store_true", help="only commands that have a peer")
    options, flags = parser.parse_args(sys.argv[1:split]), sys.argv[split + 1:]
    files = sorted(file.resolve() for folder in options.folders for file in folder.rglob("*.cu"))

    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        peers, found = find_peers(flags, scratch), len(files)
        runs: dict[str, dict[Path, Cost]] = {}
        for work, command in peers.items():
            with ThreadPoolExecutor(options.jobs) as pool:
                runs[work] = dict(zip(files, pool.map(run_one, map(command, files))))
            files = [file for file in files if runs[work][file].status == 0]
        if not files:
            sys.exit("no .cu file that every tool compiles")
        costs = {work: total([each[file] for file in files], options.jobs) for work, each in runs.items()}

        print(f"{len(files)} of {found} files, {options.jobs} cores\n")
        print("| Work | Wall, s | CPU, s | Peak MiB | Speed-up, wall | Speed-up, CPU |\n" + "| --- " * 6 + "|")
        tool = Tool(files, flags, options.jobs, scratch)
        for work in ["check", "migrate --to hip"]:
            if work in peers:
                print_row(Path(peers[work](files[0])[0]).name, costs[work])
            compare(tool, work, costs.get(work))
        if not options.compared_only:
            time_other_commands(tool)
            time_small_program(scratch)


if __name__ == "__main__":
    main()
