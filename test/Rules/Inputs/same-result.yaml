rules:
  - name: index
    pattern: $a[$i]
    where: {a: {kind: pointer}}
    replace: "*($a + $i)"
  - name: differ
    pattern: $a != $b
    replace: "!($a == $b)"
  - name: arrow
    pattern: $p->$member
    replace: (*$p).$member
  - name: minus
    pattern: $a - $b
    replace: $a + -$b
  - name: loop
    pattern: while ($c) $body
    replace: for (; $c;) $body
  - name: swap
    pattern: if ($c) { $then... } else { $else... }
    replace: if (!$c) { $else... } else { $then... }
