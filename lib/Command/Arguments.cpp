#include "cu-rewrite/Command/Arguments.h"

#include "cu-rewrite/Support/Diagnostic.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/StringSaver.h"

using llvm::StringRef;

namespace curewrite {
namespace {

enum class Syntax { Switch, Value, List, Joined, JoinedList, Words };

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

constexpr unsigned MaxNesting = 16;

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

std::vector<std::string> itemsOf(const Flag &F, StringRef Value) {
  if (F.Takes == Syntax::List || F.Takes == Syntax::JoinedList)
    return splitList(Value);
  if (F.Takes != Syntax::Words)
    return {Value.str()};
  // nvcc hands these to a shell. Quotes around all of them hold several flags.
  if (Value.count('"') == 2 && Value.starts_with("\"-") &&
      Value.ends_with("\"") && Value.contains(" -"))
    Value = Value.trim('"');
  return splitWords(llvm::join(splitList(Value), " "));
}

/// nvcc and GCC share these names, and only one of them wants a value.
bool standsAlone(StringRef Word, StringRef Next) {
  if (Word == "-O")
    return Next.size() != 1;
  return Word == "-Werror" &&
         (Next.empty() || Next.starts_with("-") || Next.contains('.'));
}

class Reader {
public:
  explicit Reader(const Path &Folder) : Folder(Folder) {}

  llvm::Error read(llvm::ArrayRef<std::string> Words, bool ForHost,
                   unsigned Depth) {
    if (Depth > MaxNesting)
      return failure("an options file includes itself");
    while (!Words.empty())
      if (llvm::Error Error = readOne(Words, ForHost, Depth))
        return Error;
    return llvm::Error::success();
  }

  std::vector<Argument> Result;

private:
  llvm::Error readOne(llvm::ArrayRef<std::string> &Words, bool ForHost,
                      unsigned Depth) {
    StringRef Word = Words.consume_front();
    std::vector<std::string> Written = {Word.str()};
    if (Word.starts_with("@"))
      return readOptionsFile(Word.drop_front(), ForHost, Depth);
    auto [Found, Value] = Word.starts_with("-") ? lookUp(Word) : Match();
    if (!Found) {
      bool IsHostFlag = Word.size() > 1 && StringRef("fmWg").contains(Word[1]);
      Result.push_back({!Word.starts_with("-") ? Meaning::Input
                        : IsHostFlag           ? Meaning::HostFlag
                                               : Meaning::Unknown,
                        Word.str(), Written, ForHost});
      return llvm::Error::success();
    }
    if (standsAlone(Word, Words.empty() ? "" : Words.front()))
      Value = "1";
    if (!Value && Found->Takes != Syntax::Switch) {
      if (Words.empty())
        return failure("the compiler flag '" + Word + "' needs a value");
      Value = Words.consume_front();
      Written.push_back(Value->str());
    }

    std::vector<std::string> Items = itemsOf(*Found, Value.value_or("true"));
    if (Found->Means == Meaning::HostOptions) {
      Result.push_back({Meaning::HostOptions, "", Written, ForHost});
      return read(Items, true, Depth + 1);
    }
    for (std::string &Item : Items) {
      if (Found->Means != Meaning::OptionsFile)
        Result.push_back({Found->Means, std::move(Item),
                          std::exchange(Written, {}), ForHost});
      else if (llvm::Error Error = readOptionsFile(Item, ForHost, Depth))
        return Error;
    }
    return llvm::Error::success();
  }

  llvm::Error readOptionsFile(StringRef Name, bool ForHost, unsigned Depth) {
    auto Text = readFile(Folder / Name.trim('"').str());
    return Text ? read(splitWords(*Text), ForHost, Depth + 1)
                : Text.takeError();
  }

  const Path &Folder;
};

} // namespace

llvm::Expected<std::vector<Argument>>
readArguments(llvm::ArrayRef<std::string> Words, const Path &Folder) {
  Reader R(Folder);
  if (llvm::Error Error = R.read(Words, false, 0))
    return Error;
  return std::move(R.Result);
}

std::vector<std::string> splitWords(StringRef Text) {
  Text.consume_front(ByteOrderMark);
  llvm::BumpPtrAllocator Storage;
  llvm::StringSaver Saver(Storage);
  llvm::SmallVector<const char *> Words;
  llvm::cl::TokenizeGNUCommandLine(Text, Saver, Words);
  return {Words.begin(), Words.end()};
}

} // namespace curewrite
