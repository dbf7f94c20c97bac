// The places in source that probes go to, and the text that puts them there.
#pragma once

#include "cu-rewrite/Edit/EditSet.h"
#include "cu-rewrite/Frontend/Parse.h"

namespace curewrite::instrument {

/// As in runtime/probes/state.h.
enum Probe : unsigned { Memory = 1, Init = 2, Race = 4 };

/// Where one text gets several, the earlier ones go further out.
enum class Role {
  Launch,
  Event,
  Handover,
  Access,
  Bounds,
  Shared,
  Runtime,
  End
};

struct Site {
  /// A name in runtime/probes. Empty where the text must stay as it is.
  std::string Function;
  /// Of the object or kernel, for reports.
  std::string Name;
  Diagnostic Place;
  /// A macro or a template uses the text in ways that need different probes.
  bool IsTorn = false;
};

struct Sites {
  std::map<std::pair<FileRange, Role>, Site> Found;
  /// Code that gets no probe.
  Diagnostics Skipped;

  void add(const FileRange &Range, Role Purpose, Site New);
  void merge(Sites Other);
};

Sites findSites(const ParsedFile &File, Side Which, unsigned Probes,
                const Toolkit &Cuda);

struct Instrumentation {
  EditSet Edits;
  /// The text of sites.h.
  std::string Table;
  Diagnostics Skipped;
};

/// Only files in \p Root are changed.
Instrumentation placeProbes(const Sites &All, unsigned Probes,
                            const Path &Root);

/// A C++ string literal.
std::string literal(llvm::StringRef Text);

} // namespace curewrite::instrument
