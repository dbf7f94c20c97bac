// The directives of a file as it is written: its includes and its branches.
#pragma once

#include "cu-rewrite/Edit/EditSet.h"
#include "cu-rewrite/Frontend/RawTokens.h"

#include "llvm/ADT/StringSet.h"

namespace curewrite::migrate {

struct WrittenInclude {
  /// Between the quotes or angle brackets.
  Spelled Name;
  /// With its line end.
  Spelled Line;
  bool IsAngled;
  /// Index of the innermost branch around it.
  unsigned Branch;
};

class Outline {
public:
  Outline(llvm::StringRef File, llvm::StringRef Text);

  /// Without comments.
  llvm::ArrayRef<RawToken> tokens() const { return Tokens; }
  llvm::ArrayRef<WrittenInclude> includes() const { return Includes; }
  Spelled at(const RawToken &Tok) const;
  const Spelled &whole() const { return Whole; }

  /// Whether it is in a branch for an older toolkit or another platform.
  bool isForOthers(size_t Offset) const;

  /// The line that makes \p Header known at \p Use, unless the file has it.
  std::optional<Edit> include(llvm::StringRef Header, size_t Use) const;
  /// The same, before all else but comments.
  Edit includeFirst(llvm::StringRef Header) const;

private:
  struct Branch {
    /// Indices of tokens, without the directives around them.
    size_t Begin, End;
    unsigned Parent;
    bool IsForOthers, HoldsIncludes;
  };

  size_t lineEnd(size_t Index) const;
  size_t nextLineOffset(size_t Index) const;
  void readInclude(llvm::ArrayRef<RawToken> Line, size_t End, unsigned In);
  bool isGuard(size_t Index) const;
  unsigned branchAt(size_t Offset) const;
  Edit includeBefore(size_t Index, llvm::StringRef Header) const;

  Spelled Whole;
  std::vector<RawToken> Tokens;
  /// Where a comment ends that follows the token of that index on its line.
  llvm::DenseMap<size_t, size_t> CommentEnds;
  /// The first is the whole file.
  std::vector<Branch> Branches;
  std::vector<WrittenInclude> Includes;
};

/// `#include <header>` or `#include "header"`, with a line end.
std::string includeDirective(llvm::StringRef Header);

/// The value of a condition under CUDA 13, if that alone decides it.
std::optional<bool> holdsInCuda13(llvm::ArrayRef<RawToken> Condition);

} // namespace curewrite::migrate
