#include "cu-rewrite/Edit/Spelling.h"

#include "cu-rewrite/Support/Files.h"

#include "clang/Lex/Lexer.h"

using namespace clang;

namespace curewrite {
namespace {

/// A range's first or last token, on its way out of macros.
struct Edge {
  SourceLocation Loc;
  bool IsEnd;
};

unsigned tokenLength(SourceLocation Loc, const SourceManager &SM,
                     const LangOptions &Lang) {
  return Lexer::MeasureTokenLength(SM.getSpellingLoc(Loc), SM, Lang);
}

bool allInOneArgument(ArrayRef<Edge> Edges, const SourceManager &SM) {
  SourceLocation First, Each;
  return SM.isMacroArgExpansion(Edges[0].Loc, &First) &&
         llvm::all_of(Edges, [&](const Edge &E) {
           return SM.isMacroArgExpansion(E.Loc, &Each) && Each == First;
         });
}

/// Moves to the macro use or parameter that produced the token.
bool stepOut(Edge &E, const SourceManager &SM, const LangOptions &Lang) {
  if (E.Loc.isFileID())
    return false;
  if (!E.IsEnd)
    return SM.isAtStartOfImmediateMacroExpansion(E.Loc, &E.Loc);
  return SM.isAtEndOfImmediateMacroExpansion(
      E.Loc.getLocWithOffset(static_cast<int>(tokenLength(E.Loc, SM, Lang))),
      &E.Loc);
}

bool inOneWrittenText(ArrayRef<Edge> Edges, const SourceManager &SM) {
  FileID First = SM.getFileID(Edges[0].Loc);
  return !pathOf(SM, SM.getFileID(SM.getSpellingLoc(Edges[0].Loc))).empty() &&
         llvm::all_of(Edges, [&](const Edge &E) {
           return SM.getFileID(E.Loc) == First;
         });
}

unsigned macroDepth(SourceLocation Loc, const SourceManager &SM) {
  unsigned Depth = 0;
  for (; Loc.isMacroID(); ++Depth)
    Loc = SM.getImmediateExpansionRange(Loc).getBegin();
  return Depth;
}

} // namespace

std::optional<std::vector<Spelled>> spellTogether(ArrayRef<SourceRange> Ranges,
                                                  const SourceManager &SM,
                                                  const LangOptions &Lang) {
  std::vector<Edge> Edges;
  for (SourceRange Range : Ranges) {
    if (Range.isInvalid())
      return std::nullopt;
    llvm::append_values(Edges, Edge{Range.getBegin(), false},
                        Edge{Range.getEnd(), true});
  }

  for (;;) {
    if (allInOneArgument(Edges, SM)) {
      for (Edge &E : Edges)
        E.Loc = SM.getImmediateSpellingLoc(E.Loc);
      continue;
    }
    if (inOneWrittenText(Edges, SM))
      break;
    Edge &Deepest = *std::ranges::max_element(
        Edges, {}, [&](const Edge &E) { return macroDepth(E.Loc, SM); });
    if (!stepOut(Deepest, SM, Lang))
      return std::nullopt;
  }

  std::vector<Spelled> Result;
  for (size_t I = 0; I < Edges.size(); I += 2) {
    auto [File, Begin] = SM.getDecomposedSpellingLoc(Edges[I].Loc);
    SourceLocation Last = Edges[I + 1].Loc;
    unsigned End =
        SM.getDecomposedSpellingLoc(Last).second + tokenLength(Last, SM, Lang);
    StringRef Buffer = SM.getBufferData(File);
    // A token that starts a continued line begins at the backslash before it.
    for (StringRef Rest = Buffer.substr(Begin);
         Rest.consume_front("\\\n") || Rest.consume_front("\\\r\n");)
      Begin = Buffer.size() - Rest.size();
    Result.push_back({{pathOf(SM, File), Begin, End}, Buffer});
  }
  return Result;
}

std::optional<Spelled> spell(SourceRange Range, const SourceManager &SM,
                             const LangOptions &Lang) {
  auto All = spellTogether(Range, SM, Lang);
  return All ? std::optional(All->front()) : std::nullopt;
}

Spelled withTrailingSpace(const Spelled &Text) {
  StringRef Before = Text.before().rtrim(" \t");
  StringRef After = Text.after().ltrim(" \t");
  StringRef NextLine = After;
  if (NextLine.consume_front("\n") || NextLine.consume_front("\r\n")) {
    bool IsAlone = Before.empty() || Before == ByteOrderMark ||
                   (Before.ends_with("\n") && !Before.rtrim().ends_with("\\"));
    if (IsAlone)
      return Text.slice(Before.size(), Text.Buffer.size() - NextLine.size());
  }
  return Text.slice(Text.Begin, Text.Buffer.size() - After.size());
}

StringRef indentationOf(const Spelled &Text) {
  StringRef Line = Text.before().substr(Text.before().rfind('\n') + 1);
  return Line.take_while([](char C) { return C == ' ' || C == '\t'; });
}

StringRef restOfLine(const Spelled &Text) {
  return Text.after().take_until([](char C) { return C == '\r' || C == '\n'; });
}

StringRef lineEnding(StringRef Buffer) {
  return Buffer.split('\n').first.ends_with("\r") ? "\r\n" : "\n";
}

} // namespace curewrite
