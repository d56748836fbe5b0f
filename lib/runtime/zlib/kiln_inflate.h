/* Optional, and the one file that needs a library: unpacks deflate entries with zlib, which is
 * given the caller's workspace and so never calls malloc.
 */
#ifndef KILN_INFLATE_H
#define KILN_INFLATE_H

#include "kiln_unpack.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Enough for zlib-ng, which always wants a window. zlib itself uses under 8 KiB of it. */
#define KILN_INFLATE_WORKSPACE_BYTES 49152u

/* As kiln_unpack(), for entries of every method. The workspace is free again on return; one that is
 * too small gives KILN_NO_ROOM. */
kiln_status kiln_inflate(const kiln_pack_entry *entry, const void *stored, void *buffer,
                         size_t buffer_size, void *workspace, size_t workspace_size);

#ifdef __cplusplus
}
#endif

#endif
