#include "pack/extract.h"

#include <inttypes.h>

#include "base/kiln_file.h"
#include "base/path.h"
#include "kiln_inflate.h"
#include "pack/gather.h"

/* Deflate's ceiling; LZ4's is lower. */
#define HIGHEST_RATIO 1032U

static bool check_ratio(job_t *job, const char *path, const kiln_pack *pack,
                        const kiln_pack_entry *entry) {
    return entry->size <= (uint64_t)entry->stored_size * HIGHEST_RATIO ||
           job_error(job, IN_FILE(path),
                     "'%s' is damaged: %" PRIu32 " bytes cannot unpack to %" PRIu32,
                     kiln_pack_name(pack, entry), entry->stored_size, entry->size);
}

bool pack_unpack(job_t *job, const char *path, const kiln_pack *pack, const kiln_pack_entry *entry,
                 bytes_t *contents) {
    if (!check_ratio(job, path, pack, entry)) {
        return false;
    }
    arena_t *arena = &job->arena;
    uint8_t *unpacked = arena_alloc(arena, entry->size, 1);
    const kiln_status status = kiln_inflate(
        entry, kiln_pack_data(pack, entry), unpacked, entry->size,
        arena_alloc(arena, KILN_INFLATE_WORKSPACE_BYTES, 1), KILN_INFLATE_WORKSPACE_BYTES);
    *contents = (bytes_t){unpacked, entry->size};
    return status == KILN_OK || job_error(job, IN_FILE(path), "cannot unpack '%s': %s",
                                          kiln_pack_name(pack, entry), kiln_status_text(status));
}

static bool check_sizes(job_t *job, const char *path, const kiln_pack *pack) {
    uint64_t total = 0;
    for (uint32_t i = 0; i < pack->entry_count; i++) {
        const kiln_pack_entry *entry = &pack->entries[i];
        if (!check_ratio(job, path, pack, entry)) {
            return false;
        }
        total += entry->size;
    }
    return total <= KILN_FILE_MOST_BYTES ||
           job_error(job, IN_FILE(path), "it unpacks to %" PRIu64 " MiB, over the limit of %zu MiB",
                     total >> 20, KILN_FILE_MOST_BYTES >> 20);
}

static bool extract_entry(job_t *job, const char *path, const kiln_pack *pack,
                          const kiln_pack_entry *entry, const char *folder) {
    arena_t *arena = &job->arena;
    const char *name = kiln_pack_name(pack, entry);
    const char *output = path_join(arena, folder, name);
    if (!pack_name_is_valid(name) ||
        path_within(os_real_path(arena, folder), os_real_path(arena, output)) == NULL) {
        return job_error(job, IN_FILE(path), "the entry '%s' would be written outside '%s'", name,
                         folder);
    }
    bytes_t contents;
    if (!pack_unpack(job, path, pack, entry, &contents)) {
        return false;
    }
    job_output(job, output, contents, OUTPUT_CREATE_FOLDERS);
    return true;
}

bool pack_extract(job_t *job, const char *path, const kiln_pack *pack, const char *folder) {
    if (!check_sizes(job, path, pack)) {
        return false;
    }
    for (uint32_t i = 0; i < pack->entry_count; i++) {
        const arena_mark_t mark = arena_mark(&job->arena);
        extract_entry(job, path, pack, &pack->entries[i], folder);
        arena_release(&job->arena, mark);
    }
    return job_ok(job);
}
