#include "Scheduler.h"

namespace json = llvm::json;
using namespace llvm::lsp;
using llvm::StringRef;

namespace curewrite::lsp {
namespace {

/// llvm::lsp hands no handler its request's id, which cancelling needs.
class IdKeepingInput : public JSONTransportInput {
public:
  IdKeepingInput(std::FILE *In, json::Value &Id) : File(In), Id(Id) {}

  bool hasError() const override { return File.hasError(); }
  bool isEndOfInput() const override { return File.isEndOfInput(); }
  llvm::LogicalResult readDelimitedMessage(std::string &) override {
    return llvm::failure();
  }

  llvm::LogicalResult readStandardMessage(std::string &Json) override {
    if (failed(File.readStandardMessage(Json)))
      return llvm::failure();
    auto Message = llvm::expectedToOptional(json::parse(Json));
    const json::Value *Given = Message && Message->getAsObject()
                                   ? Message->getAsObject()->get("id")
                                   : nullptr;
    Id = Given ? *Given : nullptr;
    return llvm::success();
  }

private:
  JSONTransportInputOverFile File;
  json::Value &Id;
};

/// Parameters of which llvm::lsp's own types drop what is needed here.
struct Raw {
  json::Value All = nullptr;

  const json::Value *find(std::initializer_list<StringRef> Keys) const {
    const json::Value *At = &All;
    for (StringRef Key : Keys)
      At = At && At->getAsObject() ? At->getAsObject()->get(Key) : nullptr;
    return At;
  }

  template <class T>
  std::optional<T> get(std::initializer_list<StringRef> Keys) const {
    T Result{};
    json::Path::Root Ignored;
    const json::Value *At = find(Keys);
    return At && fromJSON(*At, Result, Ignored) ? std::optional(Result)
                                                : std::nullopt;
  }
};

bool fromJSON(const json::Value &Given, Raw &Result, json::Path) {
  Result.All = Given;
  return true;
}

std::string fileOf(const URIForFile &Name) {
  return realPath(Name.file().str());
}

class Server {
public:
  Server(JSONTransport &Transport, const json::Value &CurrentId,
         ServerOptions Given, Environment Env)
      : Handler(Transport), CurrentId(CurrentId), Options(std::move(Given)),
        Space(Options, std::move(Env)),
        SendDiagnostics(Handler.outgoingNotification<json::Value>(
            "textDocument/publishDiagnostics")),
        Work(Space, [this](const Snapshot &Read) { publish(Read); }) {
    Handler.method("initialize", this, &Server::initialize);
    Handler.method("shutdown", this, &Server::shutdown);
    Handler.method("textDocument/hover", this, &Server::onHover);
    Handler.method("textDocument/codeAction", this, &Server::onCodeAction);
    Handler.notification("initialized", this, &Server::onInitialized);
    Handler.notification("textDocument/didOpen", this, &Server::onOpen);
    Handler.notification("textDocument/didChange", this, &Server::onChange);
    Handler.notification("textDocument/didSave", this, &Server::onSave);
    Handler.notification("textDocument/didClose", this, &Server::onClose);
    Handler.notification("workspace/didChangeWatchedFiles", this,
                         &Server::onFilesChanged);
    Handler.notification("$/cancelRequest", this, &Server::onCancel);
  }

  MessageHandler Handler;
  bool IsShutDown = false;

private:
  void initialize(const Raw &Given, Reply Answer) {
    if (std::exchange(IsInitialized, true))
      return Answer(llvm::make_error<LSPError>(
          "the server is initialized already", ErrorCode::InvalidRequest));
    if (auto Root = Given.get<URIForFile>({"rootUri"}))
      Space.setRoot(fileOf(*Root));
    CanWatch = Given
                   .get<bool>({"capabilities", "workspace",
                               "didChangeWatchedFiles", "dynamicRegistration"})
                   .value_or(false);
    json::Object Capabilities{
        {"positionEncoding", "utf-16"},
        {"textDocumentSync",
         json::Object{
             {"openClose", true},
             {"change", static_cast<int>(TextDocumentSyncKind::Incremental)},
             {"save", true}}},
        {"hoverProvider", true},
        {"codeActionProvider",
         json::Object{{"codeActionKinds", {"quickfix", FixAllKind}}}}};
    Answer(json::Object{
        {"capabilities", std::move(Capabilities)},
        {"serverInfo",
         json::Object{{"name", "cu-rewrite"}, {"version", Options.Version}}}});
  }

  void onInitialized(const NoParams &) {
    if (!CanWatch)
      return;
    json::Array Watchers;
    for (const char *Files :
         {"**/*.{cu,cuh,h,hh,hpp,inl}", "**/*.{yaml,yml}",
          "**/.cu-rewrite.yaml", "**/.cu-rewrite-baseline.json",
          "**/compile_commands.json"})
      Watchers.push_back(json::Object{{"globPattern", Files}});
    json::Value Watch = json::Object{
        {"id", "files"},
        {"method", "workspace/didChangeWatchedFiles"},
        {"registerOptions", json::Object{{"watchers", std::move(Watchers)}}}};
    Handler.outgoingRequest<json::Value, Raw>(
        "client/registerCapability",
        [](const json::Value &, llvm::Expected<Raw> Result) {
          consumeError(Result.takeError());
        })(json::Object{{"registrations", json::Array{std::move(Watch)}}},
           "watch");
  }

  void shutdown(const NoParams &, Reply Answer) {
    Work.drain();
    IsShutDown = true;
    Answer(nullptr);
  }

  void ask(Request Asked) {
    if (!IsInitialized)
      Asked.Answer(llvm::make_error<LSPError>("the server is not initialized",
                                              ErrorCode::ServerNotInitialized));
    else if (IsShutDown)
      Asked.Answer(llvm::make_error<LSPError>("the server is shut down",
                                              ErrorCode::InvalidRequest));
    else
      Work.ask(std::move(Asked));
  }

  void onHover(const TextDocumentPositionParams &Given, Reply Answer) {
    ask({CurrentId, fileOf(Given.textDocument.uri), std::move(Answer),
         [Place = Given.position](const Snapshot &Read,
                                  const ParsedFile *Parsed) {
           return Parsed ? hover(Read, *Parsed, Place) : nullptr;
         },
         /*NeedsParse=*/true});
  }

  void onCodeAction(const Raw &Given, Reply Answer) {
    auto Name = Given.get<URIForFile>({"textDocument", "uri"});
    auto Selection = Given.get<Range>({"range"});
    if (!Name || !Selection)
      return Answer(llvm::make_error<LSPError>(
          "a code action needs a file and a range", ErrorCode::InvalidParams));
    auto Kinds = Given.get<std::vector<std::string>>({"context", "only"})
                     .value_or(std::vector<std::string>());
    ask({CurrentId, fileOf(*Name), std::move(Answer),
         [=](const Snapshot &Read, const ParsedFile *) {
           return codeActions(Read, *Selection, Kinds);
         }});
  }

  void onOpen(const DidOpenTextDocumentParams &Given) {
    if (IsInitialized)
      Work.open(Given.textDocument.uri, Given.textDocument.text,
                Given.textDocument.version);
  }

  void onChange(const DidChangeTextDocumentParams &Given) {
    Work.change(
        fileOf(Given.textDocument.uri), Given.textDocument.version,
        [&](std::string &Text) {
          for (const TextDocumentContentChangeEvent &Change :
               Given.contentChanges) {
            Lines Old(Text);
            size_t Begin = Change.range ? Old.offsetOf(Change.range->start) : 0;
            size_t End =
                Change.range ? Old.offsetOf(Change.range->end) : Text.size();
            Text.replace(Begin, std::max(Begin, End) - Begin, Change.text);
          }
        });
  }

  void onSave(const DidCloseTextDocumentParams &Given) {
    Work.touch(fileOf(Given.textDocument.uri), false);
  }
  void onClose(const DidCloseTextDocumentParams &Given) {
    Work.close(fileOf(Given.textDocument.uri));
  }

  void onFilesChanged(const Raw &Given) {
    constexpr int ContentsChanged = 2;
    for (const Raw &Each :
         Given.get<std::vector<Raw>>({"changes"}).value_or(std::vector<Raw>()))
      if (auto Name = Each.get<URIForFile>({"uri"})) {
        Path File = fileOf(*Name);

        Work.touch(File,
                   !isCode(File) || Each.get<int>({"type"}) != ContentsChanged);
      }
  }

  void onCancel(const Raw &Given) {
    if (const json::Value *Id = Given.find({"id"}))
      Work.cancel(*Id);
  }

  void publish(const Snapshot &Read) {
    SendDiagnostics(json::Object{
        {"uri", Read.Names.at(Read.File)},
        {"version", Read.Version},
        {"diagnostics", diagnosticsOf(Read, Options.ShowsCompileErrors)}});
  }

  const json::Value &CurrentId;
  ServerOptions Options;
  bool IsInitialized = false, CanWatch = false;
  Workspace Space;
  OutgoingNotification<json::Value> SendDiagnostics;
  Scheduler Work;
};

} // namespace

bool serve(std::FILE *In, llvm::raw_ostream &Out, ServerOptions Options,
           Environment Env) {
  json::Value CurrentId = nullptr;
  JSONTransport Transport(std::make_unique<IdKeepingInput>(In, CurrentId), Out);
  Server Session(Transport, CurrentId, std::move(Options), std::move(Env));
  // An editor that is killed just closes the pipe.
  consumeError(Transport.run(Session.Handler));
  return Session.IsShutDown;
}

} // namespace curewrite::lsp
