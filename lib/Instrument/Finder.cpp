#include "Finder.h"

#include "clang/AST/ASTContext.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace curewrite::instrument {

std::optional<Spelled> Finder::inFile(SourceRange Range) const {
  const SourceManager &SM = File.sources();
  CharSourceRange Written = Lexer::makeFileCharRange(
      CharSourceRange::getTokenRange(Range), SM, File.context().getLangOpts());
  if (Written.isInvalid())
    return std::nullopt;
  auto [ID, Begin] = SM.getDecomposedLoc(Written.getBegin());
  return Spelled{{pathOf(SM, ID), Begin, SM.getFileOffset(Written.getEnd())},
                 SM.getBufferData(ID)};
}

std::optional<Spelled> Finder::textOf(SourceRange Range) const {
  std::optional<Spelled> Text = inFile(Range);
  return Text ? Text
              : spell(Range, File.sources(), File.context().getLangOpts());
}

std::optional<Spelled> Finder::writtenIn(const FunctionDecl &Function,
                                         SourceRange Range) const {
  const auto *Body = dyn_cast_if_present<CompoundStmt>(Function.getBody());
  if (!Body || !Body->getLBracLoc().isFileID())
    return std::nullopt;
  std::optional<Spelled> Whole = inFile(Body->getSourceRange()),
                         Text = inFile(Range);
  return Whole && Text && Whole->contains(*Text) ? Text : std::nullopt;
}

std::optional<std::string> Finder::copyOf(const std::optional<Spelled> &Text) {
  if (!Text || Text->text().contains("//") ||
      Text->text().find_first_of("#\\") != StringRef::npos)
    return std::nullopt;
  std::string Copy = Text->text().str();
  std::ranges::replace_if(
      Copy, [](char C) { return C == '\n' || C == '\r'; }, ' ');
  return Copy;
}

static Diagnostic warningAt(const ParsedFile &File, SourceLocation Loc,
                            const Twine &Message) {
  Diagnostic Result = errorAt(File.sources(), Loc, Message, "probe-incomplete");
  Result.Level = Severity::Warning;
  return Result;
}

std::optional<SiteKey> Finder::mark(SourceRange Range, Role Purpose,
                                    Site Details) {
  std::optional<Spelled> Text = textOf(Range);
  if (Purpose != Role::Name && Text &&
      (Cuda.owns(Text->File) ||
       File.sources().isInSystemHeader(
           File.sources().getExpansionLoc(Range.getBegin()))))
    return std::nullopt;
  if (!Text && !Details.Function.empty() && Purpose != Role::Name)
    skip(Range.getBegin(), "macros cut across this expression");
  if (!Text)
    return std::nullopt;
  if (Details.Name.empty())
    Details.Name = Text->text().take_front(60);
  Details.Place = warningAt(File, Range.getBegin(), "");
  SiteKey Key{*Text, Purpose};
  Out.add(Key, std::move(Details));
  return Key;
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

static bool isInNamedObject(const Expr &Place) {
  const Expr *E = Place.IgnoreParenImpCasts();
  if (const auto *Member = dyn_cast<MemberExpr>(E))
    return Member->isArrow()
               ? isa<CXXThisExpr>(Member->getBase()->IgnoreParenImpCasts())
               : isInNamedObject(*Member->getBase());
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(E))
    return isInNamedArray(*Element->getBase());
  return isa<DeclRefExpr>(E);
}

bool isInNamedArray(const Expr &Base) {
  const auto *Array = dyn_cast_if_present<ConstantArrayType>(
      Base.IgnoreParenImpCasts()->getType()->getAsArrayTypeUnsafe());
  return Array && Array->getZExtSize() > 1 && isInNamedObject(Base);
}

Sites findSites(const ParsedFile &File, Side Which, unsigned Probes,
                const Toolkit &Cuda, bool IsWhole) {
  Finder F{File, Probes, Cuda, IsWhole};
  F.findFixedSignatures();
  if (Which == Side::Host)
    findInHostCode(F);
  else if (Probes != Trace)
    findInDeviceCode(F);
  return std::move(F.Out);
}

} // namespace curewrite::instrument
