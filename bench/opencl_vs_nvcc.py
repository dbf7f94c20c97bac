#!/usr/bin/env python3
"""Compares programs translated to OpenCL with their nvcc builds: results and kernel time.

`build` needs cu-rewrite and nvcc; `run` needs only the GPU, so it can be on another machine.
docs/benchmarks.md has the method.
"""
import argparse
import json
import math
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass, field
from pathlib import Path

TIMER = Path(__file__).resolve().with_name("kernel_timer.cpp")
TIMED_CALLS = [
    "cudaDeviceSynchronize", "cudaStreamSynchronize", "cudaEventSynchronize",
    "cudaFree", "cudaMalloc", "cudaMemset", "cudaMemcpy", "cudaMemcpyAsync", "main",
]
LINKER_FLAGS = "-s," + ",".join(
    f"--wrap={name}" for name in [*TIMED_CALLS, "__cudaLaunchKernel", "_ZN4cucl16launchConfiguredEPKvPPv"]
)
SOURCE_SUFFIXES = {".cu", ".cpp", ".cc", ".c"}
VERDICT = re.compile(r"\b(pass|fail|success|unsuccess|mismatch|incorrect)", re.IGNORECASE)
TIMING = re.compile(r"time|elapsed|rate|speed|perf|bandwidth|flop|/s\b|\b[mun]?s\b|sec", re.IGNORECASE)
NUMBER = re.compile(r"-?\d+\.?\d*(?:e[-+]?\d+)?")


@dataclass
class Recipe:
    """How a program is built and run."""

    sources: list[str] = field(default_factory=list)
    flags: list[str] = field(default_factory=list)
    arguments: list[str] = field(default_factory=list)


@dataclass
class Outcome:
    status: int | None
    output: str
    bursts: list[int] = field(default_factory=list)


@dataclass
class Row:
    name: str
    verdict: str
    bursts: dict[int, tuple[int, int]] = field(default_factory=dict)
    """By their number, nvcc's and OpenCL's nanoseconds."""

    def milliseconds(self, side: int) -> float:
        return sum(pair[side] for pair in self.bursts.values()) / 1e6

    def speed(self) -> float:
        return self.milliseconds(0) / self.milliseconds(1)

    def take_in(self, again: "Row") -> None:
        """Load only ever adds time, so the lesser of two is the better measure."""
        if again.verdict != "pass":
            self.verdict = again.verdict
        for number, new in again.bursts.items():
            old = self.bursts.get(number, new)
            self.bursts[number] = (min(old[0], new[0]), min(old[1], new[1]))

    def show(self) -> None:
        times = f"{self.milliseconds(0):10.2f} {self.milliseconds(1):10.2f} {self.speed():6.2f}" if self.bursts else ""
        print(f"{self.name:28} {times:28} {self.verdict}", flush=True)


def call(command: list[str | Path], folder: Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")


def read_recipe(folder: Path) -> Recipe:
    """From what `make` and `make run` would do, or else from the sources that are there."""
    recipe = Recipe()
    plan = call(["make", "-nB", "run"], folder).stdout if (folder / "Makefile").exists() else ""
    for words in map(shlex.split, plan.replace("\\\n", " ").splitlines()):
        if words and Path(words[0]).name == "nvcc":
            sources = [word for word in words[1:] if Path(word).suffix in SOURCE_SUFFIXES]
            if sources:
                recipe.sources += sources
                skipped = {*sources, "-c", "-o", words[words.index("-o") + 1] if "-o" in words else ""}
                recipe.flags = [word for word in words[1:] if word not in skipped and not word.startswith("-arch")]
        elif words and words[0].startswith("./") and not recipe.arguments:
            recipe.arguments = words[1:]
    recipe.sources = recipe.sources or sorted(p.name for p in folder.iterdir() if p.suffix in SOURCE_SUFFIXES)
    return recipe


def wrapper_script(path: Path, timer: Path) -> Path:
    """A C++ compiler that adds the timer when it links."""
    path.write_text(
        '#!/bin/sh\ncase " $* " in *" -c "*) exec c++ "$@";; esac\n'
        f'exec c++ {shlex.quote(str(timer))} "$@" -Wl,{LINKER_FLAGS}\n'
    )
    path.chmod(0o755)
    return path


def build_program(folder: Path, out: Path, options: argparse.Namespace) -> None:
    recipe = read_recipe(folder)
    flags = [*recipe.flags, *options.flags, f"-arch={options.arch}"]
    here = out / folder.name
    here.mkdir(exist_ok=True)
    commands: dict[str, list[str | Path]] = {
        "nvcc": ["nvcc", *flags, *recipe.sources, out / "cuda_timer.o", "-cudart=shared", "-Xlinker",
                 LINKER_FLAGS, "-o", here / "nvcc"],
        "opencl": ["env", f"CXX={out / 'timed-c++'}", "cu-rewrite", "run", "--on", "opencl", "--save",
                   here / "opencl", *recipe.sources, "--", *flags],
    }
    for kind, command in commands.items():
        if kind == "nvcc" and (here / kind).exists():
            continue
        (here / kind).unlink(missing_ok=True)
        done = call(command, folder)
        (here / f"{kind}.log").write_text(done.stderr if done.returncode else "")
        if done.returncode:
            print(f"{folder.name}: {kind} build failed: {first_error(done.stderr)}", flush=True)
    (here / "recipe.json").write_text(json.dumps(asdict(recipe)))


def first_error(log: str) -> str:
    return next((line for line in log.splitlines() if "error" in line), log.strip()[:200])


def build(options: argparse.Namespace) -> int:
    out: Path = options.out.resolve()
    out.mkdir(parents=True, exist_ok=True)
    support = TIMER.parents[1] / "runtime/opencl/include"
    subprocess.run(["nvcc", "-O2", "-c", TIMER, "-o", out / "cuda_timer.o"], check=True)
    subprocess.run(["c++", "-O2", "-DTIME_OPENCL", f"-I{support}", "-c", TIMER, "-o", out / "opencl_timer.o"], check=True)
    wrapper_script(out / "timed-c++", out / "opencl_timer.o")
    with ThreadPoolExecutor(options.jobs) as pool:
        list(pool.map(lambda folder: build_program(folder, out, options), chosen(options.programs, options.only)))
    return 0


def chosen(parent: Path, only: list[str]) -> list[Path]:
    return sorted(p for p in parent.resolve().iterdir() if p.is_dir() and (not only or p.name in only))


def execute(folder: Path, kind: str, options: argparse.Namespace) -> Outcome:
    arguments = json.loads((folder / "recipe.json").read_text())["arguments"]
    if folder.name in options.arguments:
        arguments = shlex.split(options.arguments[folder.name])
    times = folder / f"{kind}.times"
    times.unlink(missing_ok=True)
    environment = os.environ | {
        "KERNEL_TIMES": str(times),
        "DEVICE_LOCK": str(folder.parent / "lock"),
        "CUCL_VERBOSE": "1",
        "CUDA_MODULE_LOADING": "EAGER",
    }
    try:
        done = subprocess.run(["./main", *arguments], executable=folder / kind, cwd=folder, env=environment,
                              timeout=options.timeout, capture_output=True, text=True, errors="replace")
    except subprocess.TimeoutExpired:
        return Outcome(None, "")
    (folder / f"{kind}.out").write_text(done.stdout + done.stderr)
    bursts = [int(line) for line in times.read_text().split()] if times.exists() else []
    return Outcome(done.returncode, done.stdout, bursts)


def same_results(expected: str, actual: str) -> bool:
    """By the programs' own verdicts if they print any, else by all that is not a timing."""
    verdicts = set(VERDICT.findall(expected))
    if verdicts:
        return verdicts == set(VERDICT.findall(actual))
    first, second = ("\n".join(line for line in text.splitlines() if not TIMING.search(line)) for text in (expected, actual))
    return NUMBER.sub("", first).split() == NUMBER.sub("", second).split() and all(
        math.isclose(float(a), float(b), rel_tol=1e-4, abs_tol=1e-6)
        for a, b in zip(NUMBER.findall(first), NUMBER.findall(second))
    )


def compare(folder: Path, options: argparse.Namespace) -> Row:
    for kind, prefix in (("nvcc", "left out"), ("opencl", "not translated")):
        if not (folder / kind).exists():
            return Row(folder.name, f"{prefix}: {first_error((folder / f'{kind}.log').read_text())}")
    cuda = execute(folder, "nvcc", options)
    if cuda.status != 0:
        return Row(folder.name, f"left out: the nvcc build {'timed out' if cuda.status is None else 'failed'}")
    opencl = execute(folder, "opencl", options)
    if opencl.status != 0:
        return Row(folder.name, "timed out" if opencl.status is None else f"exit status {opencl.status}")
    if not same_results(cuda.output, opencl.output):
        return Row(folder.name, "different results")
    return Row(folder.name, "pass", {number: pair for number, pair in enumerate(zip(cuda.bursts, opencl.bursts)) if all(pair)})


def build_kernels(folder: Path) -> None:
    """Fills the cache, so that no program keeps the device to itself while it compiles."""
    if (folder / "opencl").exists():
        call([folder / "opencl"], folder)


def run(options: argparse.Namespace) -> int:
    folders = chosen(options.out, options.only)

    def measure(folder: Path) -> Row:
        row = compare(folder, options)
        row.show()
        return row

    def measure_again(row: Row) -> None:
        row.take_in(compare(options.out.resolve() / row.name, options))
        row.show()

    with ThreadPoolExecutor() as pool:
        list(pool.map(build_kernels, folders))
    print(f"{'program':28} {'nvcc ms':>10} {'OpenCL ms':>10} {'speed':>6}")
    with ThreadPoolExecutor(options.jobs) as pool:
        rows = [row for row in pool.map(measure, folders) if not row.verdict.startswith("left out")]
    print("\nThose that differ by over a tenth, either way, again with less load:")
    with ThreadPoolExecutor(max(options.jobs // 3, 1)) as pool:
        list(pool.map(measure_again, [row for row in rows if row.bursts and not 1 / 1.1 < row.speed() < 1.1]))

    logs = (log.read_text() for folder in folders for log in folder.glob("opencl.out"))
    devices = {name for log in logs for name in re.findall(r"cucl: running on (.*)", log)}
    speeds = [row.speed() for row in rows if row.bursts]
    passed = sum(row.verdict == "pass" for row in rows)
    print(f"\nOpenCL device: {', '.join(sorted(devices))}\n{passed} of {len(rows)} pass")
    if speeds:
        mean = math.exp(sum(map(math.log, speeds)) / len(speeds))
        print(f"speed against nvcc over {len(speeds)}: geometric mean {mean:.3f}, lowest {min(speeds):.2f}")
    return 0 if passed == len(rows) else 1


def read_arguments(name: str) -> dict[str, str]:
    return dict(json.loads(Path(name).read_text()))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)
    builder = commands.add_parser("build", help="build each program both ways")
    builder.add_argument("programs", type=Path, help="a folder with a folder for each program")
    builder.add_argument("--arch", default="native", help="the GPU's architecture, such as sm_90")
    builder.add_argument("--flags", type=shlex.split, default=[], help="more flags for both builds")
    builder.set_defaults(action=build)
    runner = commands.add_parser("run", help="run what was built, and compare")
    runner.add_argument("--timeout", type=int, default=600, help="seconds for one run")
    runner.add_argument("--arguments", type=read_arguments, default={}, metavar="FILE",
                        help="a JSON object that gives some programs other arguments than `make run` does")
    runner.set_defaults(action=run)
    for command in (builder, runner):
        command.add_argument("out", type=Path, help="the folder for the builds")
        command.add_argument("--only", nargs="+", default=[], metavar="NAME")
        command.add_argument("-j", "--jobs", type=int, default=os.cpu_count())
    options = parser.parse_args()
    return int(options.action(options))


if __name__ == "__main__":
    sys.exit(main())
