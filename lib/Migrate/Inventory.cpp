#include "Passes.h"

#include "cu-rewrite/Model/CudaModel.h"

#include "clang/AST/DynamicRecursiveASTVisitor.h"

using namespace clang;

namespace curewrite::migrate {
namespace {

class Collector : public ConstDynamicRecursiveASTVisitor {
public:
  Collector() { ShouldVisitTemplateInstantiations = true; }

  bool VisitStmt(const Stmt *S) override {
    Found.Statements.push_back(S);
    if (const auto *Name = dyn_cast<DeclRefExpr>(S))
      add(Name->getFoundDecl(), Name->getQualifierLoc(), Name->getLocation());
    else if (const auto *Member = dyn_cast<MemberExpr>(S))
      add(Member->getMemberDecl(), {}, Member->getMemberLoc());
    else if (const auto *Lambda = dyn_cast<LambdaExpr>(S))
      Found.Declarations.push_back(Lambda->getCallOperator());
    else if (const auto *Open = dyn_cast<UnresolvedLookupExpr>(S);
             Open && Open->getNumDecls() &&
             llvm::none_of(Open->decls(),
                           [](const NamedDecl *D) { return isOwn(*D); }))
      add(*Open->decls_begin(), Open->getQualifierLoc(), Open->getNameLoc(),
          false);
    return true;
  }

  bool VisitNamedDecl(const NamedDecl *D) override {
    Found.Declarations.push_back(D);
    return true;
  }

  bool VisitTypeLoc(TypeLoc Type) override {
    if (!addType<TagTypeLoc>(Type) && !addType<TypedefTypeLoc>(Type))
      addType<UsingTypeLoc>(Type);
    if (auto Template = Type.getAs<TemplateSpecializationTypeLoc>()) {
      Found.TemplateTypes.push_back(Template);
      addTemplate(Template);
    } else if (auto Deduced =
                   Type.getAs<DeducedTemplateSpecializationTypeLoc>()) {
      addTemplate(Deduced);
    }
    return true;
  }

  Inventory Found;

private:
  void add(const NamedDecl *D, NestedNameSpecifierLoc Qualifier,
           SourceLocation Name, bool IsResolved = true) {
    // The user's `using cub::Max` stands for the library's name.
    while (isa_and_present<UsingShadowDecl>(D) && isUserCode(*D))
      D = cast<UsingShadowDecl>(D)->getTargetDecl();
    if (D && D->getIdentifier() && Name.isValid())
      Found.References.push_back(
          {D, {Qualifier ? Qualifier.getBeginLoc() : Name, Name}, IsResolved});
  }

  template <class Loc> bool addType(TypeLoc Type) {
    auto Named = Type.getAs<Loc>();
    if (Named)
      add(Named.getDecl(), Named.getQualifierLoc(), Named.getNameLoc());
    return !Named.isNull();
  }

  template <class Loc> void addTemplate(Loc Type) {
    add(Type.getTypePtr()->getTemplateName().getAsTemplateDecl(),
        Type.getQualifierLoc(), Type.getTemplateNameLoc());
  }
};

} // namespace

Inventory takeInventory(const ParsedFile &Parsed) {
  Collector Visitor;
  for (const Decl *D : userDeclarations(Parsed.context()))
    Visitor.TraverseDecl(D);
  return std::move(Visitor.Found);
}

bool isOwn(const NamedDecl &D) {
  if (isa<UsingDecl, UsingShadowDecl>(D))
    return false;
  if (const auto *Function = dyn_cast<FunctionDecl>(&D))
    if (const FunctionDecl *Definition = Function->getDefinition())
      return isUserCode(*Definition);
  return llvm::all_of(D.redecls(),
                      [](const Decl *Each) { return isUserCode(*Each); });
}

StringRef libraryCallee(const CallExpr &Call) {
  const NamedDecl *Callee = Call.getDirectCallee();
  if (const auto *Open = dyn_cast<UnresolvedLookupExpr>(
          Call.getCallee()->IgnoreParenImpCasts()))
    for (const NamedDecl *Candidate : Open->decls())
      if (!Callee || isOwn(*Candidate))
        Callee = Candidate;
  return Callee && Callee->getIdentifier() && !Callee->isCXXClassMember() &&
                 !isOwn(*Callee)
             ? Callee->getName()
             : "";
}

SourceLocation calleeName(const CallExpr &Call) {
  const Expr *Callee = Call.getCallee()->IgnoreParenImpCasts();
  if (const auto *Name = dyn_cast<DeclRefExpr>(Callee))
    return Name->getLocation();
  return Callee->getExprLoc();
}

bool mayHaveEffects(const Stmt &S) {
  const auto *Value = dyn_cast<Expr>(&S);
  if (isa<CallExpr, StmtExpr, CXXNewExpr, AtomicExpr>(S) || changedBy(S) ||
      (Value && !Value->getType().isNull() &&
       Value->getType().isVolatileQualified()))
    return true;
  return llvm::any_of(S.children(), [](const Stmt *Child) {
    return Child && mayHaveEffects(*Child);
  });
}

} // namespace curewrite::migrate
