#include "StrideLoop.h"

#include "cu-rewrite/Frontend/RawTokens.h"

#include "clang/AST/StmtCXX.h"

using namespace clang;

namespace curewrite::refactor {
namespace {

class LoopWriter {
public:
  LoopWriter(const ElementKernel &Form, const FunctionDecl &Kernel)
      : Form(Form), Kernel(Kernel), Context(Kernel.getASTContext()),
        SM(Context.getSourceManager()) {}

  llvm::Expected<std::vector<Edit>> run() {
    Body = written(Kernel.getBody()->getSourceRange());
    Spelled Guard = written(Form.Guard->getIfLoc());
    Indent = indentationOf(Guard);
    StringRef Outer = indentationOf(Body.slice(Body.End - 1, Body.End));
    Step = Indent.size() > Outer.size() && Indent.starts_with(Outer)
               ? Indent.substr(Outer.size())
               : "  ";

    std::string Head = loopHeads();
    std::vector<std::string> Lines = firstLines();
    for (const Stmt *S : Form.Work)
      replaceReturns(S, false);
    wrapWork(Guard, Head, Lines);
    if (Obstacle)
      return failure(Diagnostics{*Obstacle});
    return std::move(Edits);
  }

private:
  void refuse(SourceLocation Loc, const Twine &Reason) {
    if (!Obstacle)
      Obstacle = errorAt(SM, Loc, Reason, "");
  }

  /// Whole uses of macros are as good as other text.
  Spelled written(SourceRange Range) {
    SourceRange Whole = Kernel.getBody()->getSourceRange();
    auto Text = spellTogether({Whole, Range}, SM, Context.getLangOpts());
    if (Text && Whole.getBegin().isFileID())
      return Text->back();
    refuse(Range.getBegin(),
           "a macro writes this, and may write it for other kernels too");
    return *spell(SM.getExpansionLoc(Range.getBegin()), SM,
                  Context.getLangOpts());
  }

  std::string indented(size_t Levels) const {
    std::string Text = Indent.str();
    for (; Levels > 0; --Levels)
      Text += Step;
    return Text;
  }

  /// Takes the declaration away, and gives it with the comment after it.
  std::string cut(const DeclStmt &S, bool WithComment) {
    Spelled Text = written(S.getSourceRange());
    StringRef Rest = restOfLine(Text);
    if (WithComment && Rest.ltrim().starts_with("//"))
      Text.End += Rest.size();
    Spelled Gone = withTrailingSpace(Text);
    // The blank line that set the declarations apart goes with them.
    auto [Line, Below] = Gone.after().split('\n');
    if (Gone.text().ends_with("\n") && Line.trim().empty() &&
        Below.ltrim(" \t").starts_with("if"))
      Gone.End += Line.size() + 1;
    Edits.push_back({Gone});
    return Text.text().str();
  }

  /// Whether the index plus the grid's size could pass its type's range.
  bool mayOverflow(const Axis &Along) const {
    QualType Type = Along.Index->getType();
    if (!Type->isDependentType() && Context.getTypeSize(Type) >= 64)
      return false;
    bool IsSmall =
        constantOf(*Along.Bound, Context).value_or(INT64_MAX) < (1 << 30);
    return Type->isDependentType() || Context.getTypeSize(Type) < 32 ||
           !IsSmall;
  }

  /// Then a wider type changes nothing.
  bool isOnlySubscript(const Axis &Along) const {
    int Others = 0;
    auto IsIndex = [&](const Stmt *S) {
      const auto *Name = dyn_cast<DeclRefExpr>(S);
      return Name && Name->getDecl() == Along.Index;
    };
    forEachBelow(Kernel.getBody(), [&](const Stmt &S) {
      const auto *Subscript = dyn_cast<ArraySubscriptExpr>(&S);
      Others += IsIndex(&S) -
                (Subscript && Subscript->getLHS()->getType()->isPointerType() &&
                 IsIndex(Subscript->getRHS()->IgnoreParenImpCasts()));
    });
    return Others == 1;
  }

  std::string freshName(StringRef Index) const {
    std::string Name = (Index + "Wide").str();
    while (Context.Idents.find(Name) != Context.Idents.end())
      Name += '_';
    return Name;
  }

  std::string loopHeads() {
    std::string Heads;
    for (auto [Level, Along] : llvm::enumerate(Form.Axes)) {
      const VarDecl &Index = *Along.Index;
      cut(*Along.Declared, false);
      std::string Name = Index.getName().str(), Counter = Name;
      std::string Type = Index.getType().getLocalUnqualifiedType().getAsString(
          Context.getPrintingPolicy());
      bool Widens = mayOverflow(Along);
      if (Widens && !isOnlySubscript(Along)) {
        Counter = freshName(Name);
        Copies.push_back("const " + Type + " " + Name + " = static_cast<" +
                         Type + ">(" + Counter + ");");
      }
      if (Widens)
        Type = "long long";
      bool IsWide = Widens || Context.getTypeSize(Index.getType()) >= 64;
      std::string Stride =
          llvm::formatv("{0}blockDim.{1} * gridDim.{1}",
                        IsWide ? "(" + Type + ")" : "", Along.Name);
      std::string Start =
          Type + " " + Counter + " = " +
          written(Index.getInit()->getSourceRange()).text().str() + ";";
      std::string Rest =
          test(Along, Counter) + "; " + Counter + " += " + Stride + ")";
      constexpr size_t LineLength = 80;
      std::string Lead = indented(Level) + "     ";
      bool Fits = Lead.size() + Start.size() + Rest.size() + 3 <= LineLength;
      Heads += (Level ? "\n" + indented(Level) : "") + "for (" + Start +
               (Fits ? " " : "\n" + Lead) + Rest;
    }
    return Heads;
  }

  std::string test(const Axis &Along, const std::string &Counter) {
    BinaryOperatorKind Operator = Along.Test->getOpcode();
    if (Along.Bound == Along.Test->getLHS())
      Operator = BinaryOperator::reverseComparisonOp(Operator);
    if (Form.ReturnsEarly)
      Operator = BinaryOperator::negateComparisonOp(Operator);
    return Counter + " " + BinaryOperator::getOpcodeStr(Operator).str() + " " +
           written(Along.Bound->getSourceRange()).text().str();
  }

  /// What each round begins with.
  std::vector<std::string> firstLines() {
    std::vector<std::string> Lines = Copies;
    Spelled Guard = written({Form.Guard->getIfLoc(),
                             Form.ReturnsEarly ? Form.Guard->getEndLoc()
                                               : Form.Guard->getRParenLoc()});
    for (const RawToken &Tok : rawTokens(Guard.text()))
      if (Tok.Kind == tok::comment)
        Lines.push_back(Tok.Text.rtrim().str());
    for (const DeclStmt *S : Form.PerElement)
      Lines.push_back(cut(*S, true));
    std::string Tests;
    for (const Expr *Test : Form.OtherTests)
      Tests += (Tests.empty()       ? ""
                : Form.ReturnsEarly ? " || "
                                    : " && ") +
               written(Test->getSourceRange()).text().str();
    if (!Tests.empty())
      Lines.push_back(
          (Form.ReturnsEarly ? "if (" + Tests + ")" : "if (!(" + Tests + "))") +
          " continue;");
    return Lines;
  }

  void replaceReturns(const Stmt *S, bool IsInLoop) {
    if (!S || isa<Expr>(S))
      return;
    if (const auto *Return = dyn_cast<ReturnStmt>(S)) {
      if (IsInLoop || Return->getRetValue() ||
          Return->getReturnLoc().isMacroID())
        refuse(Return->getReturnLoc(),
               "this 'return' would also end the thread's later elements, and "
               "cannot become 'continue'");
      else
        Edits.push_back({written(Return->getReturnLoc()), "continue"});
    }
    for (const Stmt *Child : S->children())
      replaceReturns(Child, IsInLoop || isLoop(*S));
  }

  /// A statement's range lacks its semicolon.
  unsigned endOf(const Stmt &S) {
    Spelled Last = written(SM.getExpansionRange(S.getEndLoc()).getEnd());
    for (const RawToken &Tok : rawTokens(Body.slice(Last.End, Body.End).text()))
      if (Tok.Kind != tok::comment)
        return Tok.Kind == tok::semi && !isa<CompoundStmt>(S)
                   ? Last.End + Tok.Offset + 1
                   : Last.End;
    return Last.End;
  }

  /// After the comment, if the rest of the line is one.
  unsigned endOfLine(unsigned Offset) const {
    StringRef Rest = restOfLine(Body.slice(Offset, Offset));
    return Offset + (Rest.ltrim().starts_with("//") ? Rest.size() : 0);
  }

  void indentLines(unsigned Begin, unsigned End, size_t Levels) {
    for (const RawToken &Tok : rawTokens(Body.slice(Begin, End).text())) {
      Spelled At = Body.slice(Begin + Tok.Offset, Begin + Tok.Offset);
      StringRef Before = At.before().rtrim(" \t");
      if (Levels == 0 || !Before.ends_with("\n") || !Tok.Directive.empty() ||
          Before.size() < Begin)
        continue;
      std::string More = indented(Levels).substr(Indent.size());
      auto Keyword = llvm::find_if(
          Edits, [&](const Edit &E) { return E.Range.Begin == At.Begin; });
      if (Keyword == Edits.end())
        Edits.push_back({At, More});
      else
        Keyword->Text.insert(0, More);
    }
  }

  void wrapWork(const Spelled &Guard, const std::string &Head,
                ArrayRef<std::string> Lines) {
    size_t Depth = Form.Axes.size();
    std::string First;
    for (const std::string &Line : Lines)
      First += "\n" + indented(Depth) + Line;
    const Stmt &Then = *Form.Guard->getThen();
    unsigned Begin = Form.ReturnsEarly
                         ? endOf(Then)
                         : written(Form.Guard->getRParenLoc()).End;
    if (Form.Work.empty())
      return refuse(Form.Guard->getIfLoc(), "no work follows this test");
    unsigned End = endOf(*Form.Work.back());

    const auto *Block =
        Form.ReturnsEarly ? nullptr : dyn_cast<CompoundStmt>(&Then);
    if (Block && Block->getLBracLoc().isFileID()) {
      Edits.push_back({Body.slice(Guard.Begin, Begin), Head});
      unsigned Inside = endOfLine(written(Block->getLBracLoc()).End);
      if (!First.empty())
        Edits.push_back({Body.slice(Inside, Inside),
                         First + lineBreakIfCodeFollows(Inside, Depth)});
      return indentLines(Begin, End, Depth - 1);
    }
    if (!Form.ReturnsEarly && Lines.empty()) {
      Edits.push_back({Body.slice(Guard.Begin, Begin), Head});
      return indentLines(Begin, End, Depth - 1);
    }
    unsigned Inside = endOfLine(Begin);
    Edits.push_back({Body.slice(Guard.Begin, Inside),
                     Head + " {" + Body.slice(Begin, Inside).text().str() +
                         First + lineBreakIfCodeFollows(Inside, Depth)});
    indentLines(Inside, End, Form.ReturnsEarly ? Depth : Depth - 1);
    End = endOfLine(End);
    Edits.push_back({Body.slice(End, End), "\n" + indented(Depth - 1) + "}"});
  }

  /// The blank that is already there counts towards the indentation.
  std::string lineBreakIfCodeFollows(unsigned Offset, size_t Depth) const {
    StringRef Rest = Body.Buffer.substr(Offset).split('\n').first;
    std::string Break = "\n" + indented(Depth);
    if (Rest.starts_with(" ") && Break.ends_with(' '))
      Break.pop_back();
    return Rest.trim().empty() ? "" : Break;
  }

  const ElementKernel &Form;
  const FunctionDecl &Kernel;
  ASTContext &Context;
  const SourceManager &SM;
  Spelled Body;
  /// That of the kernel's statements, and one more level.
  StringRef Indent, Step;
  /// Declarations of the indices that a wider variable counts for.
  std::vector<std::string> Copies;
  std::vector<Edit> Edits;
  std::optional<Diagnostic> Obstacle;
};

} // namespace

llvm::Expected<std::vector<Edit>> strideLoopEdits(const ElementKernel &Form,
                                                  const FunctionDecl &Kernel) {
  return LoopWriter(Form, Kernel).run();
}

} // namespace curewrite::refactor
