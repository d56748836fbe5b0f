#include "kiln_art.h"

#include "kiln_internal.h"

static const uint8_t item_sizes[KILN_ART_TABLE_COUNT] = {
    [KILN_ART_TEXTURES] = sizeof(kiln_text),
    [KILN_ART_STRATA] = sizeof(kiln_stratum),
    [KILN_ART_DECALS] = sizeof(kiln_decal),
    [KILN_ART_ANIMATIONS] = sizeof(kiln_animation),
    [KILN_ART_FRAMES] = sizeof(kiln_frame),
    [KILN_ART_SLICES] = sizeof(kiln_slice),
    [KILN_ART_PAGES] = sizeof(kiln_page_record),
    [KILN_ART_PIECES] = sizeof(kiln_piece),
    [KILN_ART_PICTURES] = sizeof(kiln_picture),
    [KILN_ART_TILES] = sizeof(uint16_t),
    [KILN_ART_STRINGS] = 1,
};

static uint32_t count_of(const kiln_art *art, uint32_t table) {
    return art->info->tables[table].count;
}

static bool range_holds(const kiln_art *art, kiln_range range, uint32_t table) {
    return kiln_run_fits(range.first, range.count, count_of(art, table));
}

static bool find_tables(kiln_art *art) {
    const kiln_art_record *info = art->info;
    const void *tables[KILN_ART_TABLE_COUNT];
    for (uint32_t i = 0; i < KILN_ART_TABLE_COUNT; i++) {
        const kiln_table *table = &info->tables[i];
        if (table->offset % sizeof(uint32_t) != 0 ||
            !kiln_fits(table->offset, table->count, item_sizes[i], info->header.size)) {
            return false;
        }
        tables[i] = (const uint8_t *)info + table->offset;
    }
    art->texture_names = tables[KILN_ART_TEXTURES];
    art->strata = tables[KILN_ART_STRATA];
    art->decals = tables[KILN_ART_DECALS];
    art->animations = tables[KILN_ART_ANIMATIONS];
    art->frames = tables[KILN_ART_FRAMES];
    art->slices = tables[KILN_ART_SLICES];
    art->page_records = tables[KILN_ART_PAGES];
    art->pieces = tables[KILN_ART_PIECES];
    art->pictures = tables[KILN_ART_PICTURES];
    art->tiles = tables[KILN_ART_TILES];
    art->strings = tables[KILN_ART_STRINGS];
    art->texture_count = count_of(art, KILN_ART_TEXTURES);
    art->stratum_count = count_of(art, KILN_ART_STRATA);
    art->animation_count = count_of(art, KILN_ART_ANIMATIONS);
    art->page_count = count_of(art, KILN_ART_PAGES);
    art->pages = NULL;

    const uint32_t text_size = count_of(art, KILN_ART_STRINGS);
    return text_size != 0 && art->strings[text_size - 1] == '\0' &&
           (art->page_count | art->animation_count | count_of(art, KILN_ART_PIECES) |
            count_of(art, KILN_ART_PICTURES)) <= KILN_ART_MAX_ITEMS;
}

static bool pictures_hold(const kiln_art *art) {
    bool holds = true;
    for (uint32_t i = 0; i < art->texture_count; i++) {
        holds &= art->texture_names[i] < count_of(art, KILN_ART_STRINGS);
    }
    for (uint32_t i = 0; i < art->page_count; i++) {
        const kiln_page_record *page = &art->page_records[i];
        holds &= page->texture < art->texture_count && page->alpha <= UINT8_MAX;
    }
    for (uint32_t i = 0; i < count_of(art, KILN_ART_PIECES); i++) {
        const kiln_piece *piece = &art->pieces[i];
        holds &= piece->page < art->page_count && piece->width != 0 && piece->height != 0 &&
                 piece->flips < KILN_FLIP_HEX_120;
    }
    for (uint32_t i = 0; i < count_of(art, KILN_ART_PICTURES); i++) {
        const kiln_picture *picture = &art->pictures[i];
        holds &=
            (picture->flags & KILN_PICTURE_ANIMATED) != 0
                ? picture->first < art->animation_count
                : kiln_run_fits(picture->first, picture->count, count_of(art, KILN_ART_PIECES));
    }
    return holds;
}

static bool animations_hold(const kiln_art *art) {
    bool holds = true;
    for (uint32_t i = 0; i < art->animation_count; i++) {
        const kiln_animation *animation = &art->animations[i];
        holds &= animation->name < count_of(art, KILN_ART_STRINGS) &&
                 animation->frames.count != 0 &&
                 range_holds(art, animation->frames, KILN_ART_FRAMES);
    }
    for (uint32_t i = 0; i < count_of(art, KILN_ART_FRAMES); i++) {
        const kiln_frame *frame = &art->frames[i];
        holds &= frame->picture < count_of(art, KILN_ART_PICTURES) &&
                 (art->pictures[frame->picture].flags & KILN_PICTURE_ANIMATED) == 0 &&
                 range_holds(art, frame->slices, KILN_ART_SLICES);
    }
    for (uint32_t i = 0; i < count_of(art, KILN_ART_SLICES); i++) {
        holds &= art->slices[i].name < count_of(art, KILN_ART_STRINGS);
    }
    return holds;
}

static bool is_picture_or_none(const kiln_art *art, uint32_t picture) {
    return picture < count_of(art, KILN_ART_PICTURES) || picture == KILN_NO_PICTURE;
}

static bool is_within(int32_t value, int32_t most) {
    return value >= -most && value <= most;
}

static bool box_holds(const kiln_box *box) {
    const int32_t most = KILN_ART_MAX_REACH / KILN_SUBPIXELS;
    return is_within(box->left, most) && is_within(box->top, most) && is_within(box->right, most) &&
           is_within(box->bottom, most);
}

/* These bounds keep all of the draw list's sums and products within their types. */
static bool stratum_holds(const kiln_art *art, const kiln_stratum *stratum) {
    const kiln_grid *grid = &stratum->grid;
    const int32_t most_step = KILN_GRID_MAX_STEP * KILN_SUBPIXELS;
    const int32_t most_period = KILN_ART_MAX_REACH / KILN_SUBPIXELS;
    return is_within(grid->x, KILN_ART_MAX_REACH) && is_within(grid->y, KILN_ART_MAX_REACH) &&
           is_within(grid->across_x, most_step) && is_within(grid->across_y, most_step) &&
           is_within(grid->down_x, most_step) && is_within(grid->down_y, most_step) &&
           is_within(grid->stagger_x, most_step) && is_within(grid->stagger_y, most_step) &&
           grid->cell_width <= KILN_GRID_MAX_STEP && grid->cell_height <= KILN_GRID_MAX_STEP &&
           is_within(stratum->period_x, most_period) && is_within(stratum->period_y, most_period) &&
           box_holds(&stratum->reach) && range_holds(art, stratum->tiles, KILN_ART_TILES) &&
           range_holds(art, stratum->decals, KILN_ART_DECALS);
}

static bool keeps_to(const kiln_piece *piece, const kiln_grid *grid) {
    return kiln_run_fits(piece->x, piece->width, grid->cell_width) &&
           kiln_run_fits(piece->y, piece->height, grid->cell_height);
}

/* The draw list does not clip a lone piece of a tile that fills a cell of the screen. */
static bool tiles_keep_to_cells(const kiln_art *art, const kiln_stratum *stratum) {
    bool holds = true;
    for (uint32_t i = 0; i < stratum->tiles.count; i++) {
        const uint32_t id = art->tiles[stratum->tiles.first + i];
        const kiln_picture *picture = id != KILN_NO_PICTURE ? &art->pictures[id] : NULL;
        if (picture != NULL && (picture->flags & KILN_PICTURE_FILLS_CELL) != 0) {
            holds &=
                (picture->flags & KILN_PICTURE_ANIMATED) == 0 &&
                (picture->count != 1 || keeps_to(&art->pieces[picture->first], &stratum->grid));
        }
    }
    return holds;
}

static bool strata_hold(const kiln_art *art) {
    bool holds = box_holds(&art->info->bounds) &&
                 is_within(art->info->anchor_x, KILN_ART_MAX_REACH / KILN_SUBPIXELS) &&
                 is_within(art->info->anchor_y, KILN_ART_MAX_REACH / KILN_SUBPIXELS);
    for (uint32_t i = 0; i < count_of(art, KILN_ART_DECALS); i++) {
        holds &= is_picture_or_none(art, art->decals[i].picture) && box_holds(&art->decals[i].box);
    }
    for (uint32_t i = 0; i < count_of(art, KILN_ART_TILES); i++) {
        holds &= is_picture_or_none(art, art->tiles[i]);
    }
    for (uint32_t i = 0; i < art->stratum_count && holds; i++) {
        holds = stratum_holds(art, &art->strata[i]) && tiles_keep_to_cells(art, &art->strata[i]);
    }
    return holds;
}

kiln_status kiln_art_open(kiln_art *art, const void *data, size_t size) {
    kiln_status status =
        kiln_check_header(data, size, KILN_KIND_ART, KILN_ART_VERSION, sizeof(kiln_art_record));
    if (status == KILN_OK) {
        art->info = data;
        if (find_tables(art) && pictures_hold(art) && animations_hold(art) && strata_hold(art)) {
            return KILN_OK;
        }
        status = KILN_CORRUPT;
    }
    memset(art, 0, sizeof *art);
    return status;
}

static void find_tlut(kiln_page *page) {
    const kiln_texture *texture = page->texture;
    uint32_t first = page->palette;
    page->tlut_entries = texture->palette_entries;
    if (texture->format == KILN_N64_CI4) {
        page->bank = (uint8_t)(page->palette % 16);
        first -= page->bank;
        const uint32_t left = texture->info->palette_count - first;
        page->tlut_entries = 16 * (left < 16 ? left : 16);
    }
    page->tlut = texture->palettes + (size_t)first * texture->info->palette_bytes;
}

static bool bind_page(kiln_page *page, const kiln_page_record *record,
                      const kiln_texture *texture) {
    const bool has_palettes = texture->palettes != NULL;
    if (record->tile >= texture->tile_count || record->rows == 0 ||
        record->rows > texture->height ||
        record->palette >= (has_palettes ? texture->info->palette_count : 1) ||
        (KILN_FORMAT_PLATFORM(texture->format) == KILN_PLATFORM_N64 &&
         record->rows > kiln_n64_load_rows(texture, texture->levels))) {
        return false;
    }
    const uint32_t block_log2 = kiln_shape_of(texture->format)->block_height_log2;
    *page = (kiln_page){
        .texture = texture,
        .tile = record->tile,
        .palette = record->palette,
        .texels = kiln_texels(texture, record->tile, 0),
        .rows = record->rows,
        .bytes = (((record->rows - 1U) >> block_log2) + 1) * texture->levels[0].row_bytes,
        .alpha = (uint8_t)record->alpha,
        .flags = (uint8_t)record->flags,
    };
    if (has_palettes) {
        find_tlut(page);
    }
    return true;
}

static bool lies_on(const kiln_piece *piece, const kiln_page *page) {
    const bool is_turned = (piece->flips & KILN_FLIP_DIAGONAL) != 0;
    return kiln_run_fits(piece->u, is_turned ? piece->height : piece->width,
                         page->texture->width) &&
           kiln_run_fits(piece->v, is_turned ? piece->width : piece->height, page->rows);
}

kiln_status kiln_art_bind(kiln_art *art, kiln_page *pages, kiln_texture_finder find,
                          void *context) {
    art->pages = NULL;
    if (art->info == NULL) {
        return KILN_MISSING;
    }
    const kiln_texture *texture = NULL;
    for (uint32_t i = 0; i < art->page_count; i++) {
        const kiln_page_record *record = &art->page_records[i];
        if (i == 0 || record->texture != record[-1].texture) {
            texture = find(context, art->strings + art->texture_names[record->texture]);
        }
        if (texture == NULL) {
            return KILN_MISSING;
        }
        if (!bind_page(&pages[i], record, texture)) {
            return KILN_CORRUPT;
        }
    }
    for (uint32_t i = 0; i < count_of(art, KILN_ART_PIECES); i++) {
        if (!lies_on(&art->pieces[i], &pages[art->pieces[i].page])) {
            return KILN_CORRUPT;
        }
    }
    art->pages = pages;
    return KILN_OK;
}

const kiln_frame *kiln_art_frame(const kiln_art *art, const kiln_animation *animation,
                                 uint32_t start, uint32_t time_ms, bool *has_ended) {
    const kiln_frame *frames = art->frames + animation->frames.first;
    uint32_t last = animation->frames.count - 1;
    const uint32_t length = frames[last].end_ms;
    start = start <= last ? start : start % (last + 1);
    *has_ended = false;
    if (length == 0) {
        return &frames[start];
    }
    uint32_t plays = time_ms / length;
    uint32_t time = time_ms % length;
    const uint32_t head_start = start != 0 ? frames[start - 1].end_ms : 0;
    if (head_start >= length - time) {
        plays++;
        time -= length;
    }
    time += head_start;
    if (animation->plays != 0 && plays >= animation->plays) {
        *has_ended = true;
        return &frames[last];
    }
    uint32_t first = 0;
    while (first < last) {
        const uint32_t middle = (first + last) / 2;
        if (frames[middle].end_ms <= time) {
            first = middle + 1;
        } else {
            last = middle;
        }
    }
    return &frames[first];
}
