// Links objects as nvcc would: their device code, and then the program.
#pragma once

#include "cu-rewrite/Toolchain/Workbench.h"

#include "llvm/ADT/StringSet.h"

namespace curewrite {

/// What a link must know of its objects and static libraries.
struct LinkSurvey {
  llvm::StringSet<> Defined, Undefined;
  /// The contents of each section named `DeferredSection`.
  std::vector<std::string> Deferred;

  /// Whether a symbol that starts so is wanted and nowhere defined.
  bool lacks(llvm::StringRef Prefix) const;
};

/// Holds a source that is translated to OpenCL only when it is linked.
inline constexpr llvm::StringLiteral DeferredSection = ".cu_rewrite.deferred";

llvm::Expected<LinkSurvey> surveyLink(llvm::ArrayRef<LinkItem> Items,
                                      const CompileOptions &Options);

/// Makes the object that holds the linked device code of \p Items.
llvm::Error linkDeviceCode(llvm::ArrayRef<LinkItem> Items,
                           const CompileOptions &Options, const Path &Output,
                           Workbench &Bench);

/// The host compiler's command for a link, with \p Runtime after the libraries.
CommandLine hostLinkCommand(llvm::ArrayRef<LinkItem> Items,
                            const CompileOptions &Options,
                            const CommandLine &Runtime, const Path &Output,
                            const Workbench &Bench);

/// Links device code first if that is still to do.
llvm::Error linkCuda(std::vector<LinkItem> Items, const CompileOptions &Options,
                     const Path &Output, Workbench &Bench);

} // namespace curewrite
