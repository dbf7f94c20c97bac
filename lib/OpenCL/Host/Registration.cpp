// The table at the end of a host file, which pairs each kernel instantiation
// and device variable with its name in the OpenCL file.
#include "Steps.h"

#include "clang/AST/DeclTemplate.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace curewrite::opencl {

static std::string qualifiedName(const NamedDecl &D) {
  std::string Name;
  llvm::raw_string_ostream OS(Name);
  D.getNameForDiagnostic(OS, compilablePolicy(D.getASTContext()),
                         /*Qualified=*/true);
  return Name;
}

static bool isOverloaded(const FunctionDecl &Function) {
  const DeclContext *Scope = Function.getDeclContext()->getRedeclContext();
  auto Found = Scope->lookup(Function.getDeclName());
  return !Found.isSingleResult() || Function.isInAnonymousNamespace() ||
         (Function.getPrimaryTemplate() && Function.getPrimaryTemplate()
                                               ->getTemplateParameters()
                                               ->hasParameterPack());
}

static std::string kernelExpression(const FunctionDecl &Kernel) {
  const ASTContext &Context = Kernel.getASTContext();
  std::string Name = qualifiedName(Kernel);
  if (const TemplateArgumentList *Arguments =
          Kernel.getTemplateSpecializationArgs();
      Arguments && StringRef(Name).contains("(lambda"))
    Name = qualifiedName(*Kernel.getPrimaryTemplate()) + "<" +
           hostArguments(Arguments->asArray(), Context) + ">";
  if (!isOverloaded(Kernel))
    return Name;
  std::vector<std::string> Parameters;
  for (const ParmVarDecl *Parameter : Kernel.parameters())
    Parameters.push_back(hostTypeName(Parameter->getType(), Context));
  return "static_cast<void (*)(" + llvm::join(Parameters, ", ") + ")>(" + Name +
         ")";
}

static bool holdsAddress(const APValue &Value) {
  bool Found = Value.isLValue() && !Value.isNullPointer();
  if (Value.isUnion() && Value.getUnionField())
    Found |= holdsAddress(Value.getUnionValue());
  for (unsigned I = 0; Value.isArray() && I < Value.getArrayInitializedElts();
       ++I)
    Found |= holdsAddress(Value.getArrayInitializedElt(I));
  for (unsigned I = 0; Value.isStruct() && I < Value.getStructNumBases(); ++I)
    Found |= holdsAddress(Value.getStructBase(I));
  for (unsigned I = 0; Value.isStruct() && I < Value.getStructNumFields(); ++I)
    Found |= holdsAddress(Value.getStructField(I));
  return Found;
}

void bindKernelsAndVariables(const HostInput &In, HostSide &Out) {
  const SourceManager &SM = In.Parsed.sources();
  auto Refuse = [&](SourceLocation Loc, const Twine &Message) {
    Out.Errors.push_back(errorAt(SM, Loc, Message, "opencl-unsupported"));
  };
  llvm::StringSet<> Named;
  for (const FunctionDecl *Kernel : In.Model.Kernels) {
    std::string Expression = kernelExpression(*Kernel);
    if (StringRef(Expression).contains("(lambda") ||
        !Named.insert(Expression).second)
      Refuse(Kernel->getPointOfInstantiation(),
             "cannot name the lambda that this kernel is given; pass a struct "
             "with a __device__ operator()");
    Out.Kernels.push_back(
        {symbolName(*Kernel), Expression,
         errorAt(SM, Kernel->getLocation(),
                 "the host side has the kernel '" + Expression +
                     "' and the device side does not; its declaration and "
                     "its launches must not depend on __CUDA_ARCH__",
                 "opencl-unsupported")});
  }

  for (const VarDecl *Variable : In.Model.Variables) {

    if (memorySpace(*Variable) == MemorySpace::Shared ||
        !Variable->isThisDeclarationADefinition())
      continue;
    if (const APValue *Value =
            Variable->hasInit() ? Variable->evaluateValue() : nullptr;
        Value && holdsAddress(*Value))
      Refuse(Variable->getLocation(), "cannot translate a device variable that "
                                      "starts out holding an address; set it "
                                      "in a kernel or with cudaMemcpyToSymbol");
    HostVariable &Bound = Out.Variables.emplace_back(
        variableSymbol(*Variable, In.Name), qualifiedName(*Variable));
    Bound.IsManaged = memorySpace(*Variable) == MemorySpace::Managed;
    if (!Variable->hasExternalFormalLinkage())
      continue;
    Bound.ExternalSymbol = variableSymbol(*Variable, "");
    if (auto Type = spell(In, SM.getExpansionLoc(Variable->getBeginLoc()));
        Type && Variable->isFirstDecl() && !Variable->isInline() &&
        !isa<VarTemplateSpecializationDecl>(Variable))
      Bound.Start = Type->start();
  }
}

static std::string stringLiteral(StringRef Text) {
  std::string Result = "\"";
  llvm::raw_string_ostream(Result).write_escaped(Text);
  return Result + '"';
}

static std::string
flagList(std::initializer_list<std::pair<bool, const char *>> Flags) {
  std::vector<StringRef> Set;
  for (auto [IsSet, Name] : Flags)
    if (IsSet)
      Set.emplace_back(Name);
  return Set.empty() ? "0" : llvm::join(Set, " | ");
}

static std::string kernelEntry(const HostKernel &Host,
                               const KernelInterface &Device) {
  std::vector<std::string> Parts = {
      Host.Expression, stringLiteral(Device.Name),
      flagList({{Device.TakesDynamicShared, "cucl::dynamicShared"},
                {Device.FollowsPointers, "cucl::followsPointers"}}),
      "{" +
          llvm::join(llvm::map_range(Device.DeviceVariables, stringLiteral),
                     ", ") +
          "}",
      std::to_string(Device.MaxThreads)};
  while (Parts.back() == "0" || Parts.back() == "{}")
    Parts.pop_back();
  return "{" + llvm::join(Parts, ", ") + "}";
}

std::string registration(const HostSide &Host, const DeviceProgram &Device,
                         StringRef DeviceFile, const CompileOptions &Options) {
  if (Host.Kernels.empty() && Host.Variables.empty())
    return "";
  std::vector<std::string> Kernels, Variables;
  for (const HostKernel &Kernel : Host.Kernels)
    Kernels.push_back(kernelEntry(Kernel, Device.Kernels.at(Kernel.Symbol)));
  for (const HostVariable &Variable : Host.Variables)
    for (const std::string &Symbol : {Variable.Symbol, Variable.ExternalSymbol})
      if (!Symbol.empty())
        Variables.push_back("{" + Variable.Expression + ", " +
                            stringLiteral(Symbol) +
                            (Variable.IsManaged ? ", cucl::managed}" : "}"));

  std::string Text = "\n// Ties this file's kernels and device variables to "
                     "their OpenCL code.\n";
  std::vector<std::string> Arguments = {"nullptr, nullptr"};
  if (!Kernels.empty()) {
    // The assembler reads the name as a string of its own.
    std::string ForAssembler = stringLiteral(DeviceFile);
    Text += "CUCL_EMBED(cuclSource, " +
            stringLiteral(StringRef(ForAssembler).drop_front().drop_back()) +
            ");\n";
    Arguments = {stringLiteral(DeviceFile) + ", cuclSource"};
  }
  for (const auto *List : {&Kernels, &Variables})
    Arguments.push_back("{" + llvm::join(*List, ",\n     ") + "}");
  Arguments.push_back(
      flagList({{Options.FastMath, "cucl::fastMath"},
                {Options.FlushSubnormals, "cucl::flushSubnormals"},
                {Device.NeedsGenericSpace, "cucl::genericPointers"}}));
  while (Arguments.back() == "0" || Arguments.back() == "{}")
    Arguments.pop_back();
  return Text + "static cucl::Program cuclProgram CUCL_EARLY(\n    " +
         llvm::join(Arguments, ",\n    ") + ");\n";
}

} // namespace curewrite::opencl
