#include "level/compile.h"

#include "base/path.h"
#include "level/import.h"
#include "level/light.h"
#include "level/sheets.h"
#include "level/write.h"

const char *level_title(arena_t *arena, const level_t *level) {
    const bool has_name = level->name != NULL && *level->name != '\0';
    return has_name ? level->name : path_stem(arena, level->place.file);
}

static bool keep_wanted(job_t *job, const char *path, const char *wanted, level_list_t *levels) {
    suggestion_t suggestion = {.word = wanted};
    size_t kept = 0;
    for (size_t i = 0; i < levels->count; i++) {
        const char *title = level_title(&job->arena, &levels->items[i]);
        suggestion_offer(&suggestion, title);
        if (text_equal(title, wanted)) {
            levels->items[kept++] = levels->items[i];
        }
    }
    levels->count = kept;
    return kept != 0 || job_error(job, IN_FILE(path), "there is no level '%s' in this file%s",
                                  wanted, suggestion_hint(&job->arena, &suggestion));
}

bool level_read(job_t *job, const char *path, const level_options_t *options,
                level_list_t *levels) {
    bytes_t file;
    *levels = (level_list_t){0};
    if (!job_read(job, path, NOWHERE, JSON_MOST_BYTES, &file) ||
        !level_import(job, path, file, options->wanted, options->root, levels)) {
        return false;
    }
    if (options->wanted != NULL) {
        return keep_wanted(job, path, options->wanted, levels);
    }
    return levels->count != 0 || job_error(job, IN_FILE(path), "there is no level in this file");
}

/* Weltmeister records no count of tiles. The checks see the picture's, and the file keeps its 0, so
 * that its bytes do not depend on whether the pictures were at hand. */
static bool check(job_t *job, level_t *level, const level_options_t *options) {
    uint32_t *recorded = ARENA_NEW(&job->arena, uint32_t, level->tilesets.count);
    for (size_t i = 0; i < level->tilesets.count; i++) {
        level_tileset_t *tileset = &level->tilesets.items[i];
        recorded[i] = tileset->tile_count;
        if (tileset->tile_count == 0) {
            tileset->tile_count = sheet_tile_count(job, level, tileset, options->root);
        }
    }
    const bool passed =
        schema_apply(job, options->schema, level, options->layout == LAYOUT_CLASSIC);
    for (size_t i = 0; i < level->tilesets.count; i++) {
        level->tilesets.items[i].tile_count = recorded[i];
    }
    return passed;
}

bool level_compile(job_t *job, level_t *level, const level_options_t *options, bytes_t *file) {
    const size_t errors = job->error_count;
    if (!check(job, level, options) ||
        (options->light_colours && !light_to_colours(job, level, options->root))) {
        return false;
    }
    if (options->layout == LAYOUT_CLASSIC) {
        level_write_classic(job, level, options->schema, options->target, file);
    } else {
        level_write_kiln(job, level, options->target, file);
    }
    return job->error_count == errors;
}
