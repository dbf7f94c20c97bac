#include "Replies.h"
#include "cu-rewrite/Model/Origins.h"
#include "cu-rewrite/Model/ThreadDependence.h"
#include "cu-rewrite/Model/Trace.h"
#include "cu-rewrite/Support/Json.h"

#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace curewrite::lsp {
namespace {

/// What the name at one offset stands for: once for each instantiation.
class NameFinder : public DynamicRecursiveASTVisitor {
public:
  NameFinder(const ParsedFile &Parsed, StringRef File, size_t Offset)
      : SM(Parsed.sources()), Offset(Offset) {
    ShouldVisitTemplateInstantiations = true;
    for (FileID Each : Parsed.log().files())
      if (pathOf(SM, Each) == File)
        Files.insert(Each);
    for (Decl *D : userDeclarations(Parsed.context()))
      TraverseDecl(D);
  }

  bool VisitDeclaratorDecl(DeclaratorDecl *D) override {
    return consider(D->getLocation(), *D);
  }
  bool VisitDeclRefExpr(DeclRefExpr *E) override {
    return consider(E->getLocation(), *E->getDecl());
  }
  bool VisitMemberExpr(MemberExpr *E) override {
    return consider(E->getMemberLoc(), *E->getMemberDecl());
  }

  llvm::SetVector<const ValueDecl *> Found;
  size_t Begin = 0, End = 0;

private:
  bool consider(SourceLocation Loc, const ValueDecl &D) {
    auto [File, Start] = SM.getDecomposedSpellingLoc(Loc);
    if (!D.getIdentifier() || !Files.contains(File) || Offset < Start ||
        Offset > Start + D.getName().size() ||
        !SM.getBufferData(File).substr(Start).starts_with(D.getName()))
      return true;
    Found.insert(&D);
    Begin = Start;
    End = Start + D.getName().size();
    return true;
  }

  const SourceManager &SM;
  size_t Offset;
  llvm::DenseSet<FileID> Files;
};

std::string bytes(int64_t Count) {
  return llvm::formatv("{0:N} byte{1}", Count, Count == 1 ? "" : "s");
}

std::string placeOf(const VarDecl &Variable) {
  const auto *Owner =
      dyn_cast_if_present<FunctionDecl>(Variable.getParentFunctionOrMethod());
  MemorySpace Space = memorySpace(Variable);
  if (Space != MemorySpace::None)
    return ("**" + nameOf(Space) + " memory**" +
            (Space == MemorySpace::Shared ? ", one for each block" : ""))
        .str();
  if (!Owner || !runsOnDevice(*Owner))
    return Variable.isConstexpr() || Variable.hasAttr<CUDAConstantAttr>()
               ? "**a constant**"
               : "**host memory**";
  if (!Variable.hasLocalStorage())
    return "**global memory**";
  return isa<ParmVarDecl>(Variable) && isKernel(*Owner)
             ? "**kernel parameter**"
             : "**registers or local memory**, one for each thread";
}

std::string describe(const VarDecl &Variable, const PointerOrigins &Origins) {
  ASTContext &Context = Variable.getASTContext();
  std::string Text = placeOf(Variable);
  if (isDynamicShared(Variable))
    Text += "; each launch gives its size";
  else if (auto Size = Variable.getType()->isReferenceType()
                           ? std::nullopt
                           : sizeInBytes(Variable.getType(), Context))
    Text += "; " + bytes(*Size);
  if (Storage Target = Origins.of(Variable);
      Target != Storage::Unknown && Target != Storage::Handle &&
      Variable.getType()->isPointerType())
    Text += "; points into **" + curewrite::describe(Target).str() + "**";
  if (Variable.isLocalVarDeclOrParm() &&
      ThreadDependence::of(Context).depends(Variable))
    Text += "; can differ between the threads of a block";
  return Text;
}

/// Of the variables that the function and its callees declare or name.
void gatherShared(const FunctionDecl &Function,
                  llvm::DenseSet<const Decl *> &Seen, int64_t &Bytes,
                  bool &IsDynamic) {
  forEachStatement(Function, [&](const Stmt &S) {
    const auto *Name = dyn_cast<DeclRefExpr>(&S);
    const auto *Variable = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
    if (Variable && memorySpace(*Variable) == MemorySpace::Shared &&
        Seen.insert(Variable).second) {
      IsDynamic |= isDynamicShared(*Variable);
      Bytes += sizeInBytes(Variable->getType(), Function.getASTContext())
                   .value_or(0);
    }
    if (auto Site = asCall(S);
        Site && !isKernel(*Site->Callee) && Seen.insert(Site->Callee).second)
      gatherShared(*Site->Callee, Seen, Bytes, IsDynamic);
  });
}

std::string describe(const FunctionDecl &Function) {
  std::string Text = isKernel(Function)        ? "**kernel**"
                     : !runsOnDevice(Function) ? "**host function**"
                     : runsOnHost(Function)    ? "**host and device function**"
                                               : "**device function**";
  if (!runsOnDevice(Function) || !Function.hasBody() || Function.isTemplated())
    return Text;
  llvm::DenseSet<const Decl *> Seen;
  int64_t Bytes = 0;
  bool IsDynamic = false;
  gatherShared(*Function.getDefinition(), Seen, Bytes, IsDynamic);
  if (Bytes > 0)
    Text += "; " + bytes(Bytes) + " of static shared memory for each block";
  return Text + (IsDynamic ? "; takes dynamic shared memory" : "");
}

std::string signatureOf(const ValueDecl &D) {
  std::string Name, Text;
  PrintingPolicy Policy = D.getASTContext().getPrintingPolicy();
  llvm::raw_string_ostream NameStream(Name), TextStream(Text);
  D.getNameForDiagnostic(NameStream, Policy, false);
  const auto *Function = dyn_cast<FunctionDecl>(&D);
  if (!Function) {
    D.getType().print(TextStream, Policy, Name);
    return Text;
  }
  llvm::ListSeparator Comma;
  TextStream << Function->getReturnType().getAsString(Policy) << ' ' << Name
             << '(';
  for (const ParmVarDecl *Parameter : Function->parameters())
    TextStream << Comma << signatureOf(*Parameter);
  TextStream << ')';
  return Text;
}

} // namespace

llvm::json::Value hover(const Snapshot &Document, const ParsedFile &Parsed,
                        llvm::lsp::Position Place) {
  constexpr size_t MaxInstances = 4;
  Lines Text(Document.text());
  NameFinder Name(Parsed, Document.File, Text.offsetOf(Place));
  if (!llvm::all_of(Name.Found, std::mem_fn(&Decl::isTemplated)))
    Name.Found.remove_if(std::mem_fn(&Decl::isTemplated));
  if (Name.Found.empty())
    return nullptr;
  PointerOrigins Origins(Parsed.context());
  std::vector<std::string> Sections;
  for (const ValueDecl *D : Name.Found) {
    const auto *Variable = dyn_cast<VarDecl>(D);
    const auto *Function = dyn_cast<FunctionDecl>(D);
    if (D->isInvalidDecl() || !isUserCode(*D) || (!Variable && !Function))
      continue;
    std::string Section =
        "```cpp\n" + signatureOf(*D) + "\n```\n" +
        (Variable ? describe(*Variable, Origins) : describe(*Function));
    if (Sections.size() < MaxInstances &&
        !llvm::is_contained(Sections, Section))
      Sections.push_back(std::move(Section));
  }
  if (Sections.empty())
    return nullptr;
  return llvm::json::Object{
      {"contents", llvm::json::Object{{"kind", "markdown"},
                                      {"value", jsonText(llvm::join(
                                                    Sections, "\n\n---\n"))}}},
      {"range", Text.rangeOf(Name.Begin, Name.End)}};
}

} // namespace curewrite::lsp
