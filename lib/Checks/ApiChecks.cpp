// Calls of CUDA at a time, or by a name, that it does not support.
#include "Check.h"

using namespace clang;

namespace curewrite::checks {

namespace {

/// Finds a call of the runtime in what a destructor runs.
class RuntimeCallSearch {
public:
  /// Where it is, or the declaration of a library's object that makes one.
  SourceLocation inDestructorOf(QualType T, SourceLocation Object) {
    const auto *Class = T->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
    if (!Class || !Class->hasDefinition() || Class->hasTrivialDestructor() ||
        !Seen.insert(Class).second)
      return {};
    if (!isUserCode(*Class)) {
      if (ruleName(*Class) == "thrust::device_vector")
        return Object;
      // A smart pointer or container destroys what it holds.
      if (const auto *Holder = dyn_cast<ClassTemplateSpecializationDecl>(Class);
          Holder && Class->isInStdNamespace() && Class->getName() == "vector")
        return inDestructorOf(Holder->getTemplateArgs()[0].getAsType(), Object);
      return {};
    }
    SourceLocation Found = inFunction(Class->getDestructor());
    for (const FieldDecl *Field : Class->fields())
      if (Found.isInvalid())
        Found = inDestructorOf(Field->getType(), Field->getLocation());
    for (const CXXBaseSpecifier &Base : Class->bases())
      if (Found.isInvalid())
        Found = inDestructorOf(Base.getType(), Base.getBeginLoc());
    return Found;
  }

private:
  SourceLocation inFunction(const FunctionDecl *Function) {
    SourceLocation Found;
    if (Function && Function->getDefinition() && Seen.insert(Function).second)
      forEachStatement(*Function->getDefinition(), [&](const Stmt &S) {
        auto Site = Found.isValid() ? std::nullopt : asCall(S);
        if (!Site)
          return;
        if (isRuntimeCall(calledName(S)) || isa<CUDAKernelCallExpr>(S))
          Found = S.getBeginLoc();
        else if (isUserCode(*Site->Callee))
          Found = inFunction(Site->Callee);
      });
    return Found;
  }

  llvm::DenseSet<const Decl *> Seen;
};

} // namespace

static void staticDestructor(const Subject &File, Reporter &Report) {
  auto Look = [&](const Decl *D) {
    const auto *Variable = dyn_cast<VarDecl>(D);
    if (!Variable || !Variable->hasGlobalStorage() || Variable->isTemplated() ||
        !Variable->isThisDeclarationADefinition() ||
        Variable->getTLSKind() != VarDecl::TLS_None)
      return;
    SourceLocation Call = RuntimeCallSearch().inDestructorOf(
        Variable->getType(), Variable->getLocation());
    if (Call.isInvalid())
      return;
    auto Warning = Report.warn(
        Variable->getLocation(),
        "the destructor of '" + Variable->getName() +
            "' calls CUDA after main, when the runtime may be gone");
    if (Call != Variable->getLocation())
      Warning.note(Call, "it does so here");
  };
  llvm::for_each(fileScopeDeclarations(File.Context), Look);
  for (auto [S, Function] : File.Statements)
    if (const auto *Declarations = dyn_cast<DeclStmt>(S))
      llvm::for_each(Declarations->decls(), Look);
}

static void deprecated(const Subject &File, Reporter &Report) {
  for (auto [S, Function] : File.Statements) {
    const auto *Name = dyn_cast<DeclRefExpr>(S);
    const ValueDecl *D = Name ? Name->getDecl() : nullptr;
    const auto *Mark = D && !isUserCode(*D)
                           ? D->getMostRecentDecl()->getAttr<DeprecatedAttr>()
                           : nullptr;
    if (!Mark)
      continue;
    std::string Spelled = ruleName(*D);
    if (llvm::any_of(
            std::array{"cu", "nv", "thrust::", "cooperative_groups::", "__"},
            [&](StringRef Prefix) { return Spelled.starts_with(Prefix); }))
      Report.warn(Name->getLocation(),
                  "'" + Spelled + "' is deprecated" +
                      (Mark->getMessage().empty()
                           ? ""
                           : ": " + Mark->getMessage().str()));
  }
}

ArrayRef<Check> apiChecks() {
  static constexpr Check All[] = {
      {"api-deprecated", Needs::Both, deprecated},
      {"api-static-destructor", Needs::Host, staticDestructor}};
  return All;
}

} // namespace curewrite::checks
