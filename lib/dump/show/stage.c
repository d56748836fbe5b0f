#include "dump/show/stage.h"

#include "base/kiln_file.h"
#include "base/text.h"
#include "pack/extract.h"

enum {
    MOST_NAMED = 8,
    FIRST_RECTANGLES = 8192
};

/* A pack's index, followed by those of its entries that have been asked for, unpacked and in the
 * host's byte order. The others are empty. */
typedef struct host_pack {
    const char *path;
    kiln_pack stored;
    buffer_t bytes;
} host_pack_t;

static kiln_pack_record *record_of(const host_pack_t *pack) {
    return (kiln_pack_record *)(void *)pack->bytes.data;
}

static kiln_pack_entry *entry_of(const host_pack_t *pack, size_t index) {
    return (kiln_pack_entry *)(record_of(pack) + 1) + index;
}

static bool start_pack(job_t *job, const char *path, host_pack_t *pack) {
    bytes_t file;
    *pack = (host_pack_t){.path = path, .bytes.arena = &job->arena};
    if (!job_read(job, path, NOWHERE, KILN_FILE_MOST_BYTES, &file)) {
        return false;
    }
    if (!kiln_file_has_magic(file) || file.size < sizeof(kiln_header) ||
        file.data[offsetof(kiln_header, kind)] != KILN_KIND_PACK) {
        return job_error(job, IN_FILE(path),
                         "this is not a pack; give the .pak that `kiln build` made");
    }
    if (!kiln_file_check(job, path, kiln_file_to_host(&job->arena, file, &file)) ||
        !kiln_file_check(job, path, kiln_pack_open(&pack->stored, file.data, file.size))) {
        return false;
    }
    buffer_add(&pack->bytes, file.data, pack->stored.info->index_size);
    for (uint32_t i = 0; i < pack->stored.entry_count; i++) {
        *entry_of(pack, i) = (kiln_pack_entry){.name = pack->stored.entries[i].name};
    }
    return true;
}

static bool bring_in(job_t *job, host_pack_t *pack, const char *name, bool is_opened) {
    const kiln_pack_entry *stored = kiln_pack_find(&pack->stored, name);
    if (stored == NULL) {
        return job_error(job, IN_FILE(pack->path), "the pack lacks '%s'%s", name,
                         text_equal(name, KILN_CATALOGUE_NAME)
                             ? ", so `kiln build` did not make it; kilndump shows other packs"
                             : ", which this level needs");
    }
    const size_t index = (size_t)(stored - pack->stored.entries);
    if (!is_opened || entry_of(pack, index)->size != 0) {
        return true;
    }
    bytes_t contents;
    if (!pack_unpack(job, pack->path, &pack->stored, stored, &contents) ||
        !kiln_file_check(job, text_format(&job->arena, "%s: %s", pack->path, name),
                         kiln_file_to_host(&job->arena, contents, &contents))) {
        return false;
    }
    buffer_align(&pack->bytes, KILN_ALIGNMENT);
    if (contents.size > KILN_FILE_MOST_BYTES || pack->bytes.size > KILN_FILE_MOST_BYTES) {
        return job_error(job, IN_FILE(pack->path),
                         "this level unpacks to over the limit of %zu MiB",
                         KILN_FILE_MOST_BYTES >> 20);
    }
    *entry_of(pack, index) =
        (kiln_pack_entry){stored->name, KILN_STORED, (uint32_t)pack->bytes.size,
                          (uint32_t)contents.size, (uint32_t)contents.size};
    buffer_add(&pack->bytes, contents.data, contents.size);
    return true;
}

/* In a copy, since the pack may still grow. */
static bool open_catalogue(job_t *job, const host_pack_t *pack, kiln_catalogue *catalogue) {
    record_of(pack)->header.size = (uint32_t)pack->bytes.size;
    const void *copy = arena_copy(&job->arena, pack->bytes.data, pack->bytes.size);
    return kiln_file_check(job, pack->path, kiln_catalogue_open(catalogue, copy, pack->bytes.size));
}

static uint32_t choose_level(job_t *job, const char *path, const kiln_catalogue *catalogue,
                             const char *name) {
    const uint32_t found = name != NULL ? kiln_catalogue_find(catalogue, name) : 0;
    if (found < catalogue->level_count && (name != NULL || catalogue->level_count == 1)) {
        return found;
    }
    buffer_t names = {.arena = &job->arena};
    suggestion_t suggestion = {.word = name != NULL ? name : ""};
    for (uint32_t i = 0; i < catalogue->level_count; i++) {
        const char *other = kiln_catalogue_text(catalogue, catalogue->bundles[i].name);
        suggestion_offer(&suggestion, other);
        if (i <= MOST_NAMED) {
            buffer_format(&names, "%s%s", i != 0 ? ", " : "", i < MOST_NAMED ? other : "...");
        }
    }
    if (catalogue->level_count == 0) {
        job_error(job, IN_FILE(path), "this pack has no level");
    } else if (name == NULL) {
        job_error(job, IN_FILE(path), "this pack has %u levels (%s); choose one with --level NAME",
                  catalogue->level_count, buffer_text(&names));
    } else {
        job_error(job, IN_FILE(path), "there is no level '%s' in this pack, which has %s%s", name,
                  buffer_text(&names), suggestion_hint(&job->arena, &suggestion));
    }
    return KILN_NO_INDEX;
}

bool stage_open(job_t *job, const char *path, const char *name, stage_t *stage) {
    host_pack_t pack;
    kiln_catalogue catalogue;
    if (!start_pack(job, path, &pack) || !bring_in(job, &pack, KILN_CATALOGUE_NAME, true) ||
        !open_catalogue(job, &pack, &catalogue)) {
        return false;
    }
    const uint32_t id = choose_level(job, path, &catalogue, name);
    if (id == KILN_NO_INDEX) {
        return false;
    }
    const kiln_bundle_record *record = &catalogue.bundles[id];
    *stage = (stage_t){job, path, .name = kiln_catalogue_text(&catalogue, record->name)};
    const kiln_need *needs = kiln_catalogue_needs(&catalogue, record);
    for (uint32_t i = 0; i < record->needs.count; i++) {
        const bool is_opened =
            needs[i].role != KILN_NEED_FILE && needs[i].role <= KILN_NEED_TEXTURE;
        if (!bring_in(job, &pack, kiln_catalogue_text(&catalogue, needs[i].name), is_opened)) {
            return false;
        }
    }
    if (!open_catalogue(job, &pack, &catalogue)) {
        return false;
    }
    const size_t size = kiln_bundle_bytes(&catalogue, id);
    void *memory = arena_alloc(&job->arena, size, 1);
    if (!kiln_file_check(job, path,
                         kiln_bundle_load(&stage->bundle, &catalogue, id, memory, size))) {
        return false;
    }
    return stage->bundle.art.info != NULL ||
           job_error(job, IN_FILE(path),
                     "the level '%s' was built without art; `levelc --preview` draws its source",
                     stage->name);
}

bool stage_list(stage_t *stage, extent_t screen, const kiln_flat_view *view) {
    kiln_flat_list *list = &stage->list;
    kiln_status status = KILN_NO_ROOM;
    for (;;) {
        if (kiln_flat_init(list, screen.width, screen.height, stage->memory, stage->size) ==
            KILN_OK) {
            kiln_flat_begin(list, &stage->bundle, view);
            status = kiln_flat_end(list);
        }
        if (status != KILN_NO_ROOM || stage->size > KILN_FILE_MOST_BYTES / 4) {
            break;
        }
        stage->size = stage->size != 0 ? stage->size * 4 : kiln_flat_bytes(FIRST_RECTANGLES);
        stage->memory = arena_alloc(&stage->job->arena, stage->size, 1);
    }
    if (status == KILN_MISSING && !stage->has_warned) {
        stage->has_warned = true;
        job_warning(stage->job, WARNING_TILE_PAST_SHEET, IN_FILE(stage->path),
                    "the level '%s' has a tile with no picture in the pack, which is not drawn",
                    stage->name);
    }
    return status == KILN_OK || status == KILN_MISSING ||
           job_error(stage->job, IN_FILE(stage->path),
                     "the level '%s' has more to draw at %d,%d than a draw list can hold",
                     stage->name, view->x, view->y);
}
