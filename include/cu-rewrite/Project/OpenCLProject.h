// A whole CUDA project becomes a whole OpenCL project:
//
//   translateToOpenCL   parse, lower and edit each source; nothing is written
//   writeProject        into a scratch folder first, and then for good
//   validateKernels     each .cl through Clang and libclc to PTX
//   validateHostCode    each source as plain C++ on the support library
#pragma once

#include "cu-rewrite/Edit/EditSet.h"
#include "cu-rewrite/Frontend/Parse.h"
#include "cu-rewrite/Project/Targets.h"

namespace curewrite {

struct WrittenFile {
  std::string Text;
  /// For a host file: what it was made from.
  Path Original;
  std::string OriginalText;
  /// The last step first.
  std::vector<EditedFile> Edits;
  /// For an OpenCL file: the source that embeds it, and by line the CUDA that
  /// it came from.
  Path Host;
  std::map<unsigned, Diagnostic> Origins;
};

/// All its paths are relative to the folder that it is written to.
struct OpenCLProject {
  std::map<Path, WrittenFile> Files;
  /// The rest of the input folder, such as data files, by where each goes.
  std::map<Path, Path> Copies;
  std::vector<CompileCommand> Sources;
  std::vector<Target> Targets;
  size_t KernelCount = 0;

  /// If there are errors of either kind, the rest is incomplete.
  Diagnostics CompileErrors, TranslationErrors;
};

llvm::Expected<OpenCLProject> translateToOpenCL(const Project &P,
                                                const Environment &Env);

/// The text of CMakeLists.txt.
std::string cmakeLists(const OpenCLProject &Out);

/// Writes what a build needs.
llvm::Error writeSources(const OpenCLProject &Out, const Path &Folder);

/// Writes everything. It refuses to replace an input, or a file in a folder
/// that is not an earlier translation.
llvm::Error writeProject(const OpenCLProject &Out, const Project &In,
                         const Path &Folder);

/// These look at the sources as written to \p Folder, and report at the lines
/// of the original.
Diagnostics validateKernels(const OpenCLProject &Out, const Path &Folder,
                            const Environment &Env);
Diagnostics validateHostCode(const OpenCLProject &Out, const Path &Folder,
                             const Environment &Env);

/// The host compiler's failure, at the user's own line if there is one.
llvm::Error explainHostFailure(llvm::Error Failure, const OpenCLProject &Out,
                               const Path &Folder, const Environment &Env);

/// Whether `-lName` is one of NVIDIA's libraries, which a translation lacks.
bool isCudaLibrary(llvm::StringRef Name);

} // namespace curewrite
