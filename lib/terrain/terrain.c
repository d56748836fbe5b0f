#include "terrain/terrain.h"

#include <inttypes.h>

#include "base/kiln_file.h"
#include "base/text.h"
#include "kiln_format_terrain.h"
#include "terrain/maps.h"

enum {
    PLANE_ALIGNMENT = 32
};

static bool is_power_of_two(uint32_t value) {
    return value != 0 && (value & (value - 1)) == 0;
}

static uint32_t floor_log2(uint32_t value) {
    uint32_t exponent = 0;
    while (value >> (exponent + 1) != 0) {
        exponent++;
    }
    return exponent;
}

static uint32_t nearest_power_of_two(uint32_t value) {
    const uint32_t below = 1U << floor_log2(value);
    return 2 * value >= 3 * below ? 2 * below : below;
}

static bool same_extent(extent_t a, extent_t b) {
    return a.width == b.width && a.height == b.height;
}

static const char *extent_text(job_t *job, extent_t extent) {
    return text_format(&job->arena, "%" PRIu32 "x%" PRIu32, extent.width, extent.height);
}

/* Mesh terrain has 2^n+1 corners round 2^n cells; once the map wraps, the last is the first. */
static uint32_t used_part(uint32_t side) {
    return side > 2 && is_power_of_two(side - 1) ? side - 1 : side;
}

static void warn_of_transparency(job_t *job, const picture_t *picture) {
    size_t count = 0;
    for (size_t at = 0; picture->frames != NULL && at < image_area(picture->frames); at++) {
        count += picture->frames->pixels[at].a != 255;
    }
    if (count != 0) {
        job_warning(job, WARNING_MAP_ALPHA, IN_FILE(picture->path),
                    "%zu pixels are not opaque, and a terrain has no alpha, so the colour stored "
                    "under it is used; flatten the picture to choose another",
                    count);
    }
}

static bool check_given_size(job_t *job, extent_t size) {
    if (size.width == 0 && size.height == 0) {
        return true;
    }
    if (!is_power_of_two(size.width) || !is_power_of_two(size.height)) {
        const extent_t nearest = {nearest_power_of_two(size.width),
                                  nearest_power_of_two(size.height)};
        return job_usage_error(job, "--size is %s, and its sides must be powers of two; try %s",
                               extent_text(job, size), extent_text(job, nearest));
    }
    return (uint64_t)size.width * size.height <= TERRAIN_MOST_CELLS ||
           job_usage_error(job, "--size is %s, and the limit is %d cells, as in 8192x8192",
                           extent_text(job, size), TERRAIN_MOST_CELLS);
}

/* What the maps come to so far. */
typedef struct admission {
    job_t *job;
    bool size_given;
    extent_t size;
} admission_t;

static uint32_t grown_side(uint32_t side, uint32_t map_side) {
    const uint32_t wanted = nearest_power_of_two(used_part(map_side));
    return wanted > side ? wanted : side;
}

static bool admit(admission_t *admission, const picture_t *picture) {
    job_t *job = admission->job;
    if (picture->frame_count > 1) {
        return job_error(job, IN_FILE(picture->path),
                         "this %s has %" PRIu32
                         " frames, and a map is one; export the one that you want alone, as PNG",
                         picture->kind, picture->frame_count);
    }
    if (admission->size_given) {
        return true;
    }
    const extent_t size = {grown_side(admission->size.width, picture->width),
                           grown_side(admission->size.height, picture->height)};
    if ((uint64_t)size.width * size.height > TERRAIN_MOST_CELLS) {
        return job_error(job, IN_FILE(picture->path),
                         "this map brings the terrain to %s, and the limit is %d cells, as in "
                         "8192x8192; choose a smaller size with --size",
                         extent_text(job, size), TERRAIN_MOST_CELLS);
    }
    admission->size = size;
    return true;
}

/* Learns a map's size and decodes nothing, so that neither map waits for the other to be refused.
 * `colours` is NULL for the colour map itself. */
static bool measure_map(job_t *job, const terrain_options_t *options, const picture_t *colours,
                        terrain_map_t *map) {
    const arena_mark_t mark = arena_mark(&job->arena);
    bytes_t file;
    const size_t limit = colours != NULL ? terrain_most_height_bytes(options) : PICTURE_MOST_BYTES;
    if (!job_read(job, map->path, NOWHERE, limit, &file)) {
        return false;
    }
    map->is_raw = colours != NULL && terrain_is_raw(options, file);
    const bool measured =
        map->is_raw ? terrain_measure_raw(job, options, file.size,
                                          (extent_t){colours->width, colours->height}, map)
                    : picture_decode(job, map->path, file, PICTURE_SIZE_ONLY, &map->picture);
    map->picture.path = map->path;
    if (!text_equal(map->path, "-") && os_file_info(map->path).kind == OS_FILE) {
        arena_release(&job->arena, mark);
    } else {
        map->piped = file;
    }
    return measured;
}

static bool decode_map(job_t *job, const terrain_options_t *options, uint32_t flags,
                       terrain_map_t *map) {
    picture_t *picture = &map->picture;
    bytes_t file = map->piped;
    bool decoded = false;
    if (map->is_raw) {
        decoded =
            (file.data != NULL || job_read(job, map->path, NOWHERE, PICTURE_MOST_BYTES, &file)) &&
            terrain_decode_raw(job, options, file, picture);
    } else {
        decoded = file.data != NULL ? picture_decode(job, map->path, file, flags, picture)
                                    : picture_read(job, map->path, NOWHERE, flags, picture);
    }
    if (decoded) {
        map->used = (extent_t){used_part(picture->width), used_part(picture->height)};
        warn_of_transparency(job, picture);
    }
    return decoded;
}

/* What is done to a map to give it the terrain's size. */
static const char *describe_fitting(job_t *job, const terrain_map_t *map, extent_t size) {
    const extent_t used = map->used;
    const bool drops_row = used.height != map->picture.height;
    const bool drops_column = used.width != map->picture.width;
    buffer_t text = {.arena = &job->arena};
    if (drops_row || drops_column) {
        buffer_format(&text, "cropped by its last %s%s",
                      !drops_column ? "row"
                      : drops_row   ? "row and column"
                                    : "column",
                      same_extent(used, size) ? "" : ", then ");
    }
    if (!same_extent(used, size)) {
        const bool grows = size.width > used.width || size.height > used.height;
        const bool shrinks = size.width < used.width || size.height < used.height;
        buffer_add_text(&text, !shrinks ? "scaled up" : grows ? "stretched" : "scaled down");
    }
    return buffer_text(&text);
}

static void report_fitting(job_t *job, const terrain_map_t *map, const char *noun, extent_t size,
                           bool asked_for) {
    const extent_t own = {map->picture.width, map->picture.height};
    if (same_extent(own, size)) {
        return;
    }
    const place_t place = IN_FILE(map->picture.path);
    const char *text = text_format(&job->arena, "the %s map is %s, so it is %s to the terrain's %s",
                                   noun, extent_text(job, own), describe_fitting(job, map, size),
                                   extent_text(job, size));
    if (asked_for) {
        job_note(job, place, "%s", text);
    } else {
        job_warning(job, WARNING_MAP_SIZE, place,
                    "%s; pass --size %s to accept that, or another size", text,
                    extent_text(job, size));
    }
}

static uint32_t aligned(size_t offset) {
    return (uint32_t)((offset + PLANE_ALIGNMENT - 1) / PLANE_ALIGNMENT * PLANE_ALIGNMENT);
}

/* Makes the whole file, with planes of zeros. */
static kiln_terrain_record lay_out(buffer_t *file, extent_t size) {
    const size_t cell_count = (size_t)size.width * size.height;
    kiln_terrain_record record = {.width_log2 = floor_log2(size.width),
                                  .height_log2 = floor_log2(size.height),
                                  .palette_offset = aligned(sizeof record)};
    record.heights_offset = aligned(record.palette_offset + KILN_TERRAIN_PALETTE_BYTES);
    record.colours_offset = aligned(record.heights_offset + cell_count);
    buffer_reserve(file, aligned(record.colours_offset + cell_count));
    buffer_add(file, &record, sizeof record);
    buffer_extend(file, record.colours_offset + cell_count - sizeof record);
    return record;
}

bool terrain_compile(job_t *job, const terrain_options_t *options, target_t target, bytes_t *file) {
    if (!check_given_size(job, options->size)) {
        return false;
    }
    admission_t admission = {job, options->size.width != 0, options->size};
    terrain_map_t heights = {.path = options->height_path},
                  colours = {.path = options->colour_path};
    const bool has_colours = measure_map(job, options, NULL, &colours);
    const bool has_heights = measure_map(job, options, &colours.picture, &heights) &&
                             admit(&admission, &heights.picture);
    if (!has_colours || !admit(&admission, &colours.picture) || !has_heights) {
        return false;
    }
    const extent_t size = admission.size;
    buffer_t out = {.arena = &job->arena};
    const kiln_terrain_record record = lay_out(&out, size);

    /* One map at a time is in memory. */
    const arena_mark_t mark = arena_mark(&job->arena);
    bool filled = decode_map(job, options, PICTURE_WIDE_LEVELS, &heights);
    if (filled) {
        report_fitting(job, &heights, "height", size, admission.size_given);
        filled =
            terrain_fill_heights(job, &heights, options, size, out.data + record.heights_offset);
    }
    arena_release(&job->arena, mark);
    if (!decode_map(job, options, 0, &colours) || !filled) {
        return false;
    }
    report_fitting(job, &colours, "colour", size, admission.size_given);
    terrain_fill_colours(job, &colours, size, out.data + record.colours_offset,
                         out.data + record.palette_offset);
    arena_release(&job->arena, mark);
    const kiln_file_layout_t layout = {KILN_KIND_TERRAIN, KILN_TERRAIN_VERSION, sizeof record,
                                       sizeof record};
    if (!kiln_file_seal(job, IN_FILE(options->height_path), &out, layout, target)) {
        return false;
    }
    job_note(job, IN_FILE(options->height_path), "a terrain of %s cells, in %zu bytes",
             extent_text(job, size), out.size);
    *file = buffer_bytes(&out);
    return job_ok(job);
}
