// What a texture or surface object points to, in device memory.
#pragma once

#include <stddef.h>

namespace cucl {

struct Texture {
  char* texels;
  size_t pitch;
  int size[3];
  /// A cudaTextureAddressMode for each axis.
  int address[3];
  /// A cudaChannelFormatKind.
  int kind;
  int channels, bits;
  bool normalized, interpolates;
  /// Integers are read as floats of at most 1.
  bool scales;
  float border[4];
};

} // namespace cucl
