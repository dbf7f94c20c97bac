// printf, in the forms that all OpenCL drivers get right: no string arguments,
// and no size but `l`.
#include "Lowering.h"

#include "llvm/Support/Format.h"

using llvm::dyn_cast;

namespace curewrite::opencl {

static const clang::StringLiteral *asLiteral(const clang::Expr *E) {
  E = E->IgnoreParenImpCasts();
  const auto *Name = dyn_cast<clang::PredefinedExpr>(E);
  return Name ? Name->getFunctionName() : dyn_cast<clang::StringLiteral>(E);
}

/// The text that \p Flags make of the string, as part of a format.
static std::string printedString(StringRef Flags,
                                 const clang::StringLiteral &Text) {
  std::string Printed, Escaped;
  llvm::raw_string_ostream(Printed) << llvm::format(
      (Flags + "s").str().c_str(), Text.getBytes().str().c_str());
  for (char C : Printed)
    Escaped.append(C == '%' ? 2 : 1, C);
  return Escaped;
}

Expr *Lowering::print(const clang::CallExpr &E) {
  const clang::StringLiteral *Format = asLiteral(E.getArg(0));
  if (!Format)
    return unsupported("printf with a format that is not a literal",
                       "write the format in the call");
  return print("", {}, Format->getBytes(),
               {E.getArgs() + 1, E.getNumArgs() - 1});
}

Expr *Lowering::print(std::string Format, std::vector<Expr *> Values,
                      StringRef Rest,
                      llvm::ArrayRef<const clang::Expr *> Arguments) {
  for (size_t Percent = 0; (Percent = Rest.find('%')) != StringRef::npos;) {
    Format += Rest.take_front(Percent);
    StringRef Whole = Rest = Rest.drop_front(Percent);
    if (Rest.consume_front("%%")) {
      Format += "%%";
      continue;
    }
    StringRef Flags =
        Rest.take_front(Rest.find_first_not_of("-+ #.0123456789", 1));
    StringRef Size =
        Rest.slice(Flags.size(), Rest.find_first_not_of("hlzjt", Flags.size()));
    StringRef Letter = Rest.substr(Flags.size() + Size.size(), 1);
    if (Letter.empty() || !StringRef("diouxXfFeEgGaAcsp").contains(Letter) ||
        Arguments.empty())
      return unsupported("this printf format",
                         "use plain conversions, each with an argument");
    Rest = Rest.drop_front(Flags.size() + Size.size() + 1);
    const clang::Expr *Argument = Arguments.consume_front();

    if (Letter == "s") {
      if (const clang::StringLiteral *Text = asLiteral(Argument)) {
        Format += printedString(Flags, *Text);
        continue;
      }
      const auto *Choice =
          dyn_cast<clang::ConditionalOperator>(Argument->IgnoreParenImpCasts());
      if (!Choice)
        return unsupported("printf's %s with a string that is not a literal",
                           "print the characters one by one with %c");
      auto With = [&](const clang::Expr *Chosen) {
        std::vector<const clang::Expr *> Remaining = {Chosen};
        llvm::append_range(Remaining, Arguments);
        for (Expr *&Value : Values)
          Value = M.clone(Value);
        return print(Format, Values, Whole, Remaining);
      };
      return M.operation(Expr::Conditional, "", M.integer(),
                         {expression(Choice->getCond()),
                          With(Choice->getTrueExpr()),
                          With(Choice->getFalseExpr())});
    }

    QualType T = Argument->getType();
    bool IsInteger = StringRef("diouxXc").contains(Letter) &&
                     T->isIntegralOrEnumerationType();
    bool IsWide = IsInteger && !Size.empty() && !Size.starts_with("h");
    if (IsInteger && context().getTypeSize(T) != (IsWide ? 64 : 32))
      T = IsWide ? context().LongTy : context().IntTy;
    Expr *Value = exactly(Argument, T);
    if (IsInteger && Size.starts_with("h")) {
      std::string Sign = StringRef("di").contains(Letter) ? "" : "u";
      Value = M.cast(
          M.integer(),
          M.cast(M.integer(Sign + (Size == "h" ? "short" : "char")), Value));
    }
    Format += (Flags + (IsWide ? "l" : "") + Letter).str();
    Values.push_back(Value);
  }

  Expr *Surplus = nullptr;
  for (const clang::Expr *Argument : Arguments)
    Surplus = M.comma(Surplus, expression(Argument, Use::Effect));
  Values.insert(Values.begin(), stringLiteral(Format + Rest.str()));
  return M.comma(Surplus, M.builtin("printf", M.integer(), std::move(Values),
                                    Effect::Memory));
}

} // namespace curewrite::opencl
