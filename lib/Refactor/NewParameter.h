// Adds a parameter to a function's declarations, and an argument to its calls.
#pragma once

#include "Mentions.h"
#include "cu-rewrite/Rules/Pattern.h"

namespace curewrite::refactor {

class NewParameter {
public:
  NewParameter(llvm::StringRef Declaration, llvm::StringRef Name,
               llvm::StringRef Value)
      : Declaration(Declaration), Name(Name), Value(Value) {}

  /// It goes last, or before the first parameter that has a default.
  void read(const NamedFunction &Function, llvm::ArrayRef<Mention> Mentions,
            const ParsedFile &Parsed);
  FindingList finish(const NamedFunction &Function, const FileTexts &Texts);

private:
  class Placer;

  std::string Declaration, Name, Value;
  /// Where each overload gets it, by its type.
  std::map<std::string, unsigned> Positions;
  FindingList Found;
};

/// Fails unless \p Text can be one item of a list, such as an argument.
llvm::Expected<rules::Pattern> readListItem(llvm::StringRef Text,
                                            llvm::StringRef What);

} // namespace curewrite::refactor
