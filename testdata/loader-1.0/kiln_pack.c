#include "kiln_pack.h"

#include "kiln_internal.h"

static bool index_holds(const kiln_pack_record *info) {
    if (!kiln_fits(sizeof *info + 1, info->entry_count, sizeof(kiln_pack_entry),
                   info->index_size) ||
        ((const uint8_t *)info)[info->index_size - 1] != 0) {
        return false;
    }
    const kiln_pack_entry *entry = (const void *)(info + 1);
    for (uint32_t left = info->entry_count; left > 0; left--, entry++) {
        if (entry->name >= info->index_size ||
            !kiln_run_fits(entry->offset, entry->stored_size, info->header.size) ||
            (entry->method == KILN_STORED && entry->size != entry->stored_size)) {
            return false;
        }
    }
    return true;
}

static kiln_status open_pack(kiln_pack *pack, const void *data, size_t size, bool is_whole) {
    const kiln_pack_record *info = data;
    *pack = (kiln_pack){NULL, NULL, 0, false};
    /* An index is shorter than the file that its header describes. */
    const size_t file_size = is_whole || size < sizeof *info ? size : SIZE_MAX;
    const kiln_status status =
        kiln_check_header(data, file_size, KILN_KIND_PACK, KILN_PACK_VERSION, sizeof *info);
    if (status != KILN_OK) {
        return status;
    }
    if (info->index_size > size) {
        return KILN_TRUNCATED;
    }
    if (!index_holds(info)) {
        return KILN_CORRUPT;
    }
    *pack = (kiln_pack){info, (const void *)(info + 1), info->entry_count, is_whole};
    return KILN_OK;
}

kiln_status kiln_pack_open(kiln_pack *pack, const void *data, size_t size) {
    return open_pack(pack, data, size, true);
}

kiln_status kiln_pack_open_index(kiln_pack *pack, const void *index, size_t size) {
    return open_pack(pack, index, size, false);
}

const kiln_pack_entry *kiln_pack_find(const kiln_pack *pack, const char *name) {
    const kiln_pack_entry *first = pack->entries;
    for (uint32_t count = pack->entry_count; count > 0; count /= 2) {
        const kiln_pack_entry *middle = first + count / 2;
        const int32_t order = kiln_compare_text(name, kiln_pack_name(pack, middle));
        if (order == 0) {
            return middle;
        }
        if (order > 0) {
            first = middle + 1;
            count--;
        }
    }
    return NULL;
}
