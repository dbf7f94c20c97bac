#include "cu-rewrite/Support/Wording.h"

#include "llvm/ADT/Twine.h"

namespace curewrite {

std::string counted(size_t Count, llvm::StringRef Noun,
                    llvm::StringRef Plural) {
  if (Count == 1)
    return "1 " + Noun.str();
  return std::to_string(Count) + " " +
         (Plural.empty() ? Noun + "s" : Plural).str();
}

std::string didYouMean(llvm::StringRef Word,
                       llvm::ArrayRef<llvm::StringRef> Known) {
  auto Distance = [&](llvm::StringRef Name) {
    return Word.edit_distance_insensitive(Name);
  };
  const auto *Nearest = std::ranges::min_element(Known, {}, Distance);
  if (Known.empty() ||
      Distance(*Nearest) > (std::max(Word.size(), Nearest->size()) + 1) / 2)
    return "";
  return ("; did you mean '" + *Nearest + "'?").str();
}

} // namespace curewrite
