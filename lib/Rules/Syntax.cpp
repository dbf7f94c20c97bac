#include "Syntax.h"

#include "cu-rewrite/Model/CudaModel.h"

#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/StmtCXX.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace curewrite::rules {

static bool isImplicit(const Stmt &S) {
  if (const auto *This = dyn_cast<CXXThisExpr>(&S))
    return This->isImplicit();
  if (const auto *Member = dyn_cast<MemberExpr>(&S))
    return Member->getMemberLoc().isInvalid() ||
           !Member->getMemberNameInfo().getName();
  if (const auto *Name = dyn_cast<DeclRefExpr>(&S))
    return Name->getDecl()->getDeclName().getCXXOverloadedOperator() !=
               OO_None &&
           Name->getBeginLoc() == Name->getEndLoc();
  if (const auto *Call = dyn_cast<CXXMemberCallExpr>(&S))
    return Call->getImplicitObjectArgument()->getSourceRange() ==
           Call->getSourceRange();
  return isa<ImplicitCastExpr, FullExpr, MaterializeTemporaryExpr,
             CXXBindTemporaryExpr, CXXDefaultArgExpr, CXXDefaultInitExpr,
             CXXStdInitializerListExpr, SubstNonTypeTemplateParmExpr,
             ParenListExpr, OpaqueValueExpr>(S) ||
         S.getStmtClass() == Stmt::CXXConstructExprClass;
}

static bool isInstance(const Decl &D) {
  if (const auto *Function = dyn_cast<FunctionDecl>(&D))
    return Function->isTemplateInstantiation();
  if (const auto *Class = dyn_cast<CXXRecordDecl>(&D))
    return isTemplateInstantiation(Class->getTemplateSpecializationKind());
  const auto *Variable = dyn_cast<VarDecl>(&D);
  return Variable &&
         isTemplateInstantiation(Variable->getTemplateSpecializationKind());
}

class Syntax::Builder : public DynamicRecursiveASTVisitor {
public:
  explicit Builder(Syntax &Code) : Code(Code) {
    ShouldVisitTemplateInstantiations = true;
  }

  bool TraverseDecl(Decl *D) override {
    if (!D || D->isImplicit())
      return true;
    llvm::SaveAndRestore InFunction(
        Function, isa<FunctionDecl>(D) ? cast<FunctionDecl>(D) : Function);
    llvm::SaveAndRestore InOrigin(From, D->isTemplated() ? Origin::Template
                                        : isInstance(*D) ? Origin::Instance
                                                         : From);
    llvm::SaveAndRestore<const Stmt *> InStatement(Around, nullptr);
    bool IsLocal = Current && Code.Nodes[*Current].AST.get<DeclStmt>();
    auto Opened = open(DynTypedNode::create(*D), Role::Declaration,
                       !IsLocal && !isa<ParmVarDecl>(D));
    DynamicRecursiveASTVisitor::TraverseDecl(D);
    close(Opened);
    return true;
  }

  bool TraverseStmt(Stmt *S) override {
    if (!S)
      return true;
    std::optional<size_t> Statement, Expression;
    if (!isa<Expr>(S) || (Around && isBodyOf(*S, *Around)))
      Statement = open(DynTypedNode::create(*S), Role::Statement,
                       isa<Expr, ReturnStmt, BreakStmt, ContinueStmt, DoStmt,
                           GotoStmt, AsmStmt>(S));
    if (isa<Expr>(S) && !isImplicit(*S))
      Expression = open(DynTypedNode::create(*S), Role::Expression, false);
    const auto *Lambda = dyn_cast<LambdaExpr>(S);
    llvm::SaveAndRestore<const FunctionDecl *> InFunction(
        Function, Lambda ? Lambda->getCallOperator() : Function);
    llvm::SaveAndRestore<const Stmt *> InStatement(Around, S);
    DynamicRecursiveASTVisitor::TraverseStmt(S);
    close(Expression);
    close(Statement);
    return true;
  }

  bool TraverseTypeLoc(TypeLoc Type, bool TraverseQualifier) override {
    // These have the declared name in their midst.
    bool Surrounds = Type.isNull() || Type.getAs<ArrayTypeLoc>() ||
                     Type.getAs<FunctionTypeLoc>() ||
                     Type.getAs<ParenTypeLoc>() ||
                     Type.getAs<QualifiedTypeLoc>();
    auto Opened = Surrounds
                      ? std::nullopt
                      : open(DynTypedNode::create(Type), Role::Type, false);
    DynamicRecursiveASTVisitor::TraverseTypeLoc(Type, TraverseQualifier);
    close(Opened);
    return true;
  }

private:
  std::optional<size_t> open(const DynTypedNode &AST, Role Is,
                             bool TakesSemicolon) {
    auto Tokens = Code.spanOf(AST.getSourceRange());
    // A launch's brackets are a call that nobody wrote.
    if (!Tokens || Code.Tokens[Tokens->Begin].Kind == tok::lesslessless)
      return std::nullopt;
    // Clang leaves the namespace out of some types' ranges.
    while (Is == Role::Type && Tokens->Begin > 1 &&
           Code.Tokens[Tokens->Begin - 1].Kind == tok::coloncolon)
      Tokens->Begin -=
          Code.Tokens[Tokens->Begin - 2].Kind == tok::identifier ? 2 : 1;
    if (TakesSemicolon && Tokens->End < Code.Tokens.size() &&
        Code.Tokens[Tokens->End].Kind == tok::semi)
      ++Tokens->End;
    Code.Starts[Tokens->Begin].push_back(Code.Nodes.size());
    Code.Nodes.push_back({AST, Is, *Tokens, Current, 0, Function, From});
    return Current = Code.Nodes.size() - 1;
  }

  void close(std::optional<size_t> Opened) {
    if (!Opened)
      return;
    SyntaxNode &Node = Code.Nodes[*Opened];
    Node.SubtreeEnd = Code.Nodes.size();
    Current = Node.Parent;
    if (Current && Node.Is == Role::Statement &&
        Code.Nodes[*Current].Is == Role::Statement) {
      unsigned &End = Code.Nodes[*Current].Tokens.End;
      End = std::max(End, Node.Tokens.End);
    }
  }

  Syntax &Code;
  std::optional<size_t> Current;
  const Stmt *Around = nullptr;
  const FunctionDecl *Function = nullptr;
  Origin From = Origin::Plain;
};

Syntax::Syntax(ASTContext &Context, const SourceLog &Log)
    : Context(Context), Log(Log) {
  readTokens();
  Starts.resize(Tokens.size());
  Nodes.reserve(Tokens.size());
  Builder Walk(*this);
  for (Decl *D : userDeclarations(Context))
    Walk.TraverseDecl(D);
}

void Syntax::readTokens() {
  const SourceManager &SM = Context.getSourceManager();
  std::vector<unsigned> Open;
  for (const Token &Tok : Log.tokens()) {
    SourceLocation Loc = Tok.getLocation();
    const char *Punctuator = tok::getPunctuatorSpelling(Tok.getKind());
    StringRef Text = Punctuator ? Punctuator
                     : Tok.getIdentifierInfo()
                         ? Tok.getIdentifierInfo()->getName()
                         : StringRef(SM.getCharacterData(Loc), Tok.getLength());
    bool IsSplit = Tok.isOneOf(tok::greatergreater, tok::greatergreatergreater);
    for (unsigned I = 0, Count = IsSplit ? Text.size() : 1; I < Count; ++I) {
      Indices[Loc.getLocWithOffset(static_cast<int>(I))] = Tokens.size();
      Tokens.push_back({IsSplit ? tok::greater : Tok.getKind(),
                        IsSplit ? ">" : Text, Loc, I, Count - I - 1});
    }
    if (Tok.isOneOf(tok::l_paren, tok::l_square, tok::l_brace)) {
      Open.push_back(Tokens.size() - 1);
    } else if (Tok.isOneOf(tok::r_paren, tok::r_square, tok::r_brace) &&
               !Open.empty()) {
      Tokens[Open.back()].Closer = Tokens.size() - 1;
      Open.pop_back();
    }
  }
}

ArrayRef<size_t> Syntax::startingAt(unsigned Token) const {
  return Token < Starts.size() ? ArrayRef<size_t>(Starts[Token])
                               : ArrayRef<size_t>();
}

std::optional<Span> Syntax::spanOf(SourceRange Range) const {
  if (Range.isInvalid())
    return std::nullopt;
  SourceLocation End = Range.getEnd();
  // The parser makes up a place for the first half of a `>>` that it splits.
  while (End.isMacroID() && !Indices.contains(End)) {
    CharSourceRange Split =
        Context.getSourceManager().getImmediateExpansionRange(End);
    if (Split.isTokenRange())
      break;
    End = Split.getBegin();
  }
  auto First = Indices.find(Range.getBegin()), Last = Indices.find(End);
  if (First == Indices.end() || Last == Indices.end() ||
      Last->second < First->second)
    return std::nullopt;
  return Span{First->second, Last->second + 1};
}

std::optional<size_t> Syntax::find(const DynTypedNode &AST) const {
  auto Wanted = spanOf(AST.getSourceRange());
  if (!Wanted)
    return std::nullopt;
  const auto *S = AST.get<Stmt>();
  while (S && isImplicit(*S) && S->child_begin() != S->child_end() &&
         (*S->child_begin())->getSourceRange() == S->getSourceRange())
    S = *S->child_begin();
  const auto *Type = AST.get<TypeLoc>();
  for (size_t Index : llvm::reverse(startingAt(Wanted->Begin))) {
    const DynTypedNode &Other = Nodes[Index].AST;
    if (S      ? Other.get<Stmt>() == S
        : Type ? Other.get<TypeLoc>() &&
                     *Other.get<TypeLoc>() == Type->getUnqualifiedLoc()
               : AST.get<Decl>() && Other.get<Decl>() == AST.get<Decl>())
      return Index;
  }
  return std::nullopt;
}

Precedence Syntax::neededAt(size_t Index) const {
  const SyntaxNode &Node = Nodes[Index];
  if (!Node.Parent)
    return prec::Assignment;
  const SyntaxNode &Parent = Nodes[*Node.Parent];
  // A template's argument ends at a `>`.
  if (Parent.Is == Role::Type || Parent.AST.get<DeclRefExpr>() ||
      Parent.AST.get<OverloadExpr>())
    return prec::Additive;
  if (Parent.Is != Role::Expression)
    return Parent.Is == Role::Statement ? prec::Comma : prec::Assignment;
  return neededWithin(*Parent.AST.get<Expr>(),
                      Node.Tokens.Begin == Parent.Tokens.Begin,
                      Node.Tokens.End == Parent.Tokens.End);
}

bool Syntax::hasRedundantParentheses(size_t Index) const {
  const SyntaxNode &Node = Nodes[Index];
  const auto *Parentheses = Node.AST.get<ParenExpr>();
  // Those of `sizeof(x)` are part of how everyone writes it.
  return Parentheses && Node.Is == Role::Expression &&
         !(Node.Parent &&
           Nodes[*Node.Parent].AST.get<UnaryExprOrTypeTraitExpr>()) &&
         precedenceOf(*Parentheses->getSubExpr()) >= neededAt(Index);
}

std::optional<size_t> Syntax::nextStatement(size_t Index) const {
  const SyntaxNode &Node = Nodes[Index];
  size_t Next = Node.SubtreeEnd;
  if (!Node.Parent || Next == Nodes.size() ||
      Nodes[Next].Parent != Node.Parent ||
      !Nodes[*Node.Parent].AST.get<CompoundStmt>())
    return std::nullopt;
  return Next;
}

} // namespace curewrite::rules
