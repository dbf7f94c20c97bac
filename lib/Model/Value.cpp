#include "cu-rewrite/Model/Value.h"

using namespace clang;

namespace curewrite {

using Form = Value::Form;

/// Deeper formulas say nothing that a check could use.
static constexpr unsigned MaxDepth = 48;

int64_t IntegerType::wrap(uint64_t Number) const {
  if (Bits == 1)
    return Number != 0;
  return IsSigned ? llvm::SignExtend64(Number, Bits)
                  : static_cast<int64_t>(
                        Number & llvm::maskTrailingOnes<uint64_t>(Bits));
}

std::optional<int64_t> compute(BinaryOperatorKind Op, int64_t Left,
                               int64_t Right, IntegerType Type) {
  auto L = static_cast<uint64_t>(Left), R = static_cast<uint64_t>(Right);
  bool IsLess = Type.IsSigned ? Left < Right : L < R;
  switch (Op) {
  case BO_Add:
    return Type.wrap(L + R);
  case BO_Sub:
    return Type.wrap(L - R);
  case BO_Mul:
    return Type.wrap(L * R);
  case BO_Div:
  case BO_Rem:
    if (Right == 0 || (Left == INT64_MIN && Right == -1))
      return std::nullopt;
    if (Type.IsSigned)
      return Op == BO_Div ? Left / Right : Left % Right;
    return Type.wrap(Op == BO_Div ? L / R : L % R);
  case BO_Shl:
  case BO_Shr:
    if (R >= Type.Bits)
      return std::nullopt;
    if (Op == BO_Shl)
      return Type.wrap(L << R);
    return Type.IsSigned ? Left >> R : Type.wrap(L >> R);
  case BO_And:
    return Left & Right;
  case BO_Or:
    return Left | Right;
  case BO_Xor:
    return Left ^ Right;
  case BO_LAnd:
    return Left != 0 && Right != 0;
  case BO_LOr:
    return Left != 0 || Right != 0;
  case BO_EQ:
    return Left == Right;
  case BO_NE:
    return Left != Right;
  case BO_LT:
    return IsLess;
  case BO_GE:
    return !IsLess;
  case BO_LE:
    return IsLess || Left == Right;
  case BO_GT:
    return !IsLess && Left != Right;
  default:
    return std::nullopt;
  }
}

std::optional<int64_t> Value::minus(const Value &Other) const {
  auto Difference = static_cast<int64_t>(Digest - Other.Digest);
  // Two random digests are this near once in 16 million.
  return llvm::isInt<40>(Difference) ? std::optional(Difference) : std::nullopt;
}

uint64_t scramble(uint64_t First, uint64_t Second) {
  uint64_t Bits = (First + 0x9e3779b97f4a7c15) * 0xbf58476d1ce4e5b9;
  Bits = ((Bits ^ (Bits >> 29)) + Second) * 0x94d049bb133111eb;
  return (Bits ^ (Bits >> 32)) * 0xd6e8feb86659fd93;
}

const Value *ValuePool::finish(Value V) {
  for (const Value *Operand : {V.A, V.B, V.C})
    if (Operand) {
      V.Traits |= Operand->Traits;
      V.Depth = std::max(V.Depth, Operand->Depth + 1);
    }
  if (V.Known) {
    V.Digest = *V.Known;
    V.Traits &= ~Varies;
  }
  if (V.Depth > MaxDepth && !V.Target)
    V = {.Is = V.Known ? Form::Number : Form::Unknown,
         .Known = V.Known,
         .Traits = V.Traits,
         .Digest = V.Digest};
  return &Values.emplace_back(V);
}

const Value *ValuePool::number(int64_t Number, unsigned Traits) {
  bool IsZero = Number == 0 && Traits == 0;
  if (IsZero && Zero)
    return Zero;
  const Value *V =
      finish({.Is = Form::Number, .Known = Number, .Traits = Traits});
  if (IsZero)
    Zero = V;
  return V;
}

Value *ValuePool::fresh(unsigned Traits, Form Is) {
  return &Values.emplace_back(
      Value{.Is = Is, .Traits = Traits, .Digest = scramble(Values.size(), 0)});
}

const Value *ValuePool::withTraits(const Value *V, unsigned Traits) {
  Value &Copy = Values.emplace_back(*V);
  Copy.Traits |= Traits;
  return &Copy;
}

const Value *ValuePool::binary(BinaryOperatorKind Op, const Value *A,
                               const Value *B, IntegerType Type,
                               const Expr *Source) {
  Value V{.Is = Form::Binary,
          .A = A,
          .B = B,
          .Op = Op,
          .Type = Type,
          .Source = Source};
  if (A->Known && B->Known)
    V.Known = compute(Op, *A->Known, *B->Known, Type);
  if (Op == BO_Add)
    V.Digest = A->Digest + B->Digest;
  else if (Op == BO_Sub)
    V.Digest = A->Digest - B->Digest;
  else if (Op == BO_Mul)
    V.Digest = A->Digest * B->Digest;
  else if (Op == BO_Shl && B->Digest < 32)
    V.Digest = A->Digest << B->Digest;
  else
    V.Digest = scramble(scramble(A->Digest, Op), B->Digest);
  return finish(V);
}

const Value *ValuePool::converted(const Value *V, IntegerType Type) {
  if (V->Target || (V->Known && Type.wrap(*V->Known) == *V->Known))
    return V;
  return finish(
      {.Is = Form::Converted,
       .A = V,
       .Type = Type,
       .Known = V->Known ? std::optional(Type.wrap(*V->Known)) : std::nullopt,
       .Digest = V->Digest});
}

const Value *ValuePool::choice(const Value *Condition, const Value *A,
                               const Value *B) {
  if (Condition->Known)
    return *Condition->Known ? A : B;
  if (A->equals(*B))
    return A;
  return finish(
      {.Is = Form::Choice,
       .A = A,
       .B = B,
       .C = Condition,
       .Digest = scramble(scramble(A->Digest, B->Digest), Condition->Digest)});
}

const Value *ValuePool::mixed(const Value *A, const Value *B, Form Is) {
  return finish(
      {.Is = Is, .A = A, .B = B, .Digest = scramble(A->Digest, B->Digest)});
}

const Value *ValuePool::address(Region *Target, const Value *Offset,
                                bool MayBeNull) {
  if (!Offset)
    Offset = number(0);
  return finish({.Is = Form::Address,
                 .A = Offset,
                 .Target = Target,
                 .MayBeNull = MayBeNull,
                 .Digest = scramble(Target->Serial, 1) + Offset->Digest});
}

const Value *ValuePool::advanced(const Value *Address, const Value *Bytes) {
  if (Bytes == Zero)
    return Address;
  return address(Address->Target, Address->A == Zero
                                      ? Bytes
                                      : binary(BO_Add, Address->A, Bytes));
}

Region *ValuePool::region(Region Facts) {
  Facts.Serial = Regions.size();
  if (!Facts.Initial)
    Facts.Initial = fresh();
  return &Regions.emplace_back(Facts);
}

} // namespace curewrite
