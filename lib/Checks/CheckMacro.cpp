#include "CheckMacro.h"

#include "cu-rewrite/Edit/Includes.h"
#include "cu-rewrite/Frontend/RawTokens.h"

#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace curewrite::checks {

static constexpr StringRef RuntimeStatus = "cudaError";

/// A correct program may let these fail: they are hints, or ask what is there.
static constexpr StringRef Optional[] = {"cudaDeviceDisablePeerAccess",
                                         "cudaDeviceEnablePeerAccess",
                                         "cudaDeviceSetLimit",
                                         "cudaGetDeviceCount",
                                         "cudaHostRegister",
                                         "cudaHostUnregister",
                                         "cudaMemAdvise",
                                         "cudaMemPrefetchAsync",
                                         "cudaPointerGetAttributes",
                                         "cudaSetDeviceFlags"};

static StringRef nameOf(const EnumDecl &Status) {
  const TypedefNameDecl *Alias = Status.getTypedefNameForAnonDecl();
  return Alias ? Alias->getName() : Status.getName();
}

const EnumDecl *statusType(QualType T) {
  static constexpr StringRef Names[] = {
      RuntimeStatus,  "cudaError_enum",   "cublasStatus_t",   "cufftResult_t",
      "curandStatus", "cusparseStatus_t", "cusolverStatus_t", "cudnnStatus_t",
      "ncclResult_t", "nvrtcResult",      "nvjpegStatus_t"};
  const EnumDecl *Enumeration = T->getAsEnumDecl();
  return Enumeration && llvm::is_contained(Names, nameOf(*Enumeration))
             ? Enumeration
             : nullptr;
}

static StringRef wordOf(const Token &Tok) {
  return Tok.getIdentifierInfo() ? Tok.getIdentifierInfo()->getName() : "";
}

static bool mentions(const MacroInfo &Macro, ArrayRef<StringRef> Words) {
  return llvm::any_of(Macro.tokens(), [&](const Token &Tok) {
    return llvm::is_contained(Words, wordOf(Tok));
  });
}

/// Whether its use and a semicolon make exactly one statement.
static bool isOneStatement(const MacroInfo &Macro) {
  ArrayRef<Token> Body = Macro.tokens();
  if (Body.back().is(tok::semi))
    return false;
  return Body.front().is(tok::kw_do) ||
         llvm::none_of(Body, [](const Token &Tok) {
           return Tok.isOneOf(tok::semi, tok::l_brace, tok::kw_if);
         });
}

/// Whether it may declare a variable in the scope around it.
static bool leaksNames(const MacroInfo &Macro) {
  return !isOneStatement(Macro) &&
         !Macro.tokens().front().isOneOf(tok::l_brace, tok::kw_do,
                                         tok::kw_if) &&
         llvm::any_of(Macro.tokens(),
                      [](const Token &Tok) { return Tok.is(tok::equal); });
}

static bool takesOneCall(const MacroInfo *Macro) {
  return Macro && Macro->isFunctionLike() && Macro->getNumParams() == 1 &&
         !Macro->tokens_empty() && !mentions(*Macro, {"assert"});
}

CheckMacros::CheckMacros(const Subject &File) : File(File) {
  LetsCallsFail =
      llvm::any_of(File.Statements, [&](const Subject::Statement &Each) {
        return llvm::is_contained(Optional, calledName(*Each.S)) &&
               !File.SM.isMacroArgExpansion(
                   cast<CallExpr>(Each.S)->getRParenLoc());
      });
  addUses();
  addUnused();
  StringRef Wanted = File.Options.find("error-unchecked-call.macro")->second;
  std::ranges::sort(Candidates, std::greater(), [&](const Candidate &Macro) {
    return std::tuple(Macro.Name == Wanted, Macro.Users.size(), Macro.Name,
                      Macro.Definition->getDefinitionLoc());
  });
}

void CheckMacros::addUses() {
  const SourceManager &SM = File.SM;
  for (auto [S, Function] : File.Statements) {
    const auto *Call = dyn_cast<CallExpr>(S);
    const EnumDecl *Status = Call ? statusType(Call->getType()) : nullptr;
    if (!Status || !SM.isMacroArgExpansion(Call->getRParenLoc()) ||
        File.isDiscarded(*Call))
      continue;
    SourceLocation Start = SM.getExpansionLoc(Call->getBeginLoc());
    auto Use = File.Log.macroUses().lower_bound(Start);
    if (Use == File.Log.macroUses().end() || Use->first != Start ||
        !takesOneCall(Use->second.Definition) || Use->second.Name == "assert")
      continue;
    // The call must be the whole argument, and the use a whole statement.
    auto Whole = File.written(Use->second.Range);
    auto Inner = File.written(Call->getSourceRange());
    if (!Whole || !Inner || !Whole->contains(*Inner) ||
        Whole->Buffer.slice(Inner->End, Whole->End).trim() != ")" ||
        Whole->Buffer.slice(Whole->Begin, Inner->Begin)
                .drop_front(Use->second.Name.size())
                .trim() != "(")
      continue;
    const Stmt *Outermost = Call;
    for (const Stmt *Above = File.parent(*Outermost);
         Above && SM.getExpansionLoc(Above->getBeginLoc()) == Start;
         Above = File.parent(*Above))
      Outermost = Above;
    const auto *Result = dyn_cast<Expr>(Outermost);
    bool IsStatement = !Result || File.isDiscarded(*Result);
    // Other macros take a call too, such as those that time it.
    std::string Name = Use->second.Name.lower();
    bool SoundsRight = llvm::any_of(
        std::array{"check", "err", "safe", "assert", "try", "call", "chk", "cu",
                   "verify", "ensure", "handle"},
        [&](StringRef Part) { return StringRef(Name).contains(Part); });
    if (!IsStatement || StringRef(Name).contains("time") ||
        !(SoundsRight || mentions(*Use->second.Definition, {"cudaSuccess"})))
      continue;
    auto Known = llvm::find_if(Candidates, [&](const Candidate &Macro) {
      return Macro.Definition == Use->second.Definition &&
             Macro.Status == nameOf(*Status);
    });
    Candidate &Macro =
        Known != Candidates.end()
            ? *Known
            : Candidates.emplace_back(Candidate{
                  Use->second.Name, Use->second.Definition, nameOf(*Status)});
    Macro.Users.push_back(Function);
    Macro.Files.insert(SM.getFileID(Start));
  }
}

void CheckMacros::addUnused() {
  StringRef Wanted = File.Options.find("error-unchecked-call.macro")->second;
  for (const auto &Entry : File.PP.macros(/*IncludeExternalMacros=*/false)) {
    const MacroInfo *Macro = File.PP.getMacroInfo(Entry.first);
    StringRef Name = Entry.first->getName();
    if (takesOneCall(Macro) && !Macro->isUsed() &&
        !File.SM.isInSystemHeader(Macro->getDefinitionLoc()) &&
        (Name == Wanted || Name == "checkCudaErrors" ||
         (mentions(*Macro, {"cudaSuccess"}) &&
          !mentions(*Macro, {"cudaGetLastError", "cudaPeekAtLastError"}))))
      Candidates.push_back({Name, Macro, RuntimeStatus});
  }
}

/// Another source may include a header without what came before it here.
bool CheckMacros::isVisible(const Candidate &Macro, SourceLocation Use) const {
  const SourceManager &SM = File.SM;
  if (File.PP
          .getMacroDefinitionAtLoc(File.PP.getIdentifierInfo(Macro.Name), Use)
          .getMacroInfo() != Macro.Definition)
    return false;
  FileID Here = SM.getFileID(Use);
  if (Here == SM.getMainFileID() || Macro.Files.contains(Here))
    return true;
  for (SourceLocation Loc = Macro.Definition->getDefinitionLoc(); Loc.isValid();
       Loc = SM.getIncludeLoc(SM.getFileID(Loc))) {
    if (SM.getFileID(Loc) == Here)
      return true;
    Path Header = pathOf(SM, SM.getFileID(Loc));
    for (const Inclusion &Line : File.Log.inclusions())
      if (Line.File == Header && SM.getFileID(Line.Hash) == Here &&
          Line.Hash < Use)
        return true;
  }
  return false;
}

bool CheckMacros::suits(const Candidate &Macro, const Expr &At,
                        StringRef Argument,
                        const FunctionDecl &Function) const {
  const MacroInfo &Definition = *Macro.Definition;
  SourceLocation Use = File.SM.getExpansionLoc(At.getBeginLoc());
  bool IsAtHome = llvm::is_contained(Macro.Users, &Function);
  if (!isVisible(Macro, Use) ||
      mentions(Definition, {"break", "continue", "goto"}) ||
      (!IsAtHome && mentions(Definition, {"return", "this"})))
    return false;

  std::vector<RawToken> Words = rawTokens(Argument);
  ArrayRef<Token> Body = Definition.tokens();
  llvm::StringSet<> Declared;
  for (auto [I, Tok] : llvm::enumerate(Body)) {
    if (!Tok.is(tok::identifier) || I + 1 == Body.size() ||
        Definition.getParameterNum(Tok.getIdentifierInfo()) >= 0)
      continue;
    if (Body[I + 1].is(tok::equal)) {
      // A variable of its own would hide the argument's; one that it does not
      // declare belongs to the functions that use it.
      if (I > 0 && Body[I - 1].getIdentifierInfo() &&
          !Body[I - 1].isOneOf(tok::kw_do, tok::kw_else))
        Declared.insert(wordOf(Tok));
      if (!Declared.contains(wordOf(Tok)) ||
          llvm::is_contained(
              llvm::map_range(Words, std::mem_fn(&RawToken::Text)),
              wordOf(Tok)))
        return false;
    }
    // What it calls must be declared by now, and not be this very function.
    auto Found =
        File.Context.getTranslationUnitDecl()->lookup(Tok.getIdentifierInfo());
    if (Body[I + 1].is(tok::l_paren) && !Found.empty() &&
        (Function.getIdentifier() == Tok.getIdentifierInfo() ||
         llvm::none_of(Found, [&](const NamedDecl *D) {
           SourceLocation First = D->getCanonicalDecl()->getLocation();
           return First.isInvalid() ||
                  File.SM.isBeforeInTranslationUnit(First, Use);
         })))
      return false;
  }
  return true;
}

static std::string definitionOf(StringRef Name) {
  return llvm::formatv(R"(
#ifndef {0}
#include <stdio.h>
#include <stdlib.h>
#define {0}(call) \
  do {{ \
    cudaError_t cuda_status_ = (call); \
    if (cuda_status_ != cudaSuccess) {{ \
      fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, \
              cudaGetErrorString(cuda_status_)); \
      exit(EXIT_FAILURE); \
    } \
  } while (0)
#endif
)",
                       Name);
}

std::optional<CheckMacros::Choice>
CheckMacros::choose(StringRef Status, const Expr &At, StringRef Argument,
                    const FunctionDecl &Function) const {
  if (runsOnDevice(Function))
    return std::nullopt;
  bool IsInBlock = isa<CompoundStmt>(File.writtenParent(At));
  for (const Candidate &Macro : Candidates)
    if (Macro.Status == Status && suits(Macro, At, Argument, Function))
      return Choice{Macro.Name.str(), !Macro.Users.empty(),
                    leaksNames(*Macro.Definition) ||
                        (!IsInBlock && !isOneStatement(*Macro.Definition))};
  if (Status != RuntimeStatus)
    return std::nullopt;

  FileID Here = File.SM.getFileID(File.SM.getExpansionLoc(At.getBeginLoc()));
  auto [Known, IsNew] = Definitions.try_emplace(Here);
  if (IsNew)
    Known->second = define(Here);
  return Known->second;
}

/// All of a file's fixes agree on the place of the definition.
std::optional<CheckMacros::Choice> CheckMacros::define(FileID Where) const {
  StringRef Text = File.SM.getBufferData(Where);
  std::vector<RawToken> Tokens = rawTokens(Text);
  unsigned FirstCode =
      llvm::find_if(Tokens, [](const RawToken &Tok) {
        return Tok.Directive.empty() && Tok.Kind != tok::comment;
      })->Offset;
  Spelled Place =
      afterIncludes({{pathOf(File.SM, Where), FirstCode, FirstCode}, Text});
  for (StringRef Name : {"CUDA_CHECK", "CUDA_CHECK_OR_EXIT"})
    if (!File.PP.getIdentifierInfo(Name)->hadMacroDefinition() &&
        !Text.contains(Name))
      return Choice{
          .Name = Name.str(),
          .Added = Edit{
              Place,
              definitionOf(Name) +
                  (Place.after().ltrim('\r').starts_with("\n") ? "" : "\n")}};
  return std::nullopt;
}

static StringRef lastLine(StringRef Text) {
  return Text.substr(Text.rfind('\n') + 1);
}

/// The semicolon that ends the statement, if it follows at once.
static std::optional<Spelled> semicolonAfter(const Spelled &Statement) {
  StringRef Rest = Statement.after().ltrim();
  unsigned Offset = Statement.Buffer.size() - Rest.size();
  return Rest.starts_with(";")
             ? std::optional(Statement.slice(Offset, Offset + 1))
             : std::nullopt;
}

std::optional<Fix> CheckMacros::wrap(const CallExpr &Call,
                                     const FunctionDecl &Function) const {
  auto Text = File.written(Call.getSourceRange());
  // A comma between template arguments would split the macro's argument, and
  // a directive may not stand in one.
  if (!Text || File.isInMacroBody(Call.getSourceRange()) ||
      !semicolonAfter(*Text) || Text->text().split('(').first.contains(',') ||
      llvm::any_of(rawTokens(Text->text()),
                   [](const RawToken &Tok) { return !Tok.Directive.empty(); }))
    return std::nullopt;
  // Another instantiation may call something else here.
  if (Function.isTemplateInstantiation() && calledName(Call).empty())
    return std::nullopt;
  auto Macro =
      choose(nameOf(*statusType(Call.getType())), Call, Text->text(), Function);
  if (!Macro)
    return std::nullopt;
  Fix Repair{"test the result with " + Macro->Name,
             Macro->IsSafe && !llvm::is_contained(Optional, calledName(Call))};
  Repair.Edits = {
      {Text->start(), (Macro->NeedsBraces ? "{ " : "") + Macro->Name + "("},
      {Text->slice(Text->End - 1, Text->End),
       Text->text().take_back().str() + ")"}};
  if (Macro->NeedsBraces)
    Repair.Edits.push_back({*semicolonAfter(*Text), "; }"});
  if (Macro->Added)
    Repair.Edits.push_back(*Macro->Added);
  return Repair;
}

std::optional<Fix> CheckMacros::follow(const Expr &Launch,
                                       const FunctionDecl &Function) const {
  auto Text = File.written(Launch.getSourceRange());
  if (!Text || File.isInMacroBody(Launch.getSourceRange()) ||
      !semicolonAfter(*Text) || !File.isDiscarded(Launch))
    return std::nullopt;
  auto Macro = choose(RuntimeStatus, Launch, "", Function);
  if (!Macro)
    return std::nullopt;
  std::string Test = Macro->Name + "(cudaGetLastError());";
  Spelled End = *semicolonAfter(*Text);
  // The last error may be one that the program has chosen to let pass.
  Fix Repair{"add " + Test, Macro->IsSafe && !LetsCallsFail};
  StringRef Indent = lastLine(Text->before());
  StringRef After = restOfLine(End);
  Spelled LineEnd = End.slice(End.End + After.size(), End.End + After.size());
  bool IsAlone = Indent.trim().empty() && !After.ends_with("\\") &&
                 (After.trim().empty() || After.ltrim().starts_with("//"));
  StringRef Head = Text->before().rtrim();
  const Stmt &Above = *File.writtenParent(Launch);

  if (isa<CompoundStmt>(Above)) {
    if (Macro->NeedsBraces)
      Test = "{ " + Test + " }";
    Repair.Edits = {IsAlone ? Edit{LineEnd, "\n" + Indent.str() + Test}
                            : Edit{End, "; " + Test}};
  } else if (StringRef Line = lastLine(Head);
             IsAlone && Line.find_first_of("#/") == StringRef::npos) {
    StringRef Outer = Line.take_while(llvm::isSpace);
    Repair.Edits = {
        {End.slice(Head.size(), Head.size()), " {"},
        {LineEnd, ("\n" + Indent + Test + "\n" + Outer + "}").str()}};
  } else {
    Repair.Edits = {{Text->start(), "{ "}, {End, "; " + Test + " }"}};
  }
  if (Macro->Added)
    Repair.Edits.push_back(*Macro->Added);
  return Repair;
}

} // namespace curewrite::checks
