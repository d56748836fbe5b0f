#include "level/sheets.h"

#include "base/path.h"

enum {
    MOST_PARENTS = 16
};

static const char *find_in(arena_t *arena, const char *folder, const char *image) {
    const char *path = path_join(arena, folder, image);
    if (path_has_extension(path, ".qoi")) {
        const char *png = path_with_extension(arena, path, ".png");
        if (os_file_info(png).kind == OS_FILE) {
            return png;
        }
    }
    return os_file_info(path).kind == OS_FILE ? path : NULL;
}

/* A relative path stays so, since it goes into the depfile. */
static const char *parent_of(arena_t *arena, const char *folder) {
    const char *name = path_name(folder);
    if (text_equal(name, ".") || text_equal(name, "..")) {
        return path_join(arena, folder, "..");
    }
    return path_folder(arena, folder);
}

const char *sheet_find(arena_t *arena, const level_t *level, const level_tileset_t *tileset,
                       const char *root) {
    if (tileset->image == NULL || *tileset->image == '\0') {
        return NULL;
    }
    const char *found = NULL;
    if (tileset->image_folder != NULL) {
        found = find_in(arena, tileset->image_folder, tileset->image);
    }
    if (found == NULL && root != NULL) {
        found = find_in(arena, root, tileset->image);
    }
    if (root != NULL || tileset->image_folder != NULL || level->place.file == NULL) {
        return found;
    }
    const char *folder = path_folder(arena, level->place.file);
    for (uint32_t i = 0; i <= MOST_PARENTS && found == NULL; i++) {
        found = find_in(arena, folder, tileset->image);
        folder = parent_of(arena, folder);
    }
    return found;
}
