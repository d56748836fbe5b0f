#include "pack/write.h"

#include <stdlib.h>
#include <string.h>

#include "base/compress.h"
#include "base/endian.h"
#include "base/kiln_file.h"
#include "base/parallel.h"
#include "base/path.h"
#include "gx_tpl.h"
#include "kiln_format_pack.h"

typedef struct item {
    const pack_file_t *file;
    struct item *holder; /* the item whose bytes it shares: itself, if it is the first such */
    uint32_t method;
    bytes_t stored;
    uint8_t *room; /* for the compressed bytes */
    size_t offset;
} item_t;

static bool is_kept_stored(const pack_file_t *file, const char *pattern) {
    return text_equal(file->name, pattern) || path_has_extension(file->name, pattern);
}

static bool choose_methods(job_t *job, const pack_options_t *options, item_t *items, size_t count) {
    for (size_t i = 0; i < options->stored.count; i++) {
        const char *pattern = path_for_any_system(&job->arena, options->stored.items[i]);
        bool matched = false;
        for (item_t *item = items; item < items + count; item++) {
            if (is_kept_stored(item->file, pattern)) {
                item->method = KILN_STORED;
                matched = true;
            }
        }
        if (!matched) {
            job_warning(job, WARNING_UNUSED_STORE, NOWHERE,
                        "--store %s matches no entry; give a whole name, or an extension with "
                        "its dot",
                        pattern);
        }
    }
    return job_ok(job);
}

static int compare_contents(const item_t *a, const item_t *b) {
    const bytes_t first = a->file->contents;
    const bytes_t second = b->file->contents;
    if (first.size != second.size) {
        return first.size < second.size ? -1 : 1;
    }
    return memcmp(first.data, second.data, first.size);
}

static int compare_items(const void *a, const void *b) {
    const item_t *first = *(item_t *const *)a;
    const item_t *second = *(item_t *const *)b;
    const int order = compare_contents(first, second);
    return order != 0 ? order : (first > second) - (first < second);
}

/* libogc's TPL_OpenTPLFromMemory() turns a file's offsets into pointers where it lies, so a second
 * opening of the same bytes fails. */
static bool is_rewritten_in_place(bytes_t file) {
    return file.size >= sizeof(uint32_t) && load_be32(file.data) == TPL_MAGIC;
}

static void find_equal_contents(arena_t *arena, item_t *items, size_t count) {
    item_t **sorted = ARENA_NEW(arena, item_t *, count);
    for (size_t i = 0; i < count; i++) {
        sorted[i] = &items[i];
    }
    qsort(sorted, count, sizeof(item_t *), compare_items);
    for (size_t i = 0; i < count; i++) {
        const bool repeats = i > 0 && compare_contents(sorted[i - 1], sorted[i]) == 0 &&
                             !is_rewritten_in_place(sorted[i]->file->contents);
        sorted[i]->holder = repeats ? sorted[i - 1]->holder : sorted[i];
        if (sorted[i]->method == KILN_STORED) {
            sorted[i]->holder->method = KILN_STORED;
        }
    }
}

static void compress_item(void *context, size_t index, arena_t *scratch) {
    item_t *item = (item_t *)context + index;
    if (item->room == NULL) {
        return;
    }
    const size_t size = compress_bytes(scratch, item->method, item->file->contents, item->room);
    if (size != 0) {
        item->stored = (bytes_t){item->room, size};
    } else {
        item->method = KILN_STORED;
    }
}

static void compress_items(job_t *job, item_t *items, size_t count) {
    for (item_t *item = items; item < items + count; item++) {
        if (item->holder == item && item->method != KILN_STORED) {
            item->room = arena_alloc(&job->arena, item->stored.size, 1);
        }
    }
    parallel_for(job, count, compress_item, items);
}

/* Returns the offset of the names. */
static size_t lay_out(buffer_t *file, item_t *items, size_t count, size_t alignment) {
    kiln_pack_entry *entries = ARENA_NEW(file->arena, kiln_pack_entry, count);
    buffer_extend(file, sizeof(kiln_pack_record) + count * sizeof *entries);
    const size_t names_offset = file->size;
    buffer_extend(file, count == 0); /* even an empty index ends in a NUL */
    size_t contents_size = 0;
    for (size_t i = 0; i < count; i++) {
        entries[i].name = (uint32_t)file->size;
        buffer_add(file, items[i].file->name, strlen(items[i].file->name) + 1);
        contents_size += items[i].holder == &items[i] ? items[i].stored.size + alignment : 0;
    }
    const kiln_pack_record record = {.entry_count = (uint32_t)count,
                                     .index_size = (uint32_t)buffer_align(file, alignment)};
    buffer_reserve(file, contents_size);
    for (size_t i = 0; i < count; i++) {
        item_t *holder = items[i].holder;
        if (holder == &items[i]) {
            holder->offset = buffer_align(file, alignment);
            buffer_add(file, holder->stored.data, holder->stored.size);
        }
        entries[i].method = holder->method;
        entries[i].offset = (uint32_t)holder->offset;
        entries[i].stored_size = (uint32_t)holder->stored.size;
        entries[i].size = (uint32_t)holder->file->contents.size;
    }
    memcpy(file->data, &record, sizeof record);
    memcpy(file->data + sizeof record, entries, count * sizeof *entries);
    return names_offset;
}

static void note_item(job_t *job, const item_t *item) {
    const pack_file_t *file = item->file;
    if (item->holder != item) {
        job_note(job, IN_FILE(file->path), "'%s': the same bytes as '%s', stored once", file->name,
                 item->holder->file->name);
    } else if (item->method == KILN_STORED) {
        job_note(job, IN_FILE(file->path), "'%s': %zu bytes, stored as it is", file->name,
                 file->contents.size);
    } else {
        job_note(job, IN_FILE(file->path), "'%s': %zu bytes, %zu with %s", file->name,
                 file->contents.size, item->stored.size, pack_method_name(item->method));
    }
}

bool pack_write(job_t *job, const pack_options_t *options, const pack_file_list_t *files,
                const char *output, bytes_t *pack) {
    const size_t count = files->count;
    item_t *items = ARENA_NEW(&job->arena, item_t, count);
    for (size_t i = 0; i < count; i++) {
        const pack_file_t *file = &files->items[i];
        const uint32_t method = file->own_method != 0 ? file->own_method - 1 : options->method;
        items[i] = (item_t){.file = file, .method = method, .stored = file->contents};
    }
    if (!choose_methods(job, options, items, count)) {
        return false;
    }
    find_equal_contents(&job->arena, items, count);
    compress_items(job, items, count);
    for (size_t i = 0; i < count; i++) {
        note_item(job, &items[i]);
    }

    buffer_t file = {.arena = &job->arena};
    const size_t words_end = lay_out(&file, items, count, target_info(options->target)->alignment);
    const kiln_file_layout_t layout = {KILN_KIND_PACK, KILN_PACK_VERSION, words_end, words_end};
    const bool sealed = kiln_file_seal(job, IN_FILE(output), &file, layout, options->target);
    *pack = buffer_bytes(&file);
    return sealed;
}
