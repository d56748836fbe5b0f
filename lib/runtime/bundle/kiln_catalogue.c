#include "kiln_catalogue.h"

#include "kiln_loading.h"
#include "kiln_unpack.h"

/* Every target's entries start on a multiple of this, and are padded to one. */
#define READ_UNIT 8U

static uint32_t whole_units(uint32_t size) {
    return (size + READ_UNIT - 1) / READ_UNIT * READ_UNIT;
}

static bool table_holds(const kiln_catalogue_record *info, kiln_table table, uint32_t item_size) {
    return table.offset % sizeof(uint32_t) == 0 &&
           kiln_fits(table.offset, table.count, item_size, info->header.size);
}

static bool records_hold(kiln_catalogue *catalogue) {
    const kiln_catalogue_record *info = catalogue->info;
    if (!table_holds(info, info->bundles, sizeof(kiln_bundle_record)) ||
        !table_holds(info, info->needs, sizeof(kiln_need)) ||
        !table_holds(info, info->strings, 1) || info->level_count > info->bundles.count ||
        info->strings.count == 0 ||
        *kiln_catalogue_text(catalogue, info->strings.count - 1) != '\0') {
        return false;
    }
    catalogue->bundles = (const void *)((const uint8_t *)info + info->bundles.offset);
    catalogue->bundle_count = info->bundles.count;
    catalogue->level_count = info->level_count;
    bool holds = true;
    for (uint32_t i = 0; i < info->bundles.count; i++) {
        const kiln_bundle_record *bundle = &catalogue->bundles[i];
        holds &= bundle->name < info->strings.count &&
                 kiln_run_fits(bundle->needs.first, bundle->needs.count, info->needs.count);
    }
    const kiln_need *needs = (const void *)((const uint8_t *)info + info->needs.offset);
    for (uint32_t i = 0; i < info->needs.count; i++) {
        holds &= needs[i].name < info->strings.count && needs[i].page_count <= KILN_ART_MAX_ITEMS;
    }
    return holds;
}

/* `status` is that of opening the pack. */
static kiln_status open_entry(kiln_catalogue *catalogue, kiln_status status, void *memory,
                              size_t size) {
    kiln_file file = {NULL, 0};
    if (status == KILN_OK) {
        status = kiln_file_load(&file, catalogue, KILN_CATALOGUE_NAME, memory, size);
    }
    if (status == KILN_OK) {
        status = kiln_check_header(file.data, file.size, KILN_KIND_CATALOGUE,
                                   KILN_CATALOGUE_VERSION, sizeof(kiln_catalogue_record));
    }
    if (status == KILN_OK && file.data != NULL) {
        catalogue->info = file.data;
        status = records_hold(catalogue) ? KILN_OK : KILN_CORRUPT;
    }
    if (status != KILN_OK) {
        memset(catalogue, 0, sizeof *catalogue);
    }
    return status;
}

kiln_status kiln_catalogue_open(kiln_catalogue *catalogue, const void *pack, size_t size) {
    memset(catalogue, 0, sizeof *catalogue);
    return open_entry(catalogue, kiln_pack_open(&catalogue->pack, pack, size), NULL, 0);
}

/* Reads a record, or less, from any offset. */
static bool peek(kiln_reader read, void *context, uint32_t offset, void *to, uint32_t size) {
    uint8_t room[3 * KILN_ALIGNMENT];
    uint8_t *buffer = room + (0 - (uintptr_t)room) % KILN_ALIGNMENT;
    const uint32_t skip = offset % READ_UNIT;
    if (!read(context, offset - skip, buffer, whole_units(skip + size))) {
        return false;
    }
    memcpy(to, buffer + skip, size);
    return true;
}

static kiln_status read_record(kiln_reader read, void *context, kiln_pack_record *record) {
    if (!peek(read, context, 0, record, sizeof *record)) {
        return KILN_TRUNCATED;
    }
    const kiln_status status =
        kiln_check_header(record, SIZE_MAX, KILN_KIND_PACK, KILN_PACK_VERSION, sizeof *record);
    if (status == KILN_OK &&
        (record->index_size > record->header.size || record->index_size % READ_UNIT != 0 ||
         !kiln_fits(sizeof *record, record->entry_count, sizeof(kiln_pack_entry),
                    record->index_size))) {
        return KILN_CORRUPT;
    }
    return status;
}

/* As kiln_pack_find(), with none of the index in memory. */
static bool find_unread(kiln_reader read, void *context, const kiln_pack_record *record,
                        kiln_pack_entry *entry) {
    uint32_t first = 0;
    for (uint32_t past = record->entry_count; first < past;) {
        const uint32_t middle = (first + past) / 2;
        char name[sizeof KILN_CATALOGUE_NAME + 1] = {0};
        if (!peek(read, context, (uint32_t)(sizeof *record + middle * sizeof *entry), entry,
                  sizeof *entry) ||
            entry->name >= record->index_size) {
            return false;
        }
        const uint32_t left = record->index_size - entry->name;
        if (!peek(read, context, entry->name, name,
                  left < sizeof name - 1 ? left : (uint32_t)sizeof name - 1)) {
            return false;
        }
        const int32_t order = kiln_compare_text(KILN_CATALOGUE_NAME, name);
        if (order == 0) {
            return true;
        }
        if (order > 0) {
            first = middle + 1;
        } else {
            past = middle;
        }
    }
    return false;
}

size_t kiln_catalogue_bytes(kiln_reader read, void *context) {
    kiln_pack_record record;
    kiln_pack_entry entry;
    if (read_record(read, context, &record) != KILN_OK ||
        !find_unread(read, context, &record, &entry) || entry.size > record.header.size) {
        return 0;
    }
    return kiln_size_of(kiln_aligned(record.index_size) + kiln_aligned(entry.size));
}

kiln_status kiln_catalogue_read(kiln_catalogue *catalogue, kiln_reader read, void *context,
                                void *memory, size_t size) {
    memset(catalogue, 0, sizeof *catalogue);
    kiln_pack_record record;
    kiln_pack_entry entry;
    const kiln_status status = read_record(read, context, &record);
    if (status != KILN_OK) {
        return status;
    }
    if (!find_unread(read, context, &record, &entry)) {
        return KILN_MISSING;
    }
    if (kiln_aligned(record.index_size) > size) {
        return KILN_NO_ROOM;
    }
    if ((uintptr_t)memory % KILN_ALIGNMENT != 0) {
        return KILN_MISALIGNED;
    }
    if (!read(context, 0, memory, record.index_size)) {
        return KILN_TRUNCATED;
    }
    catalogue->read = read;
    catalogue->read_context = context;
    const size_t used = (size_t)kiln_aligned(record.index_size);
    return open_entry(catalogue, kiln_pack_open_index(&catalogue->pack, memory, record.index_size),
                      (uint8_t *)memory + used, size - used);
}

uint32_t kiln_catalogue_find(const kiln_catalogue *catalogue, const char *name) {
    for (uint32_t i = 0; i < catalogue->bundle_count; i++) {
        if (kiln_same_text(kiln_catalogue_text(catalogue, catalogue->bundles[i].name), name)) {
            return i;
        }
    }
    return KILN_NO_INDEX;
}

kiln_demand kiln_entry_demand(const kiln_catalogue *catalogue, const kiln_pack_entry *entry) {
    kiln_demand demand = {0, 0};
    if (entry != NULL && (catalogue->read != NULL || entry->method != KILN_STORED)) {
        demand.kept = kiln_aligned(entry->size);
        if (catalogue->read != NULL && entry->method != KILN_STORED) {
            demand.passing = kiln_aligned(entry->stored_size);
        }
    }
    return demand;
}

size_t kiln_file_bytes(const kiln_catalogue *catalogue, const char *name) {
    const kiln_demand demand = kiln_entry_demand(catalogue, kiln_pack_find(&catalogue->pack, name));
    return kiln_size_of(demand.kept + demand.passing);
}

static kiln_status fill(const kiln_catalogue *catalogue, const kiln_pack_entry *entry,
                        uint8_t *memory, kiln_demand demand) {
    const void *stored = kiln_pack_data(&catalogue->pack, entry);
    if (catalogue->read != NULL) {
        if (entry->offset % READ_UNIT != 0 || entry->stored_size > UINT32_MAX - READ_UNIT) {
            return KILN_CORRUPT;
        }
        uint8_t *buffer = entry->method == KILN_STORED ? memory : memory + demand.kept;
        if (entry->stored_size != 0 && !catalogue->read(catalogue->read_context, entry->offset,
                                                        buffer, whole_units(entry->stored_size))) {
            return KILN_TRUNCATED;
        }
        stored = buffer;
    }
    if (entry->method == KILN_STORED) {
        return KILN_OK;
    }
    if (entry->method == KILN_DEFLATE && catalogue->inflate != NULL) {
        return catalogue->inflate(entry, stored, memory, entry->size, catalogue->workspace,
                                  catalogue->workspace_size);
    }
    return kiln_unpack(entry, stored, memory, entry->size);
}

kiln_status kiln_file_load(kiln_file *file, const kiln_catalogue *catalogue, const char *name,
                           void *memory, size_t size) {
    *file = (kiln_file){NULL, 0};
    const kiln_pack_entry *entry = kiln_pack_find(&catalogue->pack, name);
    if (entry == NULL) {
        return KILN_MISSING;
    }
    if (catalogue->read == NULL && entry->method == KILN_STORED) {
        *file = (kiln_file){kiln_pack_data(&catalogue->pack, entry), entry->size};
        return KILN_OK;
    }
    if (entry->size == 0) {
        *file = (kiln_file){catalogue->pack.info, 0}; /* not NULL, which says that there is none */
        return KILN_OK;
    }
    const kiln_demand demand = kiln_entry_demand(catalogue, entry);
    if (memory == NULL || demand.kept + demand.passing > size) {
        return KILN_NO_ROOM;
    }
    if ((uintptr_t)memory % KILN_ALIGNMENT != 0) {
        return KILN_MISALIGNED;
    }
    const kiln_status status = fill(catalogue, entry, memory, demand);
    if (status == KILN_OK) {
        *file = (kiln_file){memory, entry->size};
    }
    return status;
}
