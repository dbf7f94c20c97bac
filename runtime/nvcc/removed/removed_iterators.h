// CUB's iterators, for which CCCL 3 has only Thrust's. They are only parsed.
#include <cub/util_ptx.cuh>

#if !defined(__CU_REWRITE_REMOVED_ITERATORS__) && CUB_VERSION >= 300000
#define __CU_REWRITE_REMOVED_ITERATORS__
#include <thrust/iterator/constant_iterator.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/discard_iterator.h>
#include <thrust/iterator/transform_iterator.h>

namespace cub {
template <class T, class = void> using ConstantInputIterator = ::thrust::constant_iterator<T>;
template <class T, class = void> using CountingInputIterator = ::thrust::counting_iterator<T>;
template <class = void> using DiscardOutputIterator = ::thrust::discard_iterator<>;
template <class T, class Function, class Iterator, class = void>
using TransformInputIterator = ::thrust::transform_iterator<Function, Iterator, T, T>;
} // namespace cub
#endif
