// A folder that does the runs of a validation on another machine.
#include "cu-rewrite/Project/Validation.h"
#include "cu-rewrite/Support/Installation.h"

#include "llvm/ADT/StringExtras.h"

namespace fs = std::filesystem;

namespace curewrite {

Path compareProgram() {
  return dataFolder() / "../../libexec/cu-rewrite/compare";
}

static std::string forShell(const CommandLine &Words) {
  std::string Text;
  for (llvm::StringRef Word : Words)
    Text += " '" + llvm::join(llvm::split(Word, '\''), "'\\''") + "'";
  return Text;
}

llvm::Error writeBundle(const Path &Folder, const Path &Original,
                        const Path &Rewritten, const CommandLine &Options,
                        const CommandLine &Arguments) {
  if (exists(Folder) && !is_empty(Folder) &&
      !(exists(Folder / "compare") && exists(Folder / "rewritten")))
    return failure(displayPath(Folder) + " is neither empty nor an earlier "
                                         "bundle; choose another folder");
  if (llvm::Error Error = writeFile(
          Folder / "run",
          "#!/bin/sh\n# Runs both programs in the current folder and compares "
          "them. Options are added to those below.\n"
          "here=$(dirname \"$0\")\nexec \"$here/compare\"" +
              forShell(Options) +
              " \"$@\" -- \"$here/original\" \"$here/rewritten\"" +
              forShell(Arguments) + "\n"))
    return Error;
  permissions(Folder / "run", status(compareProgram()).permissions());
  for (const auto &[From, Name] : {std::pair(Original, "original"),
                                   {Rewritten, "rewritten"},
                                   {compareProgram(), "compare"}})
    copy_file(From, Folder / Name, fs::copy_options::overwrite_existing);
  return llvm::Error::success();
}

} // namespace curewrite
