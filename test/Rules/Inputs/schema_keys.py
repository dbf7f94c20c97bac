"""Compares the schema's keys with those that `apply` lists when it meets an unknown one."""
import json
import subprocess
import sys
from pathlib import Path

schema = json.loads(Path(sys.argv[1]).read_text())
parts = {"top": schema, **schema["definitions"]}
rule = "rules: [{name: r, pattern: f($a), %s}]"
for part, text in {
    "top": "0: 0",
    "rule": rule % "0: 0",
    "condition": rule % "where: {a: {0: 0}}",
    "examples": rule % "examples: {0: 0}",
    "invalid": rule % "examples: {invalid: {0: 0}}",
    "kind": rule % "where: {a: {kind: 0}}",
    "space": rule % "where: {a: {space: 0}}",
}.items():
    Path("keys.yaml").write_text(text)
    said = subprocess.run(["cu-rewrite", "apply", "--test", "keys.yaml"], stderr=subprocess.PIPE, text=True).stderr
    taken = set(said.splitlines()[0].rpartition(" of: ")[2].split(", "))
    assert taken == set(parts[part].get("properties") or parts[part]["enum"]), (part, said)
