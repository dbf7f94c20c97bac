// Counts the letters of a text on the GPU.
#include <cstdio>
#include <string>

#define LETTERS 26

struct Text {
  const char *characters;
  int length;

  // The letter's place in the alphabet, or -1.
  __host__ __device__ int letterAt(int i) const {
    int lower = characters[i] | 0x20;
    return lower >= 'a' && lower <= 'z' ? lower - 'a' : -1;
  }
};

// Each block counts in shared memory, then adds its counts to the totals.
template <typename Count>
__global__ void countLetters(Text text, Count *totals) {
  __shared__ Count counts[LETTERS];
  if (threadIdx.x < LETTERS) counts[threadIdx.x] = 0;
  __syncthreads();

  int i = blockIdx.x * blockDim.x + threadIdx.x;
  int letter = i < text.length ? text.letterAt(i) : -1;
  if (letter >= 0) atomicAdd(&counts[letter], 1);
  __syncthreads();

  if (threadIdx.x < LETTERS)  // one thread for each letter
    atomicAdd(&totals[threadIdx.x], counts[threadIdx.x]);
}

int main() {
  std::string words;
  for (int i = 0; i < 1000; ++i)
    words += "The quick brown fox jumps over the lazy dog. ";
  int length = words.size();

  char *characters;
  int *totals, found[LETTERS], expected[LETTERS] = {};
  cudaMalloc(&characters, length);
  cudaMalloc(&totals, sizeof found);
  cudaMemcpy(characters, words.data(), length, cudaMemcpyHostToDevice);
  cudaMemset(totals, 0, sizeof found);
  countLetters<<<(length + 255) / 256, 256>>>(Text{characters, length}, totals);
  cudaMemcpy(found, totals, sizeof found, cudaMemcpyDeviceToHost);
  cudaFree(characters);
  cudaFree(totals);

  for (int i = 0; i < length; ++i)
    if (int letter = Text{words.data(), length}.letterAt(i); letter >= 0)
      ++expected[letter];
  for (char vowel : std::string("aeiou"))
    printf("%c: %d\n", vowel, found[vowel - 'a']);
  bool agree = memcmp(found, expected, sizeof found) == 0;
  puts(agree ? "The device and the host agree." : "The device and the host differ.");
  return !agree;
}
