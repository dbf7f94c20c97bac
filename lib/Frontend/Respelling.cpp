#include "Respelling.h"

#include "cu-rewrite/Frontend/Parse.h"
#include "cu-rewrite/Frontend/RawTokens.h"

#include "llvm/ADT/StringExtras.h"

using llvm::StringRef;
namespace vfs = llvm::vfs;

namespace curewrite {
namespace {

bool isMadeOf(const RawToken &Tok, char Sign) {
  return Tok.Text.find_first_not_of(Sign) == StringRef::npos;
}

void joinChevrons(StringRef Text, std::string &Joined) {
  if (!Text.contains("<< <") && !Text.contains("< <<") &&
      !Text.contains("< < <") && !Text.contains(">> >") &&
      !Text.contains("> > >(") && !Text.contains("> >>"))
    return;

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
}

/// To Clang, the sign in `%laneid` starts an operand; nvcc leaves it to PTX.
void markRegisters(StringRef Text, std::string &Marked) {
  if (!Text.contains("asm"))
    return;
  bool InAssembly = false;
  for (const RawToken &Tok : rawTokens(Text)) {
    InAssembly =
        llvm::is_contained({"asm", "__asm", "__asm__"}, Tok.Text) ||
        (InAssembly && Tok.Kind != clang::tok::colon &&
         Tok.Kind != clang::tok::coloncolon && Tok.Kind != clang::tok::r_paren);
    if (!InAssembly || Tok.Kind != clang::tok::string_literal)
      continue;
    for (size_t I = 0; I + 2 < Tok.Text.size(); ++I) {
      if (Tok.Text.substr(I).starts_with("%%"))
        ++I;
      else if (Tok.Text[I] == '%' && llvm::isAlpha(Tok.Text[I + 1]) &&
               llvm::isAlpha(Tok.Text[I + 2]))
        Marked[Tok.Offset + I] = LoneRegisterSign;
    }
  }
}

class RespelledFile : public vfs::File {
public:
  RespelledFile(std::unique_ptr<vfs::File> Real, const ClearedArrays &Arrays)
      : Real(std::move(Real)), Arrays(Arrays) {}

  llvm::ErrorOr<vfs::Status> status() override { return Real->status(); }
  llvm::ErrorOr<std::string> getName() override { return Real->getName(); }
  std::error_code close() override { return Real->close(); }

  llvm::ErrorOr<std::unique_ptr<llvm::MemoryBuffer>>
  getBuffer(const llvm::Twine &Name, int64_t Size, bool NeedsTerminator,
            bool IsVolatile) override {
    auto Buffer = Real->getBuffer(Name, Size, NeedsTerminator, IsVolatile);
    // A precompiled header comes through here too.
    if (!Buffer || (*Buffer)->getBuffer().take_front(1024).contains('\0'))
      return Buffer;
    StringRef Text = (*Buffer)->getBuffer();
    std::string Changed = Text.str();
    joinChevrons(Text, Changed);
    markRegisters(Text, Changed);
    for (const auto &[File, Offset] : Arrays)
      if (File == realPath(Name.str()) && Offset < Changed.size())
        Changed[Offset] = ' ';
    if (Changed == Text)
      return Buffer;
    return llvm::MemoryBuffer::getMemBufferCopy(Changed, Name);
  }

private:
  std::unique_ptr<vfs::File> Real;
  const ClearedArrays &Arrays;
};

class RespelledFiles : public vfs::ProxyFileSystem {
public:
  explicit RespelledFiles(ClearedArrays Arrays)
      : ProxyFileSystem(vfs::getRealFileSystem()), Arrays(std::move(Arrays)) {}

  llvm::ErrorOr<std::unique_ptr<vfs::File>>
  openFileForRead(const llvm::Twine &Name) override {
    auto Real = ProxyFileSystem::openFileForRead(Name);
    if (!Real)
      return Real;
    return std::make_unique<RespelledFile>(std::move(*Real), Arrays);
  }

private:
  ClearedArrays Arrays;
};

} // namespace

llvm::IntrusiveRefCntPtr<vfs::FileSystem> respelledFiles(ClearedArrays Arrays) {
  return llvm::makeIntrusiveRefCnt<RespelledFiles>(std::move(Arrays));
}

} // namespace curewrite
