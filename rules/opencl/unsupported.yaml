# Why a CUDA name has no translation, and what to do about it. The first entry
# that matches a name gives the message. `refuse` also stops the translator from
# looking into a device function's definition.

- names: ["nvrtc*", "nvJitLink*"]
  why: NVRTC compiles CUDA while the program runs, out of the translator's sight
  advice: move the kernel into a .cu file and launch it with <<<...>>>

- names: ["cublas*", "cufft*", "curand*", "cusparse*", "cusolver*", "cudnn*",
          "nccl*", "npp*", "nvtx*", "CUBLAS_*", "CUFFT_*", "CURAND_*",
          "CUSPARSE_*", "thrust::*", "cub::*"]
  why: the support library lacks this part of NVIDIA's libraries
  advice: replace the call with your own kernel or with host code

- names: ["cu[A-Z]*", "CU[a-z]*", "CU_*", "CUDA_SUCCESS", "CUDA_ERROR_*"]
  why: the driver API loads GPU binaries that OpenCL cannot use
  advice: use the runtime API and launch kernels with <<<...>>>

- names: ["cudaLaunchCooperative*", "*grid_group*", "*this_grid*", "*cluster*"]
  why: OpenCL's blocks cannot wait for each other
  advice: split the kernel where it waits

- names: ["*Mipmap*", "tex*Lod", "tex*Grad"]
  why: mipmaps are not translated
  advice: make a texture for each level

- names: ["cudaGraphics*", "cudaGL*", "cudaEGL*"]
  why: sharing buffers with a graphics API is not translated
  advice: copy the data through the host

- names: ["cudaIpc*", "cudaEventInterprocess", "cudaMemPoolExport*",
          "cudaMemPoolImport*", "cuda*External*"]
  why: OpenCL cannot share memory or events with another process or API
  advice: copy the data through the host

- names: ["nvcuda::*"]
  why: OpenCL cannot use tensor cores
  advice: write the product with ordinary arithmetic
  refuse: true

- names: ["malloc", "free", "std::malloc", "std::free", "operator new*",
          "operator delete*"]
  why: OpenCL kernels cannot allocate memory
  advice: allocate on the host and pass a pointer
  refuse: true

- names: ["*"]
  why: it has no OpenCL counterpart in the support library
  advice: do without it; docs/opencl.md lists what is translated
