#include "Names.h"

#include "cu-rewrite/Model/CudaModel.h"

#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace curewrite::rules {

StringRef withoutQualifiers(StringRef Name) {
  return Name.substr(Name.rfind(':') + 1);
}

const NamedDecl *namedBy(const DynTypedNode &AST) {
  if (const auto *Name = AST.get<DeclRefExpr>())
    return Name->getDecl();
  if (const auto *Member = AST.get<MemberExpr>())
    return Member->getMemberDecl();
  if (const auto *Overloads = AST.get<OverloadExpr>())
    return Overloads->decls().empty()
               ? nullptr
               : Overloads->decls_begin()->getUnderlyingDecl();
  const auto *Type = AST.get<TypeLoc>();
  if (!Type)
    return nullptr;
  if (auto Alias = Type->getAs<TypedefTypeLoc>())
    return Alias.getDecl();
  if (auto Used = Type->getAs<UsingTypeLoc>())
    return Used.getDecl()->getTargetDecl();
  if (auto Instance = Type->getAs<TemplateSpecializationTypeLoc>())
    return Instance.getTypePtr()->getTemplateName().getAsTemplateDecl();
  auto Tag = Type->getAs<TagTypeLoc>();
  return Tag ? Tag.getDecl() : nullptr;
}

/// What lookup finds for \p Name from file scope.
static std::vector<const NamedDecl *> lookUp(StringRef Name,
                                             ASTContext &Context) {
  std::vector<const NamedDecl *> Found;
  const DeclContext *Scope = Context.getTranslationUnitDecl();
  for (StringRef Part : llvm::split(Name, "::")) {
    if (!Scope)
      return {};
    Found.clear();
    for (const NamedDecl *D : Scope->lookup(&Context.Idents.get(Part)))
      Found.push_back(D->getUnderlyingDecl());
    Scope = Found.empty() ? nullptr : dyn_cast<DeclContext>(Found[0]);
  }
  return Found;
}

bool names(StringRef Name, const NamedDecl &D) {
  bool IsRooted = Name.consume_front("::");
  std::string Own = ruleName(D);
  bool IsLocal = D.getParentFunctionOrMethod() && !isa<FunctionDecl>(D);
  if (Own == Name && !IsLocal)
    return true;
  std::vector<const NamedDecl *> Visible = lookUp(Name, D.getASTContext());
  // A local variable that merely shares a library function's name is common.
  if (IsLocal && !Name.contains(':') && !IsRooted) {
    const auto *Value = dyn_cast<ValueDecl>(&D);
    bool IsCallable =
        Value && (Value->getType()->isFunctionPointerType() ||
                  Value->getType().getNonReferenceType()->isRecordType());
    return llvm::all_of(Visible, [&](const NamedDecl *Global) {
      return isUserCode(*Global) || (Global->getAsFunction() && !IsCallable);
    });
  }
  if (!Visible.empty())
    return llvm::any_of(
        Visible, [&](const NamedDecl *Each) { return ruleName(*Each) == Own; });
  return !IsRooted && StringRef(Own).ends_with(("::" + Name).str());
}

bool isSameNumber(StringRef A, StringRef B) {
  auto Read = [](StringRef Written) {
    std::string Text = Written.lower();
    llvm::erase(Text, '\'');
    StringRef Digits =
        StringRef(Text).rtrim(Text.starts_with("0x") ? "ul" : "ulf");
    uint64_t Whole = 0;
    double Real = 0;
    bool IsReal = Digits.getAsInteger(0, Whole);
    // What cannot be read equals only itself.
    size_t Suffix = IsReal && Digits.getAsDouble(Real) ? 0 : Digits.size();
    return std::tuple(IsReal, Whole, Real, Text.substr(Suffix));
  };
  return Read(A) == Read(B);
}

} // namespace curewrite::rules
