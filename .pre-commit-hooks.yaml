- id: cu-rewrite-check
  name: cu-rewrite check
  description: Looks for mistakes in CUDA code. Needs cu-rewrite on PATH.
  entry: cu-rewrite check
  language: system
  files: \.(cu|cuh)$
  # It uses all cores itself, and files share headers.
  require_serial: true
