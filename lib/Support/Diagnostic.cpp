#include "cu-rewrite/Support/Diagnostic.h"

#include "cu-rewrite/Support/Files.h"

#include "clang/Basic/SourceManager.h"
#include "llvm/Support/WithColor.h"

using namespace clang;

namespace curewrite {

static constexpr llvm::StringLiteral MacroUseNote = "in the macro used here";

static Diagnostic errorAtFileLoc(const SourceManager &SM, SourceLocation Loc,
                                 const Twine &Message, StringRef Name) {
  auto [File, Offset] = SM.getDecomposedLoc(Loc);
  return errorAt(pathOf(SM, File), SM.getBufferData(File), Offset, Message,
                 Name);
}

Diagnostic errorAt(const SourceManager &SM, SourceLocation Loc,
                   const Twine &Message, StringRef Name) {
  if (Loc.isInvalid())
    return {.Message = Message.str(), .Name = Name.str()};

  SourceLocation Use = SM.getFileLoc(Loc);
  while (Loc.isMacroID() &&
         (SM.isInSystemHeader(SM.getSpellingLoc(Loc)) ||
          pathOf(SM, SM.getFileID(SM.getSpellingLoc(Loc))).empty()))
    Loc = SM.getImmediateMacroCallerLoc(Loc);

  SourceLocation Written = SM.getSpellingLoc(Loc);
  Diagnostic Result = errorAtFileLoc(SM, Written, Message, Name);
  if (Use != Written)
    Result.Notes.push_back(
        noteAt(errorAtFileLoc(SM, Use, "", ""), MacroUseNote));
  return Result;
}

Diagnostic errorAt(StringRef File, StringRef Text, size_t Offset,
                   const Twine &Message, StringRef Name) {
  StringRef Before = Text.take_front(Offset);
  size_t LineStart = Before.rfind('\n') + 1;
  if (LineStart == 0 && Before.starts_with(ByteOrderMark))
    LineStart = ByteOrderMark.size();
  return {.File = File.str(),
          .Line = static_cast<unsigned>(Before.count('\n') + 1),
          .Column = static_cast<unsigned>(Before.size() - LineStart + 1),
          .Message = Message.str(),
          .Name = Name.str(),
          .SourceLine =
              Text.substr(LineStart).split('\n').first.rtrim('\r').str()};
}

Diagnostic noteAt(const Diagnostic &Place, const Twine &Message) {
  return {Place.File,    Place.Line, Place.Column,    Severity::Note,
          Message.str(), "",         Place.SourceLine};
}

const Diagnostic *macroUseOf(const Diagnostic &D) {
  return !D.Notes.empty() && D.Notes[0].Message == MacroUseNote ? D.Notes.data()
                                                                : nullptr;
}

size_t offsetOf(const Diagnostic &D, StringRef Text) {
  StringRef Rest = Text;
  Rest.consume_front(ByteOrderMark);
  for (unsigned Line = 1; Line < D.Line; ++Line)
    Rest = Rest.split('\n').second;
  return Text.size() - Rest.substr(std::max(D.Column, 1U) - 1).size();
}

bool hasErrors(const Diagnostics &All) {
  return llvm::any_of(
      All, [](const Diagnostic &D) { return D.Level == Severity::Error; });
}

void sortAndMerge(Diagnostics &All) {
  auto Key = [](const Diagnostic &D) {
    return std::tie(D.File, D.Line, D.Column, D.Message);
  };
  std::ranges::sort(All, {}, Key);
  auto Repeated = std::ranges::unique(All, {}, Key);
  All.erase(Repeated.begin(), Repeated.end());
}

void print(const Diagnostic &D, raw_ostream &OS) {
  if (D.File.empty())
    OS << "cu-rewrite: ";
  else
    OS << displayPath(D.File) << ':' << D.Line << ':' << D.Column << ": ";
  switch (D.Level) {
  case Severity::Note:
    llvm::WithColor::note(OS);
    break;
  case Severity::Warning:
    llvm::WithColor::warning(OS);
    break;
  case Severity::Error:
    llvm::WithColor::error(OS);
    break;
  }
  OS << D.Message;
  if (!D.Name.empty())
    OS << " [" << D.Name << ']';
  OS << '\n';

  if (!D.SourceLine.empty()) {
    OS << D.SourceLine << '\n';
    for (char C : StringRef(D.SourceLine).take_front(D.Column - 1))
      OS << (C == '\t' ? '\t' : ' ');
    OS << "^\n";
  }
  for (const Diagnostic &Note : D.Notes)
    print(Note, OS);
}

llvm::Error failure(const Twine &Message) {
  return llvm::createStringError(Message);
}

namespace {

struct PlacedError : llvm::ErrorInfo<PlacedError> {
  explicit PlacedError(Diagnostics Reasons) : Reasons(std::move(Reasons)) {}

  void log(raw_ostream &OS) const override {
    for (const Diagnostic &D : Reasons)
      print(D, OS);
  }
  std::error_code convertToErrorCode() const override {
    return llvm::inconvertibleErrorCode();
  }

  static inline char ID = 0;
  Diagnostics Reasons;
};

} // namespace

llvm::Error failure(Diagnostics Reasons) {
  return llvm::make_error<PlacedError>(std::move(Reasons));
}

Diagnostics diagnosticsOf(llvm::Error Error) {
  Diagnostics All;
  llvm::handleAllErrors(
      std::move(Error),
      [&](const PlacedError &Placed) {
        llvm::append_range(All, Placed.Reasons);
      },
      [&](const llvm::ErrorInfoBase &Other) {
        All.push_back({.Message = Other.message()});
      });
  return All;
}

} // namespace curewrite
