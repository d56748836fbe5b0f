#include "level/sheets.h"

#include <string.h>

#include "base/endian.h"
#include "base/path.h"
#include "image/picture.h"

enum {
    MOST_PARENTS = 16
};

typedef struct miss {
    const char *path;
    bool is_likely;
} miss_t;

typedef struct search {
    arena_t *arena;
    const char *image;
    LIST(miss_t) misses;
} search_t;

static bool is_there(search_t *search, const char *path, bool is_likely) {
    const bool found = os_file_info(path).kind == OS_FILE;
    if (!found) {
        *LIST_PUSH(search->arena, &search->misses) = (miss_t){path, is_likely};
    }
    return found;
}

static const char *find_in(search_t *search, const char *folder, bool is_likely) {
    const char *path = path_join(search->arena, folder, search->image);
    if (path_has_extension(path, ".qoi")) {
        const char *png = path_with_extension(search->arena, path, ".png");
        if (is_there(search, png, is_likely)) {
            return png;
        }
    }
    return is_there(search, path, is_likely) ? path : NULL;
}

/* Whether `folder` has the first folder of the image's path, as the project's root would. */
static bool looks_like_root(const search_t *search, const char *folder) {
    const char *image = path_tidy(search->arena, search->image);
    const char *first = arena_copy(search->arena, image, strcspn(image, "/"));
    return *first != '\0' && !text_equal(first, "..") &&
           os_file_info(path_join(search->arena, folder, first)).kind == OS_FOLDER;
}

/* A relative path stays so, since it goes into the depfile. */
static const char *parent_of(arena_t *arena, const char *folder) {
    const char *name = path_name(folder);
    if (text_equal(name, ".") || text_equal(name, "..")) {
        return path_join(arena, folder, "..");
    }
    return path_folder(arena, folder);
}

static const char *run_search(search_t *search, const level_t *level,
                              const level_tileset_t *tileset, const char *root) {
    if (tileset->image == NULL || *tileset->image == '\0') {
        return NULL;
    }
    const char *found = NULL;
    if (tileset->image_folder != NULL) {
        found = find_in(search, tileset->image_folder, true);
    }
    if (found == NULL && root != NULL) {
        found = find_in(search, root, true);
    }
    if (root != NULL || tileset->image_folder != NULL || level->place.file == NULL) {
        return found;
    }
    const char *folder = path_folder(search->arena, level->place.file);
    for (uint32_t i = 0; i <= MOST_PARENTS && found == NULL; i++) {
        found = find_in(search, folder, i == 0 || looks_like_root(search, folder));
        folder = parent_of(search->arena, folder);
    }
    return found;
}

const char *sheet_look_for(job_t *job, const level_t *level, const level_tileset_t *tileset,
                           const char *root) {
    search_t search = {.arena = &job->arena, .image = tileset->image};
    const char *found = run_search(&search, level, tileset, root);
    for (size_t i = 0; i < search.misses.count; i++) {
        const miss_t *miss = &search.misses.items[i];
        job_depend_on_absent(job, miss->path,
                             found == NULL && miss->is_likely ? ABSENT_AWAITED : ABSENT_POSSIBLE);
    }
    return found;
}

tile_grid_t sheet_grid(const level_tileset_t *tileset, uint32_t width, uint32_t height) {
    const tiling_t tiling = {{tileset->tile_width, tileset->tile_height},
                             tileset->margin,
                             tileset->spacing,
                             tileset->keeps_part_tiles ? GRID_RULE_LDTK : GRID_RULE_TILED};
    return tile_grid_of(tiling, width, height);
}

typedef struct measurement {
    const char *path;
    uint32_t width, height;
} measurement_t;

/* Decoding a sheet takes longer than compiling a level, so a PNG's header is taken at its word. */
static void measure(job_t *job, void *context) {
    static const uint8_t png_start[16] = "\x89PNG\r\n\x1A\n\0\0\0\rIHDR";
    measurement_t *sheet = context;
    bytes_t file;
    picture_t picture;
    if (!job_read(job, sheet->path, NOWHERE, PICTURE_MOST_BYTES, &file)) {
        return;
    }
    if (file.size >= sizeof png_start + 8 && memcmp(file.data, png_start, sizeof png_start) == 0) {
        sheet->width = load_be32(file.data + sizeof png_start);
        sheet->height = load_be32(file.data + sizeof png_start + 4);
    } else if (picture_decode(job, sheet->path, file, 0, &picture)) {
        sheet->width = picture.width;
        sheet->height = picture.height;
    }
}

static bool measure_file(job_t *job, const char *path, extent_t *size) {
    /* A job of its own keeps the picture's faults, which are for texconv to report, to itself. */
    measurement_t sheet = {path, 0, 0};
    job_t aside = {0};
    job_depend(job, path);
    job_run(&aside, measure, &sheet);
    const bool is_exhausted = aside.out_of_memory;
    job_free(&aside);
    if (is_exhausted) { /* or else the level's bytes would depend on the memory at hand */
        arena_exhausted(&job->arena);
    }
    if (sheet.width == 0 || sheet.height == 0 || sheet.width > LEVEL_MOST_SIDE ||
        sheet.height > LEVEL_MOST_SIDE) {
        return false;
    }
    *size = (extent_t){sheet.width, sheet.height};
    return true;
}

bool sheet_size(job_t *job, const level_t *level, const level_tileset_t *tileset, const char *root,
                extent_t *size) {
    const char *path = sheet_look_for(job, level, tileset, root);
    return path != NULL && measure_file(job, path, size);
}

uint32_t sheet_tile_count(job_t *job, const level_t *level, const level_tileset_t *tileset,
                          const char *root) {
    const char *path = sheet_look_for(job, level, tileset, root);
    if (path == NULL && root != NULL && tileset->image != NULL && *tileset->image != '\0') {
        job_warning(job, WARNING_MISSING_SHEET, tileset->place,
                    "the sheet '%s' is not under '%s', so its tiles are not checked",
                    tileset->image, root);
    }
    extent_t size;
    if (path == NULL || !measure_file(job, path, &size)) {
        return 0;
    }
    const tile_grid_t grid = sheet_grid(tileset, size.width, size.height);
    const uint64_t count = tile_grid_count(&grid);
    return count <= UINT32_MAX ? (uint32_t)count : 0;
}
