// The removed fields of cudaDeviceProp become attributes of the device that the
// struct describes.
#include "Passes.h"

using namespace clang;

namespace curewrite::migrate {

void migrateProperties(Session &S) {
  llvm::DenseSet<const Expr *> Changed;
  for (const Stmt *Statement : S.Code.Statements) {
    if (const Expr *Target = changedBy(*Statement))
      Changed.insert(Target->IgnoreParens());
    if (const auto *Unary = dyn_cast<UnaryOperator>(Statement);
        Unary && Unary->getOpcode() == UO_AddrOf)
      Changed.insert(Unary->getSubExpr()->IgnoreParens());
  }

  for (const MemberExpr *Member : S.Code.all<MemberExpr>()) {
    const auto *Field = dyn_cast<FieldDecl>(Member->getMemberDecl());
    if (!Field || Field->getParent()->getName() != "cudaDeviceProp" ||
        isOwn(*Field))
      continue;
    std::string Attribute = S.Map.Properties.lookup(Field->getName());
    if (Attribute.empty())
      continue;
    SourceLocation Loc = Member->getMemberLoc();
    S.settle(Loc);
    std::string Message = S.lacks("cudaDeviceProp::" + Field->getName().str()) +
                          "; cudaDeviceGetAttribute gives it as " + Attribute;
    auto Parts = S.together(
        {Member->getBase()->getSourceRange(), Member->getOperatorLoc(), Loc});
    if (Changed.contains(Member)) {
      S.tell(Loc, Severity::Error, "property",
             Message + ", so keep that in a variable of your own");
    } else if (!Parts || Parts->back().text() != Field->getName()) {
      S.refuseInMacro(Loc, "property", Message);
    } else {
      const Spelled &Base = Parts->front(), &Name = Parts->back();
      S.fix(Name, "property", Message,
            {{Base.start(),
              Member->isArrow() ? "cu13Attribute(*" : "cu13Attribute("},
             {Name.slice(Base.End, Name.End), ", " + Attribute + ")"}},
            {"cu13_device.h"});
    }
  }
}

} // namespace curewrite::migrate
