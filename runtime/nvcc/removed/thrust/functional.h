// What CCCL 3 removed from this header. It is only parsed.
#include_next <thrust/functional.h>

#if !defined(__CU_REWRITE_FUNCTIONAL__) && THRUST_VERSION >= 300000
#define __CU_REWRITE_FUNCTIONAL__
namespace thrust {
template <class First, class Result> struct unary_function {
  using argument_type = First;
  using result_type = Result;
};
template <class First, class Second, class Result> struct binary_function {
  using first_argument_type = First;
  using second_argument_type = Second;
  using result_type = Result;
};
template <class T = void> struct identity {
  __host__ __device__ T operator()(const T&) const;
};
template <> struct identity<void> : ::cuda::std::identity {};
template <class Function> __host__ __device__ auto not1(Function f) {
  return ::cuda::std::not_fn(f);
}
template <class Function> __host__ __device__ auto not2(Function f) {
  return ::cuda::std::not_fn(f);
}
} // namespace thrust
#endif
