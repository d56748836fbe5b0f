/* The loader's LZ4 decoder, against liblz4's. The first two bytes give the unpacked size. */
#include <lz4.h>
#include <stdlib.h>
#include <string.h>

#include "base/endian.h"
#include "kiln_unpack.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size < 2 || load_be16(data) == 0) {
        return 0;
    }
    const kiln_pack_entry entry = {0, KILN_LZ4, 0, (uint32_t)size - 2, load_be16(data)};
    char *ours = malloc(entry.size);
    char *theirs = malloc(entry.size);
    /* They differ over what to refuse: liblz4 allows a distance of 0, and ours a late match. */
    if (kiln_unpack(&entry, data + 2, ours, entry.size) == KILN_OK &&
        LZ4_decompress_safe((const char *)data + 2, theirs, (int)entry.stored_size,
                            (int)entry.size) == (int)entry.size &&
        memcmp(ours, theirs, entry.size) != 0) {
        abort();
    }
    free(theirs);
    free(ours);
    return 0;
}
