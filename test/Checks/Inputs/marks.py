"""Runs `cu-rewrite check` on a file. It must warn exactly where a line says `// expect: CHECK`.

usage: marks.py FILE CHECK_GLOBS
"""
import json
import re
import subprocess
import sys
from pathlib import Path

source, globs = sys.argv[1:]
command = ["cu-rewrite", "check", "--no-toolkit", "--format=json", f"--checks={globs}", source]
done = subprocess.run([*command, "--", "--extended-lambda"], stdout=subprocess.PIPE, text=True)
assert done.returncode == 1, f"exit status {done.returncode}"
found = {(each["line"], each["check"]): each["message"] for each in json.loads(done.stdout)["findings"]}
marked = {(number, name) for number, line in enumerate(Path(source).read_text().splitlines(), 1)
          for name in re.findall(r"expect: ([a-z-]+)", line)}
for number, name in sorted(marked ^ found.keys()):
    print(f"{source}:{number}: {name}: {found.get((number, name), 'is missing')}")
sys.exit(marked != found.keys())
