// The places in source that probes go to, and the text that puts them there.
#pragma once

#include "cu-rewrite/Edit/EditSet.h"
#include "cu-rewrite/Frontend/Parse.h"
#include "cu-rewrite/Instrument/Probes.h"

namespace curewrite::instrument {

/// Where one text gets several, the earlier ones go further out.
enum class Role {
  /// See `Sweep::First`.
  Copies,
  /// A call before the statement.
  Statement,
  /// The arguments of a call, which get their origins after them.
  Arguments,
  /// See `Sweep`.
  Sweep,
  Branch,
  Launch,
  Event,
  Handover,
  Access,
  Bounds,
  Shared,
  Runtime,
  /// Only named in reports.
  Name
};

/// As in `cuprobe::Launch`.
enum LaunchFlag : unsigned {
  NamesStream = 1,
  Exposes = 2,
  HidesSharedBytes = 4,
  MaySkipBarrier = 8,
  AnyKernel = Exposes | MaySkipBarrier
};

using SiteKey = std::pair<FileRange, Role>;

/// How an access is tested ahead. `Start` is the first value of a loop's
/// counter, or else a statement, and the rest is source text.
struct Sweep {
  FileRange Start;
  std::string Type, Counter, Limit, Step, Base, Index;
  /// Set if some rounds may skip the access. `Start` is then the whole loop,
  /// which runs without the access's own test if that would pass in all rounds.
  std::string First;
  /// Where `Start` begins with a directive, its line.
  unsigned PragmaLine = 0;
  bool IsInclusive = false;
  /// The declarations in the loop that the index needs, by their offsets.
  std::map<unsigned, std::string> Locals;

  bool operator==(const Sweep &) const = default;
};

struct Site {
  /// A name in runtime/probes. Empty where the text must stay as it is.
  std::string Function;
  /// Of the object or kernel, for reports.
  std::string Name;
  Diagnostic Place;
  /// Says where the pointer came from, if all uses of the text agree on that.
  std::string Origin;
  /// The last argument of a call on the host. All uses add their bits.
  unsigned Flags = 0;
  std::optional<Sweep> Swept;
  /// Only the start of the object that it reaches has to be allocated.
  bool IsOpenEnded = false;
  /// A macro or a template uses the text in ways that need different probes.
  bool IsTorn = false;
};

/// What goes after a function's opening brace.
struct Prologue {
  std::string Name;
  /// The site that names a kernel.
  std::optional<SiteKey> Kernel;
  /// Whether it orders its threads, and whether some might skip a barrier.
  bool HasBarriers = false, HasDoubtfulBarriers = false;
  /// The parameters that get an origin, with a kernel's `Usage` of them.
  std::map<std::string, unsigned> Parameters;
  /// Those whose origins callers can pass, and where the list of parameters
  /// ends.
  std::vector<std::string> Told;
  FileRange ListEnd;
  /// Where a kernel that has no `__launch_bounds__` can get them.
  std::optional<FileRange> NameStart;
};

inline constexpr uint64_t LargestBlock = 1024;

struct Sites {
  std::map<SiteKey, Site> Found;
  /// By the place after the brace.
  std::map<FileRange, Prologue> Prologues;
  /// Names of functions whose parameters must stay as they are.
  std::set<std::string> FixedSignatures;
  /// By kernels' names, the largest block that a launch may have.
  std::map<std::string, uint64_t> BlockSizes;
  /// By kernels' names, the `LaunchFlag`s that their code calls for.
  std::map<std::string, unsigned> LaunchFlags;
  /// Code that gets no probe.
  Diagnostics Skipped;

  void add(const SiteKey &Key, Site New);
  void add(const FileRange &Place, Prologue New);
  void addLaunch(const std::string &Kernel, uint64_t BlockSize);
  void merge(Sites Other);
};

/// As the instrumented source spells it.
std::string siteNumber(const SiteKey &Key);

/// \p IsWhole: the sites of all files that it is linked with will be merged.
Sites findSites(const ParsedFile &File, Side Which, unsigned Probes,
                const Toolkit &Cuda, bool IsWhole);

struct Instrumentation {
  EditSet Edits;
  /// The text of sites.h and of hooks.h.
  std::string Table, Hooks;
  Diagnostics Skipped;
};

/// Only files in \p Root are changed. \p Texts are those of the files, by path.
Instrumentation placeProbes(const Sites &All, const ProbeRequest &Request,
                            const Path &Root,
                            const std::map<Path, std::string> &Texts);

/// A C++ string literal.
std::string literal(llvm::StringRef Text);

} // namespace curewrite::instrument
