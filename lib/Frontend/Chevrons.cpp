#include "Chevrons.h"

#include "cu-rewrite/Frontend/RawTokens.h"

using llvm::StringRef;
namespace vfs = llvm::vfs;

namespace curewrite {
namespace {

bool isMadeOf(const RawToken &Tok, char Sign) {
  return Tok.Text.find_first_not_of(Sign) == StringRef::npos;
}

/// Nothing if there is nothing to join.
std::optional<std::string> joinChevrons(StringRef Text) {
  if (!Text.contains("<< <") && !Text.contains("< <<") &&
      !Text.contains("< < <") && !Text.contains(">> >") &&
      !Text.contains("> > >(") && !Text.contains("> >>"))
    return std::nullopt;

  std::string Joined = Text.str();
  std::vector<RawToken> Tokens = rawTokens(Text);
  bool InLaunch = false;
  for (size_t First = 1, Last = 0; First < Tokens.size(); First = Last) {
    char Sign = InLaunch ? '>' : '<';
    InLaunch &= Tokens[First].Kind != clang::tok::semi;
    for (Last = First; Last < Tokens.size() && isMadeOf(Tokens[Last], Sign);)
      ++Last;
    if (Last == First) {
      ++Last;
      continue;
    }
    size_t Begin = Tokens[First].Offset;
    StringRef Signs = Text.slice(Begin, Tokens[Last - 1].Offset +
                                            Tokens[Last - 1].Text.size());
    if (Signs.count(Sign) != 3 || Signs.contains('\n') ||
        Tokens[First - 1].Text == "operator")
      continue;
    std::string Blanks(Signs.size() - 3, ' ');
    Joined.replace(Begin, Signs.size(),
                   InLaunch ? Blanks + ">>>" : "<<<" + Blanks);
    InLaunch = !InLaunch;
  }
  return Joined;
}

class JoinedFile : public vfs::File {
public:
  explicit JoinedFile(std::unique_ptr<vfs::File> Real)
      : Real(std::move(Real)) {}

  llvm::ErrorOr<vfs::Status> status() override { return Real->status(); }
  llvm::ErrorOr<std::string> getName() override { return Real->getName(); }
  std::error_code close() override { return Real->close(); }

  llvm::ErrorOr<std::unique_ptr<llvm::MemoryBuffer>>
  getBuffer(const llvm::Twine &Name, int64_t Size, bool NeedsTerminator,
            bool IsVolatile) override {
    auto Buffer = Real->getBuffer(Name, Size, NeedsTerminator, IsVolatile);
    // A precompiled header comes through here too.
    if (Buffer && !(*Buffer)->getBuffer().take_front(1024).contains('\0'))
      if (auto Joined = joinChevrons((*Buffer)->getBuffer()))
        return llvm::MemoryBuffer::getMemBufferCopy(*Joined, Name);
    return Buffer;
  }

private:
  std::unique_ptr<vfs::File> Real;
};

class JoinedFiles : public vfs::ProxyFileSystem {
public:
  JoinedFiles() : ProxyFileSystem(vfs::getRealFileSystem()) {}

  llvm::ErrorOr<std::unique_ptr<vfs::File>>
  openFileForRead(const llvm::Twine &Name) override {
    auto Real = ProxyFileSystem::openFileForRead(Name);
    if (!Real)
      return Real;
    return std::make_unique<JoinedFile>(std::move(*Real));
  }
};

} // namespace

llvm::IntrusiveRefCntPtr<vfs::FileSystem> filesWithJoinedChevrons() {
  return llvm::makeIntrusiveRefCnt<JoinedFiles>();
}

} // namespace curewrite
