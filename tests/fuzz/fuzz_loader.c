/* Every open call of the loader, each followed by a walk of all its accessors. */
#include <stdlib.h>

#include "loader/walk.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const walker_t walkers[] = {kiln_verify,  walk_level, walk_classic,   walk_texture,
                                       walk_terrain, walk_pack,  walk_pack_index};
    void *copy = exact_copy(data, size);
    for (size_t i = 0; i < sizeof walkers / sizeof *walkers; i++) {
        walkers[i](copy, size);
    }
    free(copy);
    return 0;
}
