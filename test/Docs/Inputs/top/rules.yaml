version: 1
rules:
  - name: free-in-stream
    pattern: cudaFree($p)
    replace: cudaFreeAsync($p, 0)
    examples:
      invalid:
        - cudaFree(nullptr);
