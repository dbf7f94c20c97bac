#include "cu-rewrite/Inspect/Inventory.h"

#include "cu-rewrite/Model/CallGraph.h"
#include "cu-rewrite/Model/Trace.h"

#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace curewrite {
namespace {

class Collector {
public:
  Collector(const ParsedFile &Parsed, Inventory &Found)
      : Context(Parsed.context()), SM(Parsed.sources()),
        Model(buildModel(Context)), Found(Found) {
    Policy.SuppressUnwrittenScope = true;
    Policy.AnonymousTagLocations = false;
  }

  void addKernels() {
    for (const FunctionDecl *Kernel : Model.WrittenFunctions)
      if (isKernel(*Kernel) && Kernel->doesThisDeclarationHaveABody())
        entryOf(*Kernel);
    for (const FunctionDecl *Kernel : Model.Kernels) {
      if (!isUserCode(*Kernel))
        continue;
      const FunctionDecl *Pattern = Kernel->getTemplateInstantiationPattern();
      entryOf(Pattern ? *Pattern : *Kernel)
          .Instances.try_emplace(symbolName(*Kernel), nameOf(*Kernel));
    }
  }

  /// A launch in a template counts once for each instantiation, if it has any.
  void addLaunches(Side Which) {
    std::set<SourceLocation> Instantiated;
    auto IsPattern = [&](const CUDAKernelCallExpr *Launch) {
      const FunctionDecl *Owner = ownerOf(*Launch);
      return Owner && Owner->isTemplated();
    };
    for (const CUDAKernelCallExpr *Launch : Model.Launches)
      if (!IsPattern(Launch))
        Instantiated.insert(Launch->getBeginLoc());
    for (const CUDAKernelCallExpr *Launch : Model.Launches) {
      const FunctionDecl *Owner = ownerOf(*Launch);
      if ((IsPattern(Launch) && Instantiated.contains(Launch->getBeginLoc())) ||
          (Which == Side::Device && (!Owner || runsOnHost(*Owner))))
        continue;
      LaunchEntry Entry{placeOf(Launch->getBeginLoc()),
                        Launch->getDirectCallee()
                            ? nameOf(*Launch->getDirectCallee())
                            : textOf(*Launch->getCallee(), *Launch)};
      for (auto [I, Text] : llvm::enumerate(Entry.Parts))
        if (const Expr *Part = launchPart(*Launch, static_cast<LaunchPart>(I)))
          Text = textOf(*Part, *Launch);
      Entry.Grid = constantShape(*Launch, LaunchPart::Grid, Context);
      Entry.Block = constantShape(*Launch, LaunchPart::Block, Context);
      Found.Launches.insert(std::move(Entry));
    }
  }

  void addDeviceCode() {
    for (const VarDecl *Variable : Model.Variables)
      if (!Variable->getDefinition() || Variable->getDefinition() == Variable)
        addVariable(*Variable, nullptr);
    llvm::DenseSet<const FunctionDecl *> Instantiated;
    for (const auto &[Caller, Callees] : buildDeviceCallGraph(Model).Callees) {
      FunctionEntry &Entry =
          Found.Functions[{placeOf(Caller->getLocation()), nameOf(*Caller)}];
      Entry.IsKernel = isKernel(*Caller);
      for (const FunctionDecl *Callee : Callees)
        if (isUserCode(*Callee) && !Callee->getBuiltinID())
          Entry.Calls.insert(nameOf(*Callee));
        else
          Entry.LibraryCalls.insert(ruleName(*Callee));
      addLocals(*Caller);
      Instantiated.insert(Caller->getTemplateInstantiationPattern());
    }
    for (const FunctionDecl *Function : Model.WrittenFunctions)
      if (Function->isTemplated() && runsOnDevice(*Function) &&
          Function->doesThisDeclarationHaveABody() &&
          !Instantiated.contains(Function))
        addLocals(*Function);
  }

private:
  const FunctionDecl *ownerOf(const Stmt &S) const {
    return enclosingFunction(DynTypedNode::create(S), Context);
  }

  Place placeOf(SourceLocation Loc) const {
    Diagnostic At = errorAt(SM, SM.getFileLoc(Loc), "", "");
    return {At.File, At.Line, At.Column};
  }

  std::string nameOf(const NamedDecl &D) const {
    if (const auto *Function = dyn_cast<FunctionDecl>(&D);
        Function && isLambdaCallOperator(Function))
      return "lambda at line " + std::to_string(placeOf(D.getLocation()).Line);
    std::string Name;
    llvm::raw_string_ostream OS(Name);
    D.getNameForDiagnostic(OS, Policy, !D.getParentFunctionOrMethod());
    return Name;
  }

  /// As it is written, on one line.
  std::string textOf(const Expr &E, const Expr &Launch) const {
    CharSourceRange Range =
        Launch.getExprLoc().isFileID()
            ? SM.getExpansionRange(E.getSourceRange())
            : CharSourceRange::getTokenRange(E.getSourceRange());
    std::string Text =
        Lexer::getSourceText(Range, SM, Context.getLangOpts()).str();
    if (Text.empty() || StringRef(Text).contains('\n')) {
      Text.clear();
      llvm::raw_string_ostream OS(Text);
      E.printPretty(OS, nullptr, Policy);
    }
    return Text;
  }

  KernelEntry &entryOf(const FunctionDecl &Kernel) {
    std::vector<std::string> Parameters;
    for (const ParmVarDecl *Parameter : Kernel.parameters()) {
      llvm::raw_string_ostream OS(Parameters.emplace_back());
      Parameter->getOriginalType().print(OS, Policy, Parameter->getName());
    }
    KernelEntry Entry{nameOf(Kernel), llvm::join(Parameters, ", "),
                      Kernel.isTemplated()};
    return Found.Kernels
        .try_emplace({placeOf(Kernel.getLocation()), Entry.Name}, Entry)
        .first->second;
  }

  /// The user's macros that lead to the attribute, and CUDA's own.
  std::vector<std::string> macroChain(const Attr &A) const {
    std::vector<std::string> Chain;
    for (SourceLocation Loc = A.getLocation(); Loc.isMacroID();
         Loc = SM.getImmediateMacroCallerLoc(Loc)) {
      SourceLocation Use = SM.getImmediateExpansionRange(Loc).getBegin();
      if (!SM.isMacroArgExpansion(Loc) &&
          !SM.isInSystemHeader(SM.getSpellingLoc(Use)))
        Chain.insert(
            Chain.begin(),
            Lexer::getImmediateMacroName(Loc, SM, Context.getLangOpts()).str());
    }
    std::string Attribute;
    llvm::raw_string_ostream OS(Attribute);
    A.printPretty(OS, Policy);
    Chain.push_back(StringRef(Attribute).trim().str());
    return Chain;
  }

  void addVariable(const VarDecl &Variable, const FunctionDecl *Owner) {
    // NVPTX's numbers.
    static const std::map<StringRef, unsigned> AddressSpaces = {{"global", 1},
                                                                {"managed", 1},
                                                                {"shared", 3},
                                                                {"constant", 4},
                                                                {"local", 5}};
    QualType T = Variable.getType();
    const Attr *Annotation = memorySpaceAttribute(Variable);
    VariableEntry Entry{placeOf(Variable.getLocation()), nameOf(Variable),
                        Owner ? nameOf(*Owner) : "", T.getAsString(Policy)};
    Entry.Space = Annotation ? curewrite::nameOf(memorySpace(Variable))
                  : Variable.hasLocalStorage() ? "local"
                                               : "global";
    Entry.AddressSpace = AddressSpaces.at(Entry.Space);
    Entry.IsDynamic = isDynamicShared(Variable);
    Entry.Bytes = sizeInBytes(T, Context);
    if (Annotation)
      Entry.MacroChain = macroChain(*Annotation);
    Found.Variables.insert(std::move(Entry));
  }

  /// Other locals live in registers.
  void addLocals(const FunctionDecl &Function) {
    forEachStatement(Function, [&](const Stmt &S) {
      if (const auto *Declarations = dyn_cast<DeclStmt>(&S))
        for (const Decl *D : Declarations->decls())
          if (const auto *Variable = dyn_cast<VarDecl>(D);
              Variable && (!Variable->hasLocalStorage() ||
                           Variable->getType()->isArrayType()))
            addVariable(*Variable, &Function);
    });
  }

  ASTContext &Context;
  const SourceManager &SM;
  PrintingPolicy Policy = Context.getPrintingPolicy();
  CudaModel Model;
  Inventory &Found;
};

} // namespace

void Inventory::add(const ParsedFile &Parsed, Side Which) {
  limitToUserCode(Parsed.context());
  Collector Reader(Parsed, *this);
  // If the sides are alike, the host's may not be read at all.
  Reader.addLaunches(Parsed.dependsOnSide() ? Which : Side::Host);
  if (Which == Side::Device) {
    Reader.addKernels();
    Reader.addDeviceCode();
  }
}

/// The number before \p Unit, as in `12 registers`.
static uint64_t amount(StringRef Report, StringRef Unit) {
  uint64_t Number = 0;
  if (size_t End = Report.find(Unit); End != StringRef::npos)
    Report.take_front(End).rsplit(' ').second.getAsInteger(10, Number);
  return Number;
}

void Inventory::addResources(StringRef PtxasReport) {
  std::map<StringRef, Resources> BySymbol;
  for (StringRef Report : llvm::drop_begin(
           llvm::split(PtxasReport, "Compiling entry function '"))) {
    auto [Symbol, Rest] = Report.split("' for '");
    // The functions that it calls follow.
    Rest = Rest.take_front(Rest.find('\n', Rest.find(" registers")));
    BySymbol[Symbol] = {
        Rest.split('\'').first.str(),       amount(Rest, " registers"),
        amount(Rest, " bytes stack frame"), amount(Rest, " bytes spill stores"),
        amount(Rest, " bytes spill loads"), amount(Rest, " bytes smem")};
  }
  for (KernelEntry &Kernel : llvm::make_second_range(Kernels))
    for (auto &[Symbol, Instance] : Kernel.Instances)
      // Under -rdc, a static kernel's symbol has a suffix.
      if (auto Entry = BySymbol.lower_bound(Symbol);
          Entry != BySymbol.end() &&
          (Entry->first == Symbol ||
           Entry->first.starts_with(Symbol + "__intern__")))
        Instance.Uses = Entry->second;
}

void Inventory::merge(Inventory Other) {
  Kernels.merge(Other.Kernels);
  for (auto &[Key, Kernel] : Other.Kernels)
    Kernels[Key].Instances.merge(Kernel.Instances);
  Functions.merge(Other.Functions);
  for (auto &[Key, Function] : Other.Functions) {
    Functions[Key].Calls.merge(Function.Calls);
    Functions[Key].LibraryCalls.merge(Function.LibraryCalls);
  }
  Launches.merge(Other.Launches);
  Variables.merge(Other.Variables);
}

void Inventory::keepOnly(llvm::function_ref<bool(const Path &)> IsWanted) {
  auto ByKey = [&](const auto &Entry) {
    return !IsWanted(Entry.first.first.File);
  };
  auto ByPlace = [&](const auto &Entry) { return !IsWanted(Entry.Where.File); };
  std::erase_if(Kernels, ByKey);
  std::erase_if(Functions, ByKey);
  std::erase_if(Launches, ByPlace);
  std::erase_if(Variables, ByPlace);
}

} // namespace curewrite
