// The GPUs that CUDA 13 no longer builds for, in Makefiles and CMake files.
#include "BuildStatements.h"

#include "cu-rewrite/Command/Architectures.h"

#include "llvm/ADT/StringExtras.h"

using llvm::ArrayRef;
using llvm::StringRef;

namespace curewrite::migrate {
namespace {

constexpr unsigned Oldest = 75;

/// Thor's architecture got another number.
unsigned successorOf(unsigned Number) {
  return Number == 101 ? 110 : std::max(Number, Oldest);
}

/// Words that together ask for one architecture.
struct Request {
  size_t First, Last;
  /// The digits, wherever they stand in those words.
  std::vector<Spelled> Numbers;
  /// It is one of a list, so it can go if another stays.
  bool IsInList;
  /// A compiler gets it as it is.
  bool IsCertain;
  bool AsksForPtx = false;
};

unsigned valueOf(const Spelled &Digits) {
  unsigned Number = 0;
  return llvm::to_integer(Digits.text(), Number, 10) ? Number : Oldest;
}

Spelled digitsAt(const Spelled &Word, size_t Offset) {
  unsigned Begin = Word.Begin + Offset;
  return Word.slice(
      Begin,
      Begin + Word.text().substr(Offset).take_while(llvm::isDigit).size());
}

/// The digits of each `sm_35` or `compute_35` that is no part of a longer name.
std::vector<Spelled> namedNumbers(const Spelled &Word) {
  std::vector<Spelled> Found;
  StringRef Text = Word.text();
  for (size_t At = 0; At < Text.size(); ++At)
    for (StringRef Prefix : {"sm_", "compute_", "lto_"}) {
      if (!Text.substr(At).starts_with(Prefix) ||
          (At && !StringRef("=,[({\\:").contains(Text[At - 1])))
        continue;
      Spelled Digits = digitsAt(Word, At + Prefix.size());
      if (Digits.text().size() >= 2 && !Digits.after().starts_with(".") &&
          !Digits.after().starts_with("_"))
        Found.push_back(Digits);
    }
  return Found;
}

bool isOneOf(StringRef Word, ArrayRef<StringRef> Flags) {
  // A generator expression may end in the flag.
  Word = Word.substr(Word.rfind(':') + 1);
  return llvm::is_contained(Flags, Word.split('=').first);
}

bool isGencode(StringRef Word) {
  return isOneOf(Word, {"-gencode", "--generate-code"});
}

bool isArchitectureFlag(StringRef Word) {
  return isOneOf(Word, {"-arch", "--gpu-architecture", "-code", "--gpu-code",
                        "--gpu-name", "--cuda-gpu-arch", "--offload-arch"});
}

class Finder {
public:
  explicit Finder(ArrayRef<BuildStatement> All) {
    for (const BuildStatement &Statement : All)
      for (const Spelled &Word : Statement.Words)
        for (StringRef Prefix : {"sm_$", "compute_$"})
          if (Word.text().contains(Prefix))
            addNumberVariable(Word.text().split(Prefix).second, All);
  }

  std::vector<Request> in(const BuildStatement &Statement) const {
    std::vector<Request> Found;
    ArrayRef<Spelled> Words = Statement.Words;
    bool InNumbers = NumberVariables.contains(Statement.Variable) ||
                     Statement.Variable.ends_with("CUDA_ARCHITECTURES");
    for (size_t I = Statement.Value; I < Words.size(); ++I) {
      StringRef Word = Words[I].text();
      if (Spelled Digits = digitsAt(Words[I], 0);
          InNumbers && Digits.text().size() >= 2 &&
          llvm::is_contained({"", "a", "f", "-real", "-virtual"},
                             Word.drop_front(Digits.text().size()))) {
        Found.push_back({I,
                         I,
                         {Digits},
                         true,
                         !Statement.IsTest,
                         Word.ends_with("-virtual")});
        continue;
      }
      InNumbers =
          Word == "CUDA_ARCHITECTURES" || (InNumbers && !isKeyword(Word));
      Request Next{I, I, {}, isGencode(Word), !Statement.IsTest};
      bool IsFlag = Next.IsInList || isArchitectureFlag(Word);
      // The value is the next word, and a list of codes may be in quotes.
      while (IsFlag && Next.Last + 1 < Words.size() &&
             (!Words[Next.Last].text().contains('=')
                  ? Next.Last == I
                  : Words[Next.Last].text().rtrim('\\').ends_with("=")))
        ++Next.Last;
      for (const Spelled &Part : Words.slice(I, Next.Last - I + 1))
        llvm::append_range(Next.Numbers, namedNumbers(Part));
      StringRef Whole =
          Words[I].Buffer.slice(Words[I].Begin, Words[Next.Last].End);
      Next.AsksForPtx = Whole.contains("arch=") &&
                        Whole.rsplit("code=").second.contains("compute_");
      Next.IsInList &= Whole.find_first_of("\"'<>$") == StringRef::npos;
      if (!IsFlag) {
        Next.IsInList = Word.starts_with("sm_") || Word.starts_with("compute_");
        Next.IsCertain &= !Statement.Variable.empty() &&
                          (Word.starts_with("arch=") ||
                           (Next.IsInList && !Word.contains('/')));
      }
      I = Next.Last;
      if (!Next.Numbers.empty())
        Found.push_back(std::move(Next));
    }
    return Found;
  }

private:
  static bool isKeyword(StringRef Word) {
    return Word.size() > 2 && llvm::isUpper(Word[0]);
  }

  /// \p Use begins with `(NAME)` or `{NAME}`. NAME may be a loop's variable.
  void addNumberVariable(StringRef Use, ArrayRef<BuildStatement> All) {
    StringRef Name = nameIn(Use);
    NumberVariables.insert(Name);
    for (const BuildStatement &Statement : All) {
      StringRef Line = Statement.Words[0].Buffer.slice(
          Statement.Words[0].Begin, Statement.Words.back().End);
      StringRef Loop = Line.split("foreach").second.ltrim(" (");
      if (!Loop.consume_front(Name) || nameIn(Loop.take_front()) != "")
        continue;
      Loop = Loop.ltrim(" ,");
      Loop.consume_front("IN LISTS ");
      NumberVariables.insert(nameIn(Loop));
    }
    NumberVariables.erase("");
  }

  static StringRef nameIn(StringRef Use) {
    return Use.ltrim("$({").take_while(
        [](char C) { return llvm::isAlnum(C) || C == '_'; });
  }

  llvm::StringSet<> NumberVariables;
};

bool isDropped(const Request &R) {
  return llvm::any_of(R.Numbers, [](const Spelled &Digits) {
    return valueOf(Digits) < Oldest;
  });
}

/// Neighbours go in one edit, so that one separator is left.
Edit removeRun(const BuildStatement &Statement, const std::set<size_t> &Removed,
               size_t Index) {
  ArrayRef<Spelled> Words = Statement.Words;
  auto IsGapAfter = [&](size_t I) {
    return I + 1 < Words.size() &&
           Words[I]
               .Buffer.slice(Words[I].End, Words[I + 1].Begin)
               .trim(" \t\r\n\\;")
               .empty();
  };
  size_t First = Index, Last = Index;
  while (Removed.contains(First - 1) && IsGapAfter(First - 1))
    --First;
  while (Removed.contains(Last + 1) && IsGapAfter(Last))
    ++Last;
  Spelled Gone = Words[First].slice(Words[First].Begin, Words[Last].End);
  if (IsGapAfter(Last))
    Gone.End = Words[Last + 1].Begin;
  else if (First > Statement.Value && IsGapAfter(First - 1))
    Gone.Begin = Words[First - 1].End;
  else if (Gone.before().ends_with("\"") && Gone.after().starts_with("\""))
    Gone = Gone.slice(Gone.Begin - 1, Gone.End + 1);
  return {Gone, ""};
}

void migrateStatement(Report &Out, const BuildStatement &Statement,
                      ArrayRef<Request> Requests) {
  // The kinds of code, for a GPU or as PTX, that the list still asks for.
  std::set<bool> Served;
  for (const Request &R : Requests)
    if (R.IsInList && !isDropped(R))
      Served.insert(R.AsksForPtx);
  std::set<size_t> Removed;
  for (const Request &R : Requests)
    if (R.IsInList && R.IsCertain && isDropped(R) &&
        !Served.insert(R.AsksForPtx).second)
      for (size_t I = R.First; I <= R.Last; ++I)
        Removed.insert(I);

  for (const Request &R : Requests) {
    std::vector<Edit> Edits;
    for (const Spelled &Digits : R.Numbers)
      if (unsigned Number = valueOf(Digits); successorOf(Number) != Number)
        Edits.push_back({Digits, std::to_string(successorOf(Number))});
    if (Edits.empty())
      continue;
    const Spelled &At = Statement.Words[R.First];
    std::string Message =
        "CUDA 13 does not build for architecture " +
        At.Buffer.slice(Edits[0].Range.Begin, Edits[0].Range.End).str();
    if (!R.IsCertain) {
      Out.tell(At, Severity::Warning, "build",
               Message + "; the oldest is 75, so see what this is used for");
      continue;
    }
    if (Removed.contains(R.First))
      Edits = {removeRun(Statement, Removed, R.First)};
    Out.fix(At, "build", Message, std::move(Edits));
    if (Out.Options.KeepCompatible)
      Out.tell(At, Severity::Note, "build",
               Message + "; a build with CUDA 12 loses it too, unless you ask "
                         "for it there");
  }
}

/// Lists in the style of FindCUDA and PyTorch: `3.5`, `6.1+PTX`, `Pascal`.
void reportVersionLists(Report &Out, const BuildStatement &Statement) {
  if (!Statement.Variable.contains("CUDA_ARCH"))
    return;
  for (const Spelled &Word :
       ArrayRef(Statement.Words).drop_front(Statement.Value)) {
    StringRef Text = Word.text();
    if ((Text.size() >= 3 && llvm::isDigit(Text[0]) && Text[1] == '.' &&
         Text < "7.5") ||
        llvm::is_contained({"Fermi", "Kepler", "Maxwell", "Pascal", "Volta"},
                           Text))
      Out.tell(Word, Severity::Warning, "build",
               "CUDA 13 does not build for " + Text + "; the oldest is 7.5");
  }
}

} // namespace

void migrateArchitectures(Report &Out, ArrayRef<BuildStatement> All) {
  Finder Requests(All);
  for (const BuildStatement &Statement : All) {
    migrateStatement(Out, Statement, Requests.in(Statement));
    reportVersionLists(Out, Statement);
  }
}

} // namespace curewrite::migrate
