rules:
  - {name: halve, message: divide by 2, pattern: cut2($n), replace: $n / 2, safe: true}
  - {name: divide, message: divide by 3, pattern: third($n), replace: $n / 3}
