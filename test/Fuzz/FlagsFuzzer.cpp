// Any command line, with any options file, is read or refused.
#include "cu-rewrite/Command/BuildCommand.h"
#include "cu-rewrite/Support/Diagnostic.h"

#include "llvm/ADT/StringExtras.h"

#include <fstream>

using namespace curewrite;

/// A word a line. What follows a zero byte is the file `f`.
extern "C" int LLVMFuzzerTestOneInput( // NOLINT(readability-identifier-naming)
    const char *Data, size_t Size) {
  static const ScratchFolder Folder = llvm::cantFail(ScratchFolder::create());
  std::filesystem::current_path(Folder.path());
  // No options file can then lie outside that folder.
  std::string Input(Data, Size);
  std::ranges::replace(Input, '/', '_');
  auto [Line, OptionsFile] = llvm::StringRef(Input).split('\0');
  std::ofstream("f") << OptionsFile.str();

  std::vector<std::string> Words;
  for (llvm::StringRef Word : llvm::split(Line, '\n'))
    Words.push_back(Word.str());
  CompileOptions Options;
  if (!errorToBool(parseFlags(Words, Folder.path(), Options)))
    for (const ArchitectureRequest &Request : Options.architectures())
      architectureNumber(Request.Architecture);
  llvm::consumeError(parseBuildCommand(Words).takeError());
  splitWords(Line);
  return 0;
}
