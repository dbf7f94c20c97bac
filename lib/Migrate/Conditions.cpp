// Evaluates an #if in which only the toolkit's own macros are known.
#include "Outline.h"

#include "clang/Basic/OperatorPrecedence.h"
#include "llvm/ADT/StringSwitch.h"

using namespace clang;

namespace curewrite::migrate {
namespace {

using Value = std::optional<int64_t>;

/// 0 stands for a macro that is not defined.
Value macroValue(StringRef Name, int Architecture) {
  return llvm::StringSwitch<Value>(Name)
      .Case("__CUDA_ARCH__", Architecture)
      .Cases({"CUDA_VERSION", "CUDART_VERSION", "__CUDA_API_VERSION"}, 13000)
      .Case("__CUDACC_VER_MAJOR__", 13)
      .Cases({"CUB_VERSION", "THRUST_VERSION"}, 300000)
      .Case("CCCL_VERSION", 3000000)
      .Cases({"CUB_MAJOR_VERSION", "THRUST_MAJOR_VERSION"}, 3)
      .Case("CCCL_MAJOR_VERSION", 3)
      .Case("CUFFT_VERSION", 12000)
      .Case("CUFFT_VER_MAJOR", 12)
      .Cases({"__HIP__", "__HIPCC__", "__DEVICE_EMULATION__"}, 0)
      .StartsWith("__HIP_PLATFORM_", 0)
      .Default(std::nullopt);
}

Value combine(tok::TokenKind Operator, Value A, Value B) {
  if (Operator == tok::ampamp && (A == 0 || B == 0))
    return 0;
  if (Operator == tok::pipepipe && (A.value_or(0) || B.value_or(0)))
    return 1;
  if (!A || !B)
    return std::nullopt;
  switch (Operator) {
  case tok::ampamp:
    return 1;
  case tok::pipepipe:
    return 0;
  case tok::less:
    return *A < *B;
  case tok::lessequal:
    return *A <= *B;
  case tok::greater:
    return *A > *B;
  case tok::greaterequal:
    return *A >= *B;
  case tok::equalequal:
    return *A == *B;
  case tok::exclaimequal:
    return *A != *B;
  default:
    return std::nullopt;
  }
}

class Evaluator {
public:
  Evaluator(ArrayRef<RawToken> Tokens, int Architecture)
      : Rest(Tokens), Architecture(Architecture) {}

  std::optional<bool> run() {
    Value Result = expression(prec::Conditional);
    // `#if 0` is code that was switched off, and may be switched on again.
    if (!Result || !Rest.empty() || !(NamesMacro || IsComparison))
      return std::nullopt;
    return *Result != 0;
  }

private:
  bool take(tok::TokenKind Kind) {
    if (Rest.empty() || Rest.front().Kind != Kind)
      return false;
    Rest = Rest.drop_front();
    return true;
  }

  Value expression(prec::Level Above) {
    Value Left = operand();
    while (!Rest.empty()) {
      tok::TokenKind Operator = Rest.front().Kind;
      prec::Level Level = getBinOpPrecedence(Operator, true, true);
      if (Level <= Above)
        break;
      take(Operator);
      IsComparison |= Level == prec::Relational || Level == prec::Equality;
      Left = combine(Operator, Left, expression(Level));
    }
    return Left;
  }

  Value operand() {
    if (take(tok::exclaim))
      return combine(tok::equalequal, operand(), 0);
    if (take(tok::l_paren)) {
      Value Inner = expression(prec::Conditional);
      return take(tok::r_paren) ? Inner : std::nullopt;
    }
    if (Rest.empty())
      return std::nullopt;
    StringRef Text = Rest.consume_front().Text;
    if (Text == "defined")
      return combine(tok::exclaimequal, operand(), 0);
    if (int64_t Number = 0; !Text.rtrim("uUlL").getAsInteger(0, Number))
      return Number;
    Value Known = macroValue(Text, Architecture);
    NamesMacro |= Known.has_value();
    return Known;
  }

  ArrayRef<RawToken> Rest;
  int Architecture;
  bool NamesMacro = false, IsComparison = false;
};

} // namespace

std::optional<bool> holdsInCuda13(ArrayRef<RawToken> Condition) {
  constexpr size_t MaxTokens = 500;
  if (Condition.size() > MaxTokens)
    return std::nullopt;
  // The host and each GPU must agree.
  std::optional<bool> Result = Evaluator(Condition, 0).run();
  for (int Architecture :
       {750, 800, 860, 870, 880, 890, 900, 1000, 1030, 1100, 1200, 1210})
    if (Result && Evaluator(Condition, Architecture).run() != Result)
      Result.reset();
  return Result;
}

} // namespace curewrite::migrate
