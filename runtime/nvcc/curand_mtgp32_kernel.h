// Clang's CUDA headers include this cuRAND header in every file. This empty one
// is found only where the toolkit was installed without cuRAND.
