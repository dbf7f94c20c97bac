#include "cu-rewrite/Toolchain/Workbench.h"

#include "llvm/Support/Program.h"

namespace curewrite {

Path Workbench::fileFor(const Path &Source, const std::string &Suffix) {
  std::scoped_lock Hold(Guard);
  Path Stem = realPath(Build.KeepFolder.value_or(Scratch)) / Source.stem();
  unsigned Earlier = Uses[Stem + Suffix]++;
  return Stem + (Earlier ? "-" + std::to_string(Earlier + 1) : "") + Suffix;
}

llvm::Error Workbench::run(const CommandLine &Command, const Redirects &Files,
                           bool IsQuiet) const {
  if (Build.Verbose) {
    std::string Line = "#$";
    llvm::raw_string_ostream OS(Line);
    for (const std::string &Word : Command)
      llvm::sys::printArg(OS << ' ', Word, /*Quote=*/false);
    llvm::errs() << Line + "\n";
  }
  auto Messages = captureTool(Command, Files);
  if (Messages && ShowsMessages && !IsQuiet)
    llvm::errs() << *Messages;
  return Messages.takeError();
}

} // namespace curewrite
