/* Compressing as tightly as the loader can unpack. */
#ifndef BASE_COMPRESS_H
#define BASE_COMPRESS_H

#include "base/buffer.h"

/* Compresses by KILN_DEFLATE or KILN_LZ4 into `out`, which has room for `contents.size` bytes.
 * Returns the size, or 0 if that would save nothing. */
size_t compress_bytes(arena_t *scratch, uint32_t method, bytes_t contents, uint8_t *out);

#endif
