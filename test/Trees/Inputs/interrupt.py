"""Kills a --write at seeded points, fills its disk, and looks at what is left.

usage: interrupt.py FAULTS_LIBRARY RULE_FILE
"""
import os
import random
import signal
import subprocess
import sys
from pathlib import Path

HEADERS = 45
TREE = Path("tree")


def texts(call: str) -> dict[str, str]:
    headers = {f"h{n}.h": f"inline int f{n}(int x) {{ return {call}; }}\n" for n in range(HEADERS)}
    return headers | {"main.cpp": "int step(int);\n" + "".join(f'#include "{name}"\n' for name in headers)}


# The rule would change its own result again, so a job that is done twice shows.
OLD, NEW = texts("step(x)"), texts("step(x + 1)")


def state() -> dict[str, str]:
    return {file.name: file.read_text() for file in TREE.iterdir()}


def restore() -> None:
    TREE.mkdir(exist_ok=True)
    for name, text in OLD.items():
        (TREE / name).write_text(text)


def write(**fault: int) -> subprocess.CompletedProcess[str]:
    settings = {name: str(value) for name, value in fault.items()} | {"LD_PRELOAD": sys.argv[1]}
    return subprocess.run(["cu-rewrite", "apply", sys.argv[2], str(TREE), "--write", "--no-toolkit"],
                          env=os.environ | settings, capture_output=True, text=True, check=False)


def main() -> None:
    seeded = random.Random(7)
    half_done = 0
    for point in seeded.sample(range(5 * HEADERS + 5), 200):
        restore()
        assert write(KILL_AT=point).returncode == -signal.SIGKILL, point
        after = {name: text for name, text in state().items() if not name.startswith(".")}
        assert after.keys() == OLD.keys(), point
        assert all(text in (OLD[name], NEW[name]) for name, text in after.items()), point
        half_done += after not in (OLD, NEW)
        assert write().returncode == 0 and state() == NEW, point
    assert half_done > 20

    for capacity in [0, *seeded.sample(range(5000), 15)]:
        restore()
        result = write(DISK_BYTES=capacity)
        assert result.returncode == 2 and "No space left on device" in result.stderr, capacity
        assert state() == OLD, capacity
    assert write().returncode == 0 and state() == NEW


if __name__ == "__main__":
    main()
