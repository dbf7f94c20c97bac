# yaml-language-server: $schema=../rules/schema.json
version: 1
rules:
  - name: use-upload
    message: copy $src to the device with upload()
    pattern: cudaMemcpy($dst, $src, $n, cudaMemcpyHostToDevice)
    not-inside: cudaError_t upload(...) { ... }
    replace: upload($dst, $src, $n)
    safe: true
    examples:
      prelude: |
        cudaError_t upload(void *to, const void *from, size_t bytes) {
          return cudaMemcpy(to, from, bytes, cudaMemcpyHostToDevice);
        }
        float *device, *host;
      valid:
        - cudaMemcpy(host, device, 4, cudaMemcpyDeviceToHost);
      invalid:
        - code: cudaMemcpy(device, host + 1, 4, cudaMemcpyHostToDevice);
          fixed: upload(device, host + 1, 4);

  - name: fast-reciprocal-root
    message: rsqrtf($x) is one instruction
    pattern: 1.0f / sqrtf($x)
    context: device
    replace: rsqrtf($x)
    examples:
      valid:
        - void onHost(float &x) { x = 1.0f / sqrtf(x); }
      invalid:
        - code: float x = 2; x = 1.f / sqrtf(x + 1);
          fixed: float x = 2; x = rsqrtf(x + 1);

  - name: device-synchronize
    message: CUDA 13 has no cudaThreadSynchronize
    pattern: cudaThreadSynchronize()
    replace: cudaDeviceSynchronize()
    safe: true
    examples:
      invalid: cudaThreadSynchronize();

  - name: name-the-stream
    message: $kernel is launched on the default stream
    pattern:
      - $kernel<<<$_, $_>>>(...)
      - $kernel<<<$_, $_, $_>>>(...)
    examples:
      prelude: __global__ void step() {}
      valid:
        - step<<<1, 32, 0, cudaStreamPerThread>>>();
      invalid:
        - step<<<1, 32>>>();
