#include <inttypes.h>
#include <stdlib.h>

#include "image/resample.h"
#include "terrain/maps.h"

enum {
    WIDE_UNIT = 257,   /* an 8-bit level, in 16 bits */
    GREY_TOLERANCE = 4 /* for the tint that JPEG leaves on grey */
};

/* Heights are worked on in 16 bits, and rounded once. */
typedef struct survey {
    level_plane_t plane;
    height_range_t found;
    bool is_fine; /* whether any level lies between those that 8 bits can give */
    size_t coloured_count;
} survey_t;

static bool is_coloured(rgba_t pixel) {
    return abs(pixel.r - pixel.g) > GREY_TOLERANCE || abs(pixel.b - pixel.g) > GREY_TOLERANCE;
}

static uint16_t level_at(const picture_t *picture, size_t at, height_source_t source,
                         size_t *coloured_count) {
    if (source == HEIGHT_FROM_INDEX) {
        return level_widen(picture->indices[at]);
    }
    if (picture->wide_levels != NULL) {
        *coloured_count += picture->frames != NULL && is_coloured(picture->frames->pixels[at]);
        return picture->wide_levels[at];
    }
    const rgba_t pixel = picture->frames->pixels[at];
    *coloured_count += is_coloured(pixel);
    return picture_brightness(level_widen(pixel.r), level_widen(pixel.g), level_widen(pixel.b));
}

static survey_t survey_map(arena_t *arena, const terrain_map_t *map, height_source_t source) {
    const extent_t used = map->used;
    uint16_t *levels = ARENA_NEW(arena, uint16_t, (size_t)used.width * used.height);
    survey_t survey = {{used.width, used.height, levels}, .found = {.low = UINT16_MAX}};
    for (size_t y = 0; y < used.height; y++) {
        for (size_t x = 0; x < used.width; x++) {
            const uint16_t level =
                level_at(&map->picture, y * map->picture.width + x, source, &survey.coloured_count);
            levels[y * used.width + x] = level;
            survey.found.low = level < survey.found.low ? level : survey.found.low;
            survey.found.high = level > survey.found.high ? level : survey.found.high;
            survey.is_fine |= level % WIDE_UNIT != 0;
        }
    }
    return survey;
}

static height_range_t given_range(job_t *job, const picture_t *picture, const survey_t *survey,
                                  height_range_t given) {
    const uint32_t unit = picture->wide_levels != NULL ? 1 : WIDE_UNIT;
    const height_range_t found = {(survey->found.low + unit / 2) / unit,
                                  (survey->found.high + unit / 2) / unit};
    if (found.low < given.low || found.high > given.high) {
        job_warning(job, WARNING_HEIGHT_CLAMPED, IN_FILE(picture->path),
                    "the levels run from %" PRIu32 " to %" PRIu32 ", so those outside %" PRIu32
                    ":%" PRIu32 " are flattened; widen --height-range to keep them",
                    found.low, found.high, given.low, given.high);
    }
    return (height_range_t){given.low * unit, given.high * unit};
}

/* A 16-bit map that spans less than half its range, as one in metres does, would keep few levels
 * if all 16 bits were scaled. */
static height_range_t chosen_range(job_t *job, const picture_t *picture, const survey_t *survey) {
    const height_range_t found = survey->found, full = {0, UINT16_MAX};
    if (picture->wide_levels == NULL || !survey->is_fine) {
        return full;
    }
    const uint32_t span = found.high - found.low;
    const height_range_t range = span != 0 && span <= UINT16_MAX / 2 ? found : full;
    job_warning(job, WARNING_HEIGHT_DEPTH, IN_FILE(picture->path),
                "the 16-bit levels run from %" PRIu32 " to %" PRIu32 ", and %" PRIu32 "..%" PRIu32
                " is scaled to heights 0..255; --height-range %" PRIu32 ":%" PRIu32
                " fixes that scale",
                found.low, found.high, range.low, range.high, range.low, range.high);
    return range;
}

static void scale_to_bytes(level_plane_t plane, height_range_t range, uint8_t *heights) {
    const uint32_t span = range.high - range.low;
    for (size_t at = 0; at < (size_t)plane.width * plane.height; at++) {
        const uint32_t level = plane.levels[at] < range.high ? plane.levels[at] : range.high;
        heights[at] =
            level > range.low ? (uint8_t)(((level - range.low) * 255 + span / 2) / span) : 0;
    }
}

bool terrain_fill_heights(job_t *job, const terrain_map_t *map, const terrain_options_t *options,
                          extent_t size, uint8_t *heights) {
    const picture_t *picture = &map->picture;
    if (options->height_source == HEIGHT_FROM_INDEX && picture->indices == NULL) {
        return job_error(job, IN_FILE(picture->path),
                         "this %s has no palette indices to take heights from; leave out "
                         "--height-from index, to take its grey levels",
                         picture->kind);
    }
    if (picture->wide_levels == NULL && options->height_range.high > UINT8_MAX) {
        return job_error(
            job, IN_FILE(picture->path),
            "this %s has levels of 8 bits, which end at 255, and --height-range "
            "reaches %" PRIu32
            "; give the range in those levels, or export the map from its source as a 16-bit PNG",
            picture->kind, options->height_range.high);
    }
    const arena_mark_t mark = arena_mark(&job->arena);
    const survey_t survey = survey_map(&job->arena, map, options->height_source);
    if (survey.coloured_count != 0) {
        job_warning(job, WARNING_HEIGHT_COLOUR, IN_FILE(picture->path),
                    "%zu pixels of the height map are not grey, so their brightness is used; %s",
                    survey.coloured_count,
                    picture->indices != NULL
                        ? "if the palette index is the height, pass --height-from index"
                        : "check that the two maps are not swapped");
    }
    const height_range_t range = options->height_range.high != 0
                                     ? given_range(job, picture, &survey, options->height_range)
                                     : chosen_range(job, picture, &survey);
    scale_to_bytes(resample_levels(&job->arena, survey.plane, size.width, size.height), range,
                   heights);
    arena_release(&job->arena, mark);
    return true;
}
