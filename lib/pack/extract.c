#include "pack/extract.h"

#include <inttypes.h>

#include "base/kiln_file.h"
#include "base/path.h"
#include "kiln_inflate.h"
#include "pack/gather.h"

/* Deflate's ceiling; LZ4's is lower. */
#define HIGHEST_RATIO 1032U

static bool check_sizes(job_t *job, const char *path, const kiln_pack *pack) {
    uint64_t total = 0;
    for (uint32_t i = 0; i < pack->entry_count; i++) {
        const kiln_pack_entry *entry = &pack->entries[i];
        if (entry->size > (uint64_t)entry->stored_size * HIGHEST_RATIO) {
            return job_error(job, IN_FILE(path),
                             "'%s' is damaged: %" PRIu32 " bytes cannot unpack to %" PRIu32,
                             kiln_pack_name(pack, entry), entry->stored_size, entry->size);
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
    uint8_t *contents = arena_alloc(arena, entry->size, 1);
    const kiln_status status = kiln_inflate(
        entry, kiln_pack_data(pack, entry), contents, entry->size,
        arena_alloc(arena, KILN_INFLATE_WORKSPACE_BYTES, 1), KILN_INFLATE_WORKSPACE_BYTES);
    if (status != KILN_OK) {
        return job_error(job, IN_FILE(path), "cannot unpack '%s': %s", name,
                         kiln_status_text(status));
    }
    job_output(job, output, (bytes_t){contents, entry->size}, OUTPUT_CREATE_FOLDERS);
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
