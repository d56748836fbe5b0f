#include "level/preview/art.h"

#include "base/path.h"
#include "base/text.h"
#include "kiln_render.h"
#include "level/sheets.h"

const level_layer_t *art_plane_layer(const level_t *level, kiln_plane_id plane) {
    static const char *const names[] = KILN_CLASSIC_LAYER_NAMES;
    return level_grid_named(level, names[plane]);
}

const level_layer_t *art_scene_layer(const level_t *level, kiln_plane_id *plane) {
    for (kiln_plane_id id = KILN_PLANE_FLOOR; id <= KILN_PLANE_CEILING; id++) {
        const level_layer_t *layer = art_plane_layer(level, id);
        if (layer != NULL) {
            if (plane != NULL) {
                *plane = id;
            }
            return layer;
        }
    }
    return NULL;
}

/* Pictures */

typedef struct reading {
    const char *path;
    picture_t picture;
} reading_t;

static void read_picture(job_t *trial, void *context) {
    reading_t *reading = context;
    picture_read(trial, reading->path, NOWHERE, 0, &reading->picture);
}

picture_t *art_read(job_t *job, const char *path) {
    job_depend(job, path);
    job_t trial = {0};
    reading_t reading = {.path = path};
    const bool is_read = job_run(&trial, read_picture, &reading);
    arena_adopt(&job->arena, &trial.arena);
    arena_adopt(&job->arena, &trial.results);
    if (trial.out_of_memory) {
        arena_exhausted(&job->arena);
    }
    for (size_t i = 0; i < trial.diagnostics.count; i++) {
        if (trial.diagnostics.items[i].severity == SEVERITY_ERROR) {
            job_warning(job, WARNING_FLAT_TILES, IN_FILE(path), "the preview does without this: %s",
                        trial.diagnostics.items[i].text);
        }
    }
    return is_read ? arena_copy(&job->arena, &reading.picture, sizeof reading.picture) : NULL;
}

static void clear_colour(image_t *image, rgba_t key) {
    for (size_t i = 0; i < image_area(image); i++) {
        rgba_t *pixel = &image->pixels[i];
        pixel->a = pixel->r == key.r && pixel->g == key.g && pixel->b == key.b ? 0 : pixel->a;
    }
}

static const image_t *find_picture(void *context, const level_tileset_t *named) {
    art_t *art = context;
    arena_t *arena = &art->job->arena;
    const uint32_t key = attribute_colour(&named->attributes, "transparent_colour", 0);
    const char *path = sheet_look_for(art->job, art->level, named, art->root);
    const char *identity = text_format(arena, "%x %s", key, path != NULL ? path : named->image);
    const size_t index = map_add(arena, &art->picture_indices, identity, art->pictures.count);
    if (index < art->pictures.count) {
        return art->pictures.items[index].image;
    }
    const picture_t *picture = path != NULL ? art_read(art->job, path) : NULL;
    image_t *image = picture != NULL ? picture->frames : NULL;
    if (path == NULL) {
        job_warning(art->job, WARNING_FLAT_TILES, named->place,
                    "cannot find '%s', so the preview does without it%s", named->image,
                    art->root == NULL ? "; name the project's folder with --root" : "");
    }
    if (image != NULL && key != 0) {
        clear_colour(image, sketch_colour(key));
    }
    LIST_PUSH(arena, &art->pictures)->image = image;
    return image;
}

void art_start(art_t *art, job_t *job, const level_t *level, const level_options_t *options) {
    *art = (art_t){.job = job,
                   .level = level,
                   .root = options->root,
                   .schema = options->schema,
                   .shelf = shelf_new(job, level, find_picture, art),
                   .are_too_small = ARENA_NEW(&job->arena, bool, level->tilesets.count)};
}

stamp_t art_stamp(cutting_t cutting) {
    return (stamp_t){cutting.image, cutting.x,      cutting.y,
                     cutting.width, cutting.height, SKETCH_WHITE};
}

stamp_t art_tile(art_t *art, const tile_art_t *tile, uint32_t number) {
    if (tile->cutting.image != NULL) {
        return art_stamp(tile->cutting);
    }
    const level_tileset_t *tileset = tile->tileset;
    if (tile->past_sheet != NULL && !art->are_too_small[tileset - art->level->tilesets.items]) {
        art->are_too_small[tileset - art->level->tilesets.items] = true;
        job_warning(art->job, WARNING_FLAT_TILES, tileset->place,
                    "'%s' is %ux%u pixels, too small for tile %u at %ux%u, so the preview gives "
                    "such tiles flat colours",
                    tileset->image, tile->past_sheet->width, tile->past_sheet->height, number,
                    tileset->tile_width, tileset->tile_height);
    }
    return (stamp_t){.colour = sketch_colour(kiln_flat_colour(number))};
}
