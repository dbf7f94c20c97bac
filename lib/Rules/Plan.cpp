#include "Plan.h"
#include "Shadowing.h"

#include "cu-rewrite/Frontend/RawTokens.h"
#include "cu-rewrite/Model/CallGraph.h"

#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace curewrite::rules {
namespace {

using Form = PatternItem::Form;

std::string keyOf(const PatternItem &Item) {
  return Item.isPlaceholder() ? "$" + Item.Text : Item.Text;
}

/// The replacement's text less each empty list and its comma.
std::string withoutEmptyLists(const Pattern &Text, const Match &Found) {
  std::vector<PatternItem> Items = Text.Items;
  for (size_t I = Items.size(); I-- > 0;) {
    if (!Items[I].isPlaceholder() ||
        Found.Bound.at(Items[I].Text).Place.Range.isValid())
      continue;
    auto At = Items.begin() + static_cast<long>(I);
    if (I > 0 && At[-1].Kind == tok::comma) {
      Items.erase(At - 1, At + 1);
      --I;
    } else if (I + 2 < Items.size() && At[1].Kind == tok::comma) {
      At[2].Lead = At->Lead;
      Items.erase(At, At + 2);
    } else {
      Items.erase(At);
    }
  }
  std::string Result;
  for (const PatternItem &Item : Items)
    Result += Item.Lead + keyOf(Item);
  return Result + Text.Tail;
}

/// The longest common subsequence, in which a placeholder counts for more.
std::vector<std::optional<size_t>> align(ArrayRef<PatternItem> Items,
                                         ArrayRef<WrittenPiece> Pieces) {
  std::vector Best(Items.size() + 1, std::vector<unsigned>(Pieces.size() + 1));
  auto IfKept = [&](size_t I, size_t P) {
    return keyOf(Items[I]) != Pieces[P].Key
               ? 0
               : Best[I + 1][P + 1] + (Items[I].isPlaceholder() ? 3 : 1);
  };
  for (size_t I = Items.size(); I-- > 0;)
    for (size_t P = Pieces.size(); P-- > 0;)
      Best[I][P] = std::max({IfKept(I, P), Best[I + 1][P], Best[I][P + 1]});
  std::vector<std::optional<size_t>> Kept(Items.size());
  for (size_t I = 0, P = 0; I < Items.size() && P < Pieces.size();) {
    if (IfKept(I, P) > 0 && IfKept(I, P) == Best[I][P])
      Kept[I++] = P++;
    else if (Best[I + 1][P] == Best[I][P])
      ++I;
    else
      ++P;
  }
  return Kept;
}

bool isInDefinition(const Spelled &Text) {
  StringRef Before = Text.before();
  size_t Start = Before.rfind('\n') + 1;
  while (Start > 0 && Before.take_front(Start - 1).rtrim('\r').ends_with("\\"))
    Start = Before.take_front(Start - 1).rfind('\n') + 1;
  std::vector<RawToken> Line = rawTokens(Before.substr(Start));
  return !Line.empty() && Line.back().Directive == "define";
}

class Planner {
public:
  Planner(const Rule &R, Match Found, const Syntax &Code)
      : R(R), Found(std::move(Found)), Code(Code),
        Root(Code.Nodes[this->Found.Root]),
        SM(Code.Context.getSourceManager()) {}

  llvm::Expected<Plan> run() {
    for (auto Step : {&Planner::checkPlaceholders, &Planner::checkNames,
                      &Planner::checkSides, &Planner::shapeReplacement,
                      &Planner::spellPieces, &Planner::checkWhatGoes,
                      &Planner::placePragmas})
      if (llvm::Error Error = (this->*Step)())
        return Error;
    return std::move(Result);
  }

private:
  llvm::Error checkPlaceholders() {
    auto Uses = [&](StringRef Name) {
      return llvm::count_if(R.Replacement->Items, [&](const PatternItem &Item) {
        return Item.isPlaceholder() && Item.Text == Name;
      });
    };
    for (const PatternItem &Item : R.Replacement->Items)
      if (Item.isPlaceholder() && !Found.Bound.contains(Item.Text))
        return failure("'$" + Item.Text +
                       "' is bound to nothing that is written here");
    for (const auto &[Name, Value] : Found.Bound) {
      auto Before = llvm::count_if(
          Found.Pieces, [&](const Piece &P) { return P.Key == "$" + Name; });
      auto Given = R.Conditions.find(Name);
      if (Before == 0 || Before == Uses(Name) || Value.Is == Role::Statement ||
          Value.Tokens == Found.Tokens ||
          (Given != R.Conditions.end() && Given->second.IgnoresSideEffects) ||
          !hasSideEffects(Value, Found, Code))
        continue;
      return failure("'" + textOf(Value, Found, Code) +
                     "' has side effects, and would be evaluated " +
                     (Uses(Name) == 0       ? "no more"
                      : Uses(Name) > Before ? "more often"
                                            : "less often"));
    }
    return llvm::Error::success();
  }

  llvm::Error checkNames() {
    if (auto Name = findShadowed(*R.Replacement, Found, Code))
      return failure("the replacement declares '" + *Name +
                     "', which already means something here");
    return llvm::Error::success();
  }

  llvm::Error checkSides() {
    if (R.Context != Where::Anywhere && Root.Function &&
        runsOnHost(*Root.Function) && runsOnDevice(*Root.Function))
      return failure("the function is compiled for both the host and the "
                     "device, and the rule is for one");
    return llvm::Error::success();
  }

  bool endsWith(tok::TokenKind Kind) const {
    return Code.Tokens[Found.Tokens.End - 1].Kind == Kind;
  }

  /// The statement that the match is, apart from its semicolon.
  const SyntaxNode *statement() const {
    if (Root.Is == Role::Statement || Root.Is == Role::Declaration)
      return &Root;
    const SyntaxNode *Parent =
        Root.Parent ? &Code.Nodes[*Root.Parent] : nullptr;
    return Parent && Parent->Is == Role::Statement && Parent->AST.get<Expr>()
               ? Parent
               : nullptr;
  }

  llvm::Error shapeReplacement() {
    std::string Text = withoutEmptyLists(*R.Replacement, Found);
    if (llvm::Error Error = parseReplacement(Text).moveInto(Result.Replacement))
      return Error;
    const Pattern &New = Result.Replacement;
    bool IsStatement = New.Items.empty() || New.hasStatements() ||
                       (New.startsStatement() && Root.Is == Role::Expression);
    bool HadEnd = Root.Is != Role::Expression && Root.Is != Role::Type &&
                  (endsWith(tok::semi) || endsWith(tok::r_brace)) &&
                  !endsInMacro();
    if (!IsStatement && !HadEnd) {
      if (Root.Is == Role::Expression)
        Result.Needed = Code.neededAt(Found.Root);
      return llvm::Error::success();
    }
    const SyntaxNode *Statement = statement();
    if (!Statement)
      return failure("its value is used, and the replacement is no expression");
    if (Found.Tokens.Begin != Statement->Tokens.Begin && !isOneStatement(New))
      return failure(
          "the word before it, such as 'static', belongs to the declaration");
    if (!HadEnd)
      takeSemicolon();
    if (!New.Items.empty() && !endsStatement(New))
      Text.insert(Text.size() - New.Tail.size(), ";");
    if (llvm::Error Error = parseReplacement(Text).moveInto(Result.Replacement))
      return Error;

    const Stmt *Around = Statement->Parent
                             ? Code.Nodes[*Statement->Parent].AST.get<Stmt>()
                             : nullptr;
    if (Statement->Is == Role::Declaration || !Around ||
        isa<CompoundStmt>(Around) || isOneStatement(New))
      return llvm::Error::success();
    if (!isBodyOf(*Statement->AST.get<Stmt>(), *Around))
      return failure("only one statement can stand here");
    if (StringRef(Text).contains('\n') || !New.Tail.empty())
      Text = "{\n  " + llvm::join(llvm::split(Text, '\n'), "\n  ") + "\n}";
    else
      Text = Text.empty() ? "{}" : "{ " + Text + " }";
    return parseReplacement(Text).moveInto(Result.Replacement);
  }

  /// Such a use is written as a call, whatever the macro ends with.
  bool endsInMacro() const {
    return !Found.Pieces.empty() && Found.Pieces.back().Key != ";" &&
           Found.Pieces.back().Key != "}" &&
           !Found.Pieces.back().IsPlaceholder && !R.Matcher;
  }

  void takeSemicolon() {
    unsigned Next = Found.Tokens.End;
    if (Next == Code.Tokens.size() || Code.Tokens[Next].Kind != tok::semi)
      return;
    Found.Pieces.push_back({";", {Code.Tokens[Next].Loc}});
    Found.Whole.Range.setEnd(Code.Tokens[Next].Loc);
    Found.Whole.SignsAfter = 0;
  }

  bool holdsStatements(const PatternItem &Item) const {
    if (!Item.isPlaceholder())
      return false;
    const Binding &Value = Found.Bound.at(Item.Text);
    return Value.Is == Role::Statement ||
           llvm::any_of(nodesOf(Value, Found, Code), [&](size_t I) {
             return Code.Nodes[I].Is == Role::Statement &&
                    Code.Nodes[I].Tokens.End == Value.Tokens.End;
           });
  }

  bool endsStatement(const Pattern &New) const {
    const PatternItem &Last = New.Items.back();
    if (Last.Kind != tok::r_brace)
      return Last.Kind == tok::semi || holdsStatements(Last);
    // Braces after a name or `=` hold an initializer or a class.
    const PatternItem *Before =
        *Last.Partner > 0 ? &New.Items[*Last.Partner - 1] : nullptr;
    return !Before || Before->Text == "else" || Before->Text == "const" ||
           (Before->Is == Form::Token && Before->Kind != tok::equal &&
            Before->Kind != tok::greater);
  }

  /// And one that no `else` after it could attach to.
  bool isOneStatement(const Pattern &New) const {
    if (New.Items.empty())
      return false;
    if (New.Items[0].Kind == tok::l_brace)
      return New.Items[0].Partner == New.Items.size() - 1;
    bool WasIf = Root.AST.get<IfStmt>();
    for (size_t I = 0; I < New.Items.size(); ++I) {
      const PatternItem &Item = New.Items[I];
      if (New.opens(I))
        I = *Item.Partner;
      bool Ends = Item.Kind == tok::semi || Item.Kind == tok::l_brace ||
                  holdsStatements(Item);
      if ((Ends && I + 1 < New.Items.size()) ||
          (Item.Text == "if" && (!WasIf || isBeforeElse())) ||
          (holdsStatements(Item) &&
           (Found.Bound.at(Item.Text).Is == Role::Sequence || isBeforeElse())))
        return false;
    }
    return true;
  }

  bool isBeforeElse() const {
    return Found.Tokens.End < Code.Tokens.size() &&
           Code.Tokens[Found.Tokens.End].Kind == tok::kw_else;
  }

  llvm::Error spellPieces() {
    auto Written = spellAll(Found, Code.Context);
    if (!Written)
      return failure("a macro holds only a part of it");
    Result.Whole = Written->front();
    Result.IsInMacroBody = Found.Whole.Range.getBegin().isMacroID() &&
                           isInDefinition(Result.Whole);
    Result.IsInMacroArgument =
        SM.isMacroArgExpansion(Found.Whole.Range.getBegin());
    // Text at the edge of a macro's body or argument can meet any operator.
    if (Result.IsInMacroBody && Result.Needed && touchesEdge())
      Result.Needed = UnaryPrecedence + 1;

    for (auto [P, Text] : llvm::zip(Found.Pieces, llvm::drop_begin(*Written))) {
      if (!Result.Pieces.empty() && Text.Begin < Result.Pieces.back().Text.End)
        return failure("a macro holds several parts of it");
      // Where the parser sees blanks beside these, the file may have `<< <`.
      if (P.Key == "<<<")
        Text.End = Text.Buffer.size() - Text.after().ltrim(" \t").size();
      if (P.Key == ">>>")
        Text.Begin = Text.before().rtrim(" \t").size();
      Result.Pieces.push_back({P.Key, Text});
    }
    for (const auto &[Name, Value] : Found.Bound)
      if (llvm::Error Error = spellBinding(Name, Value))
        return Error;
    Result.Kept = align(Result.Replacement.Items, Result.Pieces);
    return llvm::Error::success();
  }

  bool touchesEdge() const {
    const SyntaxNode *Parent =
        Root.Parent ? &Code.Nodes[*Root.Parent] : nullptr;
    auto Around = Parent ? spell(Parent->AST.getSourceRange(), SM,
                                 Code.Context.getLangOpts())
                         : std::nullopt;
    return !Around || !Around->contains(Result.Whole);
  }

  llvm::Error spellBinding(const std::string &Name, const Binding &Value) {
    if (Value.Place.Range.isInvalid())
      return llvm::Error::success();
    auto Written = spellAll({Found.Whole, Value.Place}, Code.Context);
    if (!Written || Written->front() != Result.Whole) {
      if (!Result.Replacement.binds(Name))
        return llvm::Error::success();
      // A matcher can bind code far from its match.
      Written = spellAll(Value.Place, Code.Context);
      if (!Written || Value.Place.Range.getBegin().isMacroID())
        return failure("a macro holds only a part of '$" + Name + "'");
    }
    WrittenPiece Bound{"$" + Name, Written->back()};
    if (const auto *E = Value.AST.get<Expr>();
        E && Value.Is == Role::Expression)
      Bound.Binds =
          isParameter(Value, Bound.Text) ? prec::Assignment : precedenceOf(*E);
    if (const auto *Group = Value.AST.get<ParenExpr>();
        Group && Value.Node && !Result.IsInMacroBody &&
        isWrittenAt(Value.Place, Bound.Text) &&
        !Code.hasRedundantParentheses(*Value.Node))
      Bound.BindsWithin = precedenceOf(*Group->getSubExpr());
    Result.Bound.emplace(Name, Bound);
    for (WrittenPiece &P : Result.Pieces)
      if (P.Key == Bound.Key && P.Text == Bound.Text)
        P = Bound;
      else if (P.Key == Bound.Key && Bound.Binds)
        P.Binds = Bound.BindsWithin.value_or(*Bound.Binds);
    return llvm::Error::success();
  }

  /// The next use of the macro may pass any expression for it.
  bool isParameter(const Binding &Value, const Spelled &Text) const {
    return Result.IsInMacroBody && rawTokens(Text.text()).size() == 1 &&
           SM.isMacroArgExpansion(Code.Tokens[Value.Tokens.Begin].Loc) &&
           !isWrittenAt(Value.Place, Text);
  }

  bool isWrittenAt(const Stretch &Place, const Spelled &Text) const {
    auto [File, Offset] = SM.getDecomposedSpellingLoc(Place.Range.getBegin());
    return pathOf(SM, File) == Text.File && Offset + 3 >= Text.Begin &&
           Offset < Text.End;
  }

  llvm::Error placePragmas() {
    auto PragmaIn = [](StringRef Text) {
      std::vector<RawToken> Tokens = rawTokens(Text);
      return Tokens.size() > 2 && Tokens[0].Directive == "pragma"
                 ? Tokens[2].Text
                 : "";
    };
    std::vector<PatternItem> &Items = Result.Replacement.Items;
    if (llvm::none_of(Items, [&](const PatternItem &Item) {
          return !PragmaIn(Item.Lead).empty();
        }))
      return llvm::Error::success();
    if (Found.Whole.Range.getBegin().isMacroID())
      return failure("a #pragma cannot stand in a macro");
    StringRef Before = Result.Whole.before(), Pragma = PragmaIn(Items[0].Lead);
    if (!Pragma.empty() &&
        PragmaIn(Before.rtrim().rsplit('\n').second) == Pragma)
      Items[0].Lead.clear();
    else if (!Pragma.empty() && !Before.rtrim(" \t").ends_with("\n"))
      Items[0].Lead.insert(0, "\n");
    return llvm::Error::success();
  }

  /// What the pattern spells out may be this build's value of a macro, or this
  /// use's argument.
  llvm::Error checkWhatGoes() {
    for (auto [Index, P] : llvm::enumerate(Found.Pieces)) {
      const Spelled &Text = Result.Pieces[Index].Text;
      SourceLocation Loc = P.Place.Range.getBegin();
      if (P.IsPlaceholder || isWrittenAt(P.Place, Text) ||
          SM.isInSystemHeader(SM.getSpellingLoc(Loc)))
        continue;
      if (Result.IsInMacroBody || !llvm::is_contained(Result.Kept, Index))
        return failure("it holds only while '" + Text.text() +
                       "' stands for '" + P.Key + "'");
    }
    unsigned From = Result.Whole.Begin;
    auto HasDirective = [&](unsigned To) {
      return llvm::is_contained(
          llvm::map_range(rawTokens(Result.Whole.slice(From, To).text()),
                          std::mem_fn(&RawToken::Kind)),
          tok::hash);
    };
    for (const WrittenPiece &P : Result.Pieces) {
      bool Goes = !Result.Replacement.binds(StringRef(P.Key).substr(1));
      if (HasDirective(Goes ? P.Text.End : P.Text.Begin))
        return failure("a preprocessor directive stands within it");
      From = P.Text.End;
    }
    return HasDirective(Result.Whole.End)
               ? failure("a preprocessor directive stands within it")
               : llvm::Error::success();
  }

  const Rule &R;
  Match Found;
  const Syntax &Code;
  const SyntaxNode &Root;
  const SourceManager &SM;
  Plan Result;
};

} // namespace

std::optional<std::vector<Spelled>> spellAll(ArrayRef<Stretch> Places,
                                             const ASTContext &Context) {
  std::vector<SourceRange> Ranges;
  Ranges.reserve(Places.size());
  for (const Stretch &Place : Places)
    Ranges.push_back(Place.Range);
  auto Written =
      spellTogether(Ranges, Context.getSourceManager(), Context.getLangOpts());
  if (!Written)
    return std::nullopt;
  for (auto [Text, Place] : llvm::zip(*Written, Places)) {
    if (Text.End < Text.Begin)
      return std::nullopt;
    Text.Begin += Text.text().starts_with(">") ? Place.SignsBefore : 0;
    // Without CUDA, and in a template's brackets, the signs are no one token.
    if (Text.text().ends_with(std::string(Place.SignsAfter + 1, '>')))
      Text.End -= Place.SignsAfter;
  }
  return Written;
}

std::optional<std::vector<Spelled>> spellAll(const Match &Found,
                                             const ASTContext &Context) {
  std::vector<Stretch> Places = {Found.Whole};
  llvm::append_range(Places,
                     llvm::map_range(Found.Pieces, std::mem_fn(&Piece::Place)));
  return spellAll(Places, Context);
}

std::string textOf(const Binding &Value, const Match &Found,
                   const Syntax &Code) {
  if (Value.Place.Range.isInvalid())
    return "";
  auto Written = spellAll({Found.Whole, Value.Place}, Code.Context);
  if (Written && Value.Tokens != Found.Tokens)
    return Written->back().text().str();
  if (auto Alone = spellAll(Value.Place, Code.Context))
    return Alone->front().text().str();
  std::string Text;
  for (unsigned I = Value.Tokens.Begin; I < Value.Tokens.End; ++I)
    Text += (Text.empty() ? "" : " ") + Code.Tokens[I].Text.str();
  return Text;
}

llvm::Expected<Plan> planReplacement(const Rule &R, Match Found,
                                     const Syntax &Code) {
  return Planner(R, std::move(Found), Code).run();
}

} // namespace curewrite::rules
