// Spreads a project's sources over workers, and gathers what they find.
#include "PackedAnalysis.h"
#include "SourceAnalysis.h"
#include "cu-rewrite/Frontend/IncludeLines.h"
#include "cu-rewrite/Frontend/Inputs.h"
#include "cu-rewrite/Support/Workers.h"

#include "llvm/Support/FormatVariadic.h"

#include <unordered_set>

namespace curewrite {
namespace {

/// As bytes of plain source. Thrust and CUB outweigh any file of the user's.
uintmax_t likelyCost(const Path &File) {
  constexpr uintmax_t LibraryCost = uintmax_t{1} << 20;
  std::error_code Unreadable;
  uintmax_t Cost = file_size(File, Unreadable);
  if (Unreadable || Cost > LibraryCost)
    return Cost;
  for (const IncludeLine &Line :
       includeLines(llvm::expectedToOptional(readFile(File)).value_or("")))
    if (Line.Name.native().starts_with("thrust/") ||
        Line.Name.native().starts_with("cub/"))
      Cost += LibraryCost;
  return Cost;
}

class TreeReader {
public:
  TreeReader(const Project &P, const Environment &Shared, const Analyzer &What,
             const Schedule &How)
      : P(P), Env(Shared), What(What), How(How) {}

  Analysis run() {
    std::vector<const CompileCommand *> Sources;
    size_t Index = 0;
    for (const CompileCommand &Source : P.Sources)
      if ((!P.covers(Source.File) || isWanted(Source.File)) && isOurs(Index++))
        Sources.push_back(&Source);
    Total = Sources.size();
    // The quick ones come last, so that all workers end at about one time.
    std::map<const CompileCommand *, uintmax_t> Costs;
    for (const CompileCommand *Source : Sources)
      Costs[Source] = likelyCost(Source->File);
    std::ranges::sort(Sources, {}, [&](const CompileCommand *Source) {
      return std::pair(~Costs[Source], Source);
    });

    Env.SharesPrefixes = true;
    std::vector<const CompileCommand *> Crashed = read(Sources);
    // The cache must not be what makes a source fail.
    Env.Store = Cache();
    read(Crashed);

    if (What.FindInUnparsed)
      searchUnparsedText();
    Result.settle();
    return std::move(Result);
  }

private:
  bool isOurs(size_t Index) const { return Index % How.Shards == How.Shard; }

  bool isWanted(const Path &File) const {
    return P.covers(File) && !P.IsExcluded(File);
  }

  /// Code in a macro belongs to the file that uses the macro as well.
  bool isWanted(const Diagnostic &D) {
    auto [Known, IsNew] = WantedFiles.try_emplace(D.File);
    if (IsNew)
      Known->second = D.File.empty() || isWanted(Path(D.File));
    return Known->second || (macroUseOf(D) && isWanted(*macroUseOf(D)));
  }

  /// A source that is read only for a header's sake need not compile.
  Analysis readInContext(const CompileCommand &Source) const {
    Analysis Whole = analyzeSource(Source, Env, What);
    if (Whole.Failures.empty() || P.covers(Source.File))
      return Whole;
    Analysis Apart;
    for (const auto &[Includer, Alone] :
         llvm::make_range(P.Fallbacks.equal_range(Source.File))) {
      llvm::consumeError(Apart.merge(analyzeSource(Alone, Env, What)));
      Apart.Warnings.push_back(readAloneWarning(Alone.File, Includer));
    }
    return Apart.Failures.empty() ? Apart : Whole;
  }

  /// Gives those that are worth another try.
  std::vector<const CompileCommand *>
  read(llvm::ArrayRef<const CompileCommand *> Sources) {
    std::vector<const CompileCommand *> Crashed;
    runInWorkers(
        Sources.size(), {Env.Jobs, How.Seconds, How.MemoryMiB},
        [&](size_t I) { return pack(readInContext(*Sources[I])); },
        [&](size_t I, JobEnd End, llvm::StringRef Text) {
          if (End == JobEnd::Crashed && Env.Store.isOn())
            return Crashed.push_back(Sources[I]);
          const Path &File = Sources[I]->File;
          if (End == JobEnd::Finished)
            take(*unpack<Analysis>(Text));
          else
            Result.Failures[File] = {describe(File, End, Text)};
          if (How.Progress)
            How.Progress(++Done, Total, File);
        });
    return Crashed;
  }

  Diagnostic describe(const Path &File, JobEnd End,
                      llvm::StringRef Cause) const {
    Diagnostic D{.File = File, .Line = 1, .Column = 1};
    if (End == JobEnd::OutOfTime) {
      D.Name = "time-limit";
      D.Message = llvm::formatv("reading this source took over {0} s, so it is "
                                "left out; --file-timeout allows more",
                                How.Seconds);
    } else if (End == JobEnd::OutOfMemory) {
      D.Name = "memory-limit";
      D.Message = llvm::formatv("reading this source took over {0} MiB, so it "
                                "is left out; --file-memory allows more",
                                How.MemoryMiB);
    } else {
      D.Name = "crash";
      D.Message = llvm::formatv(
          "reading this source crashed ({0}), so it is left out", Cause);
    }
    return D;
  }

  /// A header's findings come from each includer, and are stored once.
  void take(Analysis One) {
    llvm::erase_if(One.Findings, [&](const Finding &F) {
      return !isWanted(F.What) || !Taken.insert(digest(pack(F))).second;
    });
    llvm::append_range(Result.Warnings,
                       diagnosticsOf(Result.merge(std::move(One))));
  }

  void searchUnparsedText() {
    std::set<Path> Sources, Files;
    for (const CompileCommand &Source : P.Sources)
      Sources.insert(Source.File);
    size_t Index = 0;
    for (const Path &File : P.Files)
      if (isCode(File) && isOurs(Index++))
        if (Path Real = realPath(File); !Sources.contains(Real))
          Files.insert(Real);
    for (const auto &[Name, File] : Result.Files) {
      if (File.How == Seen::Parsed && !File.Unparsed.empty())
        Files.insert(Name);
      else
        Files.erase(Name);
    }
    std::erase_if(Files, [&](const Path &File) { return !isWanted(File); });

    std::vector<Path> Each(Files.begin(), Files.end());
    runInWorkers(
        Each.size(), {Env.Jobs, How.Seconds, How.MemoryMiB},
        [&](size_t I) { return pack(searchText(Each[I])); },
        [&](size_t I, JobEnd End, llvm::StringRef Text) {
          if (End == JobEnd::Finished)
            take(*unpack<Analysis>(Text));
          else
            Result.Failures[Each[I]] = {describe(Each[I], End, Text)};
        });
  }

  Analysis searchText(const Path &File) const {
    Analysis Found;
    std::string Text;
    llvm::Error Error = requireReadableSize(File);
    if (!Error)
      Error = readFile(File).moveInto(Text);
    if (Error) {
      Found.Failures[File] = diagnosticsOf(std::move(Error));
      return Found;
    }
    Found.Files[File] = {digest(Text)};
    Found.UnparsedFindings = What.FindInUnparsed(File.native(), Text);
    if (auto Parsed = Result.Files.find(File); Parsed != Result.Files.end())
      llvm::erase_if(Found.UnparsedFindings, [&](const Finding &F) {
        return !Parsed->second.isUnparsed(F.What.Line);
      });
    return Found;
  }

  const Project &P;
  Environment Env;
  const Analyzer &What;
  const Schedule &How;
  Analysis Result;
  std::unordered_set<std::string> Taken;
  std::map<std::string, bool> WantedFiles;
  size_t Done = 0, Total = 0;
};

} // namespace

Analysis analyze(const Project &P, const Environment &Env, const Analyzer &What,
                 const Schedule &How) {
  return TreeReader(P, Env, What, How).run();
}

} // namespace curewrite
