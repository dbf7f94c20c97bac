// Reads all of a project's sources, and gathers what is found in them.
#pragma once

#include "cu-rewrite/Edit/Finding.h"
#include "cu-rewrite/Frontend/Parse.h"
#include "cu-rewrite/Project/Project.h"

namespace curewrite {

/// Hands each side of each source that compiles to \p Visit, with the source's
/// index. Sources are read at once, and the sides of one in turn. Gives the
/// errors of the others. With `SharesPrefixes`, the host side of a CUDA source
/// is read only if it can differ.
Diagnostics
forEachParse(const Project &P, const Environment &Env,
             llvm::function_ref<void(size_t, Side, const ParsedFile &)> Visit);

/// Tells that \p File stands in for \p Includer, which does not compile.
Diagnostic readAloneWarning(const Path &File, const Path &Includer);

/// What to look for. It runs in a worker process, so all that it has to say
/// must be in its result.
struct Analyzer {
  /// All that the findings depend on beside the parse and this program, such
  /// as options and the text of rule files. If empty, none are cached.
  std::vector<std::string> Identity;

  /// Either side's AST has the host and the device functions. So a CUDA source
  /// is read for its host side only if that can differ from its device side.
  std::function<FindingList(Side, const ParsedFile &)> Find;

  /// Optional. Gets the whole text of a file. Its findings are kept only on
  /// lines that no parse saw: in inactive branches, and in files that nothing
  /// compiles or includes.
  std::function<FindingList(llvm::StringRef File, llvm::StringRef Text)>
      FindInUnparsed;

  /// Optional. Changes a source's flags, as a function of them and `Identity`.
  std::function<void(CompileCommand &)> Prepare;
};

/// The first and last of a run of lines.
using LineRange = std::pair<unsigned, unsigned>;

/// The later outweigh the earlier.
enum class Seen { AsText, InFailedSource, Parsed };

/// One of the user's files, as it was read.
struct ReadFile {
  std::string Digest;
  /// The lines that no parse saw, in order.
  std::vector<LineRange> Unparsed = {{1, ~0U}};
  Seen How = Seen::AsText;

  bool isUnparsed(unsigned Line) const;
};

struct Analysis {
  /// In order of place, each once.
  FindingList Findings;
  /// From `FindInUnparsed`. They are apart since a merge can drop some.
  FindingList UnparsedFindings;
  /// Why a source was not analysed: it does not compile, crashed or hung.
  std::map<std::string, Diagnostics> Failures;
  Diagnostics Warnings;
  /// By real path.
  std::map<std::string, ReadFile> Files;

  /// Adds what was found in a file that is not parsed, such as a Makefile.
  void add(const Path &File, llvm::StringRef Text, FindingList Found);
  /// Fails if the two read different contents of one file.
  llvm::Error merge(Analysis Other);
  /// Puts the findings in order, and drops repeats and what a parse overrules.
  void settle();

  /// Both kinds, in order of place.
  FindingList allFindings() const;
  /// All of `Failures`.
  Diagnostics errors() const;
};

struct Schedule {
  /// Only the `Shard`th of each `Shards` sources is read, counted from 0.
  unsigned Shard = 0, Shards = 1;
  /// What one source may take. 0 for no limit.
  unsigned Seconds = 300, MemoryMiB = 4096;
  /// Optional. Called after each source.
  std::function<void(size_t Done, size_t Total, const Path &Last)> Progress;
};

/// Findings in files that \p P does not cover are dropped.
Analysis analyze(const Project &P, const Environment &Env, const Analyzer &What,
                 const Schedule &How = {});

} // namespace curewrite
