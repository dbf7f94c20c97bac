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
    if (auto Parsed = parseOrReport(P.Sources[I], Which, Env, Errors)) {
      std::scoped_lock Hold(Guards[I]);
      Visit(I, Which, *Parsed);
    }
    return Errors;
  });
}

} // namespace curewrite
