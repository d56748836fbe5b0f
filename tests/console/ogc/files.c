#include "files.h"

#include "kiln_pack.h"

extern const uint8_t files_pak[], files_pak_end[];

const void *read_file(const char *name, size_t *size) {
    kiln_pack pack;
    kiln_pack_open(&pack, files_pak, (uintptr_t)files_pak_end - (uintptr_t)files_pak);
    const kiln_pack_entry *entry = kiln_pack_find(&pack, name);
    *size = entry != NULL ? entry->size : 0;
    return entry != NULL ? kiln_pack_data(&pack, entry) : NULL;
}
