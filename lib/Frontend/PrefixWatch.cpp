#include "PrefixWatch.h"

#include "cu-rewrite/Frontend/RawTokens.h"

#include "clang/AST/DeclTemplate.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Lex/MacroInfo.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace curewrite {

void PrefixWatch::reveal(FileKey File, Location At,
                         std::vector<FileKey> &News) {
  if (!Revealed.try_emplace(File, At).second)
    return;
  if (const Prefix *Holder = Headers.holderOf(File);
      Holder && !Holder->IsImplicit)
    News.push_back(File);
  for (const Prefix *Link = &Headers; Link && !Link->IsImplicit;
       Link = Link->Base.get())
    if (auto Found = Link->Contents.Includes.find(File);
        Found != Link->Contents.Includes.end())
      for (FileKey Included : Found->second)
        reveal(Included, At, News);
}

void PrefixWatch::InclusionDirective(Location Hash, const Token &, StringRef,
                                     bool, CharSourceRange,
                                     OptionalFileEntryRef File, StringRef,
                                     StringRef, const Module *, bool,
                                     SrcMgr::CharacteristicKind) {
  std::vector<FileKey> News;
  if (File)
    reveal(keyOf(File->getUniqueID()), Hash, News);
  for (FileKey Key : News)
    Noticed = Noticed || dependsOnUser(Key);
}

/// Whether the file, if it were read now, could mean something else.
bool PrefixWatch::dependsOnUser(FileKey File) {
  if (Compiler.hasSema() && Compiler.getSema().AlignPackStack.hasValue())
    return true;
  const Prefix &Link = *Headers.holderOf(File);
  Suspects &Macros = SpelledBy[&Link];
  for (; Macros.Examined < ChangedMacros.size(); ++Macros.Examined)
    if (Link.spells(ChangedMacros[Macros.Examined]))
      Macros.Names.push_back(ChangedMacros[Macros.Examined]);
  auto Name = Link.Contents.Paths.find(File);
  if (Macros.Names.empty() || Name == Link.Contents.Paths.end())
    return false;
  auto Text = llvm::expectedToOptional(readFile(Name->second));
  return !Text || llvm::any_of(rawTokens(*Text), [&](const RawToken &Tok) {
    return llvm::is_contained(Macros.Names, Tok.Text);
  });
}

void PrefixWatch::noteChange(const Token &Name) {
  Location Loc = Name.getLocation();
  // A header that a flag includes may be there to configure the others.
  bool IsForced = SM.getFileEntryRefForID(SM.getFileID(Loc)) &&
                  !SM.getFileEntryRefForID(
                      SM.getFileID(SM.getIncludeLoc(SM.getFileID(Loc))));
  if (!SM.isInSystemHeader(Loc) || IsForced)
    ChangedMacros.push_back(Name.getIdentifierInfo()->getName());
}

void PrefixWatch::noteUse(const Token &Name, const MacroDefinition &Macro) {
  const MacroInfo *Info = Macro.getMacroInfo();
  if (Info && isHidden(Info->getDefinitionLoc(), {}) &&
      !SM.isInSystemHeader(Name.getLocation()))
    Noticed = true;
}

/// With no \p Use, as of now.
bool PrefixWatch::isHidden(Location Written, Location Use) {
  if (Written.isInvalid() || SM.isLocalSourceLocation(Written))
    return false;
  FileID File = SM.getFileID(SM.getExpansionLoc(Written));
  auto [Key, IsNew] = Keys.try_emplace(File);
  if (auto Entry = IsNew ? SM.getFileEntryRefForID(File) : std::nullopt)
    if (const Prefix *Holder = Headers.holderOf(keyOf(Entry->getUniqueID()));
        Holder && !Holder->IsImplicit)
      Key->second = keyOf(Entry->getUniqueID());
  if (!Key->second)
    return false;
  auto Since = Revealed.find(*Key->second);
  if (Since == Revealed.end())
    return true;
  return Use.isValid() && SM.isLocalSourceLocation(SM.getExpansionLoc(Use)) &&
         SM.isBeforeInTranslationUnit(SM.getExpansionLoc(Use), Since->second);
}

/// Stops at the first use of a hidden declaration.
class PrefixWatch::UseFinder : public DynamicRecursiveASTVisitor {
public:
  explicit UseFinder(PrefixWatch &Watch) : Watch(Watch) {
    ShouldVisitTemplateInstantiations = true;
  }

  bool VisitDeclRefExpr(DeclRefExpr *E) override {
    return isKnown(E->getFoundDecl(), E->getLocation()) &&
           isKnown(E->getDecl(), E->getLocation());
  }
  bool VisitMemberExpr(MemberExpr *E) override {
    return isKnown(E->getMemberDecl(), E->getMemberLoc());
  }
  bool VisitCXXConstructExpr(CXXConstructExpr *E) override {
    return isKnown(E->getConstructor(), E->getLocation());
  }
  bool VisitOverloadExpr(OverloadExpr *E) override {
    // What it means is then known only in an instance, which is visited too.
    const auto *Lookup = dyn_cast<UnresolvedLookupExpr>(E);
    return E->getNumDecls() == 0 || (Lookup && Lookup->requiresADL()) ||
           llvm::any_of(E->decls(), [&](const NamedDecl *D) {
             return isKnown(D, E->getNameLoc());
           });
  }
  bool VisitUsingDecl(UsingDecl *D) override {
    return D->shadow_size() == 0 ||
           llvm::any_of(D->shadows(), [&](const UsingShadowDecl *Shadow) {
             return isKnown(Shadow->getTargetDecl(), D->getLocation());
           });
  }
  bool VisitUsingDirectiveDecl(UsingDirectiveDecl *D) override {
    return isKnown(D->getNominatedNamespace(), D->getLocation());
  }
  /// It would take over the attributes of a hidden declaration.
  bool VisitDeclaratorDecl(DeclaratorDecl *D) override {
    return isKnown(D->getPreviousDecl(), D->getLocation());
  }
  bool VisitTypeLoc(TypeLoc Written) override {
    const Type *T = Written.getTypePtr();
    const Decl *Named = nullptr;
    if (const auto *Alias = dyn_cast<TypedefType>(T))
      Named = Alias->getDecl();
    else if (const auto *Used = dyn_cast<UsingType>(T))
      Named = Used->getDecl();
    else if (const auto *Tag = dyn_cast<TagType>(T))
      Named = Tag->getDecl();
    else if (const auto *Instance = dyn_cast<TemplateSpecializationType>(T))
      Named = Instance->getTemplateName().getAsTemplateDecl();
    return isKnown(Named, Written.getBeginLoc());
  }

private:
  bool isKnown(const Decl *D, Location Use) {
    if (!D || !Watch.isHidden(D->getLocation(), Use))
      return true;
    if (standsInForKnown(*D, Use))
      return true;
    // An instance has the place of its template's definition.
    if (const auto *Function = dyn_cast<FunctionDecl>(D))
      if (const Decl *Template = Function->getPrimaryTemplate())
        D = Template;
    return llvm::any_of(D->redecls(), [&](const Decl *Other) {
      return Other->isFromASTFile() &&
             !Watch.isHidden(Other->getLocation(), Use);
    });
  }

  /// Clang's <algorithm> adds a `std::min` and a `std::max` that mean the same
  /// as the library's, which other headers declare too.
  bool standsInForKnown(const Decl &D, Location Use) {
    const auto *Named = dyn_cast<NamedDecl>(&D);
    if (!Named || !Watch.SM.getFilename(D.getLocation())
                       .ends_with("/cuda_wrappers/algorithm"))
      return false;
    return llvm::any_of(D.getDeclContext()->lookup(Named->getDeclName()),
                        [&](const NamedDecl *Other) {
                          return !Watch.isHidden(Other->getLocation(), Use);
                        });
  }

  PrefixWatch &Watch;
};

bool PrefixWatch::wasNoticed(llvm::ArrayRef<Decl *> UserDeclarations) {
  UseFinder Finder(*this);
  return Noticed || !llvm::all_of(UserDeclarations, [&](Decl *D) {
           return Finder.TraverseDecl(D);
         });
}

} // namespace curewrite
