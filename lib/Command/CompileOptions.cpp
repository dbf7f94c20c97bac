#include "cu-rewrite/Command/CompileOptions.h"

#include "cu-rewrite/Support/Diagnostic.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/StringSaver.h"

using llvm::StringRef;

namespace curewrite {
namespace {

enum class Syntax { Switch, Value, List, Joined, JoinedList };

enum class Meaning {
  Architecture,
  DefaultStream,
  Define,
  FastMath,
  FlushSubnormals,
  ForcedInclude,
  FuseMultiplyAdd,
  HostOptions,
  Ignore,
  Include,
  Library,
  LibraryDir,
  OpenMP,
  Optimize,
  OptionsFile,
  Relocatable,
  SetLanguage,
  Standard,
  SystemInclude,
  TemplateDepth,
  Undefine,
};

struct Flag {
  StringRef Short, Long;
  Syntax Takes;
  Meaning Means;
};

constexpr Flag Table[] = {
#define FLAG(Short, Long, Takes, Means)                                        \
  {Short, Long, Syntax::Takes, Meaning::Means},
#include "NvccFlags.def"
};

constexpr unsigned MaxOptionsFileDepth = 16;

struct Match {
  const Flag *Found = nullptr;
  std::optional<StringRef> Value;
};

Match lookUp(StringRef Word) {
  auto [Name, Value] = Word.split('=');
  for (const Flag &F : Table)
    if (Name == F.Short || Name == F.Long)
      return {&F, Name == Word ? std::nullopt : std::optional(Value)};
  for (const Flag &F : Table)
    if ((F.Takes == Syntax::Joined || F.Takes == Syntax::JoinedList) &&
        Word.starts_with(F.Short))
      return {&F, Word.drop_front(F.Short.size())};
  return {};
}

/// Splits at commas, except those after a backslash or inside quotes or
/// parentheses, as in `-DMAX(a,b)=...`.
std::vector<std::string> splitList(StringRef Text) {
  std::vector<std::string> Items(1);
  int Depth = 0;
  bool Quoted = false;
  for (; !Text.empty(); Text = Text.drop_front()) {
    if (Text.starts_with("\\,"))
      Text = Text.drop_front();
    else if (Text[0] == ',' && Depth == 0 && !Quoted) {
      Items.emplace_back();
      continue;
    }
    Quoted ^= Text[0] == '"';
    Depth +=
        static_cast<int>(Text[0] == '(') - static_cast<int>(Text[0] == ')');
    Items.back() += Text[0];
  }
  llvm::erase(Items, "");
  return Items;
}

class FlagReader {
public:
  FlagReader(const Path &Folder, CompileOptions &Options)
      : Folder(Folder), Options(Options) {}

  llvm::Error read(llvm::ArrayRef<std::string> Words) {
    for (; !Words.empty(); Words = Words.drop_front()) {
      StringRef Word = Words.front();
      auto [Found, Value] = lookUp(Word);
      if (Word.consume_front("@")) {
        if (llvm::Error Error = readOptionsFile(Word))
          return Error;
        continue;
      }
      if (!Word.starts_with("-"))
        continue;
      if (!Found) {
        readHostFlag(Word);
        continue;
      }
      // GCC's bare -O takes no value; nvcc's takes a level.
      if (Word == "-O" && (Words.size() == 1 || Words[1].size() != 1))
        Value = "1";
      if (!Value && Found->Takes != Syntax::Switch) {
        Words = Words.drop_front();
        if (Words.empty())
          return failure("the compiler flag '" + Word + "' needs a value");
        Value = Words.front();
      }
      if (llvm::Error Error = applyEach(*Found, Value.value_or("true")))
        return Error;
    }
    return llvm::Error::success();
  }

private:
  void readHostFlag(StringRef Word) {
    if (Word.starts_with("-f") || Word.starts_with("-m"))
      Options.HostFlags.push_back(Word.str());
    else if (!Word.starts_with("-W") && !Word.starts_with("-g"))
      Options.Unknown.push_back(Word.str());
  }

  llvm::Error readOptionsFile(StringRef Name) {
    if (Depth == MaxOptionsFileDepth)
      return failure("the options file '" + Name + "' includes itself");
    auto Text = readFile(Folder / Name.str());
    if (!Text)
      return Text.takeError();
    ++Depth;
    llvm::Error Result = read(splitWords(*Text));
    --Depth;
    return Result;
  }

  llvm::Error applyEach(const Flag &F, StringRef Value) {
    if (F.Takes != Syntax::List && F.Takes != Syntax::JoinedList)
      return apply(F.Means, Value);
    if (F.Means == Meaning::HostOptions)
      return read(splitWords(llvm::join(splitList(Value.trim('"')), " ")));
    for (const std::string &Item : splitList(Value))
      if (llvm::Error Error = apply(F.Means, Item))
        return Error;
    return llvm::Error::success();
  }

  Path path(StringRef Name) const {
    return realPath(Folder / Name.trim('"').str());
  }

  void addArchitectures(StringRef Specification) {
    llvm::SmallVector<StringRef> Parts;
    llvm::SplitString(Specification, Parts, "=,[]\" ");
    for (StringRef Part : Parts)
      if (Part.consume_front("sm_") || Part.consume_front("compute_"))
        if (std::string Name = "sm_" + Part.str();
            !llvm::is_contained(Options.Architectures, Name))
          Options.Architectures.push_back(Name);
  }

  llvm::Error apply(Meaning Means, StringRef Value) {
    switch (Means) {
    case Meaning::Architecture:
      addArchitectures(Value);
      break;
    case Meaning::DefaultStream:
      Options.PerThreadDefaultStream = Value == "per-thread";
      break;
    case Meaning::Define:
      Options.Macros.push_back("-D" + Value.str());
      break;
    case Meaning::Undefine:
      Options.Macros.push_back("-U" + Value.str());
      break;
    case Meaning::FastMath:
      Options.FastMath = Options.FlushSubnormals = true;
      break;
    case Meaning::FlushSubnormals:
      Options.FlushSubnormals = Value == "true";
      break;
    case Meaning::FuseMultiplyAdd:
      Options.FuseMultiplyAdd = Value == "true";
      break;
    case Meaning::ForcedInclude:
      // One that is not beside the command is looked for on the include path.
      Options.ForcedIncludes.push_back(exists(path(Value)) ? path(Value)
                                                           : Path(Value.str()));
      break;
    case Meaning::Include:
      Options.IncludeDirs.push_back(path(Value));
      break;
    case Meaning::SystemInclude:
      Options.SystemIncludeDirs.push_back(path(Value));
      break;
    case Meaning::Library:
      Options.Libraries.push_back(Value.str());
      break;
    case Meaning::LibraryDir:
      Options.LibraryDirs.push_back(path(Value));
      break;
    case Meaning::OpenMP:
      Options.OpenMP = true;
      break;
    case Meaning::Optimize:
      Options.Optimization = "-O" + Value.str();
      break;
    case Meaning::OptionsFile:
      return readOptionsFile(Value);
    case Meaning::Relocatable:
      Options.RelocatableDeviceCode = Value == "true";
      break;
    case Meaning::SetLanguage:
      Options.ForcedLanguage =
          languageOf("file." + (Value == "cuda" ? "cu" : Value.str()));
      break;
    case Meaning::Standard:
      Options.Standard = Value;
      break;
    case Meaning::TemplateDepth:
      Options.HostFlags.push_back("-ftemplate-depth=" + Value.str());
      break;
    case Meaning::HostOptions:
    case Meaning::Ignore:
      break;
    }
    return llvm::Error::success();
  }

  const Path &Folder;
  CompileOptions &Options;
  unsigned Depth = 0;
};

} // namespace

std::vector<std::string> splitWords(StringRef Text) {
  Text.consume_front(ByteOrderMark);
  llvm::BumpPtrAllocator Storage;
  llvm::StringSaver Saver(Storage);
  llvm::SmallVector<const char *> Words;
  llvm::cl::TokenizeGNUCommandLine(Text, Saver, Words);
  return {Words.begin(), Words.end()};
}

CompileCommand rebased(CompileCommand Command, const Path &Folder) {
  CompileOptions &Options = Command.Options;
  Command.File = Folder / Command.File;
  for (Path &Entry :
       llvm::concat<Path>(Options.IncludeDirs, Options.SystemIncludeDirs,
                          Options.ForcedIncludes))
    Entry = Folder / Entry;
  return Command;
}

std::optional<Language> languageOf(const Path &File) {
  std::string Extension = File.extension();
  return llvm::StringSwitch<std::optional<Language>>(Extension)
      .CaseLower(".cu", Language::Cuda)
      .Case(".c", Language::C)
      .Cases({".cpp", ".cc", ".cxx", ".c++", ".C"}, Language::Cxx)
      .Default(std::nullopt);
}

llvm::Error parseFlags(llvm::ArrayRef<std::string> Flags, const Path &Folder,
                       CompileOptions &Options) {
  return FlagReader(Folder, Options).read(Flags);
}

} // namespace curewrite
