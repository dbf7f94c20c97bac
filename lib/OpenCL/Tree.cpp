#include "cu-rewrite/OpenCL/Tree.h"

using llvm::function_ref;
using llvm::StringRef;

namespace curewrite::opencl {

Diagnostic errorAt(const Origin &Where, const llvm::Twine &Message,
                   StringRef Name) {
  if (!Where.File)
    return {.Message = Message.str(), .Name = Name.str()};
  return curewrite::errorAt(Where.File->sources(), Where.Range.getBegin(),
                            Message, Name);
}

bool Type::contains(function_ref<bool(const Type &)> Test) const {
  const Type &T = innermostElement();
  return Test(T) || (T.Is == Struct &&
                     llvm::any_of(T.Members->Fields, [&](const Field &F) {
                       return F.Ty->contains(Test);
                     }));
}

bool Type::containsPointer() const {
  return contains([](const Type &T) {
    return T.Is == Pointer || (T.Is == Struct && T.Members->HasRawBytes);
  });
}

bool Expr::modifies() const {
  if (Is == Prefix || Is == Postfix)
    return Text == "++" || Text == "--";
  return Is == Binary && Text.ends_with('=') &&
         !llvm::is_contained({"==", "!=", "<=", ">="}, StringRef(Text));
}

bool Expr::branches() const {
  return Is == Conditional || is(Binary, "&&") || is(Binary, "||");
}

bool Expr::hasSideEffects() const {
  return modifies() || Callee || Does >= Effect::Memory ||
         (Ty->Volatile && Is != Cast) ||
         llvm::any_of(Operands, [](Expr *E) { return E->hasSideEffects(); });
}

bool Expr::isIndirect() const {
  return is(Prefix, "*") || (Is == Index && Operands[0]->Ty->Is != Type::Array);
}

Expr *Expr::withoutParens() {
  return Is == Paren ? Operands[0]->withoutParens() : this;
}

Variable *Expr::containingVariable() {
  if (Is == Reference)
    return Var;
  bool IsPart = Is == Paren || Is == Member || (Is == Index && !isIndirect());
  return IsPart ? Operands[0]->containingVariable() : nullptr;
}

const Type *Module::integer(StringRef Name) {
  return make(Type{Type::Integer, Name.str()});
}

const Type *Module::pointerTo(const Type *Element, Space Where) {
  return make(Type{.Is = Type::Pointer, .Element = Element, .PointsTo = Where});
}

const Type *Module::arrayOf(const Type *Element, uint64_t Count) {
  return make(Type{.Is = Type::Array, .Element = Element, .Count = Count});
}

const Type *Module::withConst(const Type *T, bool Const) {
  Type *Result = make(*T);
  if (T->Is == Type::Array)
    Result->Element = withConst(T->Element, Const);
  else
    Result->Const = Const;
  return Result;
}

const Type *Module::valueType(const Type *T) {
  if (T->Is == Type::Array)
    return pointerTo(T->Element);
  Type *Result = make(*T);
  Result->Const = Result->Volatile = Result->Restrict = false;
  Result->PointsTo = Space::Generic;
  return Result;
}

Variable *Module::variable(StringRef Name, const Type *T) {
  return make(Variable{{Name.str()}, T});
}

Variable *Module::temporary(const Type *T, StringRef Name) {
  Variable *V = variable(Name, withConst(T, false));
  V->IsTemporary = true;
  return V;
}

Expr *Module::headerObject(Variable *&Known, StringRef Name) {
  if (!Known) {
    Known = variable(Name, make(Type{Type::Opaque, "cu_" + Name.str()}));
    Known->Kept = Storage::Shared;
  }
  return addressOf(reference(Known));
}

Expr *Module::scratch() { return headerObject(Scratch, "scratch"); }

Expr *Module::lanes() { return headerObject(Lanes, "lanes"); }

Expr *Module::literal(StringRef Text, const Type *T) {
  return operation(Expr::Literal, Text, T, {});
}

Expr *Module::number(uint64_t Value) {
  return literal(std::to_string(Value), integer());
}

Expr *Module::boolean(bool Value) {
  return literal(Value ? "true" : "false", boolType());
}

Expr *Module::reference(Variable *V) {
  return make(Expr{.Is = Expr::Reference, .Ty = V->Ty, .Var = V});
}

Expr *Module::operation(Expr::Kind K, StringRef Text, const Type *T,
                        std::vector<Expr *> Operands) {
  return make(Expr{K, T, Text.str(), std::move(Operands)});
}

Expr *Module::assign(Expr *Target, Expr *Value) {
  if (Value->Is == Expr::List)
    Value = operation(Expr::Compound, "", Value->Ty, {Value});
  return operation(Expr::Binary, "=", Target->Ty, {Target, Value});
}

Expr *Module::logical(StringRef Operator, std::vector<Expr *> Operands) {
  Expr::Kind K = Operands.size() == 1 ? Expr::Prefix : Expr::Binary;
  return operation(K, Operator, boolType(), std::move(Operands));
}

Expr *Module::comma(Expr *First, Expr *Second) {
  if (!First || !Second)
    return First ? First : Second;
  return operation(Expr::Binary, ",", Second->Ty, {First, Second});
}

Expr *Module::cast(const Type *T, Expr *Value) {
  return operation(Expr::Cast, "", T, {Value});
}

Expr *Module::addressOf(Expr *Object) {
  Expr *Inner = Object->withoutParens();
  if (Inner->is(Expr::Prefix, "*"))
    return Inner->Operands[0];
  if (Inner->is(Expr::Binary, ","))
    return comma(Inner->Operands[0], addressOf(Inner->Operands[1]));
  return operation(Expr::Prefix, "&", pointerTo(Object->Ty), {Object});
}

Expr *Module::dereference(Expr *Pointer) {
  if (Pointer->is(Expr::Prefix, "&"))
    return Pointer->Operands[0];
  // Only after an error, which has left a stand-in of no particular type.
  const Type *T = Pointer->Ty->Element ? Pointer->Ty->Element : Pointer->Ty;
  return operation(Expr::Prefix, "*", T, {Pointer});
}

Expr *Module::index(Expr *Array, Expr *Position) {
  const Type *T = Array->Ty->Element ? Array->Ty->Element : Array->Ty;
  return operation(Expr::Index, "", T, {Array, Position});
}

Expr *Module::member(Expr *Object, Field *Part) {
  const Type *T = Object->Ty->Const ? withConst(Part->Ty, true) : Part->Ty;
  return make(
      Expr{.Is = Expr::Member, .Ty = T, .Operands = {Object}, .Part = Part});
}

Expr *Module::builtin(StringRef Name, const Type *T,
                      std::vector<Expr *> Arguments, Effect Does) {
  Expr *Call = operation(Expr::Call, Name, T, std::move(Arguments));
  Call->Does = Does;
  return Call;
}

Expr *Module::copyBytes(Expr *Target, Expr *Source) {
  return builtin("cu_memcpy", voidType(),
                 {addressOf(Target), addressOf(Source), sizeOf(Target->Ty)},
                 Effect::Memory);
}

Expr *Module::sizeOf(const Type *T) {
  return make(Expr{.Is = Expr::SizeOf, .Ty = integer("size_t"), .Measured = T});
}

Expr *Module::clone(const Expr *E) {
  Expr *Copy = make(*E);
  for (Expr *&Operand : Copy->Operands)
    Operand = clone(Operand);
  return Copy;
}

Stmt *Module::statement(Expr *E) {
  return make(Stmt{.Is = Stmt::Expression, .Value = E});
}

Stmt *Module::declare(Variable *V, Expr *Init) {
  return make(Stmt{.Is = Stmt::Declaration, .Value = Init, .Var = V});
}

Stmt *Module::block(Stmts List) { return make(Stmt{.List = std::move(List)}); }

Stmt *Module::ifThen(Expr *Condition, Stmts Then) {
  Stmt *Body = block(std::move(Then));
  Body->Bare = Body->List.size() == 1 && !Body->List[0]->Body;
  return make(Stmt{.Is = Stmt::If, .Value = Condition, .Body = Body});
}

Stmt *Module::jump(Stmt::Kind K, StringRef Label) {
  return make(Stmt{.Is = K, .Text = Label.str()});
}

void forEachStmt(Stmt *S, function_ref<void(Stmt &)> Visit) {
  if (!S)
    return;
  Visit(*S);
  for (Stmt *Child : {S->Init, S->Body, S->Else})
    forEachStmt(Child, Visit);
  for (Stmt *Child : S->List)
    forEachStmt(Child, Visit);
}

void forEachExpr(Expr *&E, function_ref<void(Expr *&)> Visit) {
  if (!E)
    return;
  for (Expr *&Operand : E->Operands)
    forEachExpr(Operand, Visit);
  Visit(E);
}

void forEachExpr(Stmt *S, function_ref<void(Expr *&)> Visit) {
  forEachStmt(S, [&](Stmt &Each) {
    forEachExpr(Each.Value, Visit);
    forEachExpr(Each.Step, Visit);
  });
}

bool anyExpr(Expr *E, function_ref<bool(Expr &)> Test) {
  return E && (Test(*E) || llvm::any_of(E->Operands, [&](Expr *Operand) {
                 return anyExpr(Operand, Test);
               }));
}

bool anyExpr(Stmt *S, function_ref<bool(Expr &)> Test) {
  bool Found = false;
  forEachStmt(S, [&](Stmt &Each) {
    Found = Found || anyExpr(Each.Value, Test) || anyExpr(Each.Step, Test);
  });
  return Found;
}

void forEachAddressTaken(Stmt *S, function_ref<void(Variable &)> Visit) {
  auto Report = [&](Expr *Object) {
    if (Variable *V = Object->containingVariable())
      Visit(*V);
  };
  auto ReportIfArray = [&](Expr *E) {
    if (E && E->Ty->Is == Type::Array)
      Report(E);
  };
  forEachStmt(S, [&](Stmt &Each) { ReportIfArray(Each.Value); });
  forEachExpr(S, [&](Expr *&E) {
    if (E->is(Expr::Prefix, "&"))
      Report(E->Operands[0]);
    else if (E->Is != Expr::Index && E->Is != Expr::Paren)
      llvm::for_each(E->Operands, ReportIfArray);
  });
}

} // namespace curewrite::opencl
