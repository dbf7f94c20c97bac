# The built-in checks that a pattern can express. Their pages, with their tested
# examples, are in docs/checks.
version: 1
rules:
  - name: copy-memset-swapped
    message: this sets no bytes; the value comes second and the count third
    pattern: cudaMemset($pointer, $count, 0)
    where:
      count: {not: {value: 0}}
    replace: cudaMemset($pointer, 0, $count)

  - name: error-call-in-assert
    message: with NDEBUG, assert drops this call along with the test
    pattern:
      - assert($function($arguments...) == cudaSuccess)
      - assert(cudaSuccess == $function($arguments...))
    where:
      function: {text: "^cuda[A-Z].*", not: {text: ".*(LastError|Query)$"}}

  - name: perf-pow-square
    message: a general power is far slower than a product
    context: device
    pattern:
      - pow($x, $power)
      - powf($x, $power)
    where:
      x: {kind: floating, side-effects: false}
      power: {text: "^2(\\.0*[fF]?)?$"}
    replace: $x * $x
