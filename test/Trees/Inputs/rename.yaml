version: 1
rules:
  - name: rename
    message: use fresh
    pattern: stale($x)
    replace: fresh($x)
