#include "cu-rewrite/Frontend/UserCode.h"

#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace curewrite {

bool isUserCode(const Decl &D) {
  return D.getLocation().isValid() &&
         !D.getASTContext().getSourceManager().isInSystemHeader(
             D.getLocation());
}

std::vector<Decl *> userDeclarations(ASTContext &Context) {
  std::vector<Decl *> Found;
  for (Decl *D : Context.getTranslationUnitDecl()->noload_decls())
    if (isUserCode(*D) && !D->isImplicit())
      Found.push_back(D);
  return Found;
}

void limitToUserCode(ASTContext &Context) {
  Context.setTraversalScope(userDeclarations(Context));
}

} // namespace curewrite
