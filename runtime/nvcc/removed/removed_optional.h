// Thrust's optional and limits, for which CCCL 3 has only libcu++'s. They are only parsed.
#ifndef __CU_REWRITE_REMOVED_OPTIONAL__
#define __CU_REWRITE_REMOVED_OPTIONAL__
#include <cuda/std/limits>
#include <cuda/std/optional>

namespace thrust {
template <class T> using numeric_limits = ::cuda::std::numeric_limits<T>;
template <class T> using optional = ::cuda::std::optional<T>;
using ::cuda::std::make_optional;
using ::cuda::std::nullopt;
} // namespace thrust
#endif
