// Starts `cu-rewrite lsp` for CUDA files.
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

exports.activate = () => {
  const settings = vscode.workspace.getConfiguration("cuRewrite");
  client = new LanguageClient(
    "cu-rewrite",
    { command: settings.get("path"), args: ["lsp", ...settings.get("arguments")] },
    { documentSelector: [{ scheme: "file", language: "cuda-cpp" }] },
  );
  return client.start();
};

exports.deactivate = () => client?.stop();
