// Calls to functions, methods and overloaded operators.
#include "Lowering.h"

#include "clang/AST/RecordLayout.h"

using llvm::dyn_cast;
using llvm::isa;

namespace curewrite::opencl {

/// Also sees through a constant pointer, such as a template argument.
static const clang::FunctionDecl *calleeOf(const clang::CallExpr &E,
                                           const clang::ASTContext &Context) {
  if (const clang::FunctionDecl *Direct = E.getDirectCallee())
    return Direct;
  clang::Expr::EvalResult Known;
  if (!E.getCallee()->getType()->isFunctionPointerType() ||
      !E.getCallee()->EvaluateAsRValue(Known, Context) || Known.HasSideEffects)
    return nullptr;
  return llvm::dyn_cast_if_present<clang::FunctionDecl>(
      Known.Val.getLValueBase().dyn_cast<const clang::ValueDecl *>());
}

Expr *Lowering::call(const clang::CallExpr &E, Use Need, Expr *ResultObject) {
  Here = E.getExprLoc();
  if (isa<clang::CXXPseudoDestructorExpr>(E.getCallee()->IgnoreParens()))
    return M.cast(M.voidType(), M.number(0));
  if (isa<clang::CUDAKernelCallExpr>(E))
    return unsupported("a launch from device code",
                       "launch the kernel from the host");
  const clang::FunctionDecl *Callee = calleeOf(E, context());
  if (!Callee)
    return unsupported(
        "a call through a function pointer",
        "pass the function as a template argument, or choose with a switch");
  const auto *Method = dyn_cast<clang::CXXMethodDecl>(Callee);
  const auto *Access =
      dyn_cast<clang::MemberExpr>(E.getCallee()->IgnoreParenImpCasts());
  if (Method && Method->isVirtual() && !(Access && Access->hasQualifier()))
    return unsupported("the virtual call to '" + ruleName(*Callee) + "'",
                       "use templates, or a switch on a tag");
  if (!isUserCode(*Callee) || Callee->getBuiltinID())
    if (Expr *Builtin = builtinCall(E, *Callee, Need))
      return ResultObject ? M.assign(ResultObject, Builtin) : Builtin;

  llvm::ArrayRef<const clang::Expr *> Arguments(E.getArgs(), E.getNumArgs());
  const clang::Expr *Owner = Access ? Access->getBase() : nullptr;
  bool IsPointer = Access && Access->isArrow();
  if (Method && isa<clang::CXXOperatorCallExpr>(E))
    Owner = Arguments.consume_front();
  if (Method && Method->isTrivial())
    return Arguments.empty()
               ? M.comma(expression(Owner, Use::Effect),
                         M.cast(M.voidType(), M.number(0)))
               : trivialAssignment(Owner, IsPointer, Arguments[0], Need);

  std::vector<Expr *> Leading;
  Expr *Setup = nullptr;
  if (ResultObject)
    Leading.push_back(M.addressOf(ResultObject));
  if (Method && Method->isImplicitObjectMemberFunction())
    Leading.push_back(IsPointer ? expression(Owner) : address(Owner));
  else if (Owner)
    Setup = expression(Owner, Use::Effect);

  Expr *Call = M.comma(Setup, callTo(*Callee, std::move(Leading), Arguments));
  return E.isGLValue() && Need != Use::Effect ? M.dereference(Call) : Call;
}

Expr *Lowering::callTo(const clang::FunctionDecl &Callee,
                       std::vector<Expr *> Leading,
                       llvm::ArrayRef<const clang::Expr *> Arguments) {
  QualType Result = Callee.getReturnType();
  Expr *Call = M.operation(Expr::Call, "",
                           staysInPlace(Result) ? M.voidType()
                                                : M.valueType(type(Result)),
                           std::move(Leading));
  Call->Where = blame(Here);
  Call->Callee = function(Callee);
  for (auto [Argument, Parameter] : llvm::zip(Arguments, Callee.parameters())) {
    QualType T = Parameter->getType();
    Call->Operands.push_back(T->isReferenceType() || staysInPlace(T)
                                 ? address(Argument)
                                 : expression(Argument));
  }
  return Call;
}

/// A class that derives from this one may keep members in its tail padding.
static std::optional<int64_t>
sizeWithoutTail(const clang::Expr *Target, QualType T,
                const clang::ASTContext &Context) {
  const auto &Layout = Context.getASTRecordLayout(T->getAsRecordDecl());
  Target = Target->IgnoreParens();
  const auto *Name = dyn_cast<clang::DeclRefExpr>(Target);
  bool IsWhole = isa<clang::ArraySubscriptExpr>(Target) ||
                 (Name && Name->getDecl()->getType()->isRecordType());
  if (IsWhole)
    return std::nullopt;
  if (T->getAsCXXRecordDecl()->isEmpty())
    return 0;
  if (Layout.getDataSize() == Layout.getSize())
    return std::nullopt;
  return Layout.getDataSize().getQuantity();
}

Expr *Lowering::trivialAssignment(const clang::Expr *Target, bool IsPointer,
                                  const clang::Expr *Value, Use Need) {
  QualType T =
      IsPointer ? Target->getType()->getPointeeType() : Target->getType();
  Expr *Object = IsPointer ? M.dereference(expression(Target))
                           : expression(Target, Use::Object);
  if (auto Size = sizeWithoutTail(Target, T, context())) {
    Expr *Copy = M.builtin(
        "cu_memcpy", M.pointerTo(M.voidType()),
        {M.addressOf(Object), address(Value), M.number(*Size)}, Effect::Memory);
    return Need == Use::Effect
               ? Copy
               : M.dereference(M.cast(M.pointerTo(Object->Ty), Copy));
  }
  if (Need != Use::Object)
    return M.assign(Object, expression(Value));
  Variable *Address = temporary(M.pointerTo(Object->Ty));
  Expr *Store =
      M.assign(M.dereference(M.reference(Address)), expression(Value));
  return M.dereference(M.comma(
      M.comma(M.assign(M.reference(Address), M.addressOf(Object)), Store),
      M.reference(Address)));
}

} // namespace curewrite::opencl
