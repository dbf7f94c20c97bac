// Keeps the open documents, and works on them in a thread of its own.
#pragma once

#include "Replies.h"

#include "llvm/Support/LSP/Transport.h"
#include "llvm/Support/thread.h"

#include <condition_variable>
#include <deque>

namespace curewrite::lsp {

using Reply = llvm::lsp::Callback<llvm::json::Value>;

struct Request {
  llvm::json::Value Id;
  std::string File;
  Reply Answer;
  /// Gets the document, and its parse if `NeedsParse` and there is one.
  std::function<llvm::json::Value(const Snapshot &, const ParsedFile *)> Work;
  bool NeedsParse = false;
  /// The document's revision when it came.
  uint64_t Revision = 0;
};

class Scheduler {
public:
  /// \p Publish gets each reading that is still current, on either thread.
  Scheduler(Workspace &Space, std::function<void(const Snapshot &)> Publish);
  ~Scheduler();

  void open(const llvm::lsp::URIForFile &Name, std::string Text,
            int64_t Version);
  void change(const std::string &File, int64_t Version,
              llvm::function_ref<void(std::string &)> Apply);
  void close(const std::string &File);
  /// A file on disk has changed. With \p IsStructural, the projects are found
  /// anew.
  void touch(const std::string &File, bool IsStructural);

  void ask(Request Asked);
  /// Does nothing once the work has begun.
  void cancel(const llvm::json::Value &Id);
  /// Waits until all requests have their answers.
  void drain();

private:
  struct Document {
    llvm::lsp::URIForFile Name;
    std::string Text;
    int64_t Version = 0;
    /// When its text changed last, and when anything that it depends on did.
    uint64_t Revision = 0, Touched = 0;
    /// Its last reading, and the moment that this stands for.
    std::shared_ptr<const Snapshot> Read;
    uint64_t ReadAt = 0;

    bool isStale() const { return ReadAt < Touched; }
  };
  using Lock = std::unique_lock<std::mutex>;

  void work();
  void answer(Request Asked, Lock &Held);
  void refresh(const std::string &File, Lock &Held);
  void touchDependents(const std::string &File);

  Workspace &Space;
  std::function<void(const Snapshot &)> Publish;
  /// The reading that the workspace's parse belongs to. Only the worker uses
  /// it.
  std::shared_ptr<const Snapshot> Parsed;

  std::mutex Guard;
  std::condition_variable Changed;
  std::map<std::string, Document> Documents;
  std::deque<Request> Requests;
  uint64_t Clock = 0;
  bool IsAnswering = false, MustForget = false, IsStopping = false;
  llvm::thread Worker;
};

} // namespace curewrite::lsp
