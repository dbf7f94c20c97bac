#include "MemoryCalls.h"

#include "llvm/ADT/StringSwitch.h"

using namespace clang;

namespace curewrite::checks {

llvm::SmallVector<unsigned, 2> Transfer::pointers() const {
  if (From)
    return {To, *From};
  return {To};
}

std::optional<Transfer> asTransfer(const Event &E) {
  StringRef Name = E.Name;
  if (E.Is != Event::Kind::Call || !Name.consume_front("cudaMem"))
    return std::nullopt;
  bool IsAsync = Name.consume_back("Async");
  constexpr auto None = std::nullopt;
  auto Found = llvm::StringSwitch<std::optional<Transfer>>(Name)
                   .Case("cpy", Transfer{0, 1, 2, 3})
                   .Case("cpy2D", Transfer{0, 2, None, 6})
                   .Case("cpyToSymbol", Transfer{0, 1, 2, 4, 0})
                   .Case("cpyFromSymbol", Transfer{0, 1, 2, 4, 1})
                   .Case("set", Transfer{0, None, 2})
                   .Default(None);
  if (!Found || E.Values.size() <= Found->Direction.value_or(2))
    return std::nullopt;
  Found->IsAsync = IsAsync;
  return Found;
}

Region *releasedBy(const Event &E) {
  bool Releases =
      E.Is == Event::Kind::Delete ||
      (E.Is == Event::Kind::Call && !E.Values.empty() &&
       llvm::is_contained({"cudaFree", "cudaFreeAsync", "cudaFreeHost", "free"},
                          E.Name));
  return Releases ? E.region() : nullptr;
}

llvm::SmallVector<Touch, 2> touchedBy(const Event &E) {
  if (E.isAccess())
    return {{E.Values[0], &E.expression(), E.Is == Event::Kind::Write}};
  static constexpr StringRef Readers[] = {
      "memcmp", "fwrite",      "strlen",       "accumulate", "reduce",
      "count",  "count_if",    "equal",        "find",       "find_if",
      "all_of", "max_element", "min_element",  "vector",     "assign",
      "any_of", "is_sorted",   "inner_product"};
  static constexpr StringRef Writers[] = {"memcpy", "memmove", "memset",
                                          "fread",  "fill",    "fill_n",
                                          "iota",   "sort",    "generate"};
  static constexpr StringRef Copiers[] = {"copy", "copy_n", "transform"};
  if (E.Is != Event::Kind::Call || E.Name.empty())
    return {};
  bool WritesFirst =
      llvm::is_contained(Writers, E.Name) || E.Name.starts_with("atomic");
  bool WritesLast = llvm::is_contained(Copiers, E.Name);
  if (!WritesFirst && !WritesLast && !llvm::is_contained(Readers, E.Name))
    return {};
  // Thrust has algorithms of the same names.
  std::string Name = ruleName(*E.Callee);
  if (StringRef(Name).contains("::") && !Name.starts_with("std::"))
    return {};
  llvm::SmallVector<Touch, 2> Touches;
  for (auto [I, V] : llvm::enumerate(E.Values))
    if (V->Target && E.argument(I).getType()->isPointerType() &&
        E.argument(I).isPRValue())
      Touches.push_back({V, &E.argument(I),
                         (WritesFirst && I == 0) || (WritesLast && I == 2)});
  return Touches;
}

QualType elementType(const Event &E, unsigned Position) {
  QualType T = E.argument(Position).IgnoreParenCasts()->getType();
  if (T->isPointerType())
    T = T->getPointeeType();
  T = QualType(T->getBaseElementTypeUnsafe(), 0);
  const Region *R = E.Values[Position]->Target;
  return !T->isVoidType() ? T : R ? R->Element : QualType();
}

} // namespace curewrite::checks
