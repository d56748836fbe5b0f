/* Stacking the layers of each frame, as Aseprite's editor shows them. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "image/readers/animation.h"
#include "image/readers/aseprite/blend.h"
#include "image/readers/aseprite/cel.h"

typedef struct step {
    size_t layer;
    int32_t order, z_index;
} step_t;

static bool too_large(const ase_document_t *document, const char *what, int limit,
                      const char *remedy) {
    return job_error(document->reading->job, IN_FILE(document->reading->picture->path),
                     "this Aseprite file has more pixels in %s than the limit of %d; %s", what,
                     limit, remedy);
}

static bool check_layer(const ase_document_t *document, const ase_layer_t *layer, uint64_t *drawn) {
    if (layer->type > ASE_LAYER_TILEMAP || layer->blend_mode >= ASE_BLEND_MODE_COUNT) {
        return reading_unsupported(document->reading, "the layer '%.60s', of an unknown %s",
                                   layer->name,
                                   layer->type > ASE_LAYER_TILEMAP ? "kind" : "blend mode");
    }
    if (layer->type == ASE_LAYER_GROUP && document->composes_groups) {
        *drawn += (uint64_t)document->width * document->height * document->frame_count;
    }
    for (uint32_t frame = 0; frame < document->frame_count; frame++) {
        const ase_cel_t *cel = layer->cels[frame];
        if (cel == NULL) {
            continue;
        }
        const picture_box_t box = ase_cel_box(document, layer, cel);
        const uint64_t stored = (uint64_t)cel->width * cel->height;
        const uint64_t covered = (uint64_t)box.width * box.height;
        if (stored > PICTURE_MOST_PIXELS) {
            return too_large(document, "one cel", PICTURE_MOST_PIXELS,
                             "crop away what lies outside the canvas");
        }
        *drawn += stored > covered ? stored : covered;
    }
    return true;
}

static bool check_cost(const ase_document_t *document) {
    uint64_t drawn = 0, in_tiles = 0;
    for (size_t i = 0; i < document->layers.count; i++) {
        const ase_layer_t *layer = &document->layers.items[i];
        if (layer->is_shown && !check_layer(document, layer, &drawn)) {
            return false;
        }
    }
    for (size_t i = 0; i < document->tilesets.count && in_tiles <= PICTURE_MOST_PIXELS; i++) {
        const ase_tileset_t *tileset = document->tilesets.items[i];
        in_tiles += (uint64_t)tileset->tile_count * tileset->tile_width * tileset->tile_height;
    }
    if (in_tiles > PICTURE_MOST_PIXELS) {
        return too_large(document, "its tile sets", PICTURE_MOST_PIXELS, "delete unused tiles");
    }
    return drawn <= ASE_MOST_DRAWN || too_large(document, "its visible layers, over all frames,",
                                                ASE_MOST_DRAWN, "merge or hide some layers");
}

/* No two steps are equal: layers of one order differ in their z-index. */
static int compare_steps(const void *a, const void *b) {
    const step_t *first = a, *second = b;
    return first->order != second->order ? first->order - second->order
                                         : first->z_index - second->z_index;
}

/* Lists what is drawn of the layers from `first` to the end of their group, from the back. Hidden
 * layers count towards the order. So do those within groups, unless groups are composed apart. */
static size_t plan(const ase_document_t *document, size_t first, uint32_t depth, uint32_t frame,
                   step_t *steps) {
    size_t count = 0;
    int32_t position = 0;
    for (size_t i = first; i < document->layers.count && document->layers.items[i].depth >= depth;
         i++) {
        const ase_layer_t *layer = &document->layers.items[i];
        if (document->composes_groups && layer->depth != depth) {
            continue;
        }
        const ase_cel_t *cel = layer->cels[frame];
        const int32_t z_index = cel != NULL ? cel->z_index : 0;
        const bool is_composed = layer->type == ASE_LAYER_GROUP && document->composes_groups;
        position++;
        if (layer->is_shown && !layer->is_background && (cel != NULL || is_composed)) {
            steps[count++] = (step_t){i, position + z_index, z_index};
        }
    }
    qsort(steps, count, sizeof *steps, compare_steps);
    return count;
}

/* `steps` has room for all the layers that are not yet listed. */
/* NOLINTNEXTLINE(misc-no-recursion): ASE_MOST_NESTING bounds it. */
static bool draw_layers(const ase_document_t *document, const ase_layer_t *group, size_t first,
                        uint32_t depth, step_t *steps, const ase_canvas_t *canvas) {
    arena_t *scratch = document->reading->scratch;
    const size_t count = plan(document, first, depth, canvas->frame, steps);
    const bool is_apart = document->composes_groups && count != 0;
    const arena_mark_t mark = arena_mark(scratch);
    ase_canvas_t target = *canvas;
    if (is_apart) {
        target.image = image_new(scratch, document->width, document->height);
    }
    for (size_t i = 0; i < count; i++) {
        const ase_layer_t *layer = &document->layers.items[steps[i].layer];
        if (!(layer->type == ASE_LAYER_GROUP ? draw_layers(document, layer, steps[i].layer + 1,
                                                           depth + 1, steps + count, &target)
                                             : ase_draw_cel(document, layer, &target))) {
            return false;
        }
    }
    if (is_apart) {
        ase_blend_row((ase_blend_mode_t)group->blend_mode, group->opacity, target.image.pixels,
                      image_area(&target.image), canvas->image.pixels);
    }
    arena_release(scratch, mark);
    return true;
}

static bool shows_background(const ase_document_t *document) {
    return document->layers.count != 0 && document->layers.items[0].is_background &&
           document->layers.items[0].is_shown;
}

/* The background lies under all else, whatever the z-indices say. On it, the transparent index is a
 * colour like any other. */
static bool draw_frame(const ase_document_t *document, step_t *steps, const ase_canvas_t *canvas) {
    static const ase_layer_t root = {.blend_mode = ASE_NORMAL, .opacity = 255};
    const size_t area = image_area(&canvas->image);
    if (canvas->indices != NULL) {
        memset(canvas->indices, document->transparent_index, area);
    }
    if (shows_background(document)) {
        const ase_palette_t *palette = document->frames[canvas->frame].palette;
        for (size_t at = 0; at < area && document->pixel_bytes == 1; at++) {
            canvas->image.pixels[at] = palette->colours[document->transparent_index];
        }
        const ase_layer_t *background = document->layers.items;
        if (background->cels[canvas->frame] != NULL &&
            !ase_draw_cel(document, background, canvas)) {
            return false;
        }
    }
    return draw_layers(document, &root, 0, 0, steps, canvas);
}

static void add_palette_if_shared(const ase_document_t *document) {
    const ase_palette_t *palette = document->frames[0].palette;
    for (uint32_t frame = 1; frame < document->frame_count; frame++) {
        if (memcmp(document->frames[frame].palette, palette, sizeof *palette) != 0) {
            return;
        }
    }
    const uint32_t transparent = document->transparent_index;
    reading_add_palette(document->reading,
                        transparent < palette->count ? palette->count : transparent + 1);
    rgba_t *colours = document->reading->picture->palette;
    memcpy(colours, palette->colours, sizeof palette->colours);
    if (!shows_background(document)) {
        colours[transparent].a = 0;
    }
}

bool ase_compose(const ase_document_t *document) {
    const reading_t *reading = document->reading;
    picture_t *picture = reading->picture;
    if (!check_cost(document) ||
        !reading_begin(reading, document->width, document->height, document->frame_count)) {
        return false;
    }
    for (size_t i = 0; i < document->layers.count; i++) {
        const ase_layer_t *layer = &document->layers.items[i];
        if (layer->is_shown && !ase_unpack_tileset(document, layer)) {
            return false;
        }
    }
    if (document->pixel_bytes == 1) {
        add_palette_if_shared(document);
    }
    step_t *steps = ARENA_NEW(reading->scratch, step_t, document->layers.count + 1);
    for (uint32_t frame = 0; frame < document->frame_count; frame++) {
        const ase_canvas_t canvas = {frame, picture->frames[frame],
                                     animation_indices(picture, frame)};
        picture->delays[frame] = document->frame_count > 1 ? document->frames[frame].delay : 0;
        if (!draw_frame(document, steps, &canvas)) {
            return false;
        }
    }
    animation_settle_indices(picture, NO_INDEX);
    return true;
}
