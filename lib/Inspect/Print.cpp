// An inventory as text and as JSON.
#include "cu-rewrite/Inspect/Inventory.h"

#include "cu-rewrite/Support/Json.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using llvm::formatv;
namespace json = llvm::json;

namespace curewrite {

using Shape = std::optional<std::array<uint64_t, 3>>;

static std::string at(const Place &Where) {
  return formatv("  at {0}:{1}:{2}\n", displayPath(Where.File), Where.Line,
                 Where.Column);
}

static void printKernels(const Inventory &Found, llvm::raw_ostream &OS) {
  for (const auto &[Key, Kernel] : Found.Kernels) {
    OS << "  " << Kernel.Name << '(' << Kernel.Parameters << ')'
       << at(Key.first);
    if (Kernel.IsTemplate && Kernel.Instances.empty())
      OS << "    a template that is not instantiated\n";
    for (const KernelInstance &Instance :
         llvm::make_second_range(Kernel.Instances)) {
      if (Kernel.IsTemplate)
        OS << "    " << Instance.Name << '\n';
      if (const std::optional<Resources> &Uses = Instance.Uses)
        OS.indent(Kernel.IsTemplate ? 6 : 4) << formatv(
            "{0}: {1} registers, {2} bytes of shared memory, {3} of stack, "
            "spills of {4} stored and {5} loaded\n",
            Uses->Architecture, Uses->Registers, Uses->SharedBytes,
            Uses->StackBytes, Uses->SpillStoreBytes, Uses->SpillLoadBytes);
    }
  }
}

static void printLaunches(const Inventory &Found, llvm::raw_ostream &OS) {
  for (const LaunchEntry &Launch : Found.Launches) {
    std::vector<std::string> Parts(Launch.Parts.begin(), Launch.Parts.end());
    llvm::erase(Parts, "");
    OS << "  " << Launch.Kernel << "<<<" << llvm::join(Parts, ", ") << ">>>"
       << at(Launch.Where);
    for (auto [Label, Value] :
         {std::pair("grid", Launch.Grid), {"block", Launch.Block}})
      if (Value)
        OS << formatv("    {0} {1} x {2} x {3}\n", Label, (*Value)[0],
                      (*Value)[1], (*Value)[2]);
  }
}

static void printCalls(const Inventory &Found, llvm::raw_ostream &OS) {
  for (const auto &[Key, Function] : Found.Functions) {
    OS << "  " << Key.second << at(Key.first);
    for (const std::string &Callee : Function.Calls)
      OS << "    -> " << Callee << '\n';
    if (!Function.LibraryCalls.empty())
      OS << "    library: " << llvm::join(Function.LibraryCalls, ", ") << '\n';
  }
}

static void printVariables(const Inventory &Found, llvm::raw_ostream &OS) {
  for (const char *Space : {"shared", "constant", "global", "managed", "local"})
    for (const VariableEntry &Variable : Found.Variables) {
      if (Variable.Space != Space)
        continue;
      OS << "  " << Space << ' ' << Variable.Name << ": " << Variable.Type;
      if (Variable.Bytes)
        OS << ", " << *Variable.Bytes << " bytes";
      if (Variable.IsDynamic)
        OS << ", dynamic";
      if (!Variable.Function.empty())
        OS << ", in " << Variable.Function;
      OS << at(Variable.Where) << "    ";
      for (const std::string &Step : Variable.MacroChain)
        OS << Step << " -> ";
      OS << "addrspace(" << Variable.AddressSpace << ")\n";
    }
}

void printText(const Inventory &Found, llvm::raw_ostream &OS) {
  llvm::ListSeparator Gap("\n");
  for (auto [Title, Print] : {std::pair("Kernels", &printKernels),
                              {"Launches", &printLaunches},
                              {"Device call graph", &printCalls},
                              {"Variables", &printVariables}}) {
    OS << Gap << Title << '\n';
    uint64_t Before = OS.tell();
    Print(Found, OS);
    if (OS.tell() == Before)
      OS << "  none\n";
  }
}

static json::Object located(const Place &Where,
                            std::initializer_list<json::Object::KV> Own) {
  json::Object Fields(Own);
  Fields["file"] = jsonText(Where.File);
  Fields["line"] = Where.Line;
  Fields["column"] = Where.Column;
  return Fields;
}

static json::Value textOrNull(const std::string &Text) {
  return Text.empty() ? nullptr : jsonText(Text);
}

static json::Value toJSON(const Shape &Value) {
  return Value ? json::Value(json::Array(*Value)) : nullptr;
}

static json::Array instancesOf(const KernelEntry &Kernel) {
  json::Array Instances;
  for (const auto &[Symbol, Instance] : Kernel.Instances) {
    json::Object Fields{{"name", Instance.Name}, {"symbol", Symbol}};
    if (const std::optional<Resources> &Uses = Instance.Uses)
      Fields["resources"] =
          json::Object{{"architecture", Uses->Architecture},
                       {"registers", Uses->Registers},
                       {"sharedBytes", Uses->SharedBytes},
                       {"stackBytes", Uses->StackBytes},
                       {"spillStoreBytes", Uses->SpillStoreBytes},
                       {"spillLoadBytes", Uses->SpillLoadBytes}};
    Instances.push_back(std::move(Fields));
  }
  return Instances;
}

json::Value toJSON(const Inventory &Found) {
  json::Array Kernels, Launches, Functions, Variables;
  for (const auto &[Key, Kernel] : Found.Kernels)
    Kernels.push_back(
        located(Key.first, {{"name", Kernel.Name},
                            {"parameters", Kernel.Parameters},
                            {"template", Kernel.IsTemplate},
                            {"instantiations", instancesOf(Kernel)}}));
  for (const LaunchEntry &Launch : Found.Launches)
    Launches.push_back(
        located(Launch.Where, {{"kernel", jsonText(Launch.Kernel)},
                               {"grid", textOrNull(Launch.Parts[0])},
                               {"block", textOrNull(Launch.Parts[1])},
                               {"sharedBytes", textOrNull(Launch.Parts[2])},
                               {"stream", textOrNull(Launch.Parts[3])},
                               {"gridValue", toJSON(Launch.Grid)},
                               {"blockValue", toJSON(Launch.Block)}}));
  for (const auto &[Key, Function] : Found.Functions)
    Functions.push_back(located(
        Key.first, {{"name", Key.second},
                    {"kernel", Function.IsKernel},
                    {"calls", json::Array(Function.Calls)},
                    {"libraryCalls", json::Array(Function.LibraryCalls)}}));
  for (const VariableEntry &Variable : Found.Variables)
    Variables.push_back(
        located(Variable.Where, {{"name", Variable.Name},
                                 {"function", textOrNull(Variable.Function)},
                                 {"type", Variable.Type},
                                 {"space", Variable.Space},
                                 {"addressSpace", Variable.AddressSpace},
                                 {"bytes", Variable.Bytes},
                                 {"dynamic", Variable.IsDynamic},
                                 {"macroChain", Variable.MacroChain}}));
  return json::Object{{"kernels", std::move(Kernels)},
                      {"launches", std::move(Launches)},
                      {"callGraph", std::move(Functions)},
                      {"variables", std::move(Variables)}};
}

} // namespace curewrite
