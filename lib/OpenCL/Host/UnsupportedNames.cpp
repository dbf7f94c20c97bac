// Where the support library lacks a header, the toolkit's is read. Host code
// may not use what that declares.
#include "Steps.h"

#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/TypeLoc.h"
#include "clang/Lex/MacroInfo.h"

using namespace clang;

namespace curewrite::opencl {

namespace {

class NameChecker : public ConstDynamicRecursiveASTVisitor {
public:
  NameChecker(const HostInput &In, const DroppedBodies &Dropped, HostSide &Out)
      : In(In), SM(In.Parsed.sources()), Dropped(Dropped), Out(Out) {}

  bool TraverseDecl(const Decl *D) override {
    const auto *Function = dyn_cast_if_present<FunctionDecl>(D);
    if (!Function || !Dropped.contains(Function))
      return ConstDynamicRecursiveASTVisitor::TraverseDecl(D);
    DroppedRanges.push_back(
        SM.getExpansionRange(Function->getSourceRange()).getAsRange());
    // What a device function's signature names is checked on the device side.
    return !isKernel(*Function) ||
           TraverseTypeLoc(Function->getTypeSourceInfo()->getTypeLoc());
  }

  bool TraverseCUDAKernelCallExpr(const CUDAKernelCallExpr *Launch) override {
    TraverseStmt(Launch->getCallee());
    for (const clang::Expr *Argument : llvm::concat<const clang::Expr *const>(
             Launch->getConfig()->arguments(), Launch->arguments()))
      TraverseStmt(Argument);
    return true;
  }

  bool VisitDeclRefExpr(const DeclRefExpr *E) override {
    return check(*E->getDecl(), E->getLocation());
  }
  bool VisitMemberExpr(const MemberExpr *E) override {
    return !isa<FieldDecl>(E->getMemberDecl()) ||
           check(*E->getMemberDecl(), E->getMemberLoc());
  }
  bool VisitTagTypeLoc(TagTypeLoc T) override {
    return check(*T.getDecl(), T.getNameLoc());
  }
  bool VisitTypedefTypeLoc(TypedefTypeLoc T) override {
    return check(*T.getDecl(), T.getNameLoc());
  }
  bool
  VisitTemplateSpecializationTypeLoc(TemplateSpecializationTypeLoc T) override {
    const TemplateDecl *Template =
        T.getTypePtr()->getTemplateName().getAsTemplateDecl();
    return !Template || check(*Template, T.getTemplateNameLoc());
  }
  bool VisitUnresolvedLookupExpr(const UnresolvedLookupExpr *E) override {
    bool OnlyToolkit = E->getNumDecls() > 0 &&
                       llvm::all_of(E->decls(), [&](const NamedDecl *D) {
                         return isFromToolkit(D->getLocation());
                       });
    // A call that depends on a template argument may be made on the device
    // only.
    return !OnlyToolkit || E->decls_begin()->getAsFunction() == nullptr ||
           isDeviceOnly(*E->decls_begin()->getAsFunction()) ||
           check(**E->decls_begin(), E->getNameLoc());
  }

  void checkMacros() {
    for (const auto &[Place, Use] : In.Parsed.log().macroUses()) {
      auto Encloses = [&](SourceRange R) {
        return R.getBegin() <= Place && Place <= R.getEnd();
      };
      if (isFromToolkit(Use.Definition->getDefinitionLoc()) &&

          !SM.isInSystemHeader(SM.getSpellingLoc(Use.Range.getBegin())) &&

          llvm::none_of(DroppedRanges, Encloses) &&
          (Use.Expanded || !isIncludeGuard(Use)))
        report(Use.Name, Use.Range.getBegin());
    }
  }

private:
  /// Testing one only asks whether that header's names can be used.
  static bool isIncludeGuard(const MacroUse &Use) {
    return Use.Definition->getNumTokens() == 0;
  }

  bool isFromToolkit(SourceLocation Loc) const {
    return In.Cuda.isInstalled() && Loc.isValid() && SM.isInSystemHeader(Loc) &&
           isWithin(pathOf(SM, SM.getFileID(SM.getExpansionLoc(Loc))),
                    In.Cuda.IncludeDir);
  }

  bool isSupported(const NamedDecl &D) const {
    // A member is as good as its class, which is checked where it is named.
    return D.isCXXClassMember() ||
           In.Rules.StandardEquivalents.contains(ruleName(D));
  }

  bool check(const NamedDecl &D, SourceLocation Use) {
    if (D.getIdentifier() &&
        isFromToolkit(D.getCanonicalDecl()->getLocation()) && !isSupported(D))
      report(ruleName(D), Use);
    return true;
  }

  /// One error a line is enough: a call and its enumerators have one cause.
  void report(StringRef Name, SourceLocation Use) {
    Diagnostic Error =
        errorAt(SM, Use, In.Rules.refusal(Name), "opencl-unsupported");
    if (Lines.emplace(Error.File, Error.Line).second)
      Out.Errors.push_back(std::move(Error));
  }

  const HostInput &In;
  const SourceManager &SM;
  const DroppedBodies &Dropped;
  HostSide &Out;
  std::vector<SourceRange> DroppedRanges;
  std::set<std::pair<std::string, unsigned>> Lines;
};

} // namespace

void reportUnsupportedNames(const HostInput &In, const DroppedBodies &Dropped,
                            HostSide &Out) {
  NameChecker Checker(In, Dropped, Out);
  for (const Decl *D : userDeclarations(In.Parsed.context()))
    Checker.TraverseDecl(D);
  Checker.checkMacros();
}

} // namespace curewrite::opencl
