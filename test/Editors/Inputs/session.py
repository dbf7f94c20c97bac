"""Drives `cu-rewrite lsp` as an editor does. usage: session.py FOLDER"""
import sys
from pathlib import Path

from lsp_client import Client, Json, span

folder = Path(sys.argv[1]).resolve()
main, header = folder / "src dir/main.cu", folder / "include/kernel.cuh"


def summary(found: list[Json]) -> list[tuple[str, int, int, int]]:
    return [(d["code"], d["range"]["start"]["line"], d["range"]["start"]["character"],
             d["range"]["end"]["character"]) for d in found if "code" in d]


def expect(actual: object, wanted: object) -> None:
    assert actual == wanted, f"{actual!r} is not {wanted!r}"


def edited(text: str, action: Json, file: Path) -> str:
    """Counts in UTF-16, as the protocol does."""
    lines = [line.encode("utf-16-le") for line in text.splitlines(keepends=True)]
    units = b"".join(lines)
    for edit in reversed(action["edit"]["changes"][file.as_uri()]):
        begin, end = (sum(map(len, lines[:at["line"]])) + 2 * at["character"]
                      for at in (edit["range"]["start"], edit["range"]["end"]))
        units = units[:begin] + edit["newText"].encode("utf-16-le") + units[end:]
    return units.decode("utf-16-le")


def at(file: Path, line: int, character: int) -> Json:
    return {"textDocument": {"uri": file.as_uri()}, "position": {"line": line, "character": character}}


def actions(line: int, only: list[str]) -> list[Json]:
    found: list[Json] = client.call("textDocument/codeAction", {
        "textDocument": {"uri": main.as_uri()}, "range": span(line, 0, 0),
        "context": {"diagnostics": [], "only": only}})["result"]
    return found


def hover(file: Path, line: int, character: int) -> str:
    return str(client.call("textDocument/hover", at(file, line, character))["result"]["contents"]["value"])


client = Client(["cu-rewrite", "lsp"])
expect(client.call("textDocument/hover", at(main, 0, 0))["error"]["code"], -32002)
expect(client.start(folder)["result"]["capabilities"]["hoverProvider"], True)
expect(client.call("textDocument/rename", {})["error"]["code"], -32601)

# The text is not that on disk, and its header is found with no flags.
text = """#include "kernel.cuh"
int cut2(int), third(int);
int work(float *data) {
  /* é😀 */ int n = cut2(8) + cut2(2 + 2);
  cudaMalloc(&data, 1024);
  reverse<<<1, 2048>>>(data);
  return third(n);
}
""".replace("\n", "\r\n")
client.open(main, text)
expect(summary(client.diagnostics(main, 1)),
       [("halve", 3, 20, 24), ("halve", 3, 30, 34), ("launch-block-too-large", 5, 15, 19), ("divide", 6, 9, 14)])

fix, _, suppress, _ = actions(3, ["quickfix"])
expect(edited(text, fix, main), text.replace("cut2(8)", "8 / 2"))
expect(edited(text, suppress, main), text.replace("  /* é", "  // NOLINTNEXTLINE(halve)\r\n  /* é"))
expect(actions(6, ["quickfix"])[0]["title"], "replace it with 'n / 3' (unsafe)")
(fix_all,) = actions(0, ["source.fixAll"])
expect(edited(text, fix_all, main), text.replace("cut2(8) + cut2(2 + 2)", "8 / 2 + (2 + 2) / 2"))

expect(hover(main, 5, 3), "```cpp\nvoid reverse(float *data)\n```\n**kernel**; 256 bytes of static shared memory for each block")

# An edit after characters of one and two units.
client.edit(main, 2, {"range": span(3, 20, 24), "text": "third"})
expect(summary(client.diagnostics(main, 2))[:2], [("divide", 3, 20, 25), ("halve", 3, 31, 35)])
client.edit(main, 3, {"range": span(6, 17, 18), "text": ""})
(error,) = client.diagnostics(main, 3)
expect((error["severity"], error["range"]["start"]["line"]), (1, 6))

# A request that waits for its document can be cancelled, or be overtaken.
slow = {"textDocument": {"uri": main.as_uri(), "version": 4}, "contentChanges": [{"text": "#include <regex>\n" + text}]}
back = {"textDocument": {"uri": main.as_uri(), "version": 5}, "contentChanges": [{"text": text}]}
client.send({"method": "textDocument/didChange", "params": slow},
            {"id": 100, "method": "textDocument/hover", "params": at(main, 0, 0)},
            {"id": 101, "method": "textDocument/hover", "params": at(main, 0, 0)},
            {"method": "$/cancelRequest", "params": {"id": 100}},
            {"method": "textDocument/didChange", "params": back})
expect([client.reply_to(each)["error"]["code"] for each in (100, 101)], [-32800, -32801])
expect(len(client.diagnostics(main, 5)), 4)

# A header is read within its source, and the source sees the header's unsaved text.
client.open(header, header.read_text())
expect(client.diagnostics(header, 1), [])
expect(hover(header, 2, 20), "```cpp\nfloat tile[64]\n```\n**shared memory**, one for each block; 256 bytes")
assert "points into **device memory**" in hover(header, 1, 32), hover(header, 1, 32)
client.diagnostics(main, 5)
client.edit(header, 2, {"range": span(1, 16, 23), "text": "flip"})
expect(client.diagnostics(main, 5)[0]["message"], "use of undeclared identifier 'reverse'")
client.notify("textDocument/didClose", {"textDocument": {"uri": header.as_uri()}})
expect(len(client.diagnostics(main, 5)), 4)

fresh = folder / "never saved.cu"
client.open(fresh, "int cut2(int);\nint two = cut2(4);\n")
expect(summary(client.diagnostics(fresh, 1)), [("halve", 1, 10, 14)])

# The baseline is found as `check` finds it.
baseline = folder / ".cu-rewrite-baseline.json"
baseline.write_text('{"version": 1, "findings": [{"file": "never saved.cu", "check": "halve", "code": "inttwo=cut2(4);"}]}')
client.edit(fresh, 2, {"text": "int cut2(int);\nint two = cut2(4);\nint one = cut2(2);\n"})
expect(summary(client.diagnostics(fresh, 2)), [("halve", 2, 10, 14)])

# Each source gets the folders of its own headers.
(folder / "far/away").mkdir(parents=True)
(folder / "far/away/distant.h").write_text("int cut2(int);\n")
last = folder / "the last.cu"
last.write_text('#include "distant.h"\nint two = cut2(4);\n')
client.notify("workspace/didChangeWatchedFiles", {"changes": [{"uri": last.as_uri(), "type": 1}]})
client.diagnostics(main, 5)
client.open(last, last.read_text())
expect(summary(client.diagnostics(last, 1)), [("halve", 1, 10, 14)])

settings = folder / ".cu-rewrite.yaml"
settings.write_text("cheks: []\n")
client.notify("workspace/didChangeWatchedFiles", {"changes": [{"uri": settings.as_uri(), "type": 2}]})
assert "did you mean 'checks'" in client.diagnostics(main, 5)[0]["message"]
expect(client.stop(), 0)
