#include "Common.h"

#include "cu-rewrite/Project/MigrateProject.h"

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
                       Action Run, Reading Paths, llvm::StringRef Operand)
    : SubCommand(Name, Description), Run(Run), How(Paths), Operand(Operand),
      Usage((Operand + (Operand.empty() ? "" : " ") +
             (Paths != Reading::ByItself ? "PATH... [-- compiler flags]"
              : Operand.empty()          ? "FILE..."
                                         : "REWRITTEN [-- compiler flags]"))
                .str()),
      Words(cl::Positional, cl::desc(Usage), cl::sub(*this),
            cl::cat(category())),
      Database("p", cl::desc("The folder that holds compile_commands.json"),
               cl::value_desc("DIR"), cl::sub(*this), cl::cat(category())),
      Jobs("j",
           cl::desc("How many files to work on at once (default: all cores)"),
           cl::value_desc("N"), cl::Prefix, cl::sub(*this),
           cl::cat(category())),
      Excludes(
          "exclude",
          cl::desc("Leave out what matches, as a line of .gitignore would"),
          cl::value_desc("PATTERN"), cl::sub(*this), cl::cat(category())),
      NoIgnore("no-ignore", cl::desc("Also read what .gitignore names"),
               cl::sub(*this), cl::cat(category())),
      NoCache("no-cache", cl::desc("Neither read nor write the cache"),
              cl::sub(*this), cl::cat(category())),
      NoToolkit("no-toolkit",
                cl::desc("Read CUDA's API from the tool's own declarations"),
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
  size_t Operands = Operand.empty() ? 0 : 1;
  if (Words.size() < Operands + (How == Reading::Optionally ? 0 : 1))
    return failure((Operands ? "give " + Usage : "name a file or a folder") +
                   "; see 'cu-rewrite " + getName() + " --help'");
  Invocation S{Operands ? Words.front() : "",
               {{Words.begin() + static_cast<long>(Operands), Words.end()},
                Database.getValue(),
                std::move(CompilerFlags),
                How == Reading::InContext || How == Reading::Optionally}};
  S.Request.HonoursGitignore = !NoIgnore;
  for (const std::string &Pattern : Excludes)
    S.Request.Excludes.emplace_back(realPath("."), Pattern);
  if (How != Reading::ByItself && !S.Request.Paths.empty())
    if (llvm::Error Error = discoverProject(S.Request).moveInto(S.Input))
      return Error;
  auto Cuda = NoToolkit ? ownDeclarations() : findToolkit();
  if (!Cuda)
    return Cuda.takeError();
  S.Env = {*Cuda, NoCache ? Cache() : Cache::open(), Jobs};
  report(S.Input.Warnings);
  return Run(S);
}

FormatOption::FormatOption(Subcommand &Owner)
    : opt("format", cl::desc("How to print the result"),
          cl::values(clEnumValN(OutputFormat::Text, "text", "For people"),
                     clEnumValN(OutputFormat::Json, "json", "For programs")),
          cl::sub(Owner), cl::cat(category())) {}

bool report(Diagnostics All) {
  sortAndMerge(All);
  pointToMigration(All);
  llvm::outs().flush();
  for (const Diagnostic &D : All)
    print(D, llvm::errs());
  return hasErrors(All);
}

} // namespace curewrite::tool
