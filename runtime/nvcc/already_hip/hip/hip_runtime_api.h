// A migration to HIP reads CUDA. This ends the parse of a source that is HIP already.
#error this source is HIP
