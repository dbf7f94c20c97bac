"""A small client of the Language Server Protocol, for benchmarks and tests."""
import json
import subprocess
from pathlib import Path
from typing import Any

Json = dict[str, Any]


class Client:
    def __init__(self, command: list[str]) -> None:
        self.server = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        self.last_id = 0
        self.unread: list[Json] = []

    def send(self, *messages: Json) -> None:
        assert self.server.stdin
        for message in messages:
            body = json.dumps({"jsonrpc": "2.0", **message}).encode()
            self.server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.server.stdin.flush()

    def read(self) -> Json:
        assert self.server.stdout
        length = 0
        while line := self.server.stdout.readline().strip():
            if line.startswith(b"Content-Length:"):
                length = int(line.split()[1])
        if not length:
            raise EOFError("the server has ended")
        message: Json = json.loads(self.server.stdout.read(length))
        return message

    def notify(self, method: str, params: Json) -> None:
        self.send({"method": method, "params": params})

    def reply_to(self, request_id: int) -> Json:
        while True:
            for message in self.unread:
                if message.get("id") == request_id and "method" not in message:
                    self.unread.remove(message)
                    return message
            self.unread.append(self.read())

    def call(self, method: str, params: Json) -> Json:
        self.last_id += 1
        self.send({"id": self.last_id, "method": method, "params": params})
        return self.reply_to(self.last_id)

    def start(self, root: Path) -> Json:
        reply = self.call("initialize", {
            "processId": None, "rootUri": root.as_uri(),
            "capabilities": {"textDocument": {"publishDiagnostics": {"versionSupport": True}}}})
        self.notify("initialized", {})
        return reply

    def open(self, file: Path, text: str) -> None:
        self.notify("textDocument/didOpen", {"textDocument": {
            "uri": file.as_uri(), "languageId": "cuda", "version": 1, "text": text}})

    def edit(self, file: Path, version: int, change: Json) -> None:
        self.notify("textDocument/didChange", {
            "textDocument": {"uri": file.as_uri(), "version": version},
            "contentChanges": [change]})

    def diagnostics(self, file: Path, version: int) -> list[Json]:
        """The next that are published for this version."""
        while True:
            params = (self.unread.pop(0) if self.unread else self.read()).get("params", {})
            if (params.get("uri"), params.get("version")) == (file.as_uri(), version):
                found: list[Json] = params["diagnostics"]
                return found

    def stop(self) -> int:
        self.call("shutdown", {})
        self.notify("exit", {})
        return self.server.wait()


def span(line: int, begin: int, end: int) -> Json:
    return {"start": {"line": line, "character": begin}, "end": {"line": line, "character": end}}
