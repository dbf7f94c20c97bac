// The host's copies. They are weak, since a program may define its own.
#include "../include/cucl/special_functions.h"

#define CUCL_DEFINE_SPECIAL(name)                                                                  \
  [[gnu::weak]] double name(double x) { return cucl::name(x); }                                    \
  [[gnu::weak]] float name##f(float x) { return float(cucl::name(x)); }
CUCL_SPECIAL_FUNCTIONS(CUCL_DEFINE_SPECIAL)
