// Memory. OpenCL C has no bit-fields, so they are bits at an offset into their struct.
// clang-format off

#define CU_COPY(from_space, to_space) \
  CU_HELPER to_space void* cu_memcpy(to_space void* to, from_space const void* from, ulong size) { __builtin_memcpy(to, from, size); return to; }

#define CU_READ_BYTES(space, ...)                                                                    \
  CU_HELPER ulong cu_get_bits(space const volatile void* object, uint offset, uint width) {          \
    space const uchar* bytes = (space const uchar*)object + offset / 8;                              \
    ulong value = bytes[0] >> offset % 8;                                                            \
    for (uint done = 8 - offset % 8; done < width; done += 8) value |= (ulong)*++bytes << done;      \
    return value << (64 - width) >> (64 - width);                                                    \
  }                                                                                                  \
  CU_HELPER long cu_get_signed_bits(space const volatile void* object, uint offset, uint width) {    \
    return (long)(cu_get_bits(object, offset, width) << (64 - width)) >> (64 - width);               \
  }

#define CU_WRITE_BYTES(space, ...)                                                                   \
  CU_READABLE(CU_COPY, space)                                                                        \
  CU_HELPER space void* cu_memset(space void* to, int value, ulong size) { __builtin_memset(to, value, size); return to; } \
  CU_HELPER void cu_set_bits(space volatile void* object, uint offset, uint width, ulong value) {    \
    for (space uchar* bytes = (space uchar*)object; width > 0;) {                                    \
      uint count = min(width, 8 - offset % 8), mask = ((1u << count) - 1) << offset % 8;             \
      bytes[offset / 8] = (bytes[offset / 8] & ~mask) | (value << offset % 8 & mask);                \
      value >>= count, offset += count, width -= count;                                              \
    }                                                                                                \
  }
CU_READABLE(CU_READ_BYTES, )
CU_WRITABLE(CU_WRITE_BYTES, )
