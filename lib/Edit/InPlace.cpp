#include "cu-rewrite/Edit/InPlace.h"

#include "cu-rewrite/Support/Cache.h"
#include "cu-rewrite/Support/FolderLock.h"
#include "cu-rewrite/Support/Packing.h"
#include "cu-rewrite/Support/Parallel.h"

#include "llvm/Support/Errno.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/xattr.h>

using llvm::StringRef;

namespace curewrite {
namespace {

constexpr const char *DraftName = ".cu-rewrite-journal.draft";
constexpr const char *CommittedName = ".cu-rewrite-journal";
constexpr llvm::StringLiteral Heading = "cu-rewrite journal 1\n";

struct Journal {
  std::string Label;
  /// By each file's path from the journal's folder, its old and new digests.
  std::map<std::string, std::pair<std::string, std::string>> Files;
};

void fields(auto &Visit, Journal &J) { Visit(J.Label, J.Files); }

llvm::Error lastError(const Path &File) {
  return llvm::createFileError(displayPath(File), llvm::errnoAsErrorCode());
}

/// The name is short, since the file's own may be as long as a name can be.
Path stagedFor(const Path &File) {
  return File.parent_path() /
         (".cu-rewrite-new-" + digest(File.filename().string()));
}

/// A missing file has an empty one.
bool hasDigest(const Path &File, StringRef Expected) {
  auto Text = llvm::expectedToOptional(readFile(File));
  return Text ? digest(*Text) == Expected
              : Expected.empty() && access(File.c_str(), F_OK) != 0;
}

llvm::Error changedMeanwhile(const Path &File) {
  return failure(displayPath(File) +
                 " changed after it was read, and is left as it is");
}

/// Access control lists are among them.
void copyExtendedAttributes(const Path &From, int To) {
  constexpr size_t MaxBytes = 65536;
  if (listxattr(From.c_str(), nullptr, 0) <= 0)
    return;
  std::vector<char> Names(MaxBytes), Value(MaxBytes);
  ssize_t Length = listxattr(From.c_str(), Names.data(), MaxBytes);
  for (const char *Name = Names.data(); Name < Names.data() + Length;
       Name += strlen(Name) + 1)
    if (ssize_t Size = getxattr(From.c_str(), Name, Value.data(), MaxBytes);
        Size >= 0)
      fsetxattr(To, Name, Value.data(), Size, 0);
}

/// With the owner and mode of \p Named, the file that it is to replace.
llvm::Error writeDurably(const Path &File, StringRef Text, const Path &Named) {
  unlink(File.c_str());
  struct stat Old{};
  bool Replaces = stat(Named.c_str(), &Old) == 0;
  Descriptor Out(open(File.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                      Replaces ? 0600 : 0666));
  if (!Out)
    return lastError(Named);
  while (!Text.empty()) {
    ssize_t Written = llvm::sys::RetryAfterSignal(-1, write, Out.get(),
                                                  Text.data(), Text.size());
    if (Written < 0)
      return lastError(Named);
    Text = Text.drop_front(Written);
  }
  if (Replaces) {
    // Only root may give a file away, but its group can often be kept.
    if (fchown(Out.get(), Old.st_uid, Old.st_gid))
      std::ignore = fchown(Out.get(), -1, Old.st_gid);
    copyExtendedAttributes(Named, Out.get());
    if (fchmod(Out.get(), Old.st_mode & ALLPERMS))
      return lastError(Named);
  }
  return fsync(Out.get()) ? lastError(Named) : llvm::Error::success();
}

llvm::Expected<Journal> readJournal(const Path &File) {
  auto Text = readFile(File);
  if (!Text)
    return Text.takeError();
  StringRef Bytes = *Text;
  auto Read =
      Bytes.consume_front(Heading) ? unpack<Journal>(Bytes) : std::nullopt;
  Path Root = File.parent_path();
  if (!Read || !llvm::all_of(Read->Files, [&](const auto &Entry) {
        return isWithin(realPath(Root / Entry.first), Root);
      }))
    return failure(displayPath(File) + " is damaged; delete it to go on");
  return *Read;
}

void undo(const Path &Root, const Journal &J) {
  for (const std::string &File : llvm::make_first_range(J.Files))
    unlink(stagedFor(Root / File).c_str());
  unlink((Root / DraftName).c_str());
}

llvm::Error finish(const Path &Root, const Journal &J) {
  Diagnostics Problems;
  // New files come first, since the others may include them.
  auto Ordered = llvm::to_vector(llvm::make_pointer_range(J.Files));
  std::ranges::partition(
      Ordered, [](const auto *File) { return File->second.first.empty(); });
  for (const auto &[Name, Digests] : llvm::make_pointee_range(Ordered)) {
    Path File = Root / Name, Staged = stagedFor(File);
    if (hasDigest(File, Digests.second)) {
      unlink(Staged.c_str());
    } else if (!hasDigest(File, Digests.first)) {
      unlink(Staged.c_str());
      llvm::append_range(Problems, diagnosticsOf(changedMeanwhile(File)));
    } else if (!hasDigest(Staged, Digests.second)) {
      Problems.push_back({.Message = "the new text of " + displayPath(File) +
                                     " is lost, so it is left as it is"});
    } else if (rename(Staged.c_str(), File.c_str())) {
      // The journal stays, for another try.
      return lastError(File);
    }
  }
  unlink((Root / CommittedName).c_str());
  return Problems.empty() ? llvm::Error::success() : failure(Problems);
}

llvm::Error stage(const Path &Root, const Journal &J,
                  const std::map<std::string, FileChange> &Files) {
  if (llvm::Error Error = writeDurably(
          Root / DraftName, Heading.str() + pack(J), Root / CommittedName))
    return Error;
  // The threads wait for the disk, not for a core.
  constexpr unsigned Writers = 8;
  auto Each = llvm::to_vector(llvm::make_pointer_range(Files));
  if (llvm::Error Error = tryEachIndex(Each.size(), Writers, [&](size_t I) {
        Path File = Each[I]->first;
        std::error_code ToldBelow;
        create_directories(File.parent_path(), ToldBelow);
        return writeDurably(stagedFor(File), Each[I]->second.New, File);
      }))
    return Error;
  for (const auto &[Name, Digests] : J.Files)
    if (!hasDigest(Root / Name, Digests.first))
      return changedMeanwhile(Root / Name);
  if (rename((Root / DraftName).c_str(), (Root / CommittedName).c_str()))
    return lastError(Root / CommittedName);
  return llvm::Error::success();
}

} // namespace

llvm::Error writeInPlace(const Path &Root,
                         const std::map<std::string, FileChange> &Files,
                         StringRef Label) {
  if (Files.empty())
    return llvm::Error::success();
  Descriptor Folder = lockFolder(Root);
  if (hasInterruptedWrite(Root))
    return failure("another write in " + displayPath(Root) +
                   " was interrupted; run the command again");
  Journal J{Label.str()};
  for (const auto &[File, Change] : Files)
    J.Files[Path(File).lexically_relative(Root)] = {
        Change.IsNew ? "" : digest(Change.Old), digest(Change.New)};
  if (llvm::Error Error = stage(Root, J, Files)) {
    undo(Root, J);
    return llvm::joinErrors(std::move(Error), failure("no file was changed"));
  }
  fsync(Folder.get());
  return finish(Root, J);
}

bool hasInterruptedWrite(const Path &Root) {
  return access((Root / CommittedName).c_str(), F_OK) == 0;
}

llvm::Expected<std::optional<std::string>>
finishInterruptedWrite(const Path &Root) {
  Descriptor Folder = lockFolder(Root);
  // A draft that was cut short was followed by nothing else.
  undo(Root, llvm::expectedToOptional(readJournal(Root / DraftName))
                 .value_or(Journal()));
  if (!hasInterruptedWrite(Root))
    return std::nullopt;
  auto J = readJournal(Root / CommittedName);
  if (!J)
    return J.takeError();
  if (llvm::Error Error = finish(Root, *J))
    return Error;
  return J->Label;
}

} // namespace curewrite
