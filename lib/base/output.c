#include "base/output.h"

#include <string.h>

#include "base/path.h"

bool output_is_folder(const char *given) {
    return given != NULL && !text_equal(given, "-") &&
           (path_names_folder(given) || os_file_info(given).kind == OS_FOLDER);
}

const char *output_file_name(arena_t *arena, const char *name, const char *extension) {
    buffer_t safe = {.arena = arena};
    for (const uint8_t *at = (const uint8_t *)name; *at != 0; at++) {
        buffer_add_u8(&safe, *at < ' ' || strchr("/\\:", *at) != NULL ? '_' : *at);
    }
    buffer_add_text(&safe, extension);
    return buffer_text(&safe);
}

const char *output_name_after(arena_t *arena, const char *input) {
    const char *tidy = path_tidy(arena, input);
    const bool is_dots = text_equal(tidy, ".") || text_equal(path_name(tidy), "..");
    return path_stem(arena, is_dots ? os_real_path(arena, tidy) : tidy);
}

output_place_t output_place(arena_t *arena, const char *given, const char *name,
                            const char *extension) {
    if (!output_is_folder(given)) {
        return (output_place_t){given, 0};
    }
    return (output_place_t){path_join(arena, given, output_file_name(arena, name, extension)),
                            OUTPUT_CREATE_FOLDERS | OUTPUT_UNNAMED};
}
