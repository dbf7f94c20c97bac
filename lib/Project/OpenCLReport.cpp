#include "cu-rewrite/Project/OpenCLReport.h"

namespace curewrite {

TreeReport reportOn(const Project &P, const OpenCLProject &Out,
                    const Diagnostics &Left) {
  Analysis Found;
  Changes Planned;
  for (const CompileCommand &Source : P.Sources)
    Found.Files[Source.File].How = Seen::Parsed;
  for (const auto &[Name, File] : Out.Files) {
    bool IsNew = File.Original.empty();
    if (IsNew && File.Host.empty())
      continue;
    Path Shown = IsNew ? P.Root / Name : File.Original;
    Found.Files[Shown].How = Seen::Parsed;
    FileRange All{Shown, 0, static_cast<unsigned>(File.OriginalText.size())};
    if (File.Text != File.OriginalText)
      Planned.Files[Shown] = {
          File.OriginalText, File.Text, {{All, File.Text}}, IsNew};
  }

  Diagnostics Errors = Out.CompileErrors, Others = Left;
  sortAndMerge(Errors);
  sortAndMerge(Others);
  for (const Diagnostic &D : Errors)
    Found.Failures[D.File].push_back(D);
  for (const Diagnostic &D : Others)
    Planned.Left.push_back({D});
  return reportOn(P, Found, Planned, "migrate --to opencl");
}

} // namespace curewrite
