# cu-rewrite run --probe examples/tracer/tracer.yaml examples/histogram.cu
version: 1
include: tracer.h
hooks:
  - call: tracer::record
    on: [load, store, atomic]
    spaces: [global]
    kernels: ["count*"]
  - call: tracer::print
    on: launch
