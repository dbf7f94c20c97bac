# Why a CUDA name has no translation, and what to do about it. The first entry
# that matches a name gives the message. `refuse` also stops the translator from
# looking into a device function's definition.

- names: ["nvrtc*", "nvJitLink*"]
  why: NVRTC compiles CUDA while the program runs, out of the translator's sight
  advice: move the kernel into a .cu file and launch it with <<<...>>>

- names: ["cublas*", "cufft*", "curand*", "cusparse*", "cusolver*", "cudnn*",
          "nccl*", "npp*", "nvtx*", "CUBLAS_*", "CUFFT_*", "CURAND_*",
          "CUSPARSE_*", "thrust::*", "cub::*"]
  why: NVIDIA's libraries are not translated
  advice: replace the call with your own kernel or with host code

- names: ["cu[A-Z]*", "CU[a-z]*", "CU_*", "CUDA_SUCCESS", "CUDA_ERROR_*"]
  why: the driver API loads GPU binaries that OpenCL cannot use
  advice: use the runtime API and launch kernels with <<<...>>>

- names: ["__shfl*", "__ballot*", "__any*", "__all*", "__match_*", "__reduce_*",
          "__activemask"]
  why: OpenCL has no warps that exchange values
  advice: exchange them through __shared__ memory
  refuse: true

- names: ["cooperative_groups::*"]
  why: of the cooperative groups, only the thread block is translated
  advice: use this_thread_block() or the built-in indices
  refuse: true

- names: ["__half*", "half", "half2", "__h[2a-z]*", "__nv_bfloat*", "nv_bfloat*",
          "__float2half*", "__float2bfloat*", "__bfloat*", "__nv_fp*"]
  why: 16-bit and 8-bit floating types are not translated
  advice: use float

- names: ["tex[123CG]*", "surf[123C]*", "cuda*Texture*", "cuda*Surface*",
          "cuda*Array*", "cuda*Channel*", "cudaResource*"]
  why: textures and surfaces are not translated
  advice: read the data through a plain pointer
  refuse: true

- names: ["cudaMallocManaged", "cudaMemPrefetch*", "cudaMemAdvise*", "__managed__"]
  why: managed memory is not translated
  advice: use device memory and cudaMemcpy

- names: ["cudaGraphics*", "cudaGL*", "cudaEGL*"]
  why: sharing buffers with a graphics API is not translated
  advice: copy the data through the host

- names: ["cudaGraph*", "cudaStream*Capture*"]
  why: graphs are not translated
  advice: launch the kernels directly

- names: ["nvcuda::*"]
  why: OpenCL cannot use tensor cores
  advice: write the product with ordinary arithmetic
  refuse: true

- names: ["malloc", "free", "std::malloc", "std::free", "operator new*",
          "operator delete*"]
  why: OpenCL kernels cannot allocate memory
  advice: allocate on the host and pass a pointer
  refuse: true

- names: ["clock", "clock64"]
  why: OpenCL kernels have no clock
  advice: time the kernel with events
  refuse: true

- names: ["*"]
  why: it has no OpenCL counterpart in the support library
  advice: do without it; docs/opencl.md lists what is translated
