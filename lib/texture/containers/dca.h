/* libdragon's wrapper for compressed assets, at level 1: a header and then one raw LZ4 block.
 *
 *     "DCA3"  u16 level, u16 0x100 | window, u32 packed size, u32 size, u32 margin; big-endian
 *     "DCA5"  u8 level << 4 | window, the same three as LEB128, and a zero if the length is odd
 *
 * The margin is the room that unpacking in place needs. Windows 0 to 7 are 16, 8, 4, 2, 32, 64, 128
 * and 256 KiB: the furthest that a match reaches back.
 */
#ifndef TEXTURE_CONTAINERS_DCA_H
#define TEXTURE_CONTAINERS_DCA_H

#include "base/job.h"

typedef enum dca_version {
    DCA_3 = '3',
    DCA_5 = '5'
} dca_version_t;

/* `data` must be under 2 GB, and `most_window` at most 64 KiB. */
bytes_t dca_compress(arena_t *arena, bytes_t data, dca_version_t version, uint32_t most_window);

bool dca_recognised(bytes_t file);

/* `file` must be recognised. */
bool dca_decompress(job_t *job, const char *path, bytes_t file, bytes_t *data);

#endif
