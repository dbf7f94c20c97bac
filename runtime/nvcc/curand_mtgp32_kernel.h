// Clang's CUDA headers include cuRAND's header of this name in every file, and
// nvcc's do not. Code that tests for CURAND_H_ would see the difference, so this
// empty header is found first. See curand_kernel.h.
