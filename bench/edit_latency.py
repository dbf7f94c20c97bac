#!/usr/bin/env python3
"""Times how soon diagnostics follow an edit, in cu-rewrite and in clangd.

Of the .cu files in FOLDER, it takes those that are nearest to 1,000 lines. Each server opens
one, and a blank is then typed again and again at the end of its middle statement. The servers
take turns, and get the same flags: clangd's come from `cu-rewrite compile-commands`.
"""
import argparse
import shutil
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from lsp_client import Client, span

LINES = 1000


def processor_seconds(client: Client) -> float:
    # What clock_getcpuclockid gives on Linux.
    return time.clock_gettime(~client.server.pid << 3 | 2)


def measure(file: Path, commands: dict[str, list[str]], edits: int) -> dict[str, tuple[float, ...]]:
    """For each server: the milliseconds to open, for an edit, and on the processor for one."""
    text = file.read_text(encoding="latin-1")
    lines = text.split("\n")
    statements = [n for n, line in enumerate(lines) if line.endswith(";") and line[0].isspace()]
    line = statements[len(statements) // 2]
    clients, opening = {}, {}
    for name, command in commands.items():
        start = time.perf_counter()
        clients[name] = client = Client(command)
        client.start(file.parent)
        client.open(file, text)
        if name == "cu-rewrite" and any(d["severity"] == 1 for d in client.diagnostics(file, 1)):
            client.stop()
            return {}
        if name != "cu-rewrite":
            client.diagnostics(file, 1)
        opening[name] = time.perf_counter() - start

    times: dict[str, list[float]] = {name: [] for name in clients}
    work: dict[str, list[float]] = {name: [] for name in clients}
    for version in range(2, edits + 2):
        for name, client in clients.items():
            start, used = time.perf_counter(), processor_seconds(client)
            client.notify("textDocument/didChange", {
                "textDocument": {"uri": file.as_uri(), "version": version},
                "contentChanges": [{"range": span(line, len(lines[line]), len(lines[line])), "text": " "}],
                # Otherwise clangd waits for the next key first.
                "wantDiagnostics": True})
            client.diagnostics(file, version)
            times[name].append(time.perf_counter() - start)
            work[name].append(processor_seconds(client) - used)
    result: dict[str, tuple[float, ...]] = {}
    for name, client in clients.items():
        result[name] = (1000 * opening[name], 1000 * statistics.median(times[name]),
                        1000 * statistics.median(work[name]))
        client.stop()
    return result


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", metavar="FOLDER", type=Path, nargs="+")
    parser.add_argument("--files", type=int, default=10)
    parser.add_argument("--edits", type=int, default=21)
    parser.add_argument("-I", dest="includes", action="append", default=[], type=Path)
    options = parser.parse_args()
    flags = ["--", *(f"-I{folder.resolve()}" for folder in options.includes)]
    lengths: dict[Path, int] = {
        file.resolve(): file.read_bytes().count(b"\n")
        for folder in options.folders for file in folder.rglob("*.cu")}
    clangd = shutil.which("clangd-22") or shutil.which("clangd")

    results: list[dict[str, tuple[float, ...]]] = []
    print("Milliseconds to open / for an edit (median) / on the processor during it (median)")
    for file in sorted(lengths, key=lambda each: abs(lengths[each] - LINES)):
        if len(results) == options.files:
            break
        with tempfile.TemporaryDirectory() as database:
            commands = {"cu-rewrite": ["cu-rewrite", "lsp", *flags]}
            if clangd:
                subprocess.run(["cu-rewrite", "compile-commands", "-o", database, file, *flags], check=True)
                commands["clangd"] = [clangd, f"--compile-commands-dir={database}", "--background-index=false"]
            result = measure(file, commands, options.edits)
        row = "  ".join(f"{name} {' / '.join(f'{ms:.0f}' for ms in each)}" for name, each in result.items())
        print(f"{file.parent.name}/{file.name}, {lengths[file]} lines: {row or 'does not compile'}", flush=True)
        if result:
            results.append(result)
    for name in results[0] if results else []:
        medians = (statistics.median(column) for column in zip(*(each[name] for each in results)))
        print(f"Median of {len(results)} files, {name}: {' / '.join(f'{ms:.0f}' for ms in medians)}")


if __name__ == "__main__":
    main()
