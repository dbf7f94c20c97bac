#include "cu-rewrite/Project/Analysis.h"

#include "cu-rewrite/Support/Parallel.h"

namespace curewrite {

Diagnostics
forEachParse(const Project &P, const Environment &Env,
             llvm::function_ref<void(size_t, Side, const ParsedFile &)> Visit) {
  std::vector<std::mutex> Guards(P.Sources.size());
  return gather(2 * P.Sources.size(), Env.Jobs, [&](size_t Job) {
    size_t I = Job / 2;
    Side Which = Job % 2 ? Side::Device : Side::Host;
    Diagnostics Errors;
    if (Which == Side::Device && P.Sources[I].Lang != Language::Cuda)
      return Errors;
    auto Read = [&](const CompileCommand &Source, Diagnostics &Found) {
      auto Parsed = parseOrReport(Source, Which, Env, Found);
      std::scoped_lock Hold(Guards[I]);
      if (Parsed)
        Visit(I, Which, *Parsed);
      return Parsed != nullptr;
    };
    const Path &File = P.Sources[I].File;
    if (Read(P.Sources[I], Errors) || P.covers(File))
      return Errors;

    Diagnostics Warnings;
    for (const auto &[Includer, Alone] :
         llvm::make_range(P.Fallbacks.equal_range(File))) {
      if (Diagnostics Ignored; !Read(Alone, Ignored))
        return Errors;
      Warnings.push_back({.Level = Severity::Warning,
                          .Message = displayPath(Alone.File) +
                                     " is read by itself, since " +
                                     displayPath(File) +
                                     ", which includes it, does not compile"});
    }
    return Warnings;
  });
}

} // namespace curewrite
