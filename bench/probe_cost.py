#!/usr/bin/env python3
"""Measures the probes: their cost beside compute-sanitizer's, and what they report.

`instrument` needs cu-rewrite. `build` needs only nvcc, and `time` and `results` only the GPU.
docs/probes.md has the method.
"""
import argparse
import json
import os
import re
import shlex
import shutil
import statistics
import subprocess
import sys
from collections import defaultdict
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import asdict
from pathlib import Path
from typing import TypeVar

from opencl_vs_nvcc import Recipe, call, chosen, first_error, read_arguments, read_recipe, same_results

TIMER = Path(__file__).resolve().with_name("launch_timer.cpp")
PROBES = {"memory": "memory", "race": "race", "all": "memory,init,race"}
PEERS = {"memory": "memcheck", "race": "racecheck"}
T = TypeVar("T")


def each(options: argparse.Namespace, job: Callable[[T], str], items: Iterable[T]) -> None:
    with ThreadPoolExecutor(options.jobs) as pool:
        for done in as_completed([pool.submit(job, item) for item in items]):
            if done.result():
                print(done.result(), flush=True)


def instrument(options: argparse.Namespace) -> None:
    def write(folder: Path) -> str:
        folder, recipe = folder.resolve(), read_recipe(folder)
        here = options.out.resolve() / folder.name
        here.mkdir(parents=True, exist_ok=True)
        (here / "recipe.json").write_text(json.dumps(asdict(recipe)))
        for kind in options.kinds:
            if kind == "plain":
                continue
            done = call(["cu-rewrite", "instrument", "--probe", PROBES[kind], "-o", here / f"{kind}.src",
                         *recipe.sources, "--", *recipe.flags, f"-arch={options.arch}"], folder)
            (here / f"{kind}.skipped").write_text(done.stderr)
            if done.returncode:
                return f"{folder.name}: {first_error(done.stderr)}"
        return ""

    each(options, write, chosen(options.programs, options.only))


def recipe_in(folder: Path) -> Recipe:
    return Recipe(**json.loads((folder / "recipe.json").read_text()))


def build(options: argparse.Namespace) -> None:
    timer = options.out.resolve() / "timer.o"
    subprocess.run(["nvcc", "-O2", "-c", TIMER, "-o", timer], check=True)

    def compile_one(job: tuple[Path, str]) -> str:
        folder, kind = job
        recipe = recipe_in(folder)
        source = options.programs / folder.name if kind == "plain" else folder / f"{kind}.src"
        if (folder / kind).exists() or not source.exists():
            return ""
        flags = ["-std=c++17" if re.fullmatch(r"-std=c\+\+1[14]", word) else word for word in recipe.flags]
        done = call(["nvcc", *flags, f"-arch={options.arch}", *recipe.sources, timer, "-cudart=shared",
                     "-Xlinker", "-s,--wrap=__cudaLaunchKernel", "-o", folder / kind], source)
        return f"{folder.name}: {kind}: {first_error(done.stderr)}" if done.returncode else ""

    each(options, compile_one, [(folder, kind) for folder in chosen(options.out, options.only) for kind in options.kinds])


def execute(folder: Path, command: list[str], settings: dict[str, str],
            options: argparse.Namespace) -> subprocess.CompletedProcess[str]:
    arguments = shlex.split(options.arguments[folder.name]) if folder.name in options.arguments else recipe_in(folder).arguments
    words = ["env", *(f"{name}={value}" for name, value in settings.items())]
    return call([*words, "timeout", "-sKILL", str(options.timeout), *command, *arguments], folder)


def launch_times(folder: Path, kind: str, tool: str, options: argparse.Namespace) -> list[tuple[str, float]]:
    """Each launch's kernel and microseconds, with the upkeep that serves it."""
    file = folder / f"{tool or kind}.times"
    file.unlink(missing_ok=True)
    settings = {"LAUNCH_TIMES": str(file), "DEVICE_LOCK": str(folder.parent / "lock"),
                "LAUNCH_LIMIT": str(options.peer_launches if tool else options.launches), "CUDA_MODULE_LOADING": "EAGER"}
    execute(folder, [*(["compute-sanitizer", "--tool", tool] if tool else []), f"./{kind}"], settings, options)
    launches: list[tuple[str, float]] = []
    ahead = 0.0
    for time, name in (line.split(" ") for line in (file.read_text().splitlines() if file.exists() else [])):
        if name == "before":
            ahead += float(time)
        elif name != "after":
            launches.append((name, float(time) + ahead))
            ahead = 0
        elif launches:
            launches[-1] = (launches[-1][0], launches[-1][1] + float(time))
    return launches


def slowdown(plain: list[tuple[str, float]], other: list[tuple[str, float]]) -> float | None:
    """Over the launches that both reached, each taken at its kernel's median."""
    groups: dict[str, list[tuple[float, float]]] = defaultdict(list)
    for (kernel, before), (_, after) in zip(plain, other):
        groups[kernel].append((before, after))
    sums = [sum(len(pairs) * statistics.median(pair[side] for pair in pairs) for pairs in groups.values()) for side in (0, 1)]
    return sums[1] / sums[0] if groups else None


def time(options: argparse.Namespace) -> None:
    columns = [(kind, "") for kind in PEERS] + ([] if options.no_peer else [("plain", tool) for tool in PEERS.values()])
    folders = [folder for folder in chosen(options.out, options.only) if all((folder / kind).exists() for kind in ["plain", *PEERS])]

    def column(kind: str, tool: str) -> list[list[tuple[str, float]]]:
        """Other programs' copies and start-ups only ever add to a launch's time, so the least counts."""
        with ThreadPoolExecutor(options.jobs) as pool:
            rounds = [list(pool.map(lambda folder: launch_times(folder, kind, tool, options), folders))
                      for _ in range(1 if tool else options.rounds)]
        return [[min(same) for same in zip(*filter(None, runs))] for runs in zip(*rounds)]

    plain = column("plain", "")
    table = [list(map(slowdown, plain, column(kind, tool))) for kind, tool in columns]

    def show(name: str, base: str, figures: Iterable[float | None]) -> None:
        print(f"{name:24} {base:>10}", *(f"{figure:10.2f}" if figure else f"{'-':>10}" for figure in figures))

    print(f"{'program':24} {'plain, us':>10}", *(f"{tool or kind:>10}" for kind, tool in columns))
    for folder, launches, figures in zip(folders, plain, zip(*table)):
        show(folder.name, f"{statistics.median(time for _, time in launches):.0f}" if launches else "-", figures)
    measured = [[figure for figure in column if figure] for column in table]
    show("geometric mean", "", [statistics.geometric_mean(column) if column else None for column in measured])
    show("programs", "", map(len, measured))


def results(options: argparse.Namespace) -> None:
    def compare(folder: Path) -> str:
        if not (folder / "plain").exists() or not (folder / "all").exists():
            return f"{folder.name}: not built"
        plain, probed = (execute(folder, [f"./{kind}"], {}, options) for kind in ("plain", "all"))
        (folder / "all.out").write_text(probed.stdout + probed.stderr)
        reports = re.findall(r".*: error: .*\]", probed.stderr)
        verdict = ("left out: it fails without probes" if plain.returncode
                   else f"{len(reports)} reports" if reports
                   else f"exit status {probed.returncode}" if probed.returncode
                   else "same results" if same_results(plain.stdout, probed.stdout.replace("./all", "./plain")) else "different results")
        return "\n    ".join([f"{folder.name}: {verdict}", *reports[:3]])

    each(options, compare, chosen(options.out, options.only))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)
    for action in (instrument, build, time, results):
        command = commands.add_parser(action.__name__)
        command.set_defaults(action=action)
        if action in (instrument, build):
            command.add_argument("programs", type=Path, help="a folder with a folder for each program")
            command.add_argument("--arch", default="sm_90")
            command.add_argument("--kinds", nargs="+", choices=["plain", *PROBES], default=["plain", *PROBES])
        else:
            command.add_argument("--timeout", type=int, default=60, help="seconds for one run")
            command.add_argument("--arguments", type=read_arguments, default={}, metavar="FILE",
                                 help="a JSON object that gives some programs other arguments than `make run` does")
        if action is time:
            command.add_argument("--launches", type=int, default=12, help="how many of each program to time")
            command.add_argument("--rounds", type=int, default=2, help="how often to run each build")
            command.add_argument("--peer-launches", type=int, default=2, help="how many under compute-sanitizer")
            command.add_argument("--no-peer", action="store_true", default=not shutil.which("compute-sanitizer"))
        command.add_argument("out", type=Path, help="the folder for the builds")
        command.add_argument("--only", nargs="+", default=[], metavar="NAME")
        command.add_argument("-j", "--jobs", type=int, default=os.cpu_count())
    options = parser.parse_args()
    options.action(options)
    return 0


if __name__ == "__main__":
    sys.exit(main())
