// Variables of every storage, and what their names stand for.
#include "Lowering.h"

#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"

using llvm::dyn_cast;
using llvm::isa;

namespace curewrite::opencl {

std::string variableSymbol(const clang::VarDecl &Variable, StringRef FileName) {
  std::string Name;
  llvm::raw_string_ostream OS(Name);
  if (!FileName.empty())
    OS << FileName << ':';
  Variable.getNameForDiagnostic(OS,
                                Variable.getASTContext().getPrintingPolicy(),
                                /*Qualified=*/true);
  return Name;
}

static unsigned requestedAlignment(const clang::VarDecl &D) {
  const clang::ASTContext &Context = D.getASTContext();
  QualType Element = Context.getBaseElementType(D.getType());
  if (Element->isReferenceType() || Element->isIncompleteType())
    return 0;
  unsigned Bits = std::max(D.getMaxAlignment(), Context.getTypeAlign(Element));
  return Bits > Context.getTypeAlign(Element.getCanonicalType()) ? Bits / 8 : 0;
}

static const clang::APValue *constantValue(const clang::VarDecl &D) {
  const clang::VarDecl *Definition = nullptr;
  const clang::Expr *Init = D.getAnyInitializer(Definition);
  return Init && !Init->isValueDependent() ? Definition->evaluateValue()
                                           : nullptr;
}

static bool isReadOnly(const clang::VarDecl &D) {
  QualType Element = D.getASTContext().getBaseElementType(D.getType());
  return Element.isConstQualified() && !Element.isVolatileQualified();
}

Expr *Lowering::object(const clang::ValueDecl &D, Use Need) {
  if (Expr *Known = Current.Objects.lookup(&D))
    return M.clone(Known);
  if (const auto *Binding = dyn_cast<clang::BindingDecl>(&D))
    return expression(Binding->getBinding(), Need);
  if (const auto *Constant = dyn_cast<clang::EnumConstantDecl>(&D)) {
    const llvm::APSInt &Value = Constant->getInitVal();
    bool FitsInt =
        Value.isRepresentableByInt64() && llvm::isInt<32>(Value.getExtValue());
    return FitsInt ? enumerator(D, Value) : integerLiteral(Value, D.getType());
  }
  const auto *Var = dyn_cast<clang::VarDecl>(&D);
  if (!Var)
    return unsupported(
        "a pointer to the function '" + ruleName(D) + "'",
        "pass it as a template argument, or choose with a switch");

  if (StringRef Vector = indexVariable(D); !Vector.empty())
    return indexVector(Vector, D.getType().getUnqualifiedType());
  if (Need != Use::Object && isReadOnly(*Var))
    if (const clang::APValue *Value = constantValue(*Var);
        Value && (Value->isInt() || Value->isFloat())) {
      bool IsLibraryDetail = !isUserCode(*Var) && Var->getName() != "warpSize";
      if (IsLibraryDetail || Var->isStaticDataMember() ||
          isa<clang::VarTemplateSpecializationDecl>(Var))
        return constant(*Value, Var->getType());
      if (Var->getType()->isSpecificBuiltinType(clang::BuiltinType::Int))
        return enumerator(D, Value->getInt());
    }
  return M.reference(staticVariable(*Var));
}

Variable *Lowering::staticVariable(const clang::VarDecl &Used) {
  const clang::VarDecl &D = Used.getDefinition() ? *Used.getDefinition() : Used;
  // The key differs from an enumerator's, since a constant can be both.
  std::string Key = llvm::formatv("{0}", static_cast<const void *>(&D));
  MemorySpace Space = memorySpace(D);
  bool IsFoldable = isReadOnly(D) && constantValue(D);
  bool IsHostOwned = Space != MemorySpace::None &&
                     Space != MemorySpace::Shared && !D.isStaticLocal() &&
                     !IsFoldable;
  if (IsHostOwned)
    Key = variableSymbol(D, D.getDefinition() ? Source.Name : "");
  if (Variable *Known = BySymbol.lookup(Key))
    return Known;

  Variable *V = M.make(Variable{variableName(D), declaredType(D)});
  BySymbol[Key] = V;
  V->Where = origin(D.getSourceRange());
  V->Alignment = requestedAlignment(D);
  V->ReadOnly = Space == MemorySpace::Constant;

  if (Space == MemorySpace::Shared) {
    V->Kept = isDynamicShared(D) ? Storage::DynamicShared : Storage::Shared;
  } else if (IsHostOwned) {
    V->Kept = Storage::Device;
    V->Symbol = Key;
  } else {
    V->Kept = Storage::Program;
    if (const clang::APValue *Value = constantValue(D))
      V->Init = constant(*Value, D.getType());
    else if (D.isStaticLocal() &&
             (!D.hasInit() || isa<clang::CXXConstructExpr>(D.getInit())))
      V->Init = zero(D.getType());
    else
      unsupported(
          "the variable '" + ruleName(D) + "', which has no constant value,",
          "make it constexpr, or a __device__ variable outside functions");
  }
  return V;
}

void Lowering::declareLocal(const clang::VarDecl &D, Stmts &Out) {
  Here = D.getLocation();
  if (D.hasLocalStorage())
    fullStatement(Out, [&](Stmts &Steps) { declareAutomatic(D, Steps); });
  else if (memorySpace(D) == MemorySpace::Shared)
    Out.push_back(M.declare(staticVariable(D)));

  if (const auto *Decomposed = dyn_cast<clang::DecompositionDecl>(&D))
    for (const clang::BindingDecl *Binding : Decomposed->flat_bindings())
      if (const clang::VarDecl *Holder = Binding->getHoldingVar())
        declareLocal(*Holder, Out);
}

static bool containsCall(const clang::Stmt *S) {
  return S && (isa<clang::CallExpr, clang::CXXConstructExpr>(S) ||
               llvm::any_of(S->children(), containsCall));
}

void Lowering::declareAutomatic(const clang::VarDecl &D, Stmts &Out) {
  QualType T = D.getType();
  const clang::Expr *Init = D.getInit();
  if (D.isNRVOVariable() && Current.Result) {
    Expr *Result = M.dereference(M.reference(Current.Result));
    Current.Objects[&D] = Result;
    initialize(M.clone(Result), Init, Out);
    if (T.isDestructedType())
      Current.Scopes.back().push_back({Result, T, nullptr, true});
    return;
  }

  Variable *V = M.make(Variable{variableName(D), declaredType(D)});
  V->Alignment = requestedAlignment(D);
  if (T->isReferenceType()) {
    Expr *Address = address(Init);
    if (Address->Is == Expr::Cast && V->Ty->Is == Type::Pointer)
      V->Ty = aliasingPointer(V->Ty);
    Out.push_back(M.declare(V, Address));
    Current.Objects[&D] = M.dereference(M.reference(V));
    return;
  }

  const clang::CXXRecordDecl *Class =
      T->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  bool IsPlain = Init && isPlainValue(Init);
  if (!IsPlain || T.isDestructedType() || (Class && Class->hasMutableFields()))
    V->Ty = M.withConst(V->Ty, false);
  Current.Objects[&D] = M.reference(V);

  Stmt *Declaration = Out.emplace_back(M.declare(V));
  // C++ ran these calls at compile time, where more is allowed than on a
  // device.
  if (D.isConstexpr() && containsCall(Init) && !T->isPointerType() &&
      (!Class || !V->Ty->containsPointer()) && constantValue(D))
    Declaration->Value = constant(*constantValue(D), T);
  else if (IsPlain)
    Declaration->Value = initializer(Init);
  else if (Init)
    initialize(M.reference(V), Init, Out);

  if (const Expr *Value = Declaration->Value;
      Value && V->Ty->Is == Type::Pointer && Value->Ty->Is == Type::Pointer &&
      Value->Ty->Element->Alias && Value->Ty->Element->Alias->MayAlias)
    Current.Objects[&D]->Ty = V->Ty = aliasingPointer(V->Ty);
  if (T.isDestructedType())
    Current.Scopes.back().push_back({M.reference(V), T});
}

} // namespace curewrite::opencl
