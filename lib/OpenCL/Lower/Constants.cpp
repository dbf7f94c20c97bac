// Literals, as they were written where C can read that, and folded values.
#include "Lowering.h"

#include "clang/AST/DeclTemplate.h"
#include "clang/AST/RecordLayout.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringExtras.h"

#include <charconv>

using llvm::isa;

namespace curewrite::opencl {

Expr *Lowering::integerLiteral(const llvm::APSInt &Value, QualType T) {
  if (T->isBooleanType())
    return M.boolean(Value.getBoolValue());
  const Type *Result = M.valueType(type(T));
  uint64_t Width = context().getTypeSize(T);
  std::string Suffix = Width >= 32 && Value.isUnsigned() ? "U" : "";
  if (Width > 32)
    Suffix += 'L';
  if (!Value.isNegative())
    return M.literal(llvm::toString(Value, 10) + Suffix, Result);
  // The smallest value has no positive twin to negate.
  if (Width >= 32 && Value.isMinSignedValue())
    return M.literal(
        "(" + llvm::toString(Value + 1, 10, true) + Suffix + " - 1)", Result);
  return M.operation(
      Expr::Prefix, "-", Result,
      {M.literal(llvm::toString(Value.abs(), 10, false) + Suffix, Result)});
}

Expr *Lowering::floatLiteral(const llvm::APFloat &Value, QualType T) {
  const Type *Result = M.valueType(type(T));
  if (Value.isNegative())
    return M.operation(Expr::Prefix, "-", Result, {floatLiteral(-Value, T)});
  bool IsFloat = T->isSpecificBuiltinType(clang::BuiltinType::Float);
  if (!Value.isFinite()) {
    Expr *Special = M.literal(Value.isNaN() ? "NAN" : "INFINITY", Result);
    return IsFloat ? Special : M.cast(Result, Special);
  }

  // The shortest text that reads back as the same number.
  char Buffer[32];
  char *End =
      IsFloat
          ? std::to_chars(Buffer, std::end(Buffer), Value.convertToFloat()).ptr
          : std::to_chars(Buffer, std::end(Buffer), Value.convertToDouble())
                .ptr;
  std::string Text(Buffer, End);
  if (Text.find_first_of(".e") == std::string::npos)
    Text += ".0";
  return M.literal(Text + (IsFloat ? "f" : ""), Result);
}

Expr *Lowering::writtenLiteral(const clang::Expr &E) {
  const clang::SourceManager &SM = context().getSourceManager();
  llvm::SmallString<32> Buffer;
  StringRef Text =
      E.getExprLoc().isValid()
          ? clang::Lexer::getSpelling(SM.getSpellingLoc(E.getExprLoc()), Buffer,
                                      SM, context().getLangOpts())
          : "";
  const Type *T = type(E.getType());
  if (Text.empty())
    return fold(E);
  if (isa<clang::CharacterLiteral>(E))
    return Text.starts_with("'") && E.getType()->isCharType() &&
                   llvm::cast<clang::CharacterLiteral>(E).getValue() < 128
               ? M.literal(Text, T)
               : fold(E);
  if (Text.contains('\'') || Text.contains('_'))
    return fold(E);
  if (isa<clang::FloatingLiteral>(E))
    return M.literal(Text.rtrim("lL"), T);

  // The compiler makes some literals itself, at the place of another token.
  StringRef Digits = Text.rtrim("uUlL");
  uint64_t Written = 0;
  if (Digits.starts_with_insensitive("0b") || Digits.getAsInteger(0, Written) ||
      llvm::cast<clang::IntegerLiteral>(E).getValue() != Written)
    return fold(E);
  // OpenCL reserves `long long` for 128 bits.
  std::string Result = Text.str();
  if (size_t At = Text.find_insensitive("ll"); At != StringRef::npos)
    Result.erase(At, 1);
  return M.literal(Result, T);
}

Expr *Lowering::stringLiteral(StringRef Bytes) {
  std::string Text = "\"";
  llvm::raw_string_ostream OS(Text);
  // Two question marks could start a trigraph.
  for (size_t At = 0; (At = Bytes.find("??")) != StringRef::npos;) {
    OS.write_escaped(Bytes.take_front(At + 1)) << '\\';
    Bytes = Bytes.drop_front(At + 1);
  }
  OS.write_escaped(Bytes) << '"';
  return M.literal(Text, M.pointerTo(M.integer("char"), Space::Constant));
}

Expr *Lowering::stringObject(const clang::StringLiteral &E) {
  if (E.getCharByteWidth() != 1)
    return unsupported("a wide string", "use an array of numbers");
  // A literal is in the constant space, which no generic pointer can reach.
  Variable *&Known = BySymbol['"' + E.getBytes().str()];
  if (!Known) {
    Known = M.variable("text", type(E.getType()));
    Known->Kept = Storage::Program;
    Known->Init = stringLiteral(E.getBytes());
  }
  return M.reference(Known);
}

Expr *Lowering::constant(const clang::APValue &Value, QualType T) {
  if (Value.isInt())
    return integerLiteral(Value.getInt(), T);
  if (Value.isFloat())
    return floatLiteral(Value.getFloat(), T);
  if (Value.isStruct() || Value.isUnion())
    return constantRecord(Value, T);
  if (Value.isIndeterminate() || Value.isAbsent() ||
      (Value.isLValue() && Value.isNullPointer()))
    return zero(T);
  if (!Value.isArray())
    return unsupported(
        "a constant that holds an address",
        "set the pointer in a kernel or with cudaMemcpyToSymbol");

  QualType ElementType = context().getAsArrayType(T)->getElementType();
  Expr *List = M.operation(Expr::List, "", type(T), {});
  for (unsigned I = 0; I < Value.getArrayInitializedElts(); ++I)
    List->Operands.push_back(
        constant(Value.getArrayInitializedElt(I), ElementType));
  if (!Value.hasArrayFiller())
    return List;
  Expr *Filler = constant(Value.getArrayFiller(), ElementType);
  bool IsZero = !anyExpr(Filler, [](Expr &Part) {
    return Part.Is == Expr::Prefix ||
           (Part.Is == Expr::Literal && Part.Text != "false" &&
            Part.Text != "NULL" && !StringRef(Part.Text).trim("0.fUL").empty());
  });
  size_t Count = IsZero ? std::max<size_t>(List->Operands.size(), 1)
                        : Value.getArraySize();
  while (List->Operands.size() < Count)
    List->Operands.push_back(M.clone(Filler));
  return List;
}

Expr *Lowering::constantRecord(const clang::APValue &Value, QualType T) {
  if (isOpaque(T) || (Value.isUnion() && !Value.getUnionField()))
    return zero(T);
  if (record(*T->getAsRecordDecl()).Target->HasRawBytes)
    return unsupported("a constant with bit-fields or overlapping members",
                       "make it a __device__ variable that is not const");
  if (Value.isUnion())
    return aggregate(T, Value.getUnionField(), [&](unsigned, QualType Part) {
      return constant(Value.getUnionValue(), Part);
    });
  unsigned Bases = Value.getStructNumBases();
  return aggregate(T, nullptr, [&](unsigned I, QualType Part) {
    return constant(I < Bases ? Value.getStructBase(I)
                              : Value.getStructField(I - Bases),
                    Part);
  });
}

Expr *Lowering::fold(const clang::Expr &E) {
  clang::Expr::EvalResult Result;
  if (!E.getType()->isScalarType() || !E.EvaluateAsRValue(Result, context()) ||
      Result.HasSideEffects || !(Result.Val.isInt() || Result.Val.isFloat()))
    return nullptr;
  return constant(Result.Val, E.getType());
}

Expr *Lowering::enumerator(const clang::ValueDecl &D,
                           const llvm::APSInt &Value) {
  Variable *&Known = Statics[D.getCanonicalDecl()];
  if (!Known) {
    Known = M.make(Variable{variableName(D), M.integer(), Storage::Enumerator});
    Known->Where = origin(D.getSourceRange());
    llvm::APSInt AsInt(llvm::APInt(32, Value.getExtValue(), true), false);
    Known->Init = integerLiteral(AsInt, context().IntTy);
  }
  return M.reference(Known);
}

Expr *Lowering::templateArgument(const clang::SubstNonTypeTemplateParmExpr &E) {
  Expr *Value = fold(E);
  if (!Value)
    return expression(E.getReplacement());
  const auto *Parameter = E.getParameter();
  if (!E.getType()->isSpecificBuiltinType(clang::BuiltinType::Int) ||
      E.getPackIndex() || !Parameter->getIdentifier() ||
      !isUserCode(*Parameter) || !Current.SeesConstants)
    return Value;

  // An alias template or a default argument can give one name two values.
  std::vector<Variable *> &Constants = Current.Work.Target->Constants;
  std::string Symbol = llvm::toString(E.EvaluateKnownConstInt(context()), 10);
  for (Variable *Known : Constants)
    if (Known->Name == Parameter->getName() && Known->Symbol == Symbol)
      return M.reference(Known);
  Variable *Named = M.variable(Parameter->getName(), M.integer());
  Named->Kept = Storage::Enumerator;
  Named->Init = Value;
  Named->Symbol = Symbol;
  return M.reference(Constants.emplace_back(Named));
}

} // namespace curewrite::opencl
