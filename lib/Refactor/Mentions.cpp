#include "Mentions.h"

#include "cu-rewrite/Frontend/RawTokens.h"
#include "cu-rewrite/Model/CudaModel.h"
#include "cu-rewrite/Support/Wording.h"

#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace curewrite::refactor {

class NamedFunction::Finder : public DynamicRecursiveASTVisitor {
public:
  Finder(NamedFunction &Wanted, const ParsedFile &Parsed)
      : Wanted(Wanted), Parsed(Parsed) {
    ShouldVisitTemplateInstantiations = true;
  }

  std::vector<Mention> run() {
    for (Decl *D : userDeclarations(Parsed.context()))
      TraverseDecl(D);
    ArrayRef<Token> Tokens = Parsed.log().tokens();
    for (auto [Index, Tok] : llvm::enumerate(Tokens)) {
      if (Tok.isNot(tok::identifier) ||
          Tok.getIdentifierInfo()->getName() != Wanted.spelling() ||
          Known.contains(Tok.getLocation()) ||
          Dependent.contains(Tok.getLocation()))
        continue;
      if (auto Templates = instantiatedAt(Tokens, Index); !Templates.empty())
        add({Mention::Kind::ExplicitInstantiation, Tok.getLocation(),
             Templates});
      else
        addOther(Tok.getLocation());
    }
    return std::move(Found);
  }

  bool TraverseDecl(Decl *D) override {
    llvm::SaveAndRestore<const DeclContext *> InScope(
        Scope, isa_and_present<DeclContext>(D) ? cast<DeclContext>(D)
               : D                             ? D->getDeclContext()
                                               : Scope);
    return DynamicRecursiveASTVisitor::TraverseDecl(D);
  }

  bool TraverseStmt(Stmt *S) override {
    llvm::SaveAndRestore<const CallExpr *> InCall(
        Call, isa_and_present<CallExpr>(S) ? cast<CallExpr>(S) : Call);
    const auto *Lambda = dyn_cast_if_present<LambdaExpr>(S);
    llvm::SaveAndRestore<const DeclContext *> InScope(
        Scope, Lambda ? Lambda->getCallOperator() : Scope);
    return DynamicRecursiveASTVisitor::TraverseStmt(S);
  }

  bool VisitFunctionDecl(FunctionDecl *Function) override {
    if (!Wanted.is(*Function)) {
      if (Function->getIdentifier())
        Wanted.OtherFunctions.insert(ruleName(*Function));
    } else if (!Function->isTemplateInstantiation()) {
      Wanted.IsDeclared = true;
      add({Mention::Kind::Declaration,
           Function->getLocation(),
           {Function},
           nullptr,
           false,
           Function->getDeclContext()});
    }
    return true;
  }

  bool VisitUsingDecl(UsingDecl *Using) override {
    std::vector<const NamedDecl *> Meant(Using->shadow_begin(),
                                         Using->shadow_end());
    return mention(Mention::Kind::UsingDeclaration, Using->getNameInfo(), Meant,
                   nullptr);
  }
  bool VisitDeclRefExpr(DeclRefExpr *E) override {
    return mention(Mention::Kind::Use, E->getNameInfo(), E->getDecl(), E);
  }
  bool VisitMemberExpr(MemberExpr *E) override {
    return mention(Mention::Kind::Use, E->getMemberNameInfo(),
                   E->getMemberDecl(), E);
  }
  bool VisitOverloadExpr(OverloadExpr *E) override {
    Dependent.insert(E->getNameLoc());
    std::vector<const NamedDecl *> Meant(E->decls_begin(), E->decls_end());
    return mention(Mention::Kind::Use, E->getNameInfo(), Meant, E);
  }
  bool
  VisitCXXDependentScopeMemberExpr(CXXDependentScopeMemberExpr *E) override {
    Dependent.insert(E->getMemberLoc());
    return true;
  }
  bool VisitDependentScopeDeclRefExpr(DependentScopeDeclRefExpr *E) override {
    Dependent.insert(E->getLocation());
    return true;
  }

private:
  bool mention(Mention::Kind Is, const DeclarationNameInfo &Name,
               ArrayRef<const NamedDecl *> Meant, const Expr *Use) {
    const IdentifierInfo *Word = Name.getName().getAsIdentifierInfo();
    if (!Word || Word->getName() != Wanted.spelling())
      return true;
    Mention New{Is, Name.getLoc(), {}, Use ? Call : nullptr, false, Scope};
    New.IsCallee = New.Call && Call->getCallee()->IgnoreParenImpCasts() == Use;
    bool MeansOthers = false;
    for (const NamedDecl *Each : Meant) {
      const FunctionDecl *Function = Each->getUnderlyingDecl()->getAsFunction();
      if (Function && Wanted.is(*Function))
        New.Functions.push_back(Function);
      else
        MeansOthers = true;
    }
    // In a template, it is the instantiations that choose.
    if (MeansOthers && isa_and_present<OverloadExpr>(Use) &&
        !New.Functions.empty())
      return true;
    if (MeansOthers)
      addOther(New.Loc);
    if (!New.Functions.empty())
      add(std::move(New));
    return true;
  }

  /// The AST keeps no place for `template void f<int>(int);`.
  std::vector<const FunctionDecl *> instantiatedAt(ArrayRef<Token> Tokens,
                                                   size_t Index) const {
    auto Before = llvm::reverse(Tokens.take_front(Index));
    auto Start = llvm::find_if(Before, [](const Token &Tok) {
      return Tok.isOneOf(tok::semi, tok::l_brace, tok::r_brace,
                         tok::kw_template);
    });
    if (Start == Before.end() || Start->isNot(tok::kw_template) ||
        Start.base()->is(tok::less) || Index + 1 == Tokens.size() ||
        !Tokens[Index + 1].isOneOf(tok::less, tok::l_paren))
      return {};
    std::vector<const FunctionDecl *> Templates;
    for (const Mention &Each : Found)
      if (Each.Is == Mention::Kind::Declaration &&
          Each.Functions[0]->isTemplated())
        Templates.push_back(Each.Functions[0]);
    return Templates;
  }

  FileRange writtenAt(SourceLocation Loc) const {
    auto Written = spell(Loc, Parsed.sources(), Parsed.context().getLangOpts());
    return Written ? *Written : FileRange();
  }

  void add(Mention New) {
    Known.insert(New.Loc);
    Wanted.Ours.try_emplace(writtenAt(New.Loc),
                            errorAt(Parsed.sources(), New.Loc, "", ""));
    Found.push_back(std::move(New));
  }

  void addOther(SourceLocation Loc) {
    Known.insert(Loc);
    Wanted.Others.insert(writtenAt(Loc));
  }

  NamedFunction &Wanted;
  const ParsedFile &Parsed;
  const DeclContext *Scope = nullptr;
  const CallExpr *Call = nullptr;
  llvm::DenseSet<SourceLocation> Known, Dependent;
  std::vector<Mention> Found;
};

NamedFunction::NamedFunction(StringRef Name) : Name(Name.ltrim(':')) {}

StringRef NamedFunction::spelling() const {
  return name().substr(name().rfind(':') + 1);
}

bool NamedFunction::is(const NamedDecl &D) const {
  return D.getIdentifier() && D.getName() == spelling() && ruleName(D) == Name;
}

bool NamedFunction::isSpelledIn(StringRef Text) const {
  return Text.contains(spelling()) &&
         llvm::is_contained(
             llvm::map_range(rawTokens(Text), std::mem_fn(&RawToken::Text)),
             spelling());
}

std::vector<Mention> NamedFunction::read(const ParsedFile &Parsed) {
  return Finder(*this, Parsed).run();
}

llvm::Error NamedFunction::requireFound() const {
  if (IsDeclared)
    return llvm::Error::success();
  std::vector<StringRef> Near(OtherFunctions.begin(), OtherFunctions.end());
  auto InScope = llvm::find_if(
      Near, [&](StringRef Other) { return Other.ends_with("::" + Name); });
  return failure("these sources declare no function '" + Name + "'" +
                 (InScope == Near.end()
                      ? didYouMean(Name, Near)
                      : "; did you mean '" + InScope->str() + "'?"));
}

FindingList NamedFunction::ambiguities() const {
  FindingList Refusals;
  for (const auto &[Range, Place] : Ours)
    if (Others.contains(Range)) {
      Refusals.push_back({Place});
      Refusals.back().What.Message = "this means '" + Name +
                                     "' in one use of its macro, template or "
                                     "header, and something else in another";
    }
  return Refusals;
}

std::vector<std::pair<Spelled, Diagnostic>>
NamedFunction::unseen(const FileTexts &Texts) const {
  std::vector<std::pair<Spelled, Diagnostic>> Places;
  for (const auto &[File, Text] : Texts) {
    if (!StringRef(Text).contains(spelling()))
      continue;
    for (const RawToken &Tok : rawTokens(Text)) {
      if (Tok.word() != spelling() || Tok.Directive == "include")
        continue;
      auto End = static_cast<unsigned>(Tok.Offset + Tok.Text.size());
      Spelled Word{{File, End - static_cast<unsigned>(spelling().size()), End},
                   Text};
      if (!Ours.contains(Word) && !Others.contains(Word))
        Places.emplace_back(Word, errorAt(File, Text, Word.Begin, "", ""));
    }
  }
  return Places;
}

} // namespace curewrite::refactor
