// Takes device code out of the host's source. A kernel keeps its signature. A
// __device__ function goes whole, or loses its body if host code still names
// it.
#include "Steps.h"

#include "cu-rewrite/Frontend/RawTokens.h"

#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "llvm/ADT/BitVector.h"

using namespace clang;

namespace curewrite::opencl {

/// Clang's own math overloads are for the device, beside the host's. The C
/// library declares names such as `__expf` without defining them.
static bool hostHasItsLike(const FunctionDecl &Callee) {
  if (Callee.isCXXClassMember() || !Callee.getIdentifier())
    return true;
  return !Callee.getName().starts_with("__") &&
         llvm::any_of(Callee.getDeclContext()->getRedeclContext()->lookup(
                          Callee.getDeclName()),
                      [](const NamedDecl *Other) {
                        const FunctionDecl *Function =
                            Other->getUnderlyingDecl()->getAsFunction();
                        // The support library's own headers are read by the
                        // host too.
                        return Function && (!isDeviceOnly(*Function) ||
                                            !Function->getDeclContext()
                                                 ->getRedeclContext()
                                                 ->isTranslationUnit());
                      });
}

bool needsDevice(const FunctionDecl &Function) {
  struct Finder : ConstDynamicRecursiveASTVisitor {
    bool VisitDeclRefExpr(const DeclRefExpr *E) override {
      const ValueDecl *D = E->getDecl();
      if (const auto *Variable = dyn_cast<VarDecl>(D))
        return isUserCode(*D) || memorySpace(*Variable) == MemorySpace::None;
      const auto *Callee = dyn_cast<FunctionDecl>(D);
      return !Callee || isUserCode(*D) || !isDeviceOnly(*Callee) ||
             hostHasItsLike(*Callee);
    }
  };
  return Function.hasAttr<CUDADeviceAttr>() &&
         Function.doesThisDeclarationHaveABody() &&
         !Finder().TraverseStmt(Function.getBody());
}

namespace {

/// Host code may need such a function's value or type at compile time.
bool hostCanKeep(const FunctionDecl &Function) {
  return (Function.isConstexpr() ||
          Function.getReturnType()->getContainedAutoType() ||
          Function.isDefaulted()) &&
         !needsDevice(Function);
}

bool isLocal(const Decl &D) { return D.getParentFunctionOrMethod(); }

/// The directives in removed text that the rest of the file depends on.
std::string lastingDirectives(StringRef Text) {
  std::vector<RawToken> Tokens = rawTokens(Text);
  std::string Lines;
  bool Matters = false;
  int Depth = 0;
  for (auto It = Tokens.begin(); It != Tokens.end();) {
    auto Next = std::find_if(It + 1, Tokens.end(),
                             [](auto &T) { return T.StartsLine; });
    StringRef Name = It->Directive;
    bool Defines = Name == "define" || Name == "undef";
    Depth += static_cast<int>(Name.starts_with("if")) -
             static_cast<int>(Name == "endif");
    Matters |= Defines || Depth < 0 || (Depth == 0 && Name.starts_with("el"));
    if (Defines || Name.starts_with("if") || Name.starts_with("el") ||
        Name == "endif")
      Lines +=
          Text.slice(It->Offset, Next[-1].Offset + Next[-1].Text.size()).str() +
          "\n";
    It = Next;
  }
  return Matters || Depth != 0 ? Lines : "";
}

/// With the comment above it, the one behind it and a blank line.
Spelled withSurroundings(Spelled Text, size_t PreviousTokenEnd) {
  StringRef Before = Text.Buffer.slice(PreviousTokenEnd, Text.Begin);
  size_t Start = Before.size();
  std::vector<RawToken> Earlier = rawTokens(Before);
  for (const RawToken &Tok : llvm::reverse(Earlier)) {
    if (Tok.Kind != tok::comment || !Tok.Directive.empty() || !Tok.StartsLine ||
        Tok.Offset == 0 ||
        Before.slice(Tok.Offset + Tok.Text.size(), Start).count('\n') > 1 ||
        !Before.take_front(Tok.Offset).contains('\n'))
      break;
    Start = Tok.Offset;
  }
  Text.Begin = PreviousTokenEnd + Start;

  StringRef Rest = Text.after().split('\n').first.rtrim();
  if (Rest.ltrim().starts_with("//") && !Rest.ends_with("\\"))
    Text.End += Rest.size();
  Text = withTrailingSpace(Text);
  StringRef Ending = lineEnding(Text.Buffer);
  if (Text.text().ends_with("\n") && Text.after().starts_with(Ending) &&
      Text.before().ends_with((Ending + Ending).str()))
    Text.End += Ending.size();
  return Text;
}

class Dropper {
public:
  Dropper(const HostInput &In, HostSide &Out)
      : In(In), Out(Out), SM(In.Parsed.sources()),
        Tokens(In.Parsed.log().tokens()), Gone(Tokens.size()) {}

  DroppedBodies run() {
    for (const FunctionDecl *Function : In.Model.WrittenFunctions)
      if (!isLocal(*Function))
        visit(*Function);
    for (const VarDecl *Variable : In.Model.Variables)
      if (memorySpace(*Variable) == MemorySpace::Shared &&
          standsAlone(*Variable))
        offerForRemoval(*Variable, Variable->getSourceRange());

    llvm::DenseSet<const IdentifierInfo *> StillNamed;
    for (auto [I, Tok] : llvm::enumerate(Tokens))
      if (!Gone[I] && Tok.is(tok::identifier))
        StillNamed.insert(Tok.getIdentifierInfo());
    for (const auto &[D, Text] : Removable) {
      if (!StillNamed.contains(D->getIdentifier()))
        Out.Edits.supersede(Text, lastingDirectives(Text.text()));
      else if (auto Name = spell(In, SM.getExpansionLoc(D->getLocation())))
        Out.Edits.keep(*Name);
    }
    return std::move(Dropped);
  }

private:
  void markGone(SourceRange Range) {
    auto First = In.Parsed.log().indexOf(Range.getBegin());
    auto Last = In.Parsed.log().indexOf(Range.getEnd());
    if (First && Last && *First <= *Last)
      Gone.set(*First, *Last + 1);
  }

  /// Not one of `int a, b;`.
  bool standsAlone(const VarDecl &Variable) const {
    return llvm::count_if(In.Model.Variables, [&](const VarDecl *Other) {
             return Other->getBeginLoc() == Variable.getBeginLoc();
           }) == 1;
  }

  void visit(const FunctionDecl &Function) {
    const clang::Stmt *Body =
        Function.doesThisDeclarationHaveABody() ? Function.getBody() : nullptr;
    if (isKernel(Function)) {
      if (auto Launch =
              Body ? launchStatement(In, Function, Out) : std::nullopt)
        replaceBody(Function, *Launch);
      return;
    }
    const FunctionDecl *Definition = Function.getDefinition();
    bool ForDevice =
        isDeviceOnly(Function) || (Definition && needsDevice(*Definition));
    if (!ForDevice || hostCanKeep(Definition ? *Definition : Function)) {
      // Another file, or another use of the same macro, may see device code
      // here.
      if (auto Brace = Body ? spell(In, Body->getBeginLoc()) : std::nullopt;
          Brace && (Function.isReferenced() || Body->getBeginLoc().isMacroID()))
        Out.Edits.keep(*Brace);
      return;
    }

    if (Body)
      stripBody(Function);
    // A class's operators, constructors and virtual functions shape the class.
    const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
    if (!Method || (Method->getIdentifier() && !Method->isVirtual()))
      offerForRemoval(Function, Function.getSourceRange());
  }

  void stripBody(const FunctionDecl &Function) {
    const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Function);
    if (!Constructor) {
      if (!Function.hasTrivialBody())
        replaceBody(Function, DeviceOnlyBody);
      return;
    }
    // CUDA wants an empty one for a __device__ variable, whose host copy then
    // runs it.
    auto Written = llvm::make_filter_range(
        Constructor->inits(),
        [](const CXXCtorInitializer *Init) { return Init->isWritten(); });
    if (Written.empty() && Constructor->hasTrivialBody())
      return;
    auto Start = In.Parsed.log().indexOf(Function.getBody()->getBeginLoc());
    for (const CXXCtorInitializer *Init : Written)
      if (auto At = In.Parsed.log().indexOf(Init->getSourceRange().getBegin());
          At && Start)
        Start = std::min(*Start, *At - 1);
    if (!Start)
      return;
    SourceRange Definition(Tokens[*Start].getLocation(), Function.getEndLoc());
    if (Constructor->isOutOfLine()) {
      offerForRemoval(Function, Function.getSourceRange());
    } else if (auto Text = spell(In, Definition)) {
      std::string Directives = lastingDirectives(Text->text());
      if (Definition.getBegin().isFileID() && *Start > 0 &&
          Text->before().rtrim().ends_with(")"))
        Text->Begin = Text->before().rtrim(" \t").size();
      Out.Edits.supersede(*Text, Directives.empty() ? ";" : ";\n" + Directives);
    }
    markGone(Definition);
    Dropped.insert(&Function);
  }

  void replaceBody(const FunctionDecl &Function, StringRef Statement) {
    SourceRange Body = Function.getBody()->getSourceRange();
    auto Text = spell(In, Body);
    if (!Text) {
      Out.Errors.push_back(
          errorAt(SM, Body.getBegin(),
                  "cannot take this body out of the host's code, since its "
                  "braces come from different macros; write both in one place",
                  CannotEdit));
      return;
    }
    std::string Directives = lastingDirectives(Text->text());
    std::string New = "{ " + Statement.str() + " }";
    if (Body.getBegin().isFileID() && Body.getEnd().isFileID() &&
        (!Directives.empty() ||
         (isKernel(Function) && Text->text().contains('\n')))) {
      auto IndentOf = [](StringRef Line) {
        return Line.take_while([](char C) { return C == ' ' || C == '\t'; })
            .str();
      };
      StringRef Inside = Text->text().split('\n').second;
      while (!Inside.empty() && (Inside.split('\n').first.trim().empty() ||
                                 Inside.ltrim(" \t").starts_with("#")))
        Inside = Inside.split('\n').second;
      New = "{\n" + IndentOf(Inside) + Statement.str() + "\n" + Directives +
            IndentOf(Text->text().rsplit('\n').second) + "}";
    }
    Out.Edits.supersede(*Text, New);
    markGone(Body);
    Dropped.insert(&Function);
  }

  /// Only what stands in a file by itself can go; a macro may make other things
  /// too.
  void offerForRemoval(const NamedDecl &D, SourceRange Range) {
    auto First = In.Parsed.log().indexOf(Range.getBegin());
    auto Last = In.Parsed.log().indexOf(Range.getEnd());
    if (!First || !Last)
      return;
    auto Ends = [&](unsigned I) {
      return Tokens[I].isOneOf(tok::semi, tok::l_brace, tok::r_brace,
                               tok::colon);
    };
    // The range leaves out `template`, `extern "C"` and some attributes.
    while (*First > 0 && !Ends(*First - 1))
      --*First;
    if (*Last + 1 < Tokens.size() && Tokens[*Last + 1].is(tok::semi))
      ++*Last;
    SourceLocation Begin = Tokens[*First].getLocation(),
                   End = Tokens[*Last].getLocation();
    SourceLocation Previous =
        *First > 0 ? Tokens[*First - 1].getLocation() : SourceLocation();
    if (End.isMacroID() || !Ends(*Last) ||
        (Previous.isValid() &&
         SM.getExpansionLoc(Previous) == SM.getExpansionLoc(Begin)))
      return;
    auto Text = spell(In, {SM.getExpansionLoc(Begin), End});
    if (!Text)
      return;

    auto Earlier = Previous.isValid()
                       ? spell(In, SM.getExpansionRange(Previous).getEnd())
                       : std::nullopt;
    bool SameFile =
        Earlier && Earlier->File == Text->File && Earlier->End <= Text->Begin;
    Removable.emplace_back(
        &D, withSurroundings(*Text, SameFile ? Earlier->End : 0));
    Gone.set(*First, *Last + 1);
  }

  const HostInput &In;
  HostSide &Out;
  const SourceManager &SM;
  ArrayRef<Token> Tokens;
  /// The tokens that the host will not see, if nothing names what they declare.
  llvm::BitVector Gone;
  std::vector<std::pair<const NamedDecl *, Spelled>> Removable;
  DroppedBodies Dropped;
};

} // namespace

DroppedBodies dropDeviceCode(const HostInput &In, HostSide &Out) {
  return Dropper(In, Out).run();
}

} // namespace curewrite::opencl
