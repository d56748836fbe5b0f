#include "texture/palettes.h"

#include <stdlib.h>
#include <string.h>

#include "base/endian.h"
#include "texture/bleed.h"
#include "texture/palette_dither.h"

enum {
    BANK_ENTRIES = 16,
    N64_BANKS = 16
};

/* A tile, in the list of those that use its palette. */
typedef struct user {
    const sheet_t *sheet;
    uint32_t tile;
    const struct user *next;
} user_t;

typedef struct planner {
    job_t *job;
    const sheet_t *sheets;
    size_t sheet_count;
    const image_t *tiles;
    size_t tile_count;
    const texture_options_t *options;
    quantise_options_t fitting;
} planner_t;

static rgba_t snap(const planner_t *planner, rgba_t colour) {
    return colour_snap(planner->fitting.grid, colour, planner->fitting.alpha_threshold);
}

/* A copy in the console's colours, with room for one more. */
static palette_t snapped(const planner_t *planner, const rgba_t *colours, uint32_t count) {
    palette_t palette = {ARENA_NEW(&planner->job->arena, rgba_t, count + 1), count, false};
    for (uint32_t i = 0; i < count; i++) {
        palette.colours[i] = snap(planner, colours[i]);
    }
    return palette;
}

static bool has_transparent_entry(const palette_t *palette) {
    for (uint32_t i = 0; i < palette->count; i++) {
        if (palette->colours[i].a == 0) {
            return true;
        }
    }
    return false;
}

/* Whether any texel is nearer to transparent than to the faintest entry of `palette`. */
static bool has_holes(const planner_t *planner, const sheet_t *sheet, const palette_t *palette) {
    if (!sheet->has_alpha || !format_has_alpha(planner->options->palette_format)) {
        return false;
    }
    uint8_t faintest = 255;
    for (uint32_t i = 0; i < palette->count; i++) {
        faintest = palette->colours[i].a < faintest ? palette->colours[i].a : faintest;
    }
    for (const image_t *tile = sheet->tiles; tile < sheet->tiles + sheet->tile_count; tile++) {
        for (size_t i = 0; i < image_area(tile); i++) {
            const uint8_t alpha = colour_snap_alpha(planner->fitting.grid, tile->pixels[i].a,
                                                    planner->fitting.alpha_threshold);
            if (2 * alpha < faintest) {
                return true;
            }
        }
    }
    return false;
}

/* Whether the sheets' own indices mean the same in `palette`. */
static bool indices_suit(const planner_t *planner, const palette_t *palette) {
    for (size_t i = 0; i < planner->sheet_count; i++) {
        const sheet_t *sheet = &planner->sheets[i];
        if (sheet->indices == NULL || sheet->highest_index >= palette->count) {
            return false;
        }
        for (uint32_t at = 0; at <= sheet->highest_index; at++) {
            if (colour_key(snap(planner, sheet->palette[at])) != colour_key(palette->colours[at])) {
                return false;
            }
        }
    }
    return true;
}

/* Editors fill a palette up with black, and no texel needs the second of two. */
static bool ends_in_padding(const palette_t *palette) {
    const uint32_t black = colour_key((rgba_t){.a = 255});
    return palette->count >= 2 && colour_key(palette->colours[palette->count - 1]) == black &&
           colour_key(palette->colours[palette->count - 2]) == black;
}

static bool take_fixed(const planner_t *planner, palette_t *palette) {
    const palette_t *fixed = &planner->options->fixed_palette;
    const uint32_t entries = planner->fitting.entries;
    if (fixed->count > entries) {
        return job_error(planner->job, IN_FILE(planner->options->fixed_palette_path),
                         "this palette has %u colours, over the %u of %s; shorten it, or use "
                         "a larger format",
                         fixed->count, entries, planner->options->format->name);
    }
    *palette = snapped(planner, fixed->colours, fixed->count);
    for (size_t i = 0; i < planner->sheet_count; i++) {
        if (has_transparent_entry(palette) || !has_holes(planner, &planner->sheets[i], palette)) {
            continue;
        }
        if (palette->count == entries && ends_in_padding(palette)) {
            palette->colours[--palette->count] = (rgba_t){0};
        }
        if (palette->count == entries) {
            return job_error(planner->job, IN_FILE(planner->sheets[i].path),
                             "it has transparent texels, but all %u entries of the fixed palette "
                             "are opaque; remove one, or name one with --colour-key",
                             entries);
        }
        palette->count++;
    }
    return true;
}

static palette_t own_palette(const planner_t *planner) {
    const sheet_t *sheet = planner->sheets;
    const uint32_t entries = planner->fitting.entries;
    return snapped(planner, sheet->palette,
                   sheet->palette_count < entries ? sheet->palette_count : entries);
}

/* One palette for all the tiles, or a copy for each. */
static palette_set_t set_of(const planner_t *planner, const palette_t *palette) {
    arena_t *arena = &planner->job->arena;
    const bool each = planner->options->palettes == PALETTES_EACH;
    palette_set_t set = {.count = each ? (uint32_t)planner->tile_count : 1};
    set.palettes = ARENA_NEW(arena, palette_t, set.count);
    set.choices = ARENA_NEW(arena, uint32_t, planner->tile_count);
    for (uint32_t i = 0; i < set.count; i++) {
        set.palettes[i] = *palette;
        set.choices[i] = i;
    }
    return set;
}

/* With no more entries than `image` can use: room for all of ci14 in each of many small tiles would
 * take gigabytes. */
static quantise_options_t trimmed(quantise_options_t fitting, const image_t *image) {
    if (fitting.entries > image_area(image)) {
        fitting.entries = (uint32_t)image_area(image) + 1;
    }
    return fitting;
}

static bool find_palettes(const planner_t *planner, palette_set_t *set, palette_plan_t *plan) {
    palette_t given = {0};
    if (plan->is_fixed && !take_fixed(planner, &given)) {
        return false;
    }
    if (!plan->is_fixed) {
        given = own_palette(planner);
    }
    plan->keeps_indices = indices_suit(planner, &given);
    if (plan->is_fixed || plan->keeps_indices) {
        *set = set_of(planner, &given);
        return true;
    }
    const uint32_t most = planner->options->palettes != 0 ? planner->options->palettes : 1;
    const quantise_options_t fitting =
        most == PALETTES_EACH ? trimmed(planner->fitting, planner->tiles) : planner->fitting;
    const dither_options_t dither = texture_dither(planner->options, fitting.grid);
    const size_t count = planner->tile_count;
    *set = quantise_tiles(
        planner->job,
        palette_dither_pictures(&planner->job->arena, planner->tiles, count, &dither, &fitting),
        count, most < count ? most : (uint32_t)count, &fitting);
    plan->indices = palette_dither_adapt(planner->job, planner->tiles, count, &dither, set);
    return !planner->job->out_of_memory;
}

static const user_t **list_users(const planner_t *planner, const palette_set_t *set) {
    const user_t **first = ARENA_NEW(&planner->job->arena, const user_t *, set->count);
    user_t *users = ARENA_NEW(&planner->job->arena, user_t, planner->tile_count);
    size_t at = 0;
    for (size_t i = 0; i < planner->sheet_count; i++) {
        for (uint32_t tile = 0; tile < planner->sheets[i].tile_count; tile++, at++) {
            users[at] = (user_t){&planner->sheets[i], tile, first[set->choices[at]]};
            first[set->choices[at]] = &users[at];
        }
    }
    return first;
}

/* Adds the visible texels of `image` that the palette cannot show as well as direct colour. */
static void add_missing(const planner_t *planner, const planned_palette_t *planned,
                        const image_t *image, buffer_t *missing) {
    arena_t *arena = &planner->job->arena;
    const dither_options_t plain = {.grid = planner->fitting.grid,
                                    .alpha_threshold = planner->fitting.alpha_threshold};
    uint16_t *indices = ARENA_NEW(arena, uint16_t, image_area(image));
    dither_to_palette(arena, image, planned->map, &plain, indices);
    for (size_t i = 0; i < image_area(image); i++) {
        const rgba_t shown = snap(planner, image->pixels[i]);
        if (shown.a != 0 && colour_key(shown) != colour_key(planned->palette.colours[indices[i]])) {
            buffer_add(missing, &image->pixels[i], sizeof(rgba_t));
        }
    }
}

static void extend_for_mipmaps(const planner_t *planner, const user_t *users,
                               planned_palette_t *planned) {
    palette_t *palette = &planned->palette;
    quantise_options_t fitting = planner->fitting;
    fitting.entries -= palette->count;
    if (fitting.entries < 2 || planner->options->fixed_palette.count != 0) {
        return;
    }
    buffer_t missing = {.arena = &planner->job->arena};
    for (const user_t *user = users; user != NULL; user = user->next) {
        for (uint32_t level = 1; level < user->sheet->level_count; level++) {
            add_missing(planner, planned, sheet_level(user->sheet, user->tile, level), &missing);
        }
    }
    if (missing.size == 0) {
        return;
    }
    const image_t texels = {(uint32_t)(missing.size / sizeof(rgba_t)), 1, (rgba_t *)missing.data};
    fitting = trimmed(fitting, &texels);
    const palette_t extra = quantise(planner->job, &texels, 1, &fitting);
    rgba_t *colours = ARENA_NEW(&planner->job->arena, rgba_t, palette->count + extra.count);
    memcpy(colours, palette->colours, palette->count * sizeof *colours);
    memcpy(colours + palette->count, extra.colours, extra.count * sizeof *colours);
    *palette = (palette_t){colours, palette->count + extra.count, false};
}

static void make_maps(const planner_t *planner, const user_t *users, planned_palette_t *planned) {
    job_t *job = planner->job;
    planned->map = palette_map_create(&job->arena, &planned->palette, job->simd);
    if (planner->options->most_levels > 1) {
        planned->palette.exact = false;
        extend_for_mipmaps(planner, users, planned);
        planned->mipmap_map = palette_map_create(&job->arena, &planned->palette, job->simd);
    }
}

/* One entry must do for every edge, so it gets their mean. */
static rgba_t edge_colour(const user_t *users, uint8_t visible_from) {
    colour_sum_t edges = {0};
    for (const user_t *user = users; user != NULL; user = user->next) {
        bleed_add_edges(&user->sheet->tiles[user->tile], visible_from, &edges);
    }
    return bleed_mean(&edges);
}

static rgba_t a_hidden_colour(const user_t *users, uint8_t visible_from) {
    for (const user_t *user = users; user != NULL; user = user->next) {
        const image_t *tile = &user->sheet->tiles[user->tile];
        for (size_t i = 0; i < image_area(tile); i++) {
            if (tile->pixels[i].a < visible_from) {
                return tile->pixels[i];
            }
        }
    }
    return (rgba_t){0};
}

/* The quantiser bleeds its own transparent entry. A palette that someone made is left as it is,
 * but for a colour key in a picture's own. */
static void colour_transparent_entries(const planner_t *planner, const user_t *users,
                                       const palette_plan_t *plan, palette_t *palette) {
    const texture_options_t *options = planner->options;
    const bool is_fitted = !plan->is_fixed && !plan->keeps_indices;
    const bool bleeds = options->bleed == BLEED_AUTO
                            ? is_fitted || (!plan->is_fixed && options->sheet.key.a != 0)
                            : options->bleed == BLEED_ON;
    if (bleeds == is_fitted || !has_transparent_entry(palette)) {
        return;
    }
    const uint8_t visible_from =
        bleed_visible_from(planner->fitting.grid, planner->fitting.alpha_threshold);
    const rgba_t colour =
        snap(planner, (bleeds ? edge_colour : a_hidden_colour)(users, visible_from));
    /* A copy, since the maps keep the colours that they were made from. */
    *palette = snapped(planner, palette->colours, palette->count);
    for (uint32_t i = 0; i < palette->count; i++) {
        if (palette->colours[i].a == 0) {
            palette->colours[i] = colour;
        }
    }
}

void palettes_store_entry(const texel_format_t *format, rgba_t shown, uint8_t *palette,
                          size_t index) {
    const uint32_t packed = format_pack(format, shown);
    if (format_bits(format) == 16) {
        store_be16(palette + 2 * index, (uint16_t)packed);
    } else {
        store_be32(palette + 4 * index, packed);
    }
}

static void store_palettes(const planner_t *planner, palette_plan_t *plan) {
    for (uint32_t i = 0; i < plan->count; i++) {
        if (plan->palettes[i].palette.count > plan->most_colours) {
            plan->most_colours = plan->palettes[i].palette.count;
        }
    }
    const size_t entry_bytes = format_bits(plan->format) / 8;
    const size_t entries = planner->options->format->id == KILN_GX_CI14
                               ? round_up(plan->most_colours, BANK_ENTRIES)
                               : format_entries(planner->options->format);
    plan->bytes_each = (uint32_t)(entries * entry_bytes);
    uint8_t *bytes = arena_alloc(&planner->job->arena, plan->count, plan->bytes_each);
    for (size_t i = 0; i < plan->count; i++) {
        const palette_t *palette = &plan->palettes[i].palette;
        for (size_t at = 0; at < palette->count; at++) {
            palettes_store_entry(plan->format, palette->colours[at], bytes + i * plan->bytes_each,
                                 at);
        }
    }
    plan->bytes = bytes;
}

bool palettes_plan(job_t *job, const sheet_t *sheets, size_t sheet_count,
                   const texture_options_t *options, palette_plan_t *plan) {
    const uint32_t entries = format_entries(options->format);
    planner_t planner = {
        .job = job,
        .sheets = sheets,
        .sheet_count = sheet_count,
        .options = options,
        .fitting = {options->palette_format->grid,
                    options->most_colours != 0 && options->most_colours < entries
                        ? options->most_colours
                        : entries,
                    (uint8_t)options->sheet.alpha_threshold, options->effort},
    };
    planner.tiles = sheets_tiles(&job->arena, sheets, sheet_count, &planner.tile_count);
    palette_set_t set;
    *plan = (palette_plan_t){.is_fixed = options->fixed_palette.count != 0,
                             .format = options->palette_format};
    if (!find_palettes(&planner, &set, plan)) {
        return false;
    }
    if (options->format->id == KILN_N64_CI4 && options->palettes != PALETTES_EACH &&
        set.count > N64_BANKS) {
        job_warning(job, WARNING_PALETTE_BANKS, IN_FILE(sheets->path),
                    "it has %u palettes, and the TLUT has %d banks, so the game must load a tile's "
                    "palette before drawing it; with --palettes %d all stay loaded",
                    set.count, N64_BANKS, N64_BANKS);
    }
    plan->count = set.count;
    plan->choices = set.choices;
    plan->palettes = ARENA_NEW(&job->arena, planned_palette_t, set.count);
    const user_t **users = list_users(&planner, &set);
    for (uint32_t i = 0; i < set.count; i++) {
        plan->palettes[i].palette = set.palettes[i];
        make_maps(&planner, users[i], &plan->palettes[i]);
        colour_transparent_entries(&planner, users[i], plan, &plan->palettes[i].palette);
    }
    store_palettes(&planner, plan);
    return true;
}

image_t palettes_round_alpha(arena_t *arena, const palette_plan_t *plan,
                             const planned_palette_t *planned, const image_t *image) {
    if (colour_grid_info(plan->format->grid)->alpha_bits <= 1) {
        return *image; /* the threshold decides */
    }
    bool present[256] = {0};
    for (uint32_t i = 0; i < planned->palette.count; i++) {
        present[planned->palette.colours[i].a] = true;
    }
    uint8_t nearest[256];
    memset(nearest, planned->palette.colours[0].a, sizeof nearest);
    for (int32_t held = 0; held < 256; held++) {
        for (int32_t alpha = 0; present[held] && alpha < 256; alpha++) {
            if (abs(alpha - held) <= abs(alpha - nearest[alpha])) {
                nearest[alpha] = (uint8_t)held;
            }
        }
    }
    const image_t rounded = image_new(arena, image->width, image->height);
    for (size_t i = 0; i < image_area(image); i++) {
        rounded.pixels[i] = image->pixels[i];
        rounded.pixels[i].a = nearest[image->pixels[i].a];
    }
    return rounded;
}
