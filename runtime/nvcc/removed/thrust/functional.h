// What CCCL 3 removed from this header. It is only parsed.
#include_next <thrust/functional.h>

#if !defined(__CU_REWRITE_FUNCTIONAL__) && THRUST_VERSION >= 300000
#define __CU_REWRITE_FUNCTIONAL__
namespace thrust {
template <class A, class R> struct unary_function {
  using argument_type = A;
  using result_type = R;
};
template <class A, class B, class R> struct binary_function {
  using first_argument_type = A;
  using second_argument_type = B;
  using result_type = R;
};
template <class T = void> struct identity {
  __host__ __device__ T operator()(const T&) const;
};
template <> struct identity<void> : ::cuda::std::identity {};
template <class F> __host__ __device__ auto not1(F f) { return ::cuda::std::not_fn(f); }
template <class F> __host__ __device__ auto not2(F f) { return ::cuda::std::not_fn(f); }
} // namespace thrust
#endif
