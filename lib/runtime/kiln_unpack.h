/* Optional: unpacks an entry of a pack into the caller's memory. */
#ifndef KILN_UNPACK_H
#define KILN_UNPACK_H

#include "kiln_pack.h"

#ifdef __cplusplus
extern "C" {
#endif

/* `stored` is the entry's stored_size bytes: kiln_pack_data(), or what was read from a cartridge.
 * `buffer` takes entry->size bytes, and must not overlap them. Damaged data gives KILN_CORRUPT and
 * never an access outside either. A deflate entry gives KILN_UNSUPPORTED: see kiln_inflate.h. */
kiln_status kiln_unpack(const kiln_pack_entry *entry, const void *stored, void *buffer,
                        size_t buffer_size);

#ifdef __cplusplus
}
#endif

#endif
