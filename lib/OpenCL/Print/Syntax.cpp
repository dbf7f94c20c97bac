#include "Syntax.h"

#include "llvm/ADT/StringSwitch.h"

using llvm::StringRef;

namespace curewrite::opencl {
namespace {

enum Precedence : int {
  Comma,
  Assignment,
  Choice,
  Or,
  And,
  BitOr,
  BitXor,
  BitAnd,
  Equality,
  Relation,
  Shift,
  Sum,
  Product,
  Unary,
  Primary
};

Precedence precedenceOf(const Expr &E) {
  if (E.Is == Expr::Prefix || E.Is == Expr::Cast)
    return Unary;
  if (E.Is == Expr::Conditional)
    return Choice;
  if (E.Is != Expr::Binary)
    return Primary;
  return llvm::StringSwitch<Precedence>(E.Text)
      .Case(",", Comma)
      .Case("||", Or)
      .Case("&&", And)
      .Case("|", BitOr)
      .Case("^", BitXor)
      .Case("&", BitAnd)
      .Cases({"==", "!="}, Equality)
      .Cases({"<", ">", "<=", ">="}, Relation)
      .Cases({"<<", ">>"}, Shift)
      .Cases({"+", "-"}, Sum)
      .Cases({"*", "/", "%"}, Product)
      .Default(Assignment);
}

std::string text(const Expr *E, int AtLeast) {
  std::string Text = expressionText(E);
  return precedenceOf(*E) < AtLeast ? "(" + Text + ")" : Text;
}

std::string listText(const Expr &E) {
  std::string Text;
  for (const Expr *Item : E.Operands)
    Text += (Text.empty() ? "" : ", ") + text(Item, Assignment);
  return Text;
}

std::string qualifiers(const Type &T, Space Lives) {
  std::string Words = Lives == Space::Generic    ? "__generic "
                      : Lives == Space::Global   ? "__global "
                      : Lives == Space::Local    ? "__local "
                      : Lives == Space::Constant ? "__constant "
                                                 : "";
  if (T.Const && Lives != Space::Constant)
    Words += "const ";
  if (T.Volatile)
    Words += "volatile ";
  if (T.Restrict)
    Words += "restrict ";
  return Words;
}

} // namespace

Declarator declarator(const Type &T, std::string Name, Space Lives) {
  if (T.Is == Type::Array) {
    if (Name.starts_with('*'))
      Name = "(" + Name + ")";
    std::string Count = T.Bound   ? expressionText(T.Bound)
                        : T.Count ? std::to_string(T.Count)
                                  : "";
    return declarator(*T.Element, Name + "[" + Count + "]", Lives);
  }
  if (T.Is == Type::Pointer) {
    // NVIDIA's compiler takes an array behind a pointer for private unless
    // told.
    bool IsImplied =
        T.PointsTo == Space::Generic && T.Element->Is != Type::Array;
    return declarator(
        *T.Element, StringRef("*" + qualifiers(T, Lives) + Name).rtrim().str(),
        IsImplied ? Space::Private : T.PointsTo);
  }
  return {qualifiers(T, Lives) + (T.Alias     ? T.Alias->Name
                                  : T.Members ? T.Members->Name
                                              : T.Name),
          Name};
}

Declarator variableDeclaration(const Variable &V, const Expr *Init) {
  Declarator Result = declarator(*V.Ty, V.Name, V.Lives);
  if (V.Alignment)
    Result.Rest +=
        " __attribute__((aligned(" + std::to_string(V.Alignment) + ")))";
  if (Init)
    Result.Rest += " = " + text(Init, Assignment);
  return Result;
}

std::string expressionText(const Expr *E) {
  if (!E)
    return "";
  auto Operand = [&](unsigned I, int AtLeast) {
    return text(E->Operands[I], AtLeast);
  };
  switch (E->Is) {
  case Expr::Literal:
    return E->Text;
  case Expr::Reference:
    return E->Var->Name;
  case Expr::Paren:
    return "(" + Operand(0, Comma) + ")";
  case Expr::Prefix: {
    std::string Inner = Operand(0, Unary);
    bool WouldFuse =
        StringRef("+-&").contains(Inner[0]) && E->Text.back() == Inner[0];
    return E->Text + (WouldFuse ? " " : "") + Inner;
  }
  case Expr::Postfix:
    return Operand(0, Primary) + E->Text;
  case Expr::Binary: {
    Precedence Own = precedenceOf(*E);
    if (Own == Comma)
      return Operand(0, Comma) + ", " + Operand(1, Comma);
    if (Own == Assignment)
      return Operand(0, Unary) + " " + E->Text + " " + Operand(1, Assignment);
    return Operand(0, Own) + " " + E->Text + " " + Operand(1, Own + 1);
  }
  case Expr::Conditional:
    return Operand(0, Or) + " ? " + Operand(1, Assignment) + " : " +
           Operand(2, Choice);
  case Expr::Index:
    return Operand(0, Primary) + "[" + Operand(1, Comma) + "]";
  case Expr::Member:
    if (const Expr *Owner = E->Operands[0]; Owner->is(Expr::Prefix, "*"))
      return text(Owner->Operands[0], Primary) + "->" + E->Part->Name;
    return Operand(0, Primary) + "." + E->Part->Name;
  case Expr::Cast:
    return "(" + declarator(*E->Ty, "").text() + ")" + Operand(0, Unary);
  case Expr::Call:
    return (E->Callee ? E->Callee->Name : E->Text) + "(" + listText(*E) + ")";
  case Expr::List:
    return "{" + listText(*E) + "}";
  case Expr::Designated:
    return "." + E->Part->Name + " = " + Operand(0, Assignment);
  case Expr::Compound:
    return "(" + declarator(*E->Ty, "").text() + ")" + Operand(0, Primary);
  case Expr::SizeOf:
    return "sizeof(" + declarator(*E->Measured, "").text() + ")";
  }
  llvm_unreachable("every kind is handled");
}

} // namespace curewrite::opencl
