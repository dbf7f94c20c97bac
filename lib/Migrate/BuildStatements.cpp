#include "BuildStatements.h"

#include "llvm/ADT/StringExtras.h"

using llvm::StringRef;

namespace curewrite {

bool isBuildFile(const Path &File) {
  std::string Name = StringRef(File.filename().c_str()).lower();
  return migrate::isCMakeFile(File) || Name.starts_with("makefile") ||
         Name.starts_with("make.") || Name == "gnumakefile" ||
         Name.ends_with(".mk") || Name.ends_with(".mak") ||
         Name.ends_with(".make");
}

namespace migrate {

bool isCMakeFile(const Path &File) {
  return File.filename() == "CMakeLists.txt" || File.extension() == ".cmake";
}

static void classifyMake(BuildStatement &Statement) {
  std::vector<Spelled> &Words = Statement.Words;
  Statement.IsTest = Words[0].text().starts_with("ifeq") ||
                     Words[0].text().starts_with("ifneq") ||
                     Words[0].text() == "else";
  size_t First = Words[0].text() == "override" || Words[0].text() == "export";
  if (Statement.IsTest || First == Words.size())
    return;
  StringRef Line = Words[0].Buffer.slice(Words[First].Begin, Words.back().End);
  StringRef Name = Line.take_while(
      [](char C) { return llvm::isAlnum(C) || C == '_' || C == '.'; });
  StringRef Rest = Line.drop_front(Name.size()).ltrim(" \t");
  Rest = Rest.ltrim(":?+");
  if (Name.empty() || !Rest.consume_front("=")) {
    Statement.IsTest = !Statement.IsRecipe;
    return;
  }
  Statement.Variable = Name;
  Statement.IsRecipe = false;
  // The value may follow the sign in one word.
  unsigned Begin = Rest.data() - Words[0].Buffer.data();
  while (Statement.Value < Words.size() && Words[Statement.Value].End <= Begin)
    ++Statement.Value;
  if (Statement.Value < Words.size())
    Words[Statement.Value].Begin =
        std::max(Words[Statement.Value].Begin, Begin);
}

static void classifyCMake(BuildStatement &Statement) {
  std::string Command = Statement.Words[0].text().lower();
  Statement.IsTest = llvm::is_contained(
      {"if", "elseif", "while", "message", "string"}, StringRef(Command));
  size_t Name = Command == "set" ? 1 : Command == "list" ? 2 : 0;
  if (!Name || Name >= Statement.Words.size())
    return;
  Statement.IsTest = Name == 2 && Statement.Words[1].text() != "APPEND";
  Statement.Variable = Statement.Words[Name].text();
  Statement.Value = Name + 1;
}

static size_t commentEnd(StringRef Text, size_t At, bool IsCMake) {
  if (IsCMake && Text.substr(At).starts_with("#[["))
    return std::min(Text.find("]]", At), Text.size() - 2) + 2;
  // In a Makefile, a backslash continues a comment too.
  do
    At = std::min(Text.find('\n', At + 1), Text.size());
  while (!IsCMake && At < Text.size() &&
         Text.take_front(At).rtrim('\r').ends_with("\\"));
  return At;
}

std::vector<BuildStatement> readBuildFile(const Spelled &File) {
  bool IsCMake = isCMakeFile(File.File);
  StringRef Text = File.Buffer;
  StringRef Separators = IsCMake ? " \t\r\n\"();" : " \t\r\n\"'";
  std::vector<BuildStatement> All;
  BuildStatement Now;
  auto Finish = [&] {
    if (!Now.Words.empty()) {
      Now.IsRecipe = Now.Words[0].before().rtrim(' ').ends_with("\t");
      IsCMake ? classifyCMake(Now) : classifyMake(Now);
      All.push_back(std::move(Now));
    }
    Now = {};
  };
  auto ContinuesAt = [&](size_t At) {
    return Text.substr(At).starts_with("\\\n") ||
           Text.substr(At).starts_with("\\\r\n");
  };

  int Depth = 0;
  bool InQuotes = false;
  size_t At = Text.starts_with(ByteOrderMark) ? ByteOrderMark.size() : 0;
  while (At < Text.size()) {
    char C = Text[At];
    if (ContinuesAt(At)) {
      At = Text.find('\n', At) + 1;
    } else if (C == '#' && !InQuotes) {
      At = commentEnd(Text, At, IsCMake);
    } else if (Separators.contains(C)) {
      InQuotes ^= IsCMake && C == '"' && !Text.take_front(At).ends_with("\\");
      Depth += InQuotes ? 0 : (C == '(') - (C == ')');
      if (IsCMake ? C == ')' && Depth <= 0 : C == '\n')
        Finish();
      ++At;
    } else {
      size_t End = At + 1;
      while (End < Text.size() && !Separators.contains(Text[End]) &&
             !ContinuesAt(End) && (Text[End] != '#' || InQuotes))
        ++End;
      Now.Words.push_back(File.slice(At, End));
      At = End;
    }
  }
  Finish();
  return All;
}

} // namespace migrate
} // namespace curewrite
