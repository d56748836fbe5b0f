/* Opens a buffer as one kind of file and, if that succeeds, calls every accessor on all of it and
 * reads each byte that they point at. Under AddressSanitizer this shows that opening is enough.
 */
#ifndef LOADER_WALK_H
#define LOADER_WALK_H

#include "kiln.h"

typedef kiln_status (*walker_t)(const void *data, size_t size);

kiln_status walk_level(const void *data, size_t size);
kiln_status walk_texture(const void *data, size_t size);
kiln_status walk_terrain(const void *data, size_t size);
kiln_status walk_pack(const void *data, size_t size);
kiln_status walk_pack_index(const void *data, size_t size);

/* With setting ids 1 to 6 of the kiln_type of that number. */
kiln_status walk_classic(const void *data, size_t size);

/* Memory that is aligned for the loader and has no byte to spare. The caller frees it. */
void *exact_memory(size_t size);
void *exact_copy(const void *data, size_t size);

#endif
