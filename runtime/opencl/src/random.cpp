// OpenCL's compilers run in this process, and seed and draw from the C library's random numbers.
// A program that fills its input with rand() would compute on other data than under CUDA. So it
// gets a generator of its own, with the same sequence, that no shared library can see.
#include <cstdint>
#include <cstdlib>
#include <mutex>

#ifdef __GLIBC__
namespace cucl {
namespace {

std::mutex generatorGuard;

random_data* generator() {
  alignas(int32_t) static char table[128];
  static random_data state;
  if (!state.state)
    initstate_r(1, table, sizeof table, &state);
  return &state;
}

} // namespace
} // namespace cucl

// Weak, since a program may define its own.
extern "C" {

[[gnu::weak]] long random() noexcept {
  std::lock_guard<std::mutex> hold(cucl::generatorGuard);
  int32_t value = 0;
  random_r(cucl::generator(), &value);
  return value;
}

[[gnu::weak]] void srandom(unsigned seed) noexcept {
  std::lock_guard<std::mutex> hold(cucl::generatorGuard);
  srandom_r(seed, cucl::generator());
}

[[gnu::weak]] int rand() noexcept { return int(random()); }
[[gnu::weak]] void srand(unsigned seed) noexcept { srandom(seed); }
}

__asm__(".hidden random, srandom, rand, srand");
#endif
