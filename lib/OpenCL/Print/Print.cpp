// Declarations and statements as pieces of text, each tied to its original.
#include "../Passes/Declarations.h"
#include "Layout.h"
#include "Syntax.h"

#include "llvm/Support/FormatVariadic.h"

namespace tok = clang::tok;

namespace curewrite::opencl {
namespace {

Span withSemicolon(Span S) {
  if (S && S.kind(S.End) == tok::semi)
    ++S.End;
  return S;
}

/// From the keyword to the parenthesis that closes its header.
Span headerOf(Span S) {
  int Depth = 0;
  for (unsigned I = S.Begin; S && I < S.End; ++I) {
    if (S.kind(I) == tok::l_paren)
      ++Depth;
    else if (S.kind(I) == tok::r_paren && --Depth == 0)
      return {S.File, S.Begin, I + 1};
  }
  return S;
}

/// Empty unless the token just before \p S is of this kind.
Span tokenBefore(Span S, tok::TokenKind Kind) {
  return S && S.Begin > 0 && S.kind(S.Begin - 1) == Kind
             ? Span{S.File, S.Begin - 1, S.Begin}
             : Span();
}

std::string enumeratorText(const Variable &V) {
  return "enum { " + V.Name + " = " + expressionText(V.Init) + " };";
}

/// Adds a declarator to a list such as `int a, *b`, if it fits there.
bool extend(std::string &List, std::string &Specifiers,
            const Declarator &Next) {
  if (List.empty()) {
    List = Next.text();
    Specifiers = Next.Specifiers;
  } else if (Specifiers == Next.Specifiers) {
    List += ", " + Next.Rest;
  }
  return Specifiers == Next.Specifiers;
}

class ItemPrinter {
public:
  Item Pieces;

  void print(const Function &F) {
    std::string Prefix = F.IsKernel      ? "__kernel "
                         : F.NeverInline ? "CU_NOINLINE "
                         : F.AlwaysInline
                             ? "static inline __attribute__((always_inline)) "
                         : F.IsInline ? "static inline "
                                      : "static ";
    // The result's declarator may go on after the parameters.
    std::string Whole = Prefix + declarator(*F.Result, F.Name + "(@)").text();
    auto [Opening, Closing] = llvm::StringRef(Whole).split('@');
    Span Head = spanOf(F.Where);
    auto Written = llvm::find_if(F.Parameters, [](Variable *V) {
      return static_cast<bool>(spanOf(V->Where));
    });
    if (Span Next = spanOf(Written != F.Parameters.end() ? (*Written)->Where
                                                         : F.Body->Where);
        Head && Next && Head.Begin < Next.Begin)
      Head.End = Next.Begin;
    add(Opening.str() + (F.Parameters.empty() ? "void" + Closing.str() : ""),
        Head);

    for (const Variable *V : F.Parameters) {
      Span From = spanOf(V->Where);
      if (From && (From.kind(From.End) == tok::comma ||
                   From.kind(From.End) == tok::r_paren))
        ++From.End;
      add(variableDeclaration(*V).text() +
              (V == F.Parameters.back() ? Closing.str() : ","),
          From);
      Pieces.back().Continues = true;
    }
    block(*F.Body, false, F.Constants);
  }

  void print(const Record &R, bool Announced) {
    std::string Attributes;
    for (const auto &[Applies, Text] :
         {std::pair<bool, std::string>(R.Packed, "packed"),
          {R.Aligned, "aligned(" + std::to_string(R.Alignment) + ")"},
          {R.MayAlias, "may_alias"}})
      if (Applies)
        Attributes += (Attributes.empty() ? "" : ", ") + Text;
    if (!Attributes.empty())
      Attributes = "__attribute__((" + Attributes + ")) ";

    add(std::string(Announced ? "" : "typedef ") +
            (R.IsUnion ? "union " : "struct ") + Attributes + R.Name + " {",
        spanOf(R.Where) ? spanOf(R.Where).first() : Span(), true, true);
    ++Depth;
    for (auto It = R.Fields.begin(); It != R.Fields.end();) {
      std::string List, Specifiers;
      Span From = spanOf(It->Where);
      for (;
           It != R.Fields.end() &&
           (List.empty() || (From && spanOf(It->Where).Begin == From.Begin)) &&
           extend(List, Specifiers, declarator(*It->Ty, It->Name));
           ++It)
        From.End = spanOf(It->Where).End;
      add(List + ";", withSemicolon(From));
    }
    --Depth;
    add(Announced ? "};" : "} " + R.Name + ";");
    add(llvm::formatv(
        "_Static_assert(sizeof({0}) == {1}, \"the host's layout\");", R.Name,
        R.Size));
  }

  void print(const Typedef &T) {
    add("typedef " + declarator(*T.Target, T.Name).text() +
            (T.MayAlias ? " __attribute__((may_alias));" : ";"),
        withSemicolon(spanOf(T.Where)));
  }

  void print(const Variable &V) {
    bool IsEnumerator = V.Kept == Storage::Enumerator;
    add(IsEnumerator ? enumeratorText(V)
                     : variableDeclaration(V, V.Init).text() + ";",
        withSemicolon(spanOf(V.Where)), true, IsEnumerator);
  }

  void print(Forward Announced) {
    const Record &R = *Announced.Target;
    add(std::string("typedef ") + (R.IsUnion ? "union " : "struct ") + R.Name +
        " " + R.Name + ";");
  }

private:
  void add(std::string Text, Span From = {}, bool OwnLine = true,
           bool Generated = false) {
    Pieces.push_back({std::move(Text), From, Depth, OwnLine, Generated});
  }
  void add(std::string Text, const Stmt &S, Span From) {
    add(std::move(Text), From, true, S.Generated);
  }

  void block(const Stmt &Block, bool OwnLine,
             llvm::ArrayRef<Variable *> Constants = {}) {
    Span From = spanOf(Block.Where);
    bool IsWritten =
        From && !Block.Generated && From.kind(From.Begin) == tok::l_brace;
    add("{", IsWritten || (From && OwnLine) ? From.first() : Span(), OwnLine,
        !IsWritten);
    ++Depth;
    for (const Variable *V : Constants)
      add(enumeratorText(*V));
    size_t First = Pieces.size();
    list(Block.List);
    --Depth;
    add("}", IsWritten ? From.last() : Span());

    // A block on one line that has gained statements is better spread out.
    auto Own = llvm::make_filter_range(
        llvm::drop_begin(Pieces, First),
        [&](const Piece &P) { return P.OwnLine && P.Depth <= Depth + 1; });
    bool HasGained =
        !Constants.empty() || llvm::any_of(Own, [](const Piece &P) {
          return P.Generated || !P.From;
        });
    Span Close = Pieces.back().From;
    if (auto Before =
            Close ? gapBefore(*Close.File, Close.Begin) : std::nullopt;
        HasGained && Before && !Before->BreaksLine)
      for (Piece &P : Own)
        P.Apart = true;
  }

  /// Whether it ended with a brace.
  bool body(const Stmt &Block, bool BeforeElse = false) {
    const Stmt *Only =
        Block.Bare && Block.List.size() == 1 ? Block.List[0] : nullptr;
    if (!Only || Only->Is == Stmt::Declaration || Only->Is == Stmt::Block ||
        Only->Is == Stmt::Label || (BeforeElse && Only->Body)) {
      block(Block, false);
      return true;
    }
    ++Depth;
    statement(*Only);
    --Depth;
    return false;
  }

  /// Joins the declarations that were written as one. Advances past them.
  static std::string declarations(llvm::ArrayRef<Stmt *> &List) {
    const Stmt &First = *List.front();
    std::string Text, Specifiers;
    while (!List.empty() && List[0]->Is == Stmt::Declaration &&
           (Text.empty() ||
            (First.Where.File && !First.Generated && !List[0]->Generated &&
             List[0]->Where.Range == First.Where.Range)) &&
           extend(Text, Specifiers,
                  variableDeclaration(*List[0]->Var, List[0]->Value)))
      List = List.drop_front();
    return Text;
  }

  void list(llvm::ArrayRef<Stmt *> List) {
    bool InCase = false;
    while (!List.empty()) {
      const Stmt &S = *List.front();
      if (S.Is == Stmt::Declaration) {
        add(declarations(List) + ";", S, withSemicolon(spanOf(S.Where)));
        continue;
      }
      List = List.drop_front();
      if (S.Is != Stmt::Case && S.Is != Stmt::Label) {
        statement(S);
        continue;
      }
      if (S.Is == Stmt::Case && std::exchange(InCase, true))
        --Depth;
      std::string Label = S.Is == Stmt::Label ? S.Text
                          : S.Value ? "case " + expressionText(S.Value)
                                    : "default";
      // In C, a label needs a statement after it, and a declaration is none.
      add(Label +
              (List.empty() || List[0]->Is == Stmt::Declaration ? ":;" : ":"),
          S, spanOf(S.Where));
      Depth += S.Is == Stmt::Case ? 1 : 0;
    }
    Depth -= InCase ? 1 : 0;
  }

  void ifStatement(const Stmt &S, bool OwnLine) {
    add("if (" + expressionText(S.Value) + ")", headerOf(spanOf(S.Where)),
        OwnLine, S.Generated);
    bool Braced = body(*S.Body, S.Else != nullptr);
    if (!S.Else || S.Else->List.empty())
      return;
    const Stmt &First = *S.Else->List[0];
    add("else",
        tokenBefore(spanOf(S.Else->Bare ? First.Where : S.Else->Where),
                    tok::kw_else),
        !Braced);
    if (S.Else->Bare && S.Else->List.size() == 1 && First.Is == Stmt::If)
      ifStatement(First, false);
    else
      body(*S.Else);
  }

  static std::string forHeader(const Stmt &S) {
    llvm::ArrayRef<Stmt *> Inits =
        S.Init ? llvm::ArrayRef(S.Init->List) : llvm::ArrayRef<Stmt *>();
    std::string Text = Inits.empty()   ? ""
                       : Inits[0]->Var ? declarations(Inits)
                                       : expressionText(Inits[0]->Value);
    for (const Expr *Part : {S.Value, S.Step})
      Text += Part ? "; " + expressionText(Part) : ";";
    return "for (" + Text + ")";
  }

  void statement(const Stmt &S) {
    Span From = withSemicolon(spanOf(S.Where));
    std::string Value = expressionText(S.Value);
    if (S.isLoop() && !S.Text.empty())
      add(S.Text, From, true, true);
    switch (S.Is) {
    case Stmt::Block:
      return block(S, true);
    case Stmt::If:
      return ifStatement(S, true);
    case Stmt::For:
    case Stmt::While:
    case Stmt::Switch:
      add(S.Is == Stmt::For
              ? forHeader(S)
              : (S.Is == Stmt::While ? "while (" : "switch (") + Value + ")",
          S, headerOf(From));
      body(*S.Body);
      return;
    case Stmt::Do: {
      add("do", S, From ? From.first() : From);
      bool Braced = body(*S.Body);
      Span Body = spanOf(S.Body->Where);
      return add("while (" + Value + ");",
                 From && Body ? Span{From.File, Body.End, From.End} : Span(),
                 !Braced);
    }
    case Stmt::Goto:
      return add("goto " + S.Text + ";", S, From);
    case Stmt::Break:
      return add("break;", S, From);
    case Stmt::Continue:
      return add("continue;", S, From);
    case Stmt::Return:
      return add(S.Value ? "return " + Value + ";" : "return;", S, From);
    default:
      return add(Value + ";", S, From);
    }
  }

  unsigned Depth = 0;
};

} // namespace

PrintedProgram print(const Module &M, const OpenCLRules &Rules) {
  std::vector<Item> Items;
  llvm::DenseSet<const Record *> Announced;
  for (const Declaration &D : neededDeclarations(M)) {
    ItemPrinter Printer;
    if (const auto *Early = std::get_if<Forward>(&D)) {
      Announced.insert(Early->Target);
      Printer.print(*Early);
    } else if (const auto *R = std::get_if<Record *>(&D)) {
      Printer.print(**R, Announced.contains(*R));
    } else if (const auto *Alias = std::get_if<Typedef *>(&D)) {
      Printer.print(**Alias);
    } else {
      Printer.print(*std::get<Variable *>(D));
    }
    Items.push_back(std::move(Printer.Pieces));
  }
  for (const Function *F : M.Functions) {
    ItemPrinter Printer;
    Printer.print(*F);
    Items.push_back(std::move(Printer.Pieces));
  }
  return layOut(Items, Rules);
}

} // namespace curewrite::opencl
