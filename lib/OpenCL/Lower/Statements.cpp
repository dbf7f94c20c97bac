// Statements, with destructor calls written out on each way out of a scope.
#include "Lowering.h"

#include "clang/AST/Attr.h"
#include "llvm/Support/SaveAndRestore.h"

using llvm::cast;
using llvm::dyn_cast;
using llvm::isa;
using llvm::SaveAndRestore;

namespace curewrite::opencl {

static bool endsInJump(const Stmts &List) {
  return !List.empty() &&
         llvm::is_contained({Stmt::Return, Stmt::Break, Stmt::Continue},
                            List.back()->Is);
}

void Lowering::leaveScopes(size_t Depth, bool Returning, Stmts &Out) {
  for (const auto &Scope :
       llvm::reverse(llvm::drop_begin(Current.Scopes, Depth)))
    for (const Cleanup &Due : llvm::reverse(Scope))
      if (!Returning || !Due.IsResult)
        runCleanup(Due, Out);
}

void Lowering::scoped(Stmts &Out, llvm::function_ref<void()> Lower) {
  Current.Scopes.emplace_back();
  Lower();
  if (!endsInJump(Out))
    leaveScopes(Current.Scopes.size() - 1, false, Out);
  Current.Scopes.pop_back();
}

void Lowering::fullStatement(Stmts &Out,
                             llvm::function_ref<void(Stmts &)> Lower) {
  SaveAndRestore Declarations(Current.Declarations, Stmts());
  SaveAndRestore Temporaries(Current.Temporaries, std::vector<Cleanup>());
  Stmts Steps;
  Lower(Steps);
  for (const Cleanup &Due : llvm::reverse(Current.Temporaries))
    runCleanup(Due, Steps);
  llvm::append_range(Out, Current.Declarations);
  llvm::append_range(Out, Steps);
}

Expr *Lowering::fullExpression(const clang::Expr *E, Use Need) {
  if (!E)
    return nullptr;
  SaveAndRestore Temporaries(Current.Temporaries, std::vector<Cleanup>());
  Expr *Value = expression(E, Need);
  Stmts Cleanups;
  for (const Cleanup &Due : llvm::reverse(Current.Temporaries))
    runCleanup(Due, Cleanups);
  if (Cleanups.empty() || Need == Use::Effect)
    return M.comma(Value, asExpression(Cleanups));
  Variable *Saved = temporary(type(E->getType()));
  return M.comma(
      M.comma(M.assign(M.reference(Saved), Value), asExpression(Cleanups)),
      M.reference(Saved));
}

Stmt *Lowering::body(const clang::Stmt *S) {
  Stmt *Block = M.block({});
  scoped(Block->List, [&] {
    if (const auto *Braces =
            llvm::dyn_cast_if_present<clang::CompoundStmt>(S)) {
      Block->Where = origin(S->getSourceRange());
      for (const clang::Stmt *Child : Braces->body())
        statement(Child, Block->List);
    } else {
      Block->Bare = true;
      statement(S, Block->List);
    }
  });
  return Block;
}

void Lowering::statement(const clang::Stmt *S, Stmts &Out) {
  if (!S)
    return;
  Here = S->getBeginLoc();
  size_t First = Out.size();
  statementItself(*S, Out);

  // Of the C statements made for it, those of its own kind take its layout.
  for (Stmt *Made : llvm::drop_begin(Out, First)) {
    if (Made->Where.File)
      continue;
    Made->Where = origin(S->getSourceRange());
    bool IsVariable = Made->Is == Stmt::Declaration;
    Made->Generated |=
        IsVariable ? Made->Var->IsTemporary : isa<clang::DeclStmt>(S);
  }
}

/// A statement with a header of its own variables needs a block around them.
static void enclose(Module &M, Stmts List, Stmts &Out) {
  if (List.size() == 1 && List[0]->Is != Stmt::Declaration)
    Out.push_back(List[0]);
  else if (!List.empty())
    Out.emplace_back(M.block(std::move(List)))->Generated = true;
}

void Lowering::statementItself(const clang::Stmt &S, Stmts &Out) {
  using Kind = clang::Stmt;
  if (const auto *E = dyn_cast<clang::Expr>(&S))
    return fullStatement(Out, [&](Stmts &Steps) {
      if (Expr *Lowered = expression(E, Use::Effect))
        Steps.push_back(M.statement(Lowered));
    });

  switch (S.getStmtClass()) {
  case Kind::NullStmtClass:
    return;
  case Kind::CompoundStmtClass:
    return Out.push_back(body(&S));
  case Kind::DeclStmtClass:
    for (const clang::Decl *D : cast<clang::DeclStmt>(S).decls())
      if (const auto *Var = dyn_cast<clang::VarDecl>(D))
        declareLocal(*Var, Out);
    return;
  case Kind::IfStmtClass:
  case Kind::SwitchStmtClass:
  case Kind::ForStmtClass:
  case Kind::CXXForRangeStmtClass:
  case Kind::WhileStmtClass:
  case Kind::DoStmtClass: {
    Stmts List;
    scoped(List, [&] {
      if (const auto *If = dyn_cast<clang::IfStmt>(&S))
        ifStatement(*If, List);
      else if (const auto *Switch = dyn_cast<clang::SwitchStmt>(&S))
        switchStatement(*Switch, List);
      else
        loop(S, List);
    });
    return enclose(M, std::move(List), Out);
  }
  case Kind::CaseStmtClass:
  case Kind::DefaultStmtClass: {
    const auto &Entry = cast<clang::SwitchCase>(S);
    Stmt *Label = Out.emplace_back(M.jump(Stmt::Case));
    Label->Where = origin({Entry.getKeywordLoc(), Entry.getColonLoc()});
    if (const auto *Case = dyn_cast<clang::CaseStmt>(&S)) {
      if (Case->caseStmtIsGNURange())
        unsupported("a range of cases", "list each value");
      const clang::Expr *Value = Case->getLHS()->IgnoreParenImpCasts();
      const auto *Name = dyn_cast<clang::DeclRefExpr>(Value);
      bool IsSimple =
          Name ? isa<clang::EnumConstantDecl>(Name->getDecl())
               : isa<clang::IntegerLiteral, clang::CharacterLiteral>(Value);
      Label->Value = IsSimple ? expression(Value) : fold(*Case->getLHS());
    }
    return statement(Entry.getSubStmt(), Out);
  }
  case Kind::LabelStmtClass: {
    const auto &Labelled = cast<clang::LabelStmt>(S);
    Out.emplace_back(M.jump(Stmt::Label, Labelled.getName()))->Where =
        origin(Labelled.getIdentLoc());
    return statement(Labelled.getSubStmt(), Out);
  }
  case Kind::GotoStmtClass:
    if (llvm::any_of(Current.Scopes,
                     [](auto &Scope) { return !Scope.empty(); }))
      unsupported("a 'goto' while an object with a destructor is alive",
                  "use a loop, 'break' or 'return'");
    return Out.push_back(
        M.jump(Stmt::Goto, cast<clang::GotoStmt>(S).getLabel()->getName()));
  case Kind::BreakStmtClass:
    leaveScopes(Current.BreakDepth, false, Out);
    return Out.push_back(M.jump(Stmt::Break));
  case Kind::ContinueStmtClass:
    leaveScopes(Current.ContinueDepth, false, Out);
    return Out.push_back(M.jump(Stmt::Continue));
  case Kind::ReturnStmtClass:
    return returnStatement(cast<clang::ReturnStmt>(S), Out);
  case Kind::AttributedStmtClass: {
    const auto &Attributed = cast<clang::AttributedStmt>(S);
    size_t First = Out.size();
    statement(Attributed.getSubStmt(), Out);
    if (Out.size() == First)
      return;
    Stmt *Loop = Out.back();
    if (!Loop->isLoop() && !Loop->List.empty())
      Loop = Loop->List.back();
    if (Loop->isLoop())
      Loop->Text = loopPragma(Attributed);
    return;
  }
  case Kind::GCCAsmStmtClass:
    return assembly(llvm::cast<clang::GCCAsmStmt>(S), Out);
  default:
    unsupported(llvm::Twine("this kind of statement (") + S.getStmtClassName() +
                    ")",
                "write it with plain loops and conditions");
  }
}

std::string Lowering::loopPragma(const clang::AttributedStmt &S) {
  for (const clang::Attr *Attribute : S.getAttrs()) {
    const auto *Hint = dyn_cast<clang::LoopHintAttr>(Attribute);
    if (!Hint)
      continue;
    if (Hint->getOption() == clang::LoopHintAttr::UnrollCount)
      return "#pragma unroll " +
             llvm::toString(Hint->getValue()->EvaluateKnownConstInt(context()),
                            10);
    if (Hint->getOption() == clang::LoopHintAttr::Unroll)
      return Hint->getState() == clang::LoopHintAttr::Disable
                 ? "#pragma unroll 1"
                 : "#pragma unroll";
  }
  return "";
}

void Lowering::ifStatement(const clang::IfStmt &S, Stmts &Out) {
  statement(S.getInit(), Out);
  statement(S.getConditionVariableDeclStmt(), Out);

  // A library's untaken branch often holds what only the host can run.
  bool Known = false;
  if (S.isConsteval())
    Known = S.isNegatedConsteval();
  if (S.isConsteval() || ((S.isConstexpr() || Current.Work.Entry.File) &&
                          !S.getCond()->HasSideEffects(context(), false) &&
                          S.getCond()->EvaluateAsBooleanCondition(
                              Known, context(), S.isConstexpr()))) {
    Stmt *Taken = body(Known ? S.getThen() : S.getElse());
    Taken->Where = {};
    Taken->Bare = false;
    return enclose(M, Taken->List, Out);
  }

  fullStatement(Out, [&](Stmts &Steps) {
    Stmt *If = Steps.emplace_back(M.jump(Stmt::If));
    If->Where = origin(S.getSourceRange());
    If->Value = fullExpression(S.getCond(), Use::Value);
    If->Body = body(S.getThen());
    if (S.getElse())
      If->Else = body(S.getElse());
  });
}

void Lowering::switchStatement(const clang::SwitchStmt &S, Stmts &Out) {
  statement(S.getInit(), Out);
  statement(S.getConditionVariableDeclStmt(), Out);
  SaveAndRestore Break(Current.BreakDepth, Current.Scopes.size());
  fullStatement(Out, [&](Stmts &Steps) {
    Stmt *Switch = Steps.emplace_back(M.jump(Stmt::Switch));
    Switch->Where = origin(S.getSourceRange());
    Switch->Value = fullExpression(S.getCond(), Use::Value);
    Switch->Body = body(S.getBody());
  });
}

namespace {
/// What the four kinds of loop have in common.
struct LoopParts {
  Stmt::Kind Kind;
  std::vector<const clang::Stmt *> Inits;
  const clang::Expr *Condition, *Step;
  /// Declared anew in each round.
  const clang::Stmt *Variable;
  const clang::Stmt *Body;
};

LoopParts partsOf(const clang::Stmt &S) {
  if (const auto *L = dyn_cast<clang::ForStmt>(&S))
    return {Stmt::For,
            {L->getInit()},
            L->getCond(),
            L->getInc(),
            L->getConditionVariableDeclStmt(),
            L->getBody()};
  if (const auto *L = dyn_cast<clang::WhileStmt>(&S))
    return {Stmt::While,
            {},
            L->getCond(),
            nullptr,
            L->getConditionVariableDeclStmt(),
            L->getBody()};
  if (const auto *L = dyn_cast<clang::DoStmt>(&S))
    return {Stmt::Do, {}, L->getCond(), nullptr, nullptr, L->getBody()};
  const auto &L = cast<clang::CXXForRangeStmt>(S);
  return {Stmt::For,
          {L.getInit(), L.getRangeStmt(), L.getBeginStmt(), L.getEndStmt()},
          L.getCond(),
          L.getInc(),
          L.getLoopVarStmt(),
          L.getBody()};
}

/// Whether the statements can stand in a `for` header.
bool fitsHeader(const Stmts &Inits) {
  if (Inits.size() == 1 && Inits[0]->Is == Stmt::Expression)
    return true;
  return llvm::all_of(Inits, [&](const Stmt *S) {
    return S->Is == Stmt::Declaration && !S->Generated &&
           S->Where.Range == Inits[0]->Where.Range &&
           (Inits.size() == 1 ||
            (S->Var->Ty->Is == Type::Integer && !S->Var->Alignment &&
             S->Var->Ty->Name == Inits[0]->Var->Ty->Name));
  });
}
} // namespace

void Lowering::loop(const clang::Stmt &S, Stmts &Out) {
  LoopParts Parts = partsOf(S);
  bool IsRange = isa<clang::CXXForRangeStmt>(S);
  Stmts Inits;
  for (const clang::Stmt *Init : Parts.Inits)
    statement(Init, Inits);

  Stmt *Loop = M.jump(Parts.Kind);
  Loop->Where = origin(S.getSourceRange());
  if (Parts.Kind == Stmt::For && fitsHeader(Inits)) {
    Loop->Init = M.block(Inits);
  } else {
    for (Stmt *Init : Inits) {
      Init->Where = Loop->Where;
      Init->Generated = true;
    }
    llvm::append_range(Out, Inits);
  }

  SaveAndRestore Break(Current.BreakDepth, Current.Scopes.size());
  SaveAndRestore Continue(Current.ContinueDepth, Current.Scopes.size());
  fullStatement(Out, [&](Stmts &Steps) {
    Steps.push_back(Loop);
    if (IsRange || !Parts.Variable) {
      Loop->Value = fullExpression(Parts.Condition, Use::Value);
      Loop->Step = fullExpression(Parts.Step, Use::Effect);
    } else if (Parts.Step) {
      unsupported("a 'for' loop that declares a variable in its condition",
                  "declare it in the loop's body");
    }
    if (!Parts.Variable) {
      Loop->Body = body(Parts.Body);
      return;
    }

    Loop->Body = M.block({});
    Stmts &Round = Loop->Body->List;
    scoped(Round, [&] {
      statement(Parts.Variable, Round);
      for (Stmt *Made : Round)
        Made->Where = {};
      if (!IsRange) {
        Loop->Value = M.boolean(true);
        Stmts Leave;
        leaveScopes(Current.BreakDepth, false, Leave);
        Leave.push_back(M.jump(Stmt::Break));
        Round.push_back(M.ifThen(
            M.logical("!", {fullExpression(Parts.Condition, Use::Value)}),
            Leave));
      }
      Stmt *Written = body(Parts.Body);
      Loop->Body->Where = Written->Where;
      llvm::append_range(Round, Written->List);
    });
  });
}

void Lowering::returnStatement(const clang::ReturnStmt &S, Stmts &Out) {
  const clang::Expr *E = S.getRetValue();
  const clang::VarDecl *Named = S.getNRVOCandidate();
  bool IsInPlace = Current.Result && Named && Named->isNRVOVariable();
  Stmt *Return = M.jump(Stmt::Return);
  QualType Result = Current.Work.Definition->getReturnType();

  fullStatement(Out, [&](Stmts &Steps) {
    if (!E || IsInPlace)
      return;
    if (Current.Result)
      return initialize(M.dereference(M.reference(Current.Result)), E, Steps);
    if (Result->isVoidType()) {
      if (Expr *Effect = expression(E, Use::Effect))
        Steps.push_back(M.statement(Effect));
      return;
    }
    Return->Value = Result->isReferenceType() ? address(E) : expression(E);
    // The value is settled before any destructor runs.
    if (!Current.Temporaries.empty() ||
        llvm::any_of(Current.Scopes,
                     [](auto &Scope) { return !Scope.empty(); })) {
      Variable *Saved = temporary(Current.Work.Target->Result);
      Steps.push_back(M.statement(M.assign(M.reference(Saved), Return->Value)));
      Return->Value = M.reference(Saved);
    }
  });
  leaveScopes(0, IsInPlace, Out);
  Out.push_back(Return);
}

} // namespace curewrite::opencl
