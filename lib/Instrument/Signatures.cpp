// A kernel or a helper takes its pointers' origins as further parameters with
// default values, wherever nothing else depends on its signature.
#include "Finder.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace curewrite::instrument {
namespace {

class SignatureVisitor : public ConstDynamicRecursiveASTVisitor {
public:
  explicit SignatureVisitor(std::set<std::string> &Fixed) : Fixed(Fixed) {
    ShouldVisitTemplateInstantiations = true;
  }

  bool VisitFunctionDecl(const FunctionDecl *Function) override {
    TemplateSpecializationKind Kind = Function->getTemplateSpecializationKind();
    if (!Function->getIdentifier() || Kind == TSK_ImplicitInstantiation ||
        Function->getInstantiatedFromMemberFunction())
      return Kind <= TSK_ImplicitInstantiation || fix(*Function);
    const auto *Class = dyn_cast<CXXRecordDecl>(Function->getDeclContext());
    if (Class &&
        isTemplateInstantiation(Class->getTemplateSpecializationKind()))
      return true;
    // With an overload, the further argument might choose another function.
    auto First = Declared.try_emplace(Function->getName(), Function).first;
    return (Kind == TSK_Undeclared && First->second == Function &&
            Function->doesThisDeclarationHaveABody()) ||
           fix(*Function);
  }

  bool VisitCallExpr(const CallExpr *Call) override {
    Called.insert(Call->getCallee()->IgnoreParenImpCasts());
    return true;
  }

  bool VisitDeclRefExpr(const DeclRefExpr *Name) override {
    return !isa<FunctionDecl>(Name->getDecl()) || Called.contains(Name) ||
           fix(*Name->getDecl());
  }

private:
  bool fix(const NamedDecl &Function) {
    Fixed.insert(Function.getNameAsString());
    return true;
  }

  std::set<std::string> &Fixed;
  llvm::StringMap<const FunctionDecl *> Declared;
  llvm::DenseSet<const Expr *> Called;
};

} // namespace

void Finder::findFixedSignatures() {
  SignatureVisitor Visitor(Out.FixedSignatures);
  for (const Decl *D : userDeclarations(File.context()))
    Visitor.TraverseDecl(D);
}

SmallVector<const ParmVarDecl *>
Finder::toldParameters(const FunctionDecl &Function) const {
  const FunctionDecl *Instantiated = Function.getTemplateInstantiationPattern();
  const FunctionDecl &Pattern = Instantiated ? *Instantiated : Function;
  const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
  bool IsLinkedWithOthers =
      Function.isExternallyVisible() && !Function.isInlined() &&
      !Instantiated && (!IsWhole || Function.isExternC()) &&
      (runsOnHost(Function) || isKernel(Function) ||
       File.context().getLangOpts().GPURelocatableDeviceCode);
  SmallVector<const ParmVarDecl *> Told;
  if (!Function.getIdentifier() || Probes == Trace || IsLinkedWithOthers ||
      !isUserCode(Function) || Function.isVariadic() ||
      Function.isConstexprSpecified() || Function.getFriendObjectKind() ||
      (Method && Method->isVirtual()) || !Pattern.getFunctionTypeLoc() ||
      !Pattern.getFunctionTypeLoc().getRParenLoc().isFileID() ||
      !Function.hasBody() ||
      !writtenIn(Function, Function.getBody()->getSourceRange()) ||
      Out.FixedSignatures.contains(Function.getNameAsString()) ||
      llvm::any_of(Pattern.parameters(), [](const ParmVarDecl *Each) {
        return Each->isParameterPack();
      }))
    return Told;
  for (auto [Written, Each] :
       llvm::zip(Pattern.parameters(), Function.parameters()))
    if (Written->getType()->isPointerType() &&
        !Written->getType()->isFunctionPointerType() &&
        !Each->getName().empty())
      Told.push_back(Each);
  return Told;
}

static SourceRange argumentsOf(const CallSite &Call) {
  return {Call.Arguments.front()->getBeginLoc(),
          Call.Arguments.back()->getEndLoc()};
}

bool Finder::passesOrigins(const CallSite &Call) const {
  if (toldParameters(*Call.Callee).empty() ||
      llvm::any_of(Call.Arguments,
                   [](const Expr *E) { return E->isDefaultArgument(); }))
    return false;
  // The call may be a macro's body, and its arguments the macro's.
  std::optional<Spelled> Text = inFile(argumentsOf(Call)),
                         End =
                             inFile(cast<CallExpr>(Call.Call)->getRParenLoc());
  return Text && End && End->text() == ")" && End->File == Text->File &&
         End->Begin >= Text->End &&
         // A pack's elements have no text of their own.
         !Text->after().ltrim().starts_with("...");
}

void Finder::passOrigins(const CallSite &Call,
                         llvm::function_ref<std::string(const Expr &)> Origin) {
  std::vector<std::string> Origins;
  if (passesOrigins(Call))
    for (const ParmVarDecl *Parameter : toldParameters(*Call.Callee))
      Origins.push_back(
          Origin(*Call.Arguments[Parameter->getFunctionScopeIndex()]));
  bool IsLaunch = isKernel(*Call.Callee);
  std::string Name = Call.Callee->getNameAsString();
  if (IsLaunch && (Origins.empty() || llvm::is_contained(Origins, "")))
    Out.FixedSignatures.insert(Name);
  std::ranges::replace(Origins, "", "cuprobe::Origin()");
  if (!Origins.empty())
    mark(argumentsOf(Call), Role::Arguments,
         {.Function = IsLaunch ? "bounds" : "origins",
          .Name = Name,
          .Origin = llvm::join(Origins, ", ")});
}

} // namespace curewrite::instrument
