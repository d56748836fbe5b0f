/* Which stamps are on the screen together. A draw list uploads a page once for each layer that
 * shows it, so a sighting is what one layer shows on one screen. Screens are taken half a screen
 * apart, and with animated tiles at several times.
 */
#include "project/art/gallery.h"
#include "project/art/lookup.h"
#include "project/art/mirror.h"

enum {
    BLOCK_WIDTH = 160,
    BLOCK_HEIGHT = 120,
    PHASES = 4,
    EVERY_PHASE = (1 << PHASES) - 1,
    MOST_OVERLAPPING = 256, /* in a layer of more screens, they are taken side by side */
    MOST_EMPHASIS = 16,
    /* Pages are chosen from a sample, so far more cells than these would be read in vain. */
    ENOUGH_CELLS = 1 << 17,
    ENOUGH_CELLS_A_STAMP = 128,
    FAR = 1 << 20 /* blocks: makes every place positive */
};

/* A stamp in a block. */
typedef struct mark {
    uint32_t x, y;
    uint32_t stamp;
    uint32_t phases;
} mark_t;

typedef struct watcher {
    gallery_t *gallery;
    const album_t *album;
    const uint32_t *motifs;         /* by look */
    uint64_t (*uses)[ORIENTATIONS]; /* by look */
    uint64_t *last_blocks;          /* by look: where it was last marked */
    size_t *last_sightings;         /* by stamp: that has it, from 1 */
    LIST(mark_t) marks;             /* of the stratum in hand */
    bool is_animated;
    uint32_t stride;      /* one patch of cells in so many is watched */
    uint32_t most_stride; /* for a stratum that has patches enough */
} watcher_t;

static kiln_range parts_of(const watcher_t *watcher, uint32_t look) {
    const uint32_t motif = watcher->motifs[look];
    return motif != NO_MOTIF ? watcher->gallery->motifs.items[motif].parts : (kiln_range){0, 0};
}

static const kiln_animation *animation_of(const watcher_t *watcher, uint32_t look) {
    const scenery_t *scenery = &watcher->album->scenery;
    const kiln_picture *picture = &scenery->looks.items[look].picture;
    return (picture->flags & KILN_PICTURE_ANIMATED) != 0
               ? &scenery->animations.items[picture->first]
               : NULL;
}

static uint32_t block_of(int64_t subpixels, int64_t side) {
    return (uint32_t)((subpixels + FAR * side * KILN_SUBPIXELS) / (side * KILN_SUBPIXELS));
}

static void mark_still(watcher_t *watcher, uint32_t look, const kiln_placing *placing,
                       uint32_t phases) {
    const kiln_picture *picture = &watcher->album->scenery.looks.items[look].picture;
    const kiln_range parts = parts_of(watcher, look);
    for (uint32_t i = parts.first; i < parts.first + parts.count; i++) {
        const part_t *part = &watcher->gallery->parts.items[i];
        const int64_t x = picture->x + part->x + part->width / 2;
        const int64_t y = picture->y + part->y + part->height / 2;
        const int64_t at_x = placing->x + (x * placing->across_x + y * placing->down_x) / 256;
        const int64_t at_y = placing->y + (x * placing->across_y + y * placing->down_y) / 256;
        *LIST_PUSH(&watcher->gallery->scratch, &watcher->marks) = (mark_t){
            block_of(at_x, BLOCK_WIDTH), block_of(at_y, BLOCK_HEIGHT), part->stamp, phases};
    }
}

static void mark_look(watcher_t *watcher, uint32_t look, const kiln_placing *placing) {
    const kiln_animation *animation = animation_of(watcher, look);
    if (animation == NULL) {
        mark_still(watcher, look, placing, EVERY_PHASE);
        return;
    }
    watcher->is_animated = true;
    const kiln_frame *frames = &watcher->album->scenery.frames.items[animation->frames.first];
    const uint32_t count = animation->frames.count;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t first = (uint32_t)((uint64_t)i * PHASES / count);
        const uint32_t end = (uint32_t)((uint64_t)(i + 1) * PHASES / count);
        mark_still(watcher, frames[i].picture, placing,
                   end > first ? (1U << end) - (1U << first) : 1U << first);
    }
}

static void mark_tile(watcher_t *watcher, const kiln_stratum *stratum, uint32_t tile,
                      uint32_t flips, int64_t x, int64_t y) {
    const uint32_t index = tile - stratum->first_tile;
    const uint32_t look = index < stratum->tiles.count
                              ? watcher->album->scenery.tiles.items[stratum->tiles.first + index]
                              : KILN_NO_PICTURE;
    if (look == KILN_NO_PICTURE) {
        return;
    }
    watcher->uses[look][flips % ORIENTATIONS]++;
    const uint64_t block = (uint64_t)block_of(x, BLOCK_WIDTH) << 32 | block_of(y, BLOCK_HEIGHT);
    if (watcher->last_blocks[look] != block) {
        watcher->last_blocks[look] = block;
        mark_look(watcher, look, &(kiln_placing){(int32_t)x, (int32_t)y, 65536, 0, 0, 65536});
    }
}

static void mark_patch(watcher_t *watcher, const kiln_stratum *stratum, const level_layer_t *layer,
                       uint32_t left, uint32_t top, extent_t size) {
    const kiln_grid *grid = &stratum->grid;
    for (int64_t row = top; row < top + size.height && row < layer->height; row++) {
        size_t cell = (size_t)row * layer->width + left;
        for (int64_t column = left; column < left + size.width && column < layer->width;
             column++, cell++) {
            if (layer->cells[cell] != 0) {
                mark_tile(watcher, stratum, layer->cells[cell],
                          layer->flips != NULL ? layer->flips[cell] : 0,
                          grid->x + column * grid->across_x + row * grid->down_x,
                          grid->y + column * grid->across_y + row * grid->down_y);
            }
        }
    }
}

/* A patch is about two screens each way. */
static void mark_cells(watcher_t *watcher, const kiln_stratum *stratum,
                       const level_layer_t *layer) {
    const extent_t size = {4 * BLOCK_WIDTH / (layer->tile_width + 1) + 1,
                           4 * BLOCK_HEIGHT / (layer->tile_height + 1) + 1};
    const uint32_t columns = (layer->width + size.width - 1) / size.width;
    const uint32_t count = columns * ((layer->height + size.height - 1) / size.height);
    watcher->stride = count < watcher->most_stride ? count + (count == 0) : watcher->most_stride;
    for (uint32_t first = 0; first < count; first += watcher->stride) {
        const uint64_t chance = lookup_mix(watcher->gallery->sightings.count, first + 1) >> 16;
        const uint32_t patch = first + (uint32_t)(chance % watcher->stride);
        mark_patch(watcher, stratum, layer, patch % columns * size.width,
                   patch / columns * size.height, size);
    }
}

static void mark_tiles(watcher_t *watcher, const kiln_stratum *stratum) {
    const level_layer_t *layer = &watcher->album->level->layers.items[stratum->layer];
    const kiln_grid *grid = &stratum->grid;
    if (layer->cells != NULL) {
        mark_cells(watcher, stratum, layer);
    }
    for (size_t i = 0; i < layer->placed.count; i++) {
        const level_placed_t *placed = &layer->placed.items[i];
        mark_tile(watcher, stratum, placed->tile, placed->flips,
                  grid->x + (int64_t)placed->x * KILN_SUBPIXELS,
                  grid->y + (int64_t)placed->y * KILN_SUBPIXELS);
    }
}

static void begin_sighting(gallery_t *gallery, uint32_t weight) {
    *LIST_PUSH(&gallery->job->arena, &gallery->sightings) =
        (sighting_t){gallery->sighted.count, 0, weight != 0 ? weight : 1};
}

static void sight(watcher_t *watcher, uint32_t stamp) {
    gallery_t *gallery = watcher->gallery;
    if (watcher->last_sightings[stamp] != gallery->sightings.count) {
        watcher->last_sightings[stamp] = gallery->sightings.count;
        gallery->sightings.items[gallery->sightings.count - 1].count++;
        *LIST_PUSH(&gallery->job->arena, &gallery->sighted) = stamp;
    }
}

static void end_sighting(gallery_t *gallery) {
    gallery->sightings.count -= gallery->sightings.items[gallery->sightings.count - 1].count == 0;
}

/* The marks of a stratum, block by block. */
typedef struct blocks {
    uint32_t left, top, columns, rows;
    uint32_t shift; /* blocks are joined where the marks are few and far apart */
    size_t *ends;
    mark_t *marks;
} blocks_t;

static size_t block_index(const blocks_t *blocks, const mark_t *mark) {
    return (size_t)((mark->y - blocks->top) >> blocks->shift) * blocks->columns +
           ((mark->x - blocks->left) >> blocks->shift);
}

static blocks_t sort_marks(const watcher_t *watcher) {
    arena_t *scratch = &watcher->gallery->scratch;
    const mark_t *marks = watcher->marks.items;
    const size_t count = watcher->marks.count;
    blocks_t blocks = {.left = UINT32_MAX, .top = UINT32_MAX};
    uint32_t right = 0, bottom = 0;
    for (const mark_t *mark = marks; mark < marks + count; mark++) {
        blocks.left = mark->x < blocks.left ? mark->x : blocks.left;
        blocks.top = mark->y < blocks.top ? mark->y : blocks.top;
        right = mark->x > right ? mark->x : right;
        bottom = mark->y > bottom ? mark->y : bottom;
    }
    for (;; blocks.shift++) {
        blocks.columns = (uint32_t)((uint64_t)(right - blocks.left) >> blocks.shift) + 1;
        blocks.rows = (uint32_t)((uint64_t)(bottom - blocks.top) >> blocks.shift) + 1;
        if (blocks.columns != 0 && blocks.rows != 0 &&
            (uint64_t)blocks.columns * blocks.rows <= (uint64_t)count * 4 + 1024) {
            break;
        }
    }
    const size_t block_count = (size_t)blocks.columns * blocks.rows;
    blocks.ends = ARENA_NEW(scratch, size_t, block_count + 1);
    blocks.marks = ARENA_NEW(scratch, mark_t, count);
    for (size_t i = 0; i < count; i++) {
        blocks.ends[block_index(&blocks, &marks[i]) + 1]++;
    }
    for (size_t i = 1; i <= block_count; i++) {
        blocks.ends[i] += blocks.ends[i - 1];
    }
    for (size_t i = 0; i < count; i++) {
        blocks.marks[blocks.ends[block_index(&blocks, &marks[i])]++] = marks[i];
    }
    return blocks;
}

static void sight_screen(watcher_t *watcher, const blocks_t *blocks, uint32_t column, uint32_t row,
                         uint32_t phases, uint32_t weight) {
    begin_sighting(watcher->gallery, weight);
    for (uint32_t y = row; y < row + 2 && y < blocks->rows; y++) {
        const size_t first = (size_t)y * blocks->columns + column;
        const size_t end = blocks->ends[column + 1 < blocks->columns ? first + 1 : first];
        for (size_t i = first != 0 ? blocks->ends[first - 1] : 0; i < end; i++) {
            if ((blocks->marks[i].phases & phases) != 0) {
                sight(watcher, blocks->marks[i].stamp);
            }
        }
    }
    end_sighting(watcher->gallery);
}

static uint32_t screens_along(uint64_t blocks) {
    return blocks > 1 ? (uint32_t)(blocks - 1) : 1;
}

/* A layer that repeats or lags behind the camera shows each of its screens for longer. */
static uint32_t weight_of(const watcher_t *watcher, const kiln_stratum *stratum, uint64_t screens) {
    if ((stratum->flags & KILN_LAYER_VISIBLE) == 0) {
        return 1;
    }
    if (stratum->parallax_x == 65536 && stratum->parallax_y == 65536 && stratum->period_x == 0 &&
        stratum->period_y == 0) {
        return SIGHTING_WEIGHT;
    }
    const kiln_box *bounds = &watcher->album->scenery.record.bounds;
    const uint64_t of_level =
        (uint64_t)screens_along((uint64_t)(bounds->right - bounds->left) / BLOCK_WIDTH + 1) *
        screens_along((uint64_t)(bounds->bottom - bounds->top) / BLOCK_HEIGHT + 1);
    const uint64_t emphasis = of_level / screens;
    if (emphasis == 0) {
        return SIGHTING_WEIGHT;
    }
    return SIGHTING_WEIGHT * (emphasis < MOST_EMPHASIS ? (uint32_t)emphasis : MOST_EMPHASIS);
}

static void sight_marks(watcher_t *watcher, const kiln_stratum *stratum) {
    const blocks_t blocks = sort_marks(watcher);
    const uint64_t screens = (uint64_t)screens_along(blocks.columns) * screens_along(blocks.rows);
    const uint32_t step = screens > MOST_OVERLAPPING ? 2 : 1;
    const uint32_t weight = weight_of(watcher, stratum, screens) * step * step * watcher->stride;
    for (uint32_t row = 0; row < screens_along(blocks.rows) + step - 1; row += step) {
        for (uint32_t column = 0; column < screens_along(blocks.columns) + step - 1;
             column += step) {
            if (!watcher->is_animated) {
                sight_screen(watcher, &blocks, column, row, EVERY_PHASE, weight);
            }
            for (uint32_t phase = 0; phase < PHASES && watcher->is_animated; phase++) {
                sight_screen(watcher, &blocks, column, row, 1U << phase, weight / PHASES);
            }
        }
    }
}

static void watch_stratum(watcher_t *watcher, const kiln_stratum *stratum) {
    const scenery_t *scenery = &watcher->album->scenery;
    arena_t *scratch = &watcher->gallery->scratch;
    const arena_mark_t mark = arena_mark(scratch);
    watcher->marks.items = NULL;
    watcher->marks.count = watcher->marks.capacity = 0;
    watcher->is_animated = false;
    watcher->stride = 1;
    if (stratum->tiles.count != 0) {
        watcher->last_blocks = ARENA_NEW(scratch, uint64_t, scenery->looks.count);
        mark_tiles(watcher, stratum);
    }
    for (uint32_t i = 0; i < stratum->decals.count; i++) {
        const kiln_decal *decal = &scenery->decals.items[stratum->decals.first + i];
        if (decal->picture != KILN_NO_PICTURE) {
            watcher->uses[decal->picture][0]++;
            mark_look(watcher, decal->picture, &decal->placing);
        }
    }
    if (watcher->marks.count != 0) {
        sight_marks(watcher, stratum);
    }
    arena_release(scratch, mark);
}

/* A game shows a sprite at several of its frames at once, and above all at those of one run. */
static void watch_animation(watcher_t *watcher, const kiln_animation *animation) {
    begin_sighting(watcher->gallery, SIGHTING_WEIGHT);
    for (uint32_t i = 0; i < animation->frames.count; i++) {
        const uint32_t look =
            watcher->album->scenery.frames.items[animation->frames.first + i].picture;
        const kiln_range parts = parts_of(watcher, look);
        watcher->uses[look][0]++;
        for (uint32_t j = parts.first; j < parts.first + parts.count; j++) {
            sight(watcher, watcher->gallery->parts.items[j].stamp);
        }
    }
    end_sighting(watcher->gallery);
}

static void count_uses(const watcher_t *watcher, uint32_t look, const uint64_t *uses) {
    const kiln_range parts = parts_of(watcher, look);
    for (uint32_t i = parts.first; i < parts.first + parts.count; i++) {
        const part_t *part = &watcher->gallery->parts.items[i];
        for (uint32_t flips = 0; flips < ORIENTATIONS; flips++) {
            watcher->gallery->stamps.items[part->stamp].uses[mirror_then(part->flips, flips)] +=
                uses[flips];
        }
    }
}

static void watch_album(watcher_t *watcher) {
    const scenery_t *scenery = &watcher->album->scenery;
    for (size_t i = 0; i < scenery->strata.count; i++) {
        watch_stratum(watcher, &scenery->strata.items[i]);
    }
    for (size_t i = 0; i < scenery->animations.count && watcher->album->level == NULL; i++) {
        watch_animation(watcher, &scenery->animations.items[i]);
    }
    for (uint32_t look = 0; look < scenery->looks.count; look++) {
        const kiln_animation *animation = animation_of(watcher, look);
        count_uses(watcher, look, watcher->uses[look]);
        for (uint32_t i = 0; animation != NULL && i < animation->frames.count; i++) {
            count_uses(watcher, scenery->frames.items[animation->frames.first + i].picture,
                       watcher->uses[look]);
        }
    }
}

static uint32_t stride_for(const gallery_t *gallery) {
    uint64_t cells = 0;
    for (size_t i = 0; i < gallery->request->album_count; i++) {
        const album_t *album = gallery->request->albums[i];
        for (size_t j = 0; j < album->scenery.strata.count; j++) {
            const kiln_stratum *stratum = &album->scenery.strata.items[j];
            if (stratum->tiles.count != 0) {
                const level_layer_t *layer = &album->level->layers.items[stratum->layer];
                cells += (uint64_t)layer->width * layer->height;
            }
        }
    }
    return (uint32_t)(cells /
                      (ENOUGH_CELLS + (uint64_t)gallery->stamps.count * ENOUGH_CELLS_A_STAMP)) +
           1;
}

void gallery_sight(gallery_t *gallery) {
    const uint32_t most_stride = stride_for(gallery);
    size_t *last_sightings = ARENA_NEW(&gallery->scratch, size_t, gallery->stamps.count);
    for (size_t i = 0; i < gallery->request->album_count; i++) {
        const arena_mark_t mark = arena_mark(&gallery->scratch);
        const album_t *album = gallery->request->albums[i];
        watcher_t watcher = {.gallery = gallery,
                             .album = album,
                             .motifs = gallery->look_motifs[i],
                             .last_sightings = last_sightings,
                             .most_stride = most_stride};
        watcher.uses =
            arena_alloc(&gallery->scratch, album->scenery.looks.count, sizeof *watcher.uses);
        watch_album(&watcher);
        arena_release(&gallery->scratch, mark);
    }
}
