"""Tests the example on each check's page.

usage: pages.py DOCS_FOLDER SCRATCH_FOLDER with|without   (a toolkit)

The check must warn on the line marked `// warning` and on no other, and be silent once the page's
diff is applied. If the page says that an option makes the fix, the fix must equal the diff.
"""
import json
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

MARK = " // warning"
NEEDS_TOOLKIT = "needs (a toolkit|one)"


def block(page: str, language: str) -> str:
    return page.split(f"```{language}\n")[1].split("```")[0]


def repaired(page: str) -> str:
    diff = block(page, "diff").splitlines(keepends=True)
    old, new = ("".join(line[1:] for line in diff if line[0] != other) for other in "+-")
    example = block(page, "cuda").replace(MARK, "")
    assert example.count(old) == 1, f"the diff does not fit the example:\n{old}"
    return example.replace(old, new)


def applied(text: str, edits: list[dict[str, Any]]) -> str:
    for edit in sorted(edits, key=lambda edit: -int(edit["offset"])):
        text = text[: edit["offset"]] + edit["text"] + text[edit["offset"] + edit["length"] :]
    return text


def problem(name: str, page: str, findings: list[dict[str, Any]]) -> str | None:
    faulty, fixed = ([found for found in findings if found["check"] == name and found["file"] == file]
                     for file in (f"{name}.cu", f"{name}-fixed.cu"))
    example = block(page, "cuda")
    marked = [number for number, line in enumerate(example.splitlines(), 1) if line.endswith(MARK)]
    if not marked or [found["line"] for found in faulty] != marked:
        return f"warnings at {[found['line'] for found in faulty]}, marks at {marked}"
    if fixed:
        return f"the fixed example still gets: {fixed[0]['message']}"
    fix = faulty[0].get("fix")
    promised = re.search("## Fix\n\n`(--[a-z-]+)`", page)
    offered = fix and ("--fix" if fix["safe"] else "--unsafe-fixes")
    if offered != (promised and promised[1]):
        return f"the fix needs {offered}, which the page does not say"
    if fix and applied(example, fix["edits"]).replace(MARK, "") != repaired(page):
        return "the fix gives:\n" + applied(example, fix["edits"])
    return None


def main() -> int:
    docs, scratch, toolkit = Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3] == "with"
    listed = subprocess.run(["cu-rewrite", "check", "--list"], capture_output=True, text=True, check=True)
    names = [line.split()[0] for line in listed.stdout.splitlines()]
    assert names == sorted(path.stem for path in (docs / "checks").iterdir()), "checks and pages differ"
    index = (docs / "check.md").read_text()
    assert all(f"(checks/{name}.md)" in index for name in names), "check.md lacks a check"

    pages = {name: (docs / "checks" / f"{name}.md").read_text() for name in names}
    pages = {name: page for name, page in pages.items()
             if bool(re.search(NEEDS_TOOLKIT, " ".join(page.split()))) == toolkit}
    scratch.mkdir(parents=True)
    for name, page in pages.items():
        (scratch / f"{name}.cu").write_text(block(page, "cuda"))
        (scratch / f"{name}-fixed.cu").write_text(repaired(page))
    command = ["cu-rewrite", "check", "--checks=*", "--format=json", "--no-ignore", "."]
    command += [] if toolkit else ["--no-toolkit"]
    done = subprocess.run([*command, "--", "--extended-lambda"], cwd=scratch, stdout=subprocess.PIPE, text=True)
    assert done.returncode == 1, f"exit status {done.returncode}"

    findings = json.loads(done.stdout)["findings"]
    problems = [f"{name}: {text}" for name, page in pages.items() if (text := problem(name, page, findings))]
    print(*problems, f"{len(pages) - len(problems)} of {len(pages)} pages are right", sep="\n")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
