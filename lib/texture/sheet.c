#include "texture/sheet.h"

#include <string.h>

#include "image/grid.h"

bool colours_have_alpha(const rgba_t *colours, size_t count) {
    uint32_t common = UINT32_MAX;
    for (size_t i = 0; i < count; i++) {
        common &= colour_key(colours[i]);
    }
    return common >> 24 != 255;
}

void sheet_apply_alpha(const sheet_options_t *options, rgba_t *colours, size_t count) {
    const rgba_t key = options->key;
    for (size_t i = 0; key.a != 0 && i < count; i++) {
        if (colours[i].r == key.r && colours[i].g == key.g && colours[i].b == key.b) {
            colours[i].a = 0;
        }
    }
    for (size_t i = 0; options->alpha_threshold != 0 && i < count; i++) {
        colours[i].a = colours[i].a >= options->alpha_threshold ? 255 : 0;
    }
}

static tile_grid_t grid_of(const picture_t *picture, const sheet_options_t *options) {
    const extent_t whole = {picture->width, picture->height};
    const tiling_t tiling = {options->tile.width != 0 ? options->tile : whole, options->margin,
                             options->spacing, GRID_RULE_EXACT};
    return tile_grid_of(tiling, whole.width, whole.height);
}

static bool check_grid(job_t *job, const picture_t *picture, const sheet_options_t *options,
                       const sheet_tally_t *tally) {
    const extent_t tile = tally->tile;
    const tile_grid_t grid = grid_of(picture, options);
    if (options->tile.width == 0 &&
        (picture->width != tile.width || picture->height != tile.height)) {
        return job_error(job, IN_FILE(picture->path),
                         "it is %ux%u but %s is %ux%u, and the tiles of a texture are of one size; "
                         "give --tile to cut them alike, or -o DIR/ for a texture each",
                         picture->width, picture->height, tally->path, tile.width, tile.height);
    }
    return tile_grid_count(&grid) != 0 ||
           job_error(job, IN_FILE(picture->path),
                     "the picture is %ux%u, and its %s does not divide into tiles of %ux%u; check "
                     "--tile, --margin (%u) and --spacing (%u)",
                     picture->width, picture->height, grid.columns == 0 ? "width" : "height",
                     tile.width, tile.height, options->margin, options->spacing);
}

bool sheet_admit(job_t *job, const picture_t *picture, const sheet_options_t *options,
                 sheet_tally_t *tally) {
    if (tally->path == NULL) {
        tally->path = picture->path;
        tally->tile =
            options->tile.width != 0 ? options->tile : (extent_t){picture->width, picture->height};
    }
    if (!check_grid(job, picture, options, tally)) {
        return false;
    }
    const tile_grid_t grid = grid_of(picture, options);
    tally->tiles += tile_grid_count(&grid) * picture->frame_count;
    tally->pixels += (size_t)picture->width * picture->height * picture->frame_count;
    if (tally->tiles > SHEET_MOST_TILES) {
        return job_error(job, IN_FILE(picture->path),
                         "it makes %zu tiles, over the limit of %d; use larger tiles, or split the "
                         "sheet",
                         tally->tiles, SHEET_MOST_TILES);
    }
    return tally->pixels <= PICTURE_MOST_PIXELS ||
           job_error(job, IN_FILE(picture->path),
                     "it brings the texture to %zu pixels, over the limit of %d; make several "
                     "textures",
                     tally->pixels, PICTURE_MOST_PIXELS);
}

static bool share_a_palette(const picture_t *pictures, size_t count) {
    for (const picture_t *picture = pictures; picture < pictures + count; picture++) {
        if (picture->indices == NULL || picture->palette_count != pictures->palette_count ||
            memcmp(picture->palette, pictures->palette, picture->palette_count * sizeof(rgba_t)) !=
                0) {
            return false;
        }
    }
    return true;
}

/* A tile-sized rectangle of a picture's pixels or indices, as one run. */
static const void *cut(arena_t *arena, const void *corner, size_t item_bytes,
                       const picture_t *picture, const sheet_t *sheet) {
    if (picture->width == sheet->width) {
        return corner;
    }
    const size_t row_bytes = sheet->width * item_bytes;
    uint8_t *tile = arena_alloc(arena, sheet->height, row_bytes);
    for (size_t y = 0; y < sheet->height; y++) {
        memcpy(tile + y * row_bytes, (const uint8_t *)corner + y * picture->width * item_bytes,
               row_bytes);
    }
    return tile;
}

static void add_tile(arena_t *arena, const picture_t *picture, uint32_t frame, size_t corner,
                     const sheet_options_t *options, sheet_t *sheet) {
    const uint32_t at = sheet->tile_count++;
    const image_t *whole = &picture->frames[frame];
    image_t *tile = &sheet->tiles[at];
    *tile = (image_t){sheet->width, sheet->height,
                      (rgba_t *)cut(arena, whole->pixels + corner, sizeof(rgba_t), picture, sheet)};
    const size_t area = image_area(tile);
    sheet_apply_alpha(options, tile->pixels, area);
    sheet->has_alpha = sheet->has_alpha || colours_have_alpha(tile->pixels, area);
    sheet->delays[at] = picture->delays[frame];
    if (sheet->indices != NULL) {
        const uint8_t *indices =
            cut(arena, picture->indices + frame * image_area(whole) + corner, 1, picture, sheet);
        uint8_t highest = (uint8_t)sheet->highest_index;
        for (size_t i = 0; i < area; i++) {
            highest = indices[i] > highest ? indices[i] : highest;
        }
        sheet->indices[at] = indices;
        sheet->highest_index = highest;
    }
}

static void add_picture(arena_t *arena, const picture_t *picture, const sheet_options_t *options,
                        sheet_t *sheet) {
    const tile_grid_t grid = grid_of(picture, options);
    for (uint32_t frame = 0; frame < picture->frame_count; frame++) {
        for (uint32_t tile = 0; tile < tile_grid_count(&grid); tile++) {
            const tile_corner_t corner = tile_grid_corner(&grid, tile);
            add_tile(arena, picture, frame, corner.y * picture->width + corner.x, options, sheet);
        }
    }
}

/* Several frames or pictures have no one arrangement, so they are shown one under another. */
static arrangement_t arrangement_of(const picture_t *pictures, size_t picture_count,
                                    const sheet_options_t *options, const sheet_t *sheet) {
    const uint32_t columns = grid_of(pictures, options).columns;
    if (picture_count == 1 && pictures->frame_count == 1) {
        return (arrangement_t){pictures->width, pictures->height, columns, options->margin,
                               options->spacing};
    }
    const uint32_t rows = (sheet->tile_count - 1) / columns + 1;
    return (arrangement_t){columns * sheet->width, rows * sheet->height, columns, 0, 0};
}

bool sheet_arrange(job_t *job, picture_t *pictures, size_t picture_count,
                   const sheet_options_t *options, sheet_t *sheet) {
    sheet_tally_t tally = {0};
    const picture_t *picture = pictures;
    do {
        if (!sheet_admit(job, picture, options, &tally)) {
            return false;
        }
    } while (++picture < pictures + picture_count);
    *sheet = (sheet_t){
        .path = tally.path,
        .width = tally.tile.width,
        .height = tally.tile.height,
        .tiles = ARENA_NEW(&job->arena, image_t, tally.tiles),
        .delays = ARENA_NEW(&job->arena, uint32_t, tally.tiles),
        .level_count = 1,
    };
    if (share_a_palette(pictures, picture_count)) {
        sheet_apply_alpha(options, pictures->palette, pictures->palette_count);
        sheet->indices = ARENA_NEW(&job->arena, const uint8_t *, tally.tiles);
        sheet->palette = pictures->palette;
        sheet->palette_count = pictures->palette_count;
    }
    for (size_t i = 0; i < picture_count; i++) {
        add_picture(&job->arena, &pictures[i], options, sheet);
    }
    sheet->source = arrangement_of(pictures, picture_count, options, sheet);
    return true;
}

const image_t *sheets_tiles(arena_t *arena, const sheet_t *sheets, size_t sheet_count,
                            size_t *tile_count) {
    *tile_count = 0;
    for (size_t i = 0; i < sheet_count; i++) {
        *tile_count += sheets[i].tile_count;
    }
    image_t *tiles = ARENA_NEW(arena, image_t, *tile_count);
    for (size_t i = 0, at = 0; i < sheet_count; at += sheets[i++].tile_count) {
        memcpy(tiles + at, sheets[i].tiles, sheets[i].tile_count * sizeof *tiles);
    }
    return tiles;
}
