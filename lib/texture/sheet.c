#include "texture/sheet.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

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

static extent_t cropped_size(const picture_t *picture, const sheet_options_t *options) {
    return options->crop.size.width != 0 ? options->crop.size
                                         : (extent_t){picture->width, picture->height};
}

static tile_grid_t grid_by(grid_rule_t rule, extent_t size, const sheet_options_t *options) {
    const tiling_t tiling = {options->tile.width != 0 ? options->tile : size, options->margin,
                             options->spacing, rule};
    return tile_grid_of(tiling, size.width, size.height);
}

static tile_grid_t grid_of(extent_t size, const sheet_options_t *options) {
    return grid_by(options->pads ? GRID_RULE_LDTK : options->rule, size, options);
}

static bool check_crop(job_t *job, const picture_t *picture, const crop_t *crop) {
    return ((uint64_t)crop->x + crop->size.width <= picture->width &&
            (uint64_t)crop->y + crop->size.height <= picture->height) ||
           job_error(job, IN_FILE(picture->path),
                     "--crop %u,%u,%ux%u reaches past the picture, which is %ux%u", crop->x,
                     crop->y, crop->size.width, crop->size.height, picture->width, picture->height);
}

/* The ways to cut a sheet that its tiles do not fill. */
static const char *other_grids(arena_t *arena, extent_t size, const sheet_options_t *options) {
    const tile_grid_t tiled = grid_by(GRID_RULE_TILED, size, options);
    const tile_grid_t ldtk = grid_by(GRID_RULE_LDTK, size, options);
    buffer_t text = {.arena = arena};
    if (tile_grid_count(&ldtk) != 0) {
        buffer_format(&text,
                      "; add --pad for a whole picture, or --grid ldtk, to fill out %u by %u tiles",
                      ldtk.columns, ldtk.rows);
    }
    if (tile_grid_count(&tiled) != 0) {
        buffer_format(&text, "; --grid tiled drops the spare pixels, for %u by %u tiles",
                      tiled.columns, tiled.rows);
    }
    return buffer_text(&text);
}

static bool check_grid(job_t *job, const picture_t *picture, const sheet_options_t *options,
                       const sheet_tally_t *tally) {
    const extent_t tile = tally->tile, size = cropped_size(picture, options);
    const tile_grid_t grid = grid_of(size, options);
    if (options->tile.width == 0 && (size.width != tile.width || size.height != tile.height)) {
        return job_error(job, IN_FILE(picture->path),
                         "it is %ux%u but %s is %ux%u, and the tiles of a texture are of one size; "
                         "give --tile to cut them alike, or -o DIR/ for a texture each",
                         size.width, size.height, tally->path, tile.width, tile.height);
    }
    return tile_grid_count(&grid) != 0 ||
           job_error(job, IN_FILE(picture->path),
                     "the %s is %ux%u, and its %s does not divide into tiles of %ux%u; check "
                     "--tile, --margin (%u) and --spacing (%u)%s",
                     options->crop.size.width != 0 ? "cropped picture" : "picture", size.width,
                     size.height, grid.columns == 0 ? "width" : "height", tile.width, tile.height,
                     options->margin, options->spacing, other_grids(&job->arena, size, options));
}

static void warn_of_editors(job_t *job, const picture_t *picture, const sheet_options_t *options) {
    static const char *const editors[][2] = {{"Tiled", "tiled"}, {"LDtk", "ldtk"}};
    const extent_t size = cropped_size(picture, options);
    const tile_grid_t ours = grid_of(size, options);
    for (size_t i = 0; i < COUNT_OF(editors) && ours.tiling.rule == GRID_RULE_EXACT; i++) {
        const tile_grid_t theirs = grid_by((grid_rule_t)(GRID_RULE_TILED + i), size, options);
        if (theirs.columns != ours.columns || theirs.rows != ours.rows) {
            job_warning(job, WARNING_SHEET_GRID, IN_FILE(picture->path),
                        "it is cut into %u by %u tiles, but %s counts %u by %u; for a level made "
                        "in %s, give --grid %s",
                        ours.columns, ours.rows, editors[i][0], theirs.columns, theirs.rows,
                        editors[i][0], editors[i][1]);
        }
    }
}

bool sheet_admit(job_t *job, const picture_t *picture, const sheet_options_t *options,
                 sheet_tally_t *tally) {
    if (tally->path == NULL) {
        tally->path = picture->path;
        tally->tile = options->tile.width != 0 ? options->tile : cropped_size(picture, options);
    }
    if (!check_crop(job, picture, &options->crop) || !check_grid(job, picture, options, tally)) {
        return false;
    }
    const tile_grid_t grid = grid_of(cropped_size(picture, options), options);
    const size_t whole = (size_t)picture->width * picture->height;
    const size_t filled = tile_grid_count(&grid) * tally->tile.width * tally->tile.height;
    tally->tiles += tile_grid_count(&grid) * picture->frame_count;
    tally->pixels += (filled > whole ? filled : whole) * picture->frame_count;
    if (tally->tiles > SHEET_MOST_TILES) {
        return job_error(job, IN_FILE(picture->path),
                         "it makes %zu tiles, over the limit of %d; check --tile, or split the "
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

/* One frame's pixels or indices. */
typedef struct items {
    const void *data;
    extent_t size;
    size_t item_bytes;
} items_t;

static void *cropped(arena_t *arena, items_t items, const crop_t *crop, uint8_t *out) {
    const size_t row_bytes = crop->size.width * items.item_bytes;
    out = out != NULL ? out : arena_alloc(arena, crop->size.height, row_bytes);
    for (size_t y = 0; y < crop->size.height; y++) {
        const size_t first = (crop->y + y) * items.size.width + crop->x;
        memmove(out + y * row_bytes, (const uint8_t *)items.data + first * items.item_bytes,
                row_bytes);
    }
    return out;
}

static void crop_picture(arena_t *arena, picture_t *picture, const crop_t *crop) {
    const extent_t size = {picture->width, picture->height};
    for (size_t i = 0; i < picture->frame_count; i++) {
        image_t *frame = &picture->frames[i];
        const size_t old_area = image_area(frame);
        *frame =
            (image_t){crop->size.width, crop->size.height,
                      cropped(arena, (items_t){frame->pixels, size, sizeof(rgba_t)}, crop, NULL)};
        if (picture->indices != NULL) {
            cropped(arena, (items_t){picture->indices + i * old_area, size, 1}, crop,
                    picture->indices + i * image_area(frame));
        }
    }
    picture->width = crop->size.width;
    picture->height = crop->size.height;
}

static bool is_whole(extent_t part, extent_t tile) {
    return part.width == tile.width && part.height == tile.height;
}

/* A tile as one run. Past the picture's edge it has `filler`, or if that is NULL the edge again. */
static void *cut(arena_t *arena, items_t items, const tile_grid_t *grid, uint32_t index,
                 const void *filler) {
    const extent_t tile = grid->tiling.tile, part = tile_grid_part(grid, index, items.size);
    const size_t bytes = items.item_bytes;
    if (items.size.width == tile.width && is_whole(part, tile)) {
        return (uint8_t *)items.data + tile_grid_corner(grid, index).y * tile.width * bytes;
    }
    uint8_t *out = arena_alloc(arena, (size_t)tile.width * tile.height, bytes);
    tile_grid_copy(grid, index, items.data, items.size, bytes, out);
    for (size_t y = 0; y < tile.height; y++) {
        const uint8_t *edge_row =
            out + (y < part.height ? y : part.height - 1) * tile.width * bytes;
        for (size_t x = y < part.height ? part.width : 0; x < tile.width; x++) {
            const uint8_t *edge = edge_row + (x < part.width ? x : part.width - 1) * bytes;
            memcpy(out + (y * tile.width + x) * bytes, filler != NULL ? filler : edge, bytes);
        }
    }
    return out;
}

/* The first transparent entry, which is added if there is none. Without room, the indices go. */
static uint8_t transparent_index(arena_t *arena, sheet_t *sheet) {
    uint32_t index = 0;
    while (index < sheet->palette_count && sheet->palette[index].a != 0) {
        index++;
    }
    if (index == PICTURE_MOST_COLOURS) {
        sheet->indices = NULL;
    } else if (index == sheet->palette_count) {
        rgba_t *longer = ARENA_NEW(arena, rgba_t, ++sheet->palette_count);
        sheet->palette = memcpy(longer, sheet->palette, index * sizeof *longer);
    }
    return (uint8_t)index;
}

static void add_tile(arena_t *arena, const picture_t *picture, uint32_t frame, uint32_t index,
                     const sheet_options_t *options, sheet_t *sheet) {
    const extent_t size = {picture->width, picture->height};
    const tile_grid_t grid = grid_of(size, options);
    const bool clears =
        !options->pads && !is_whole(tile_grid_part(&grid, index, size), grid.tiling.tile);
    const uint32_t at = sheet->tile_count++;
    const image_t *whole = &picture->frames[frame];
    image_t *tile = &sheet->tiles[at];
    *tile = (image_t){sheet->width, sheet->height,
                      cut(arena, (items_t){whole->pixels, size, sizeof(rgba_t)}, &grid, index,
                          clears ? &(rgba_t){0} : NULL)};
    const size_t area = image_area(tile);
    sheet_apply_alpha(options, tile->pixels, area);
    sheet->has_alpha = sheet->has_alpha || colours_have_alpha(tile->pixels, area);
    sheet->delays[at] = picture->delays[frame];
    const uint8_t clear = clears && sheet->indices != NULL ? transparent_index(arena, sheet) : 0;
    if (sheet->indices != NULL) {
        const items_t all = {picture->indices + frame * image_area(whole), size, 1};
        const uint8_t *indices = cut(arena, all, &grid, index, clears ? &clear : NULL);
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
    const tile_grid_t grid = grid_of((extent_t){picture->width, picture->height}, options);
    for (uint32_t frame = 0; frame < picture->frame_count; frame++) {
        for (uint32_t tile = 0; tile < tile_grid_count(&grid); tile++) {
            add_tile(arena, picture, frame, tile, options, sheet);
        }
    }
}

arrangement_t sheet_stack(const sheet_t *sheet, uint32_t columns) {
    const uint32_t rows = (sheet->tile_count - 1) / columns + 1;
    return (arrangement_t){columns * sheet->width, rows * sheet->height, columns, 0, 0};
}

/* Several frames or pictures have no one arrangement, so they are shown one under another. */
static arrangement_t arrangement_of(const picture_t *pictures, size_t picture_count,
                                    const sheet_options_t *options, const sheet_t *sheet) {
    const tile_grid_t grid = grid_of((extent_t){pictures->width, pictures->height}, options);
    if (picture_count != 1 || pictures->frame_count != 1) {
        return sheet_stack(sheet, grid.columns);
    }
    /* Part tiles make the sheet larger than its picture. */
    const tile_corner_t last = tile_grid_corner(&grid, sheet->tile_count - 1);
    const uint32_t right = (uint32_t)last.x + sheet->width,
                   bottom = (uint32_t)last.y + sheet->height;
    return (arrangement_t){right > pictures->width ? right : pictures->width,
                           bottom > pictures->height ? bottom : pictures->height, grid.columns,
                           options->margin, options->spacing};
}

static bool uses_colour(const picture_t *picture, rgba_t key, uint32_t *nearest_gap,
                        rgba_t *nearest) {
    for (const image_t *frame = picture->frames; frame < picture->frames + picture->frame_count;
         frame++) {
        for (size_t i = 0; i < image_area(frame); i++) {
            const rgba_t pixel = frame->pixels[i];
            const uint32_t gap =
                (uint32_t)(abs(pixel.r - key.r) + abs(pixel.g - key.g) + abs(pixel.b - key.b));
            if (gap == 0) {
                return true;
            }
            if (gap < *nearest_gap) {
                *nearest_gap = gap;
                *nearest = pixel;
            }
        }
    }
    return false;
}

void sheet_check_key(job_t *job, const picture_t *pictures, size_t count, rgba_t key) {
    uint32_t gap = UINT32_MAX;
    rgba_t nearest = {0};
    for (size_t i = 0; i < count; i++) {
        if (uses_colour(&pictures[i], key, &gap, &nearest)) {
            return;
        }
    }
    job_warning(job, WARNING_UNUSED_KEY, IN_FILE(pictures->path),
                "no pixel has the colour key %02x%02x%02x, so it makes none transparent; the "
                "nearest colour there is %02x%02x%02x",
                key.r, key.g, key.b, nearest.r, nearest.g, nearest.b);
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
    for (size_t i = 0; i < picture_count; i++) {
        warn_of_editors(job, &pictures[i], options);
        if (options->crop.size.width != 0) {
            crop_picture(&job->arena, &pictures[i], &options->crop);
        }
    }
    if (options->key.a != 0 && !options->key_names_entry) {
        sheet_check_key(job, pictures, picture_count, options->key);
    }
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
