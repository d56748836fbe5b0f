#include "level/batch.h"

#include "base/output.h"
#include "base/path.h"

const char *level_output_name(arena_t *arena, const char *path, const level_options_t *options,
                              const level_list_t *levels, size_t index) {
    const char *own_file = levels->items[index].place.file; /* another, for a map of a world */
    const bool by_title = levels->count > 1 || options->wanted != NULL ||
                          (own_file != NULL && !text_equal(own_file, path));
    return output_file_name(
        arena, by_title ? level_title(arena, &levels->items[index]) : path_stem(arena, path), "");
}

bool level_prepare(job_t *job, level_options_t *options, const text_list_t *entities) {
    if (options->layout == LAYOUT_CLASSIC && entities->count == 0) {
        return job_usage_error(job, "the classic layout needs --entities, since its values carry "
                                    "no type");
    }
    if (options->root != NULL && os_file_info(options->root).kind != OS_FOLDER) {
        return job_error(job, IN_FILE(options->root),
                         "--root must name a folder, and this is none");
    }
    if (entities->count == 0) {
        return true;
    }
    options->schema = schema_load(job, entities->items, entities->count);
    return options->schema != NULL &&
           (options->layout != LAYOUT_CLASSIC || schema_check_classic(job, options->schema));
}
