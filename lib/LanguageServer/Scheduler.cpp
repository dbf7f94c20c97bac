#include "Scheduler.h"

#include "cu-rewrite/Support/Parallel.h"

using llvm::lsp::ErrorCode;
using llvm::lsp::LSPError;

namespace curewrite::lsp {

Scheduler::Scheduler(Workspace &Space,
                     std::function<void(const Snapshot &)> Publish)
    : Space(Space), Publish(std::move(Publish)),
      Worker(std::optional(ParserStackBytes), [this] { work(); }) {}

Scheduler::~Scheduler() {
  {
    Lock Held(Guard);
    IsStopping = true;
  }
  Changed.notify_all();
  Worker.join();
  for (Request &Left : Requests)
    Left.Answer(llvm::make_error<LSPError>("the server is ending",
                                           ErrorCode::RequestCancelled));
}

void Scheduler::touchDependents(const std::string &File) {
  ++Clock;
  // What could not be read to its end may depend on any file.
  for (auto &[Name, Each] : Documents)
    if (Name == File || !Each.Read || Each.Read->Found.Files.contains(File) ||
        !Each.Read->Found.SetupErrors.empty())
      Each.Touched = Clock;
  Changed.notify_all();
}

void Scheduler::open(const llvm::lsp::URIForFile &Name, std::string Text,
                     int64_t Version) {
  std::string File = realPath(Name.file().str());
  Lock Held(Guard);
  Documents[File] = {Name, std::move(Text), Version, ++Clock};
  touchDependents(File);
}

void Scheduler::change(const std::string &File, int64_t Version,
                       llvm::function_ref<void(std::string &)> Apply) {
  Lock Held(Guard);
  auto Open = Documents.find(File);
  if (Open == Documents.end())
    return;
  Apply(Open->second.Text);
  Open->second.Version = Version;
  Open->second.Revision = ++Clock;
  touchDependents(File);
}

void Scheduler::close(const std::string &File) {
  Lock Held(Guard);
  auto Closed = Documents.extract(File);
  if (!Closed)
    return;
  Publish({File,
           Closed.mapped().Version,
           {{File, ""}},
           {{File, Closed.mapped().Name}}});
  touchDependents(File);
}

void Scheduler::touch(const std::string &File, bool IsStructural) {
  Lock Held(Guard);
  touchDependents(File);
  MustForget |= IsStructural;
  for (Document &Each : llvm::make_second_range(Documents))
    if (IsStructural || (Each.Read && !Each.Read->Found.CompileErrors.empty()))
      Each.Touched = Clock;
}

void Scheduler::ask(Request Asked) {
  Lock Held(Guard);
  auto Open = Documents.find(Asked.File);
  if (Open == Documents.end())
    return Asked.Answer(nullptr);
  Asked.Revision = Open->second.Revision;
  Requests.push_back(std::move(Asked));
  Changed.notify_all();
}

void Scheduler::cancel(const llvm::json::Value &Id) {
  Lock Held(Guard);
  auto Waiting = llvm::find_if(
      Requests, [&](const Request &Each) { return Each.Id == Id; });
  if (Waiting == Requests.end())
    return;
  Waiting->Answer(
      llvm::make_error<LSPError>("cancelled", ErrorCode::RequestCancelled));
  Requests.erase(Waiting);
}

void Scheduler::drain() {
  Lock Held(Guard);
  Changed.wait(Held, [&] { return Requests.empty() && !IsAnswering; });
}

void Scheduler::refresh(const std::string &File, Lock &Held) {
  auto Fresh = std::make_shared<Snapshot>(File, Documents[File].Version);
  for (const auto &[Name, Each] : Documents) {
    Fresh->Texts[Name] = Each.Text;
    Fresh->Names[Name] = Each.Name;
  }
  uint64_t Now = Clock;
  bool Forgets = std::exchange(MustForget, false);
  Held.unlock();
  if (Forgets)
    Space.forget();
  try {
    Fresh->Found = Space.read(File, Fresh->Texts);
  } catch (const std::filesystem::filesystem_error &Error) {
    Fresh->Found.SetupErrors = {{.Message = Error.what()}};
  }
  Parsed = Fresh;
  Held.lock();

  auto Open = Documents.find(File);
  if (Open == Documents.end())
    return;
  Open->second.Read = Fresh;
  Open->second.ReadAt = Now;
  if (Open->second.Revision <= Now)
    Publish(*Fresh);
}

void Scheduler::answer(Request Asked, Lock &Held) {
  std::shared_ptr<const Snapshot> Read = Documents[Asked.File].Read;
  IsAnswering = true;
  Held.unlock();
  llvm::json::Value Result = nullptr;
  survive([&] {
    Result = Asked.Work(*Read, Read == Parsed ? Space.lastParse() : nullptr);
  });
  Asked.Answer(std::move(Result));
  Held.lock();
  IsAnswering = false;
}

void Scheduler::work() {
  for (Lock Held(Guard); !IsStopping; Changed.notify_all()) {
    if (Requests.empty()) {
      // The one that is being typed in comes first.
      auto Next = std::ranges::max_element(Documents, {}, [](const auto &Each) {
        return std::pair(Each.second.isStale(), Each.second.Revision);
      });
      if (Next != Documents.end() && Next->second.isStale())
        refresh(std::string(Next->first), Held);
      else
        Changed.wait(Held);
      continue;
    }
    // A request stays in the queue while its document is read, so that it can
    // still be cancelled.
    Request &First = Requests.front();
    auto Open = Documents.find(First.File);
    bool IsOutdated =
        Open == Documents.end() || Open->second.Revision != First.Revision;
    if (!IsOutdated && (Open->second.isStale() ||
                        (First.NeedsParse && Open->second.Read != Parsed))) {
      refresh(std::string(First.File), Held);
      continue;
    }
    Request Asked = std::move(First);
    Requests.pop_front();
    if (IsOutdated)
      Asked.Answer(llvm::make_error<LSPError>("the document has changed",
                                              ErrorCode::ContentModified));
    else
      answer(std::move(Asked), Held);
  }
}

} // namespace curewrite::lsp
