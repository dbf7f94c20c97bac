// Goes over the device functions, and sets up the start of each.
#include "Accesses.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"

using namespace clang;

namespace curewrite::instrument {
namespace {

class DeviceFinder {
public:
  explicit DeviceFinder(Finder &F)
      : F(F), Uses(F),
        Graph(buildDeviceCallGraph(buildModel(F.File.context()))) {}

  void find() {
    for (const FunctionDecl *Function : llvm::make_first_range(Graph.Callees))
      if (takesProbes(*Function))
        visit(*Function);
    for (auto &[Function, Start] : Starts) {
      if (isKernel(*Function))
        completeKernel(*Function, Start);
      if (std::optional<Spelled> Brace =
              F.textOf(Function->getBody()->getBeginLoc());
          Brace && Brace->text() == "{")
        F.Out.add(Brace->end(), std::move(Start));
      else if (isKernel(*Function))
        F.skip(Function->getLocation(), "a macro makes this kernel's braces");
    }
  }

private:
  bool takesProbes(const FunctionDecl &Function) {
    if (!Function.doesThisDeclarationHaveABody() || Function.isDefaulted() ||
        Function.isImplicit() || Function.isDependentContext())
      return false;
    if (!Function.isConstexprSpecified() || isLambdaCallOperator(&Function))
      return true;
    bool Dereferences = false;
    forEachStatement(Function, [&](const Stmt &S) {
      const auto *Unary = dyn_cast<UnaryOperator>(&S);
      Dereferences |= isa<ArraySubscriptExpr>(S) ||
                      (Unary && Unary->getOpcode() == UO_Deref &&
                       !isa<CXXThisExpr>(Unary->getSubExpr()));
    });
    if (Dereferences)
      F.skip(Function.getLocation(),
             "a constexpr function cannot call the probes");
    return false;
  }

  void visit(const FunctionDecl &Function) {
    Prologue &Start = Starts[&Function];
    Start.Name = Function.getNameAsString();
    for (const ParmVarDecl *Parameter : F.toldParameters(Function)) {
      Start.Told.push_back(Parameter->getNameAsString());
      Start.Parameters.try_emplace(Start.Told.back());
      const FunctionDecl *Pattern = Function.getTemplateInstantiationPattern();
      Start.ListEnd = F.textOf((Pattern ? Pattern : &Function)
                                   ->getFunctionTypeLoc()
                                   .getRParenLoc())
                          ->start();
    }
    Traits[&Function] = findAccesses(F, Function, Uses, Order, Start);
    if (F.Probes & Profile)
      findCounted(F, Function);
  }

  unsigned reachedTraits(const FunctionDecl &Kernel) const {
    unsigned Found = 0;
    llvm::SetVector<const FunctionDecl *> Reached;
    Reached.insert(&Kernel);
    for (size_t I = 0; I < Reached.size(); ++I) {
      Found |= Traits.lookup(Reached[I]);
      if (const auto *Entry = Graph.Callees.find(Reached[I]);
          Entry != Graph.Callees.end())
        Reached.insert_range(Entry->second);
    }
    return Found;
  }

  void completeKernel(const FunctionDecl &Kernel, Prologue &Start) {
    unsigned Found = reachedTraits(Kernel);
    const Roots &In = Uses.rootsOf(Kernel);
    bool NamesParameters =
        F.writtenIn(Kernel, Kernel.getBody()->getSourceRange()).has_value();
    SmallVector<const ParmVarDecl *> Pointers;
    for (const ParmVarDecl *Each : Kernel.parameters()) {
      QualType T = Each->getType();
      if (T->isPointerType() && In.ofVariable(*Each) && NamesParameters) {
        Pointers.push_back(Each);
        T = T->getPointeeType();
      }
      if (Each->isReferenced() && holdsPointer(T))
        Found |= FindsPointers;
    }
    if (F.Probes & Race)
      for (const ParmVarDecl *Each : Pointers)
        Start.Parameters[Each->getNameAsString()] =
            Found & FindsPointers ? AnyAccess : Uses.of(Kernel, {Each, false});
    // Functions that are linked in later could not keep to a limit.
    if (!Kernel.hasAttr<CUDALaunchBoundsAttr>() && !Kernel.getQualifier() &&
        !F.File.context().getLangOpts().GPURelocatableDeviceCode &&
        Kernel.getLocation().isFileID())
      Start.NameStart = F.textOf(Kernel.getLocation())->start();
    Start.HasBarriers = Found & HasBarriers;
    Start.HasDoubtfulBarriers = Found & HasDoubtfulBarriers;
    // Its name may be pasted together, and is then written nowhere.
    for (SourceLocation Loc :
         {Kernel.getLocation(), Kernel.getBody()->getBeginLoc()})
      if (!Start.Kernel && (Loc.isFileID() || Loc != Kernel.getLocation()))
        Start.Kernel = F.mark(Loc, Role::Name, {"kernel", Start.Name});
    if (F.Probes & Race && Start.HasDoubtfulBarriers)
      F.mark(Kernel.getBody()->getEndLoc(), Role::Statement, {"end"});
    F.Out.LaunchFlags[Start.Name] |=
        (Found & ExposesShared ? Exposes : 0) |
        (Start.HasDoubtfulBarriers ? MaySkipBarrier : 0);
  }

  Finder &F;
  Usages Uses;
  Orderings Order;
  DeviceCallGraph Graph;
  llvm::MapVector<const FunctionDecl *, Prologue> Starts;
  llvm::DenseMap<const FunctionDecl *, unsigned> Traits;
};

} // namespace

void findInDeviceCode(Finder &F) { DeviceFinder(F).find(); }

} // namespace curewrite::instrument
