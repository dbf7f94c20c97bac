// Gives printed code the look of the original.
//
// The tokens always come from the tree, so nothing here can change what the
// code means. They are matched against the tokens that the parser saw, and take
// over the comments and white space around their twins. Where a macro's whole
// expansion is still there, the macro stands for it again.
#pragma once

#include "Original.h"
#include "cu-rewrite/OpenCL/Passes.h"

namespace curewrite::opencl {

/// A statement, a header such as `if (x)`, or a brace.
struct Piece {
  std::string Text;
  Span From;
  unsigned Depth = 0;
  /// Where it goes if the original does not tell.
  bool OwnLine = true;
  /// It takes only the comments before From, not its layout.
  bool Generated = false;
  /// It starts a line, even if the original did not.
  bool Apart = false;
  /// It is the next item of a list that an earlier piece opened.
  bool Continues = false;
};

/// A declaration at file scope.
using Item = std::vector<Piece>;

PrintedProgram layOut(const std::vector<Item> &Items, const OpenCLRules &Rules);

} // namespace curewrite::opencl
