#include "cu-rewrite/Support/Parallel.h"

#include "cu-rewrite/Support/Crashes.h"

#include "llvm/Support/thread.h"

#include <atomic>

namespace curewrite {

void forEachIndex(size_t Count, unsigned Threads,
                  llvm::function_ref<void(size_t)> Job) {
  std::vector<std::exception_ptr> Thrown(Count);
  std::atomic<size_t> Next = 0;
  auto Work = [&] {
    for (size_t I = Next++; I < Count; I = Next++) {
      try {
        Job(I);
      } catch (...) {
        Thrown[I] = std::current_exception();
      }
      blameCrashesOn({});
    }
  };
  std::vector<llvm::thread> Pool(std::min<size_t>(
      Count, llvm::hardware_concurrency(Threads).compute_thread_count()));
  for (llvm::thread &Each : Pool)
    Each = llvm::thread(std::optional(ParserStackBytes), Work);
  for (llvm::thread &Each : Pool)
    Each.join();
  for (const std::exception_ptr &Exception : Thrown)
    if (Exception)
      std::rethrow_exception(Exception);
}

} // namespace curewrite
