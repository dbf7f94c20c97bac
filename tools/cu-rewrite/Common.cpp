#include "Common.h"

namespace cl = llvm::cl;

namespace curewrite::tool {

cl::OptionCategory &category() {
  static cl::OptionCategory Category("cu-rewrite options");
  return Category;
}

static std::vector<const Subcommand *> &subcommands() {
  static std::vector<const Subcommand *> All;
  return All;
}

Subcommand::Subcommand(llvm::StringRef Name, llvm::StringRef Description,
                       Action Run)
    : SubCommand(Name, Description), Run(Run),
      Paths(cl::Positional, cl::desc("PATH... [-- compiler flags]"),
            cl::sub(*this), cl::cat(category())),
      Database("p", cl::desc("The folder that holds compile_commands.json"),
               cl::value_desc("DIR"), cl::sub(*this), cl::cat(category())),
      Jobs("j",
           cl::desc("How many files to work on at once (default: all cores)"),
           cl::value_desc("N"), cl::Prefix, cl::sub(*this),
           cl::cat(category())),
      NoCache("no-cache", cl::desc("Neither read nor write the cache"),
              cl::sub(*this), cl::cat(category())) {
  subcommands().push_back(this);
}

const Subcommand *Subcommand::chosen() {
  for (const Subcommand *Command : subcommands())
    if (*Command)
      return Command;
  return nullptr;
}

llvm::Expected<int>
Subcommand::run(std::vector<std::string> CompilerFlags) const {
  if (Paths.empty())
    return failure("name a file or a folder; see 'cu-rewrite " + getName() +
                   " --help'");
  auto Input = discoverProject({{Paths.begin(), Paths.end()},
                                Database.getValue(),
                                std::move(CompilerFlags)});
  if (!Input)
    return Input.takeError();
  auto Cuda = findToolkit();
  if (!Cuda)
    return Cuda.takeError();
  report(Input->Warnings);
  return Run(
      {std::move(*Input), {*Cuda, NoCache ? Cache() : Cache::open(), Jobs}});
}

bool report(Diagnostics All) {
  sortAndMerge(All);
  for (const Diagnostic &D : All)
    print(D, llvm::errs());
  return hasErrors(All);
}

} // namespace curewrite::tool
