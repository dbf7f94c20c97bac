// Chooses the headers to precompile for a source. It only guesses what the
// source will include: a wrong guess costs time and changes no result.
#include "Prefix.h"

#include "cu-rewrite/Frontend/IncludeLines.h"

#include "clang/Lex/HeaderSearchOptions.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/ADT/StringSet.h"

using namespace clang;

namespace curewrite {
namespace {

using SearchEntry = HeaderSearchOptions::Entry;

/// One link holds them all, so that sources share it whichever they include.
constexpr llvm::StringLiteral CommonHeaders[] = {
    "algorithm", "array",   "cfloat",        "chrono",     "climits",
    "cmath",     "cstdint", "cstdio",        "cstdlib",    "cstring",
    "ctime",     "fstream", "functional",    "iomanip",    "iostream",
    "limits",    "map",     "memory",        "numeric",    "random",
    "set",       "sstream", "stdexcept",     "string",     "tuple",
    "utility",   "vector",  "unordered_map", "type_traits"};

/// Each takes a second or more to read, so it has a link of its own, which
/// sources share whatever else they include.
constexpr llvm::StringLiteral LargeHeaders[] = {
    "cooperative_groups.h", "thrust/device_vector.h", "cub/cub.cuh"};

bool isUserDir(const SearchEntry &Entry) {
  return Entry.Group == frontend::Angled || Entry.Group == frontend::Quoted;
}

std::optional<FileKey> keyOfPath(const Path &File) {
  llvm::sys::fs::file_status Status;
  if (llvm::sys::fs::status(File.native(), Status) || !is_regular_file(Status))
    return std::nullopt;
  return keyOf(Status.getUniqueID());
}

struct SystemHeader {
  std::string Name;
  FileKey Key;
  /// C's headers are read in no time.
  bool IsSmall;
};

/// Follows the #include lines of a source through the user's headers.
class HeaderScan {
public:
  HeaderScan(const CompilerInvocation &Invocation,
             llvm::ArrayRef<std::string> UserDirs, const TextByPath &Unsaved)
      : SearchPath(Invocation.getHeaderSearchOpts().UserEntries),
        UserDirs(UserDirs), Unsaved(Unsaved) {
    scan(Invocation.getFrontendOpts().Inputs[0].getFile().str());
  }

  std::vector<SystemHeader> Found;
  bool WantsCommon = false;

private:
  void scan(const Path &File) {
    auto Edited = Unsaved.find(File);
    if (Edited == Unsaved.end() &&
        (!keyOfPath(File) || file_size(File) > MaxSourceBytes))
      return;
    std::string Text =
        Edited != Unsaved.end()
            ? Edited->second
            : llvm::expectedToOptional(readFile(File)).value_or("");
    for (const IncludeLine &Line : includeLines(Text)) {
      WantsCommon |= llvm::is_contained(CommonHeaders, Line.Name.native());
      if (!Line.IsConditional && Seen.insert(Line.Name.native()).second)
        follow(Line, File.parent_path());
    }
  }

  void follow(const IncludeLine &Line, const Path &Folder) {
    if (Line.IsQuoted && keyOfPath(Folder / Line.Name))
      return scan(Folder / Line.Name);
    for (const std::string &Dir : UserDirs)
      if (keyOfPath(Dir / Line.Name))
        return scan(Dir / Line.Name);
    if (Line.Name.is_absolute())
      return;
    for (const SearchEntry &Dir : SearchPath)
      if (auto Key = keyOfPath(Dir.Path / Line.Name)) {
        bool IsOfC = Dir.Group == frontend::ExternCSystem &&
                     Line.Name.extension() == ".h";
        return Found.push_back({Line.Name, *Key, IsOfC});
      }
  }

  llvm::ArrayRef<SearchEntry> SearchPath;
  llvm::ArrayRef<std::string> UserDirs;
  const TextByPath &Unsaved;
  llvm::StringSet<> Seen;
};

class ChainMaker {
public:
  ChainMaker(const CompilerInvocation &Source, bool Shared, const Cache &Store)
      : UserDirs(userDirs(Source)), Recipe{Source}, Store(Store),
        Macros(Source.getPreprocessorOpts().Macros) {
    // Leave out what differs between files and projects and cannot matter.
    CompilerInvocation &Link = Recipe.Invocation;
    llvm::erase_if(Link.getHeaderSearchOpts().UserEntries, isUserDir);
    Link.getPreprocessorOpts().Includes.clear();
    Link.getLangOpts().PCHInstantiateTemplates = Shared;
    FrontendOptions &Frontend = Link.getFrontendOpts();
    Frontend.ProgramAction = frontend::GeneratePCH;
    Frontend.Inputs.clear();
    CodeGenOptions &CodeGen = Link.getCodeGenOpts();
    CodeGen.MainFileName = CodeGen.DebugCompilationDir =
        CodeGen.CoverageCompilationDir = CodeGen.CudaGpuBinaryFileName =
            Link.getLangOpts().CUID = "";
    for (const auto &Macro : Macros)
      if (nameOf(Macro).starts_with("__CU") ||
          nameOf(Macro) == "CUCL_CUDA_VERSION")
        Spelled.insert(nameOf(Macro));
  }

  /// A macro goes in only if the link spells its name. One that does can lead
  /// it to further names.
  bool extend(std::string Text, bool IsRare = false) {
    Recipe.Text = std::move(Text);
    Recipe.IsRare = IsRare;
    PreprocessorOptions &Options = Recipe.Invocation.getPreprocessorOpts();
    for (;;) {
      Options.Macros = Macros;
      llvm::erase_if(Options.Macros, [&](const auto &Macro) {
        return !Spelled.contains(nameOf(Macro));
      });
      auto Link = obtainLink(Recipe, UserDirs, Store);
      if (!Link)
        return false;
      size_t Before = Spelled.size();
      for (const auto &Macro : Macros)
        if (Link->spells(nameOf(Macro)))
          Spelled.insert(nameOf(Macro));
      if (Spelled.size() == Before) {
        Options.ImplicitPCHInclude = Link->File;
        Recipe.Base = std::move(Link);
        return true;
      }
    }
  }

  const std::shared_ptr<const Prefix> &chain() const { return Recipe.Base; }

  const std::vector<std::string> UserDirs;

private:
  using Macro = std::pair<std::string, bool>;
  static StringRef nameOf(const Macro &M) {
    return StringRef(M.first).take_front(M.first.find_first_of("=("));
  }

  LinkRecipe Recipe;
  const Cache &Store;
  std::vector<Macro> Macros;
  llvm::StringSet<> Spelled;
};

std::string includeLine(StringRef Name) {
  return ("#include <" + Name + ">\n").str();
}

} // namespace

std::vector<std::string> userDirs(const CompilerInvocation &Invocation) {
  const auto &SearchPath = Invocation.getHeaderSearchOpts().UserEntries;
  std::vector<std::string> Dirs;
  for (const SearchEntry &Dir : SearchPath)
    // Clang searches a folder that is named both ways as a system one.
    if (isUserDir(Dir) && llvm::none_of(SearchPath, [&](const auto &Other) {
          return !isUserDir(Other) &&
                 llvm::sys::fs::equivalent(Other.Path, Dir.Path);
        }))
      Dirs.push_back(Dir.Path);
  return Dirs;
}

std::shared_ptr<const Prefix> prefixFor(const CompilerInvocation &Invocation,
                                        bool Shared, const TextByPath &Unsaved,
                                        const Cache &Store) {
  const LangOptions &Lang = Invocation.getLangOpts();
  if (!Store.isOn() || !Lang.CPlusPlus)
    return nullptr;
  ChainMaker Maker(Invocation, Shared, Store);
  if ((Lang.CUDA && !Maker.extend("")) || !Shared)
    return Maker.chain();

  HeaderScan Scan(Invocation, Maker.UserDirs, Unsaved);
  auto Includes = [&](StringRef Name) {
    return llvm::any_of(Scan.Found,
                        [&](const SystemHeader &H) { return H.Name == Name; });
  };
  std::string Text;
  for (StringRef Name : CommonHeaders)
    Text += includeLine(Name);
  if ((Scan.WantsCommon || llvm::any_of(LargeHeaders, Includes)) &&
      !Maker.extend(Text))
    return Maker.chain();
  for (StringRef Name : LargeHeaders)
    if (Includes(Name) && !Maker.extend(includeLine(Name)))
      return Maker.chain();

  Text.clear();
  for (const SystemHeader &Header : Scan.Found)
    if (!Header.IsSmall &&
        !(Maker.chain() && Maker.chain()->holderOf(Header.Key)))
      Text += includeLine(Header.Name);
  if (!Text.empty())
    Maker.extend(Text, /*IsRare=*/true);
  return Maker.chain();
}

} // namespace curewrite
