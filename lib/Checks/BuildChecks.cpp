// Macros that do not have the value there that the code counts on.
#include "Check.h"

#include "cu-rewrite/Frontend/RawTokens.h"

#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace curewrite::checks {

static void latePerThreadStream(const Subject &File, Reporter &Report) {
  const SourceManager &SM = File.SM;
  auto FirstDefinition = [&](StringRef Name) {
    SourceLocation First;
    for (const MacroDirective *Line = File.PP.getLocalMacroDirectiveHistory(
             File.PP.getIdentifierInfo(Name));
         Line; Line = Line->getPrevious())
      if (isa<DefMacroDirective>(Line))
        First = Line->getLocation();
    return First;
  };
  SourceLocation Wish = FirstDefinition("CUDA_API_PER_THREAD_DEFAULT_STREAM");
  if (Wish.isInvalid() || pathOf(SM, SM.getFileID(Wish)).empty())
    return;
  SourceLocation Runtime = FirstDefinition("CUDART_VERSION");
  bool IsCuda = File.Context.getLangOpts().CUDA;
  if (IsCuda ||
      (Runtime.isValid() && SM.isBeforeInTranslationUnit(Runtime, Wish)))
    Report.warn(Wish,
                IsCuda
                    ? "this has no effect, since nvcc includes cuda_runtime.h "
                      "before the first line; pass --default-stream per-thread"
                    : "this has no effect after the CUDA headers are included");
}

namespace {

/// From an `#if` that tells the sides apart to its `#endif`.
struct SideBranch {
  SourceLocation Test, End;
  bool HasElse = false;

  bool contains(SourceLocation Loc) const { return Test < Loc && Loc < End; }
};

class SideBranches {
public:
  explicit SideBranches(const Subject &File) : SM(File.SM) {
    if (!File.Context.getLangOpts().CUDA || !mentionsArchitecture(File.Log, SM))
      return;
    std::vector<std::pair<FileID, std::vector<RawToken>>> Directives;
    for (FileID Text : File.Log.files()) {
      auto &Tokens =
          Directives.emplace_back(Text, rawTokens(SM.getBufferData(Text)))
              .second;
      llvm::erase_if(Tokens,
                     [](const RawToken &Tok) { return Tok.Directive.empty(); });
    }
    // A macro that tells the sides apart may be defined in a later header.
    for (size_t Known = 0; Known != Names.size();) {
      Known = Names.size();
      All.clear();
      for (const auto &[Text, Tokens] : Directives)
        read(Text, Tokens);
    }
  }

  /// The innermost one around where \p Loc is written.
  const SideBranch *around(SourceLocation Loc) const {
    auto Found = llvm::find_if(
        All, [&](const SideBranch &B) { return B.contains(Loc); });
    return Found == All.end() ? nullptr : &*Found;
  }

  std::vector<SideBranch> All;

private:
  void read(FileID Text, ArrayRef<RawToken> Tokens) {
    std::vector<SideBranch> Open;
    while (!Tokens.empty()) {
      size_t Length = 1 + Tokens.drop_front()
                              .take_until(std::mem_fn(&RawToken::StartsLine))
                              .size();
      ArrayRef<RawToken> Line = Tokens.take_front(Length);
      Tokens = Tokens.drop_front(Length);
      StringRef Kind = Line[0].Directive;
      SourceLocation Here = SM.getComposedLoc(Text, Line[0].Offset);
      bool Tests = llvm::any_of(
          Line, [&](const RawToken &Tok) { return Names.contains(Tok.Text); });
      if (Kind.starts_with("if")) {
        Open.push_back({Tests ? Here : SourceLocation()});
      } else if (Kind == "define" && Line.size() > 2) {
        if (Tests || llvm::any_of(Open, [](const SideBranch &B) {
              return B.Test.isValid();
            }))
          Names.insert(Line[2].Text);
      } else if (Kind.starts_with("el") && !Open.empty()) {
        Open.back().HasElse = true;
        if (Tests && Open.back().Test.isInvalid())
          Open.back().Test = Here;
      } else if (Kind == "endif" && !Open.empty()) {
        Open.back().End = Here;
        if (Open.back().Test.isValid())
          All.push_back(Open.back());
        Open.pop_back();
      }
    }
  }

  const SourceManager &SM;
  llvm::StringSet<> Names{"__CUDA_ARCH__"};
};

/// Looks through a type's fields, aliases and array sizes for a side's branch.
class LayoutSearch : public DynamicRecursiveASTVisitor {
public:
  LayoutSearch(const Subject &File, const SideBranches &Branches,
               const Decl &User, Reporter &Report)
      : File(File), Branches(Branches), User(User), Report(Report) {}

  void search(const Decl &D) {
    if (!isUserCode(D) || !Seen.insert(&D).second)
      return;
    // What has no other form is simply missing on one side, which is no secret.
    visit(D.getLocation(), /*NeedsElse=*/!isa<FieldDecl>(D));
    if (const auto *Record = dyn_cast<CXXRecordDecl>(&D)) {
      if (!Record->hasDefinition())
        return;
      for (const FieldDecl *Field : Record->getDefinition()->fields())
        if (!isInOneFormOnly(*Field))
          search(*Field);
      for (const CXXBaseSpecifier &Base : Record->bases())
        TraverseType(Base.getType());
    } else if (const auto *Alias = dyn_cast<TypedefNameDecl>(&D)) {
      TraverseTypeLoc(Alias->getTypeSourceInfo()->getTypeLoc());
    } else if (const auto *Constant = dyn_cast<VarDecl>(&D);
               Constant && Constant->getType().isConstQualified() &&
               Constant->hasInit() && &D != &User) {
      TraverseStmt(const_cast<Expr *>(Constant->getInit()));
    } else if (const auto *Typed = dyn_cast<DeclaratorDecl>(&D);
               Typed && Typed->getTypeSourceInfo()) {
      TraverseTypeLoc(Typed->getTypeSourceInfo()->getTypeLoc());
      if (const auto *Field = dyn_cast<FieldDecl>(&D);
          Field && Field->isBitField())
        TraverseStmt(Field->getBitWidth());
    }
  }

  bool VisitTypeLoc(TypeLoc Type) override {
    return visit(Type.getBeginLoc(), true);
  }
  bool VisitIntegerLiteral(IntegerLiteral *E) override {
    return visit(E->getLocation(), true);
  }
  bool VisitTypedefType(TypedefType *T) override {
    return follow(*T->getDecl());
  }
  bool VisitRecordType(RecordType *T) override {
    return follow(*T->getDecl()->getDefinitionOrSelf());
  }
  bool VisitDeclRefExpr(DeclRefExpr *E) override {
    return follow(*E->getDecl());
  }
  bool VisitSubstTemplateTypeParmType(SubstTemplateTypeParmType *T) override {
    return TraverseType(T->getReplacementType());
  }
  bool VisitTemplateSpecializationType(TemplateSpecializationType *T) override {
    return !T->isSugared() || TraverseType(T->desugar());
  }

private:
  bool follow(const Decl &D) {
    search(D);
    return true;
  }

  bool isInOneFormOnly(const FieldDecl &Field) const {
    const SideBranch *B =
        Branches.around(File.SM.getFileLoc(Field.getLocation()));
    return B && !B->HasElse &&
           B->contains(File.SM.getFileLoc(Field.getParent()->getLocation()));
  }

  bool visit(SourceLocation Loc, bool NeedsElse) {
    for (SourceLocation Place :
         {File.SM.getSpellingLoc(Loc), File.SM.getFileLoc(Loc)}) {
      const SideBranch *B = Loc.isValid() ? Branches.around(Place) : nullptr;
      if (B && (B->HasElse || !NeedsElse) &&
          !B->contains(File.SM.getFileLoc(User.getLocation())))
        Report
            .warn(B->Test,
                  "this gives a type another layout on the device than on the "
                  "host, where __CUDA_ARCH__ is not defined")
            .note(Place, "this is part of the layout")
            .note(User.getLocation(), "both sides use the type here");
    }
    return true;
  }

  const Subject &File;
  const SideBranches &Branches;
  const Decl &User;
  Reporter &Report;
  llvm::DenseSet<const Decl *> Seen;
};

} // namespace

static void sideDependentLayout(const Subject &File, Reporter &Report) {
  SideBranches Branches(File);
  if (Branches.All.empty())
    return;
  CudaModel Model = buildModel(File.Context);
  auto Search = [&](const Decl &D) {
    LayoutSearch(File, Branches, D, Report).search(D);
  };
  for (const FunctionDecl *Kernel : Model.Kernels)
    for (const ParmVarDecl *Parameter : Kernel->parameters())
      Search(*Parameter);
  for (const CUDAKernelCallExpr *Launch : Model.Launches)
    if (const FunctionDecl *Kernel = Launch->getDirectCallee();
        Kernel && !Kernel->hasBody())
      for (const ParmVarDecl *Parameter : Kernel->parameters())
        Search(*Parameter);
  for (const VarDecl *Variable : Model.Variables)
    if (memorySpace(*Variable) != MemorySpace::Shared)
      Search(*Variable);
}

static void archInHostCode(const Subject &File, Reporter &Report) {
  SideBranches Branches(File);
  for (const SideBranch &B : Branches.All) {
    // `#ifdef` hides code from the device's pass; a version is asked for in
    // vain.
    StringRef Line =
        StringRef(File.SM.getCharacterData(B.Test)).split('\n').first;
    std::vector<RawToken> Tokens = rawTokens(Line);
    bool AsksVersion = false;
    for (auto [Name, Next] : llvm::zip(Tokens, llvm::drop_begin(Tokens)))
      AsksVersion |=
          Name.Text == "__CUDA_ARCH__" && Next.Text.find_first_of("<>") == 0;
    if (!AsksVersion || Line.contains('!'))
      continue;
    const FunctionDecl *Innermost = nullptr;
    for (const FunctionDecl *Function : File.Code->Functions)
      if (File.SM.getExpansionRange(Function->getBody()->getSourceRange())
              .getAsRange()
              .fullyContains({B.Test, B.End}))
        Innermost = Function;
    if (Innermost && !runsOnDevice(*Innermost))
      Report.warn(
          B.Test,
          "__CUDA_ARCH__ is never defined for the host function '" +
              Innermost->getNameAsString() +
              "'; ask cudaDeviceGetAttribute for the compute capability");
  }
}

ArrayRef<Check> buildChecks() {
  static constexpr Check All[] = {
      {"build-arch-dependent-layout", Needs::Both, sideDependentLayout},
      {"build-arch-in-host-code", Needs::Host, archInHostCode},
      {"build-late-per-thread-stream", Needs::Host, latePerThreadStream}};
  return All;
}

} // namespace curewrite::checks
