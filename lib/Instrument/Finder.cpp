#include "Finder.h"

#include "clang/Lex/Lexer.h"

using namespace clang;

namespace curewrite::instrument {

/// The outermost text that is just this range: a macro's use before its body.
static std::optional<Spelled> textOf(SourceRange Range,
                                     const ParsedFile &File) {
  const SourceManager &SM = File.sources();
  const LangOptions &Lang = File.context().getLangOpts();
  CharSourceRange Written =
      Lexer::makeFileCharRange(CharSourceRange::getTokenRange(Range), SM, Lang);
  if (Written.isInvalid())
    return spell(Range, SM, Lang);
  auto [ID, Begin] = SM.getDecomposedLoc(Written.getBegin());
  return Spelled{{pathOf(SM, ID), Begin, SM.getFileOffset(Written.getEnd())},
                 SM.getBufferData(ID)};
}

static Diagnostic warningAt(const ParsedFile &File, SourceLocation Loc,
                            const Twine &Message) {
  Diagnostic Result = errorAt(File.sources(), Loc, Message, "probe-incomplete");
  Result.Level = Severity::Warning;
  return Result;
}

void Finder::mark(SourceRange Range, Role Purpose, StringRef Function,
                  const Expr *Named) {
  std::optional<Spelled> Text = textOf(Range, File);
  if (Text && (Cuda.owns(Text->File) ||
               File.sources().isInSystemHeader(
                   File.sources().getExpansionLoc(Range.getBegin()))))
    return;
  if (!Text && !Function.empty())
    skip(Range.getBegin(), "macros cut across this expression");
  if (!Text)
    return;
  std::optional<Spelled> Name =
      Named ? textOf(Named->getSourceRange(), File) : Text;
  Out.add(*Text, Purpose,
          {Function.str(), Name.value_or(*Text).text().take_front(60).str(),
           warningAt(File, Range.getBegin(), "")});
}

void Finder::skip(SourceLocation Loc, const Twine &Why) {
  Out.Skipped.push_back(warningAt(File, Loc, "not checked: " + Why));
}

bool isWritablePointer(const Expr &Argument) {
  QualType Passed = Argument.getType(),
           Written = Argument.IgnoreParenImpCasts()->getType();
  return !isa<CXXDefaultArgExpr, CXXThisExpr>(Argument) &&
         Passed->isPointerType() && !Passed->isFunctionPointerType() &&
         !Passed->getPointeeType().isConstQualified() &&
         (Written->isPointerType() || Written->isArrayType());
}

Sites findSites(const ParsedFile &File, Side Which, unsigned Probes,
                const Toolkit &Cuda) {
  Finder F{File, Probes, Cuda};
  if (Which == Side::Device)
    findInDeviceCode(F, buildModel(File.context()));
  else
    findInHostCode(F);
  return std::move(F.Out);
}

} // namespace curewrite::instrument
