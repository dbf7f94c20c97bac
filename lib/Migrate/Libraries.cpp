// What CUDA 13's libraries and compiler need beyond new names.
#include "Passes.h"

#include "cu-rewrite/Model/CallGraph.h"

#include "clang/AST/DeclTemplate.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace curewrite::migrate {
namespace {

/// With its semicolon.
SourceLocation endOf(const Session &S, const Stmt &Statement) {
  SourceLocation End = S.SM.getExpansionRange(Statement.getEndLoc()).getEnd();
  auto Next = Lexer::findNextToken(End, S.SM, S.Parsed.context().getLangOpts());
  return Next && Next->is(tok::semi) ? Next->getLocation() : End;
}

bool jumps(const Stmt &Statement) {
  if (const auto *Case = dyn_cast<SwitchCase>(&Statement))
    return jumps(*Case->getSubStmt());
  if (const auto *Block = dyn_cast<CompoundStmt>(&Statement))
    return !Block->body_empty() && jumps(*Block->body_back());
  return isa<BreakStmt, ReturnStmt, ContinueStmt, GotoStmt>(Statement);
}

/// The last token of what serves \p Case alone, which is \p Body's statement
/// \p Index or lies in it.
SourceLocation lastOfCase(const Session &S, const CaseStmt &Case,
                          ArrayRef<Stmt *> Body, size_t Index) {
  bool IsEntered = Body[Index] != &Case || (Index && !jumps(*Body[Index - 1]));
  if (IsEntered || isa<SwitchCase>(Case.getSubStmt()))
    return Case.getColonLoc();
  ArrayRef<Stmt *> Rest =
      Body.drop_front(Index + 1).take_until(llvm::IsaPred<SwitchCase>);
  if (llvm::any_of(Rest, llvm::IsaPred<DeclStmt, LabelStmt>))
    return Case.getColonLoc();
  return endOf(S, *Body[Index + Rest.size()]);
}

/// cuFFT no longer returns some codes, so their cases go. Anywhere else the
/// mapping puts the number in the name's place.
void removeCases(Session &S, const SwitchStmt &Switch) {
  const auto *Block = dyn_cast<CompoundStmt>(Switch.getBody());
  if (!Block)
    return;
  ArrayRef<Stmt *> Body(Block->body_begin(), Block->body_end());
  for (size_t I = 0; I < Body.size(); ++I)
    for (const auto *Label = dyn_cast<SwitchCase>(Body[I]); Label;
         Label = dyn_cast<SwitchCase>(Label->getSubStmt())) {
      const auto *Case = dyn_cast<CaseStmt>(Label);
      auto Name =
          Case ? S.written(Case->getLHS()->getBeginLoc()) : std::nullopt;
      if (!Name || !Name->text().starts_with("CUFFT_") ||
          !S.Map.find(Name->text()) || Case->getBeginLoc().isMacroID())
        continue;
      auto Text =
          S.together({{Case->getBeginLoc(), lastOfCase(S, *Case, Body, I)}});
      if (!Text || Text->front().text().contains('#'))
        continue;
      for (const RawToken &Tok : S.outline(*Name).tokens())
        if (Tok.Offset >= Text->front().Begin && Tok.Offset < Text->front().End)
          S.settle(S.outline(*Name).at(Tok));
      S.fix(*Name, "name", S.lacks(Name->text()) + "; its case goes",
            {{withTrailingSpace(Text->front()), ""}});
    }
}

/// Thrust's adaptors only gave typedefs that nothing needs any more.
void removeAdaptorBase(Session &S, const CXXRecordDecl &Class) {
  if (!Class.isThisDeclarationADefinition() || Class.getNumBases() != 1)
    return;
  const CXXBaseSpecifier &Base = *Class.bases_begin();
  auto Type = Base.getTypeSourceInfo()
                  ->getTypeLoc()
                  .getAs<TemplateSpecializationTypeLoc>();
  const TemplateDecl *Template =
      Type ? Type.getTypePtr()->getTemplateName().getAsTemplateDecl() : nullptr;
  std::string Name = Template ? ruleName(*Template) : "";
  auto Text = S.together({Base.getSourceRange()});
  if ((Name != "thrust::unary_function" && Name != "thrust::binary_function") ||
      !Text || Text->front().Buffer.contains("argument_type") ||
      Text->front().Buffer.contains("result_type"))
    return;
  StringRef Before = Text->front().before().rtrim();
  if (!Before.consume_back(":"))
    return;
  S.settle(Type.getTemplateNameLoc());
  S.fix(Text->front(), "name", S.lacks(Name) + "; a functor needs no base",
        {{Text->front().slice(Before.rtrim(" \t").size(), Text->front().End),
          "", /*Supersedes=*/true}});
}

/// The second argument of CUB's iterators was the type of an offset, and that
/// of Thrust's is something else.
void removeOffsetType(Session &S, TemplateSpecializationTypeLoc Type) {
  const TemplateDecl *Template =
      Type.getTypePtr()->getTemplateName().getAsTemplateDecl();
  if (!Template || Type.getNumArgs() != 2 ||
      !llvm::is_contained(
          {"cub::CountingInputIterator", "cub::ConstantInputIterator"},
          ruleName(*Template)))
    return;
  auto Parts = S.together(
      {Type.getArgLoc(0).getSourceRange(), Type.getArgLoc(1).getSourceRange()});
  StringRef Message = "Thrust's iterator takes no type for its offsets";
  if (!Parts)
    return S.refuseInMacro(Type.getBeginLoc(), "name", Message);
  S.fix(Parts->back(), "name", Message,
        {{Parts->back().slice(Parts->front().End, Parts->back().End), ""}});
}

/// CUB's quotient had the dividend's type, and that of `cuda::ceil_div` has the
/// wider of the two.
void keepQuotientType(Session &S, const CallExpr &Call) {
  const FunctionDecl *Callee = Call.getDirectCallee();
  if (!Callee || ruleName(*Callee) != "cub::DivideAndRoundUp")
    return;
  QualType Quotient = Callee->getReturnType();
  QualType Divisor = Callee->getParamDecl(1)->getType();
  auto Name = S.together({Call.getCallee()->getSourceRange()});
  if (!Name || !Quotient->isIntegerType() || !Divisor->isIntegerType() ||
      S.Parsed.context().getIntegerTypeOrder(Quotient, Divisor) >= 0)
    return;
  S.settle(Name->front());
  S.follow({.To = "cu13::DivideAndRoundUp", .Needs = "cu13_cub.h"},
           Name->front(), "cub::DivideAndRoundUp");
}

void checkCall(Session &S, const CallExpr &Call) {
  const FunctionDecl *Callee = Call.getDirectCallee();
  if (libraryCallee(Call) == "cudaDeviceSynchronize" && Callee &&
      isDeviceOnly(*Callee))
    S.tell(calleeName(Call), Severity::Error, "unsupported",
           "a kernel can no longer wait for the kernels that it launches; move "
           "what follows into a kernel launched in cudaStreamTailLaunch");
  if (isa<CUDAKernelCallExpr>(Call) && Callee &&
      Callee->isTemplateInstantiation() && !Callee->isDefined() &&
      !Callee->getTemplateInstantiationPattern()->isDefined() &&
      !S.Parsed.context().getLangOpts().GPURelocatableDeviceCode)
    S.tell(Call.getBeginLoc(), Severity::Warning, "unsupported",
           "nvcc 13 links a kernel template only where it is defined; include "
           "the definition, or build with -static-global-template-stub=false");
}

} // namespace

void migrateLibraries(Session &S) {
  if (!S.Options.KeepCompatible)
    for (const SwitchStmt *Switch : S.Code.all<SwitchStmt>())
      removeCases(S, *Switch);
  for (const CXXRecordDecl *Class : S.Code.all<CXXRecordDecl>())
    removeAdaptorBase(S, *Class);
  for (TemplateSpecializationTypeLoc Type : S.Code.TemplateTypes)
    removeOffsetType(S, Type);
  for (const CallExpr *Call : S.Code.all<CallExpr>()) {
    keepQuotientType(S, *Call);
    checkCall(S, *Call);
  }

  if (S.Parsed.context().getLangOpts().CUDA)
    return;
  for (const Inclusion &Included : S.Parsed.log().inclusions())
    if (Included.IsSystem && Included.SearchDir.filename() == "cccl")
      return S.tell(Included.NameRange.getBegin(), Severity::Note, "header",
                    "this header has moved to the toolkit's include/cccl; a "
                    "compiler other than nvcc needs that on its include path");
}

} // namespace curewrite::migrate
