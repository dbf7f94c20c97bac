#include "cu-rewrite/Project/ExportedFixes.h"

#include "PackedAnalysis.h"

#include "clang/Tooling/DiagnosticsYaml.h"
#include "llvm/Support/Base64.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

namespace tooling = clang::tooling;
using llvm::StringRef;

namespace curewrite {

void fields(auto &Visit, RunRequest &R) {
  Visit(R.Title, R.Identity, R.Make, R.FailsAt, R.Paths, R.Shards);
}

void fields(auto &Visit, ShardResult &R) {
  Visit(R.Request, R.Shard, R.Root, R.Found, R.Unweighed);
}

namespace {

constexpr llvm::StringLiteral Marker = "\n# cu-rewrite-shard ";
constexpr llvm::StringLiteral Version = "1";

class Exporter {
public:
  explicit Exporter(const Changes &Planned) {
    for (const auto &[File, Change] : Planned.Files)
      for (const Edit &E : Change.Applied)
        Unclaimed[{File, E.Range.Begin}].push_back({&E, Change.IsNew});
  }

  void add(const Finding &F, bool IsFixed) {
    using Level = tooling::Diagnostic::Level;
    tooling::Diagnostic &D = All.Diagnostics.emplace_back(
        F.What.Name,
        F.What.Level == Severity::Error     ? Level::Error
        : F.What.Level == Severity::Warning ? Level::Warning
                                            : Level::Remark,
        "");
    D.Message = messageOf(F.What);
    for (const Diagnostic &Note : F.What.Notes)
      D.Notes.push_back(messageOf(Note));
    if (IsFixed)
      addEdits(*F.Repair, D.Message);
  }

  tooling::TranslationUnitDiagnostics All;

private:
  /// The format has no way to make a file, or to hold bytes that are no UTF-8.
  void addEdits(const Fix &Repair, tooling::DiagnosticMessage &Into) {
    std::vector<tooling::Replacement> Edits;
    bool Fits = true;
    for (const Edit &Wanted : Repair.Edits) {
      auto &Here = Unclaimed[{Wanted.Range.File, Wanted.Range.Begin}];
      std::string Text;
      unsigned End = Wanted.Range.Begin;
      for (auto [Made, IsInNewFile] : Here) {
        Fits &= !IsInNewFile && llvm::json::isUTF8(Made->Text);
        Text += Made->Text;
        End = Made->Range.End;
      }
      if (!Here.empty())
        Edits.emplace_back(Wanted.Range.File, Wanted.Range.Begin,
                           End - Wanted.Range.Begin, Text);
    }
    if (!Fits)
      return;
    for (const tooling::Replacement &R : Edits) {
      std::string File = R.getFilePath().str();
      if (Unclaimed.erase({File, R.getOffset()}))
        llvm::consumeError(Into.Fix[File].add(R));
    }
  }

  tooling::DiagnosticMessage messageOf(const Diagnostic &D) {
    tooling::DiagnosticMessage Message(D.Message);
    Message.FilePath = D.File;
    auto [Text, IsNew] = Texts.try_emplace(D.File);
    if (IsNew)
      Text->second = llvm::expectedToOptional(readFile(D.File)).value_or("");
    Message.FileOffset = offsetOf(D, Text->second);
    return Message;
  }

  /// The edits as they are made, by where they begin.
  std::map<std::pair<std::string, unsigned>,
           std::vector<std::pair<const Edit *, bool>>>
      Unclaimed;
  std::map<std::string, std::string> Texts;
};

llvm::Expected<ShardResult> readShard(const Path &File) {
  auto Text = readFile(File);
  if (!Text)
    return Text.takeError();
  // It may have come through a tool that changes line ends.
  std::erase(*Text, '\r');
  auto [Yaml, Comment] = StringRef(*Text).rsplit(Marker);
  llvm::SmallVector<StringRef> Words;
  Comment.trim().split(Words, ' ');
  if (Comment.empty())
    return failure(displayPath(File) +
                   " was not written by --export-fixes, or is cut short");
  if (Words[0] != Version)
    return failure(displayPath(File) + " is from a newer cu-rewrite");
  std::vector<char> Bytes;
  if (Words.size() == 3 && Words[1] == digest({Yaml.str(), Words[2].str()}) &&
      !errorToBool(llvm::decodeBase64(Words[2], Bytes)))
    if (auto Result = unpack<ShardResult>({Bytes.data(), Bytes.size()});
        Result && Result->Shard < Result->Request.Shards)
      return std::move(*Result);
  return failure(displayPath(File) + " is damaged or was edited; "
                                     "clang-apply-replacements takes an "
                                     "edited file");
}

class Mover {
public:
  Path From, To;

  void move(std::string &File) const {
    if (!File.empty() && isWithin(File, From))
      File = To / Path(File).lexically_relative(From);
  }
  void move(Diagnostic &D) const {
    move(D.File);
    move(D.Notes);
  }
  void move(Edit &E) const { move(E.Range.File); }
  void move(Finding &F) const {
    move(F.What);
    if (F.Repair)
      move(F.Repair->Edits);
  }
  void move(ReadFile &) const {}
  template <class T> void move(std::vector<T> &Items) const {
    for (T &Item : Items)
      move(Item);
  }
  template <class T> void move(std::map<std::string, T> &ByFile) const {
    for (auto &[Name, Value] : std::exchange(ByFile, {})) {
      std::string File = Name;
      move(File);
      move(Value);
      ByFile.emplace(File, std::move(Value));
    }
  }
  void operator()(auto &...Members) const { (move(Members), ...); }
};

/// Keeps of the shards' findings what stands when all are weighed together.
void weighAgain(ShardResult &Whole, Weighing Weigh) {
  auto KeyOf = [](const Finding &F) {
    return std::tuple(F.What.File, F.What.Line, F.What.Column, F.What.Name,
                      F.What.Message);
  };
  std::set<decltype(KeyOf({}))> Told, Weighed;
  for (const Finding &F : Whole.Found.Findings)
    Told.insert(KeyOf(F));
  for (const Finding &F : Whole.Unweighed)
    Weighed.insert(KeyOf(F));

  Analysis All{.Findings = std::move(Whole.Unweighed)};
  // The command added these after it had read the sources.
  for (Finding &F : Whole.Found.Findings)
    if (!Weighed.contains(KeyOf(F)))
      All.Findings.push_back(std::move(F));
  All.settle();
  Weigh(Whole.Request.Title, All.Findings);
  // A baseline, for one, hides findings for good.
  llvm::erase_if(All.Findings,
                 [&](const Finding &F) { return !Told.contains(KeyOf(F)); });
  Whole.Found.Findings = std::move(All.Findings);
}

} // namespace

std::string exportFixes(const ShardResult &Result) {
  // Only the merge can tell that no other shard parsed those lines.
  Analysis Certain = Result.Found;
  if (Result.Request.Shards > 1)
    Certain.UnparsedFindings.clear();
  Changes Planned = planChanges(Certain, Result.Request.Make);
  Exporter Out(Planned);
  for (const Finding &F : Planned.Fixed)
    Out.add(F, true);
  for (const Finding &F : Planned.Left)
    Out.add(F, false);
  for (const Diagnostic &D : Certain.errors())
    Out.add({D}, false);

  std::string Yaml;
  llvm::raw_string_ostream OS(Yaml);
  llvm::yaml::Output Writer(OS);
  Writer << Out.All;
  std::erase(Yaml, '\r');
  Yaml += "# The next line is for 'cu-rewrite merge'.";
  std::string Packed = llvm::encodeBase64(pack(Result));
  return llvm::formatv("{0}{1}{2} {3} {4}\n", Yaml, Marker, Version,
                       digest({Yaml, Packed}), Packed);
}

llvm::Expected<ShardResult> mergeShards(llvm::ArrayRef<Path> Files,
                                        const Path &Root, Weighing Weigh) {
  ShardResult Whole;
  std::map<unsigned, Path> Seen;
  for (const Path &File : Files) {
    auto Part = readShard(File);
    if (!Part)
      return Part.takeError();
    if (Seen.empty())
      Whole = {Part->Request, 0, Root.empty() ? Part->Root : Root.native()};
    if (Part->Request != Whole.Request)
      return failure(displayPath(File) + " and " + displayPath(Files[0]) +
                     " are from runs with different commands");
    if (auto [Other, IsNew] = Seen.try_emplace(Part->Shard, File); !IsNew)
      return failure(displayPath(File) + " and " + displayPath(Other->second) +
                     " hold the same shard");
    const Mover Move{Part->Root, Whole.Root};
    fields(Move, Part->Found);
    Move(Part->Unweighed);
    llvm::append_range(Whole.Unweighed, Part->Unweighed);
    if (llvm::Error Error = Whole.Found.merge(std::move(Part->Found)))
      return Error;
  }
  for (unsigned Shard = 0; Shard < Whole.Request.Shards; ++Shard)
    if (!Seen.contains(Shard))
      return failure(llvm::formatv("shard {0}/{1} is missing", Shard + 1,
                                   Whole.Request.Shards));
  if (std::exchange(Whole.Request.Shards, 1) > 1)
    weighAgain(Whole, Weigh);
  Whole.Found.settle();
  return Whole;
}

} // namespace curewrite
