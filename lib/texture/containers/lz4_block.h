/* One raw LZ4 block whose matches stay within a window, which liblz4 cannot promise. */
#ifndef TEXTURE_CONTAINERS_LZ4_BLOCK_H
#define TEXTURE_CONTAINERS_LZ4_BLOCK_H

#include "base/buffer.h"

/* `data` is under 2 GB. No match reaches back further than `window`, or than LZ4's own 65,535. */
bytes_t lz4_block(arena_t *arena, bytes_t data, uint32_t window);

#endif
