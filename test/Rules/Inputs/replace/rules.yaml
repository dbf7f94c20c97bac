version: 1
rules:
  - name: upload
    pattern: cudaMemcpy($dst, $src, $n, cudaMemcpyHostToDevice)
    replace: upload($src, $dst, $n)
    includes: [upload.h]
  - name: square
    message: "multiply $x by itself"
    pattern: pow($x, 2)
    replace: $x * $x
  - name: add
    pattern: add($a, $b)
    replace: $a + $b
  - name: negate
    pattern: negate($a)
    replace: -$a
  - name: fma
    pattern: $a * $b + $c
    context: device
    where: {a: {type: float}, b: {type: float}, c: {type: float}}
    replace: fmaf($a, $b, $c)
  - name: stream
    pattern: $kernel<<<$grid, $block>>>($args...)
    replace: $kernel<<<$grid, $block, 0, work>>>($args...)
  - name: log
    pattern: log_it($format, $rest...)
    replace: log_to(stderr, $format, $rest...)
  - name: free
    pattern: release($p)
    replace: |
      cudaFree($p);
      $p = nullptr;
  - name: trace
    pattern: trace(...)
    replace: ""
  - name: macro
    pattern: OLD_CHECK($call)
    replace: NEW_CHECK($call, __LINE__)
  - name: zeroed
    pattern: |
      cudaMalloc(&$p, $n);
      cudaMemset($p, 0, $n);
    replace: allocateZeroed(&$p, $n);
  - name: padded
    pattern: __shared__ $T $name[$rows][32];
    replace: __shared__ $T $name[$rows][32 + 1];
  - name: vector
    pattern: std::deque<$T>
    replace: std::vector<$T>
  - name: guard
    pattern: if ($c) { $body... } else { }
    replace: if ($c) { $body... }
  - name: by-matcher
    matcher: callExpr(callee(functionDecl(hasName("halve"))), hasArgument(0, expr().bind("x")))
    replace: $x / 2
  - name: cast
    pattern: ($T *)malloc($n)
    replace: static_cast<$T *>(malloc($n))
  - name: unroll
    pattern: for (int $i = 0; $i < 4; ++$i) $body
    replace: |
      #pragma unroll
      for (int $i = 0; $i < 4; ++$i) $body
  - name: bounded
    pattern: __global__ void $name(int *$p)
    replace: __global__ void __launch_bounds__(64) $name(int *$p)
