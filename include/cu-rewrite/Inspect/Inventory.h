// What CUDA code consists of, free of any AST so that files can be merged.
#pragma once

#include "cu-rewrite/Frontend/Parse.h"

#include "llvm/Support/JSON.h"

#include <set>

namespace curewrite {

struct Place {
  std::string File;
  unsigned Line = 0, Column = 0;

  auto operator<=>(const Place &) const = default;
};

/// What ptxas tells of a kernel.
struct Resources {
  std::string Architecture;
  uint64_t Registers = 0, StackBytes = 0, SpillStoreBytes = 0,
           SpillLoadBytes = 0, SharedBytes = 0;
};

struct KernelInstance {
  std::string Name;
  std::optional<Resources> Uses;
};

struct KernelEntry {
  std::string Name, Parameters;
  bool IsTemplate = false;
  /// By symbol. A kernel that is no template has one.
  std::map<std::string, KernelInstance> Instances;
};

struct LaunchEntry {
  Place Where;
  std::string Kernel;
  /// The text of each `LaunchPart`; empty if it is left out.
  std::array<std::string, 4> Parts;
  std::optional<std::array<uint64_t, 3>> Grid, Block;

  auto operator<=>(const LaunchEntry &) const = default;
};

struct FunctionEntry {
  bool IsKernel = false;
  /// The user's functions, and the others.
  std::set<std::string> Calls, LibraryCalls;
};

struct VariableEntry {
  Place Where;
  std::string Name, Function, Type, Space;
  unsigned AddressSpace = 0;
  /// Nothing if the launch or a template argument decides it.
  std::optional<uint64_t> Bytes;
  bool IsDynamic = false;
  /// From what the user wrote to the attribute.
  std::vector<std::string> MacroChain;

  auto operator<=>(const VariableEntry &) const = default;
};

struct Inventory {
  /// One macro can make several at one place, so a name is part of each key.
  std::map<std::pair<Place, std::string>, KernelEntry> Kernels;
  std::map<std::pair<Place, std::string>, FunctionEntry> Functions;
  std::set<LaunchEntry> Launches;
  std::set<VariableEntry> Variables;

  void add(const ParsedFile &Parsed, Side Which);
  /// \p PtxasReport is what `ptxas -v` printed.
  void addResources(llvm::StringRef PtxasReport);
  void merge(Inventory Other);
  void keepOnly(llvm::function_ref<bool(const Path &)> IsWanted);
};

void printText(const Inventory &Found, llvm::raw_ostream &OS);
llvm::json::Value toJSON(const Inventory &Found);

} // namespace curewrite
