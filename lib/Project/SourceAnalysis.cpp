#include "SourceAnalysis.h"

#include "PackedAnalysis.h"
#include "cu-rewrite/Edit/Changes.h"
#include "cu-rewrite/Frontend/Inputs.h"
#include "cu-rewrite/Frontend/UserCode.h"

#include "clang/AST/ASTContext.h"
#include "llvm/Support/FileSystem.h"

using namespace clang;

namespace curewrite {
namespace {

/// The lines between the directives of each inactive branch of one reading.
std::map<FileID, std::vector<LineRange>>
inactiveLines(const ParsedFile &Parsed) {
  const SourceManager &SM = Parsed.sources();
  std::map<FileID, std::vector<LineRange>> Lines;
  for (SourceRange Range : Parsed.log().skipped()) {
    unsigned First = SM.getSpellingLineNumber(Range.getBegin()) + 1;
    unsigned Last = SM.getSpellingLineNumber(Range.getEnd()) - 1;
    if (First <= Last)
      Lines[SM.getFileID(Range.getBegin())].emplace_back(First, Last);
  }
  return Lines;
}

/// A parse reads some bytes in another spelling, which an edit must not copy
/// into the file.
void restoreSpelling(Finding &F, llvm::StringRef File, llvm::StringRef Written,
                     llvm::StringRef Read) {
  for (Edit &E : F.Repair->Edits) {
    if (!Written.contains(LoneRegisterSign) && Read.contains(LoneRegisterSign))
      for (size_t At = 0;
           (At = E.Text.find(LoneRegisterSign, At)) != E.Text.npos; ++At)
        if (Read.contains(llvm::StringRef(E.Text).substr(At, 3)))
          E.Text[At] = '%';
    llvm::StringRef Was = Written.slice(E.Range.Begin, E.Range.End);
    llvm::StringRef Is = Read.slice(E.Range.Begin, E.Range.End);
    if (E.Range.File == File && !E.Text.empty() &&
        Was.count('{') != Is.count('{'))
      return withdrawFix(F, "it would rewrite an array of variable length "
                            "that has an initializer");
    if (E.Range.File == File && !E.Text.empty() &&
        Written.contains(LoneRegisterSign) &&
        Was.count(LoneRegisterSign) != Is.count(LoneRegisterSign))
      return withdrawFix(F, "it would rewrite inline PTX that names a special "
                            "register");
  }
}

class SourceReader {
public:
  SourceReader(const CompileCommand &Source, const Environment &Env,
               const Analyzer &What)
      : Source(Source), Env(Env), What(What) {}

  void run() {
    bool IsCuda = Source.Lang == Language::Cuda;
    if (read(IsCuda ? Side::Device : Side::Host) && IsCuda)
      read(Side::Host);
    if (!Result.Failures.empty()) {
      Result.Findings.clear();
      for (ReadFile &File : llvm::make_second_range(Result.Files))
        File = {.Digest = File.Digest, .How = Seen::InFailedSource};
    }
    Result.settle();
  }

  Analysis Result;
  std::vector<ParseInputs> Inputs;
  bool IsCacheable = true;

private:
  /// Tells whether the other side has to be read too.
  bool read(Side Which) {
    auto Attempt = parse(Source, Which, Env);
    if (!Attempt) {
      Result.Failures[Source.File] = diagnosticsOf(Attempt.takeError());
      IsCacheable = false;
      return false;
    }
    const ParsedFile &Parsed = **Attempt;
    Inputs.push_back(inputsOf(Parsed));
    Diagnostics Errors = errorsOf(Parsed, Env.Cuda);
    bool IsRead = Errors.empty();
    if (!IsRead)
      llvm::append_range(Result.Failures[Source.File], Errors);

    FindingList Found;
    if (IsRead) {
      limitToUserCode(Parsed.context());
      Found = What.Find(Which, Parsed);
    }
    noteFiles(Parsed, Found);
    std::ranges::move(Found, std::back_inserter(Result.Findings));
    return IsRead && Parsed.dependsOnSide();
  }

  void noteFiles(const ParsedFile &Parsed, FindingList &Found) {
    auto Inactive = inactiveLines(Parsed);
    for (FileID File : Parsed.log().files()) {
      std::string Name = pathOf(Parsed.sources(), File);
      llvm::StringRef Written = writtenText(Parsed, File);
      llvm::StringRef Read = Parsed.sources().getBufferData(File);
      Analysis Reading;
      Reading.Files[Name] = {digest(Written.str()), Inactive[File],
                             Seen::Parsed};
      if (errorToBool(Result.merge(std::move(Reading))))
        IsCacheable = false;
      if (Written.data() != Read.data())
        for (Finding &F : Found)
          if (F.Repair)
            restoreSpelling(F, Name, Written, Read);
    }
  }

  const CompileCommand &Source;
  const Environment &Env;
  const Analyzer &What;
};

/// Empty if the result is not to be kept.
std::vector<std::string> cacheKey(const CompileCommand &Source,
                                  const Environment &Env,
                                  const Analyzer &What) {
  if (What.Identity.empty() || !Env.Store.isOn() || !Env.Unsaved.empty())
    return {};
  auto Key = llvm::expectedToOptional(parseIdentity(Source, Env));
  if (!Key)
    return {};
  static const std::string Program =
      stampOf(llvm::sys::fs::getMainExecutable("", nullptr));
  llvm::append_values(*Key, "findings", Program, digest(What.Identity));
  return std::move(*Key);
}

} // namespace

Analysis analyzeSource(CompileCommand Source, const Environment &Env,
                       const Analyzer &What) {
  using Entry = std::pair<std::vector<ParseInputs>, Analysis>;
  if (What.Prepare)
    What.Prepare(Source);
  std::vector<std::string> Key = cacheKey(Source, Env, What);
  if (auto Bytes = Key.empty() ? std::nullopt : Env.Store.read(Key))
    if (auto Kept = unpack<Entry>(*Bytes);
        Kept && llvm::all_of(Kept->first, [&](const ParseInputs &Inputs) {
          return areUnchanged(Inputs, Env.Store);
        }))
      return std::move(Kept->second);

  SourceReader Reader(Source, Env, What);
  Reader.run();
  Entry Made(std::move(Reader.Inputs), std::move(Reader.Result));
  if (!Key.empty() && Reader.IsCacheable)
    Env.Store.put(Key, pack(Made));
  return std::move(Made.second);
}

} // namespace curewrite
