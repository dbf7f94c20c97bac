// `kernel<<<grid, block>>>(x)` becomes `cucl::configure(grid, block),
// kernel(x)`, and the kernel's host function launches it. So overloads,
// deduction, default arguments and pointers to kernels all stay the C++
// compiler's business.
#include "Steps.h"

#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace curewrite::opencl {

static bool rewriteLaunch(const HostInput &In, const CUDAKernelCallExpr &Launch,
                          EditSet &Edits) {
  const SourceLog &Log = In.Parsed.log();
  ArrayRef<Token> Tokens = Log.tokens();
  auto First = Log.indexOf(Launch.getBeginLoc()),
       Last = Log.indexOf(Launch.getEndLoc());
  if (!First || !Last)
    return false;
  ArrayRef<Token> Own = Tokens.slice(*First, *Last - *First + 1);
  const Token *Open =
      llvm::find_if(Own, [](auto &T) { return T.is(tok::lesslessless); });
  const Token *Close = llvm::find_if(Own, [&](auto &T) {
    return T.getLocation() == Launch.getConfig()->getEndLoc();
  });
  if (Open == Own.end() || Close == Own.end())
    return false;

  std::vector<SourceRange> Ranges = {
      {Launch.getBeginLoc(), Open[-1].getLocation()},
      {Open->getLocation(), Close->getLocation()}};
  const SourceManager &SM = In.Parsed.sources();
  const LangOptions &Lang = In.Parsed.context().getLangOpts();
  auto Parts = spellTogether(Ranges, SM, Lang);
  auto Opening = spell(In, Open->getLocation()),
       Closing = spell(In, Close->getLocation());
  if (!Parts || !Opening || !Closing)
    return false;

  // A comma binds too loosely for anything but a statement.
  bool IsStatement =
      Tokens[*First - 1].isOneOf(tok::semi, tok::l_brace, tok::r_brace,
                                 tok::r_paren, tok::kw_else, tok::kw_do) &&
      Tokens[*Last + 1].is(tok::semi);
  if (!IsStatement) {
    auto Whole = spell(In, Launch.getSourceRange());
    if (!Whole)
      return false;
    Edits.replace(Whole->start(), "(");
    Edits.replace(Whole->end(), ")");
  }

  Spelled Callee = (*Parts)[0], Configuration = (*Parts)[1];
  bool OnlySpace = Callee.slice(Callee.End, Configuration.Begin)
                       .text()
                       .trim(" \t\r\n\\")
                       .empty();
  Edits.replace(
      OnlySpace ? Callee.slice(Callee.Begin, Configuration.Begin) : Callee, "");
  Opening->End +=
      Opening->after().size() - Opening->after().ltrim(" \t").size();
  Edits.replace(*Opening, "cucl::configure(");
  if (StringRef Before = Closing->before().rtrim(" \t");
      !Before.ends_with("\n"))
    Closing->Begin = Before.size();
  Edits.replace(*Closing, ")");
  Edits.replace(Configuration.end(), ", " + Callee.text().str());
  return true;
}

void rewriteLaunches(const HostInput &In, HostSide &Out) {
  for (const CUDAKernelCallExpr *Launch : In.Model.Launches)
    if (!rewriteLaunch(In, *Launch, Out.Edits))
      Out.Errors.push_back(
          errorAt(In.Parsed.sources(), Launch->getBeginLoc(),
                  "cannot rewrite this launch, since macros cut across its "
                  "parts; write the kernel and its <<<...>>> in one place",
                  CannotEdit));
}

namespace {
/// Spells names as the text that holds a kernel's body must: in a macro, the
/// kernel may be `name##_kernel`.
class BodyScope {
public:
  BodyScope(const HostInput &In, const FunctionDecl &Kernel, HostSide &Out)
      : In(In), Body(Kernel.getBody()->getSourceRange()), Out(Out) {}

  std::string nameOf(const NamedDecl &D) const {
    auto Parts =
        Body.getBegin().isMacroID()
            ? spellTogether({D.getLocation(), Body}, In.Parsed.sources(),
                            In.Parsed.context().getLangOpts())
            : std::nullopt;
    bool InSameText = Parts && (*Parts)[1] == spell(In, Body);
    return InSameText ? Parts->front().text().str() : D.getNameAsString();
  }

  /// Gives an unnamed parameter a name.
  std::optional<std::string> parameterName(const NamedDecl &D, bool IsPack,
                                           size_t Index) {
    std::string Name = nameOf(D);
    if (!D.getIdentifier()) {
      // Its location is that of the token before which a name would stand.
      auto Next = spell(In, D.getLocation());
      if (!Next || !StringRef(",)=>[").contains(Next->text()[0]))
        return std::nullopt;
      Name = (isa<ParmVarDecl>(D) ? "unused" : "Unused") +
             std::to_string(Index + 1);
      Out.Edits.replace(Next->start(), " " + Name);
    }
    return IsPack ? Name + "..." : Name;
  }

private:
  const HostInput &In;
  SourceRange Body;
  HostSide &Out;
};
} // namespace

std::optional<std::string> launchStatement(const HostInput &In,
                                           const FunctionDecl &Kernel,
                                           HostSide &Out) {
  BodyScope Scope(In, Kernel, Out);
  bool AllNamed = true;
  auto NamesOf = [&](const auto &Parameters) {
    std::vector<std::string> Names;
    for (const NamedDecl *Parameter : Parameters) {
      auto Name = Scope.parameterName(*Parameter, Parameter->isParameterPack(),
                                      Names.size());
      AllNamed &= Name.has_value();
      Names.push_back(Name.value_or(""));
    }
    return Names;
  };

  std::string Self = Scope.nameOf(Kernel);
  std::vector<std::string> Arguments = NamesOf(Kernel.parameters());
  if (llvm::is_contained(Arguments, Self)) {
    PrintingPolicy Policy = In.Parsed.context().getPrintingPolicy();
    Policy.SuppressUnwrittenScope = true;
    std::string Qualifier = "::";
    llvm::raw_string_ostream OS(Qualifier);
    Kernel.printNestedNameSpecifier(OS, Policy);
    Self.insert(0, Qualifier);
  }
  if (const FunctionTemplateDecl *Template =
          Kernel.getDescribedFunctionTemplate()) {
    Self += "<" +
            llvm::join(NamesOf(*Template->getTemplateParameters()), ", ") + ">";
  } else if (const auto *Written =
                 Kernel.getTemplateSpecializationArgsAsWritten()) {
    auto Parts =
        spellTogether({{Written->LAngleLoc, Written->RAngleLoc},
                       Kernel.getBody()->getSourceRange()},
                      In.Parsed.sources(), In.Parsed.context().getLangOpts());
    llvm::raw_string_ostream OS(Self);
    if (Parts && Kernel.getBody()->getBeginLoc().isMacroID())
      OS << Parts->front().text();
    else
      printTemplateArgumentList(OS, Written->arguments(),
                                In.Parsed.context().getPrintingPolicy());
  }

  if (!AllNamed) {
    Out.Errors.push_back(
        errorAt(In.Parsed.sources(), Kernel.getLocation(),
                "cannot pass on a parameter of this kernel that has no name; "
                "give it one",
                CannotEdit));
    return std::nullopt;
  }
  // The arguments alone do not tell that a parameter is a reference.
  std::vector<std::string> Types;
  Types.reserve(Arguments.size());
  for (StringRef Name : Arguments)
    Types.push_back("decltype(" + Name.rtrim('.').str() +
                    (Name.ends_with("...") ? ")..." : ")"));
  bool TakesReference =
      llvm::any_of(Kernel.parameters(), [](const ParmVarDecl *P) {
        return P->getType()->isReferenceType();
      });
  Arguments.insert(Arguments.begin(), Self);
  return (TakesReference ? "cucl::launchAs<" + llvm::join(Types, ", ") + ">("
                         : "cucl::launch(") +
         llvm::join(Arguments, ", ") + ");";
}

} // namespace curewrite::opencl
