#include "cu-rewrite/Project/Analysis.h"

#include "cu-rewrite/Support/Parallel.h"

namespace curewrite {

Diagnostic readAloneWarning(const Path &File, const Path &Includer) {
  return {.Level = Severity::Warning,
          .Message = displayPath(File) + " is read by itself, since " +
                     displayPath(Includer) +
                     ", which includes it, does not compile"};
}

Diagnostics
forEachParse(const Project &P, const Environment &Env,
             llvm::function_ref<void(size_t, Side, const ParsedFile &)> Visit) {
  return gather(P.Sources.size(), Env.Jobs, [&](size_t I) {
    auto Read = [&](const CompileCommand &Source, Diagnostics &Errors) {
      for (Side Which : {Side::Device, Side::Host}) {
        if (Which == Side::Device && Source.Lang != Language::Cuda)
          continue;
        auto Parsed = parseOrReport(Source, Which, Env, Errors);
        if (!Parsed)
          continue;
        Visit(I, Which, *Parsed);
        if (Env.SharesPrefixes && !Parsed->dependsOnSide())
          break;
      }
      return Errors.empty();
    };
    const Path &File = P.Sources[I].File;
    Diagnostics Errors;
    if (Read(P.Sources[I], Errors) || P.covers(File))
      return Errors;

    Diagnostics Warnings;
    for (const auto &[Includer, Alone] :
         llvm::make_range(P.Fallbacks.equal_range(File))) {
      if (Diagnostics Ignored; !Read(Alone, Ignored))
        return Errors;
      Warnings.push_back(readAloneWarning(Alone.File, Includer));
    }
    return Warnings;
  });
}

} // namespace curewrite
