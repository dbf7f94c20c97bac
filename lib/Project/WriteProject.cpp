#include "cu-rewrite/Project/OpenCLProject.h"

namespace fs = std::filesystem;

namespace curewrite {

llvm::Error writeSources(const OpenCLProject &Out, const Path &Folder) {
  for (const auto &[Name, File] : Out.Files) {
    // An untouched file need not be built again.
    if (llvm::expectedToOptional(readFile(Folder / Name)) == File.Text)
      continue;
    if (llvm::Error Error = writeFile(Folder / Name, File.Text))
      return Error;
  }
  return llvm::Error::success();
}

static llvm::Error checkDestination(const OpenCLProject &Out, const Project &In,
                                    const Path &Folder) {
  std::set<Path> Inputs(In.Files.begin(), In.Files.end());
  for (const auto &[Name, File] : Out.Files)
    Inputs.insert(File.Original);
  if (Folder == In.Root && !In.Files.empty())
    return failure(
        "the output folder is the input folder; choose another with -o");

  bool IsEarlierOutput = isWrittenProject(Folder);
  auto Check = [&](const Path &Name) -> llvm::Error {
    Path Place = realPath(Folder / Name);
    std::error_code Unreadable;
    if (Inputs.contains(Place))
      return failure("writing to " + displayPath(Folder) +
                     " would replace the input " + displayPath(Place) +
                     "; choose another folder with -o");
    if (!IsEarlierOutput && fs::exists(Place, Unreadable))
      return failure(
          displayPath(Place) +
          " exists and would be replaced; choose an empty folder with -o");
    return llvm::Error::success();
  };
  for (const Path &Name :
       llvm::concat<const Path>(llvm::make_first_range(Out.Files),
                                llvm::make_first_range(Out.Copies)))
    if (llvm::Error Error = Check(Name))
      return Error;
  return llvm::Error::success();
}

llvm::Error writeProject(const OpenCLProject &Out, const Project &In,
                         const Path &Folder) {
  if (llvm::Error Error = checkDestination(Out, In, realPath(Folder)))
    return Error;
  // An earlier release's support library may have had other sources, and its
  // build takes all that it finds.
  if (isWrittenProject(Folder))
    for (std::error_code Missing;
         const Path &Old : fs::directory_iterator(Folder / "cucl/src", Missing))
      if (Old.extension() == ".cpp" &&
          !Out.Files.contains(Old.lexically_relative(Folder)))
        fs::remove(Old);
  if (llvm::Error Error = writeSources(Out, realPath(Folder)))
    return Error;
  for (const auto &[Name, Original] : Out.Copies) {
    std::error_code Error;
    fs::create_directories((Folder / Name).parent_path(), Error);
    // An earlier copy may be read-only, like its original.
    fs::remove(Folder / Name, Error);
    if (fs::copy_file(Original, Folder / Name, Error); Error)
      return llvm::createFileError(displayPath(Folder / Name), Error);
  }
  return llvm::Error::success();
}

} // namespace curewrite
