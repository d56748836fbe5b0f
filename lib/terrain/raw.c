/* Heights as terrain editors export them: rows from the top, with no header, so that the size and
 * the depth have to be told from the file's length. */
#include <inttypes.h>
#include <stdlib.h>

#include "base/endian.h"
#include "base/path.h"
#include "terrain/maps.h"

enum {
    CLEARLY_SMOOTHER = 8
};

static void try_as_picture(job_t *job, void *file) {
    picture_t picture;
    picture_decode(job, "", *(const bytes_t *)file, PICTURE_SIZE_ONLY, &picture);
}

/* The first heights may look like a signature by chance. */
static bool is_picture(bytes_t file) {
    job_t trial = {0};
    const bool is_sound = job_run(&trial, try_as_picture, &file);
    job_free(&trial);
    return is_sound;
}

bool terrain_is_named_raw(const char *path) {
    return path_has_extension(path, ".r16") || path_has_extension(path, ".raw");
}

bool terrain_is_raw(const terrain_options_t *options, bytes_t file) {
    return options->raw_size.width != 0 ||
           (terrain_is_named_raw(options->height_path) && !is_picture(file));
}

size_t terrain_most_height_bytes(const terrain_options_t *options) {
    const bool may_be_raw =
        options->raw_size.width != 0 || terrain_is_named_raw(options->height_path);
    return may_be_raw ? (size_t)2 * PICTURE_MOST_PIXELS : PICTURE_MOST_BYTES;
}

static extent_t square_of(size_t count) {
    uint32_t side = 1;
    while ((size_t)side * side < count) {
        side++;
    }
    return (extent_t){side, side};
}

static bool fits(extent_t size, size_t count) {
    return count != 0 && (uint64_t)size.width * size.height == count;
}

/* Zeroed if none fits. */
static extent_t size_for(size_t count, extent_t given, extent_t colours) {
    const extent_t guesses[] = {colours, {colours.width + 1, colours.height + 1}, square_of(count)};
    if (given.width != 0) {
        return fits(given, count) ? given : (extent_t){0};
    }
    for (size_t i = 0; i < COUNT_OF(guesses); i++) {
        if (fits(guesses[i], count)) {
            return guesses[i];
        }
    }
    return (extent_t){0};
}

bool terrain_measure_raw(job_t *job, const terrain_options_t *options, size_t bytes,
                         extent_t colours, terrain_map_t *map) {
    const extent_t given = options->raw_size;
    extent_t size = bytes % 2 == 0 ? size_for(bytes / 2, given, colours) : (extent_t){0};
    if (size.width == 0 && !path_has_extension(map->path, ".r16")) {
        size = size_for(bytes, given, colours);
    }
    if (size.width == 0 && given.width != 0) {
        return job_error(job, IN_FILE(map->path),
                         "this raw map has %zu bytes, and %" PRIu32 "x%" PRIu32
                         " heights of 16 bits take %" PRIu64 "; check --raw-size",
                         bytes, given.width, given.height,
                         (uint64_t)2 * given.width * given.height);
    }
    if (size.width == 0) {
        return job_error(job, IN_FILE(map->path),
                         "this raw map has %zu bytes, which make neither a square of heights nor "
                         "the colour map's size; if it is whole, pass --raw-size WxH",
                         bytes);
    }
    if ((uint64_t)size.width * size.height > PICTURE_MOST_PIXELS) {
        return job_error(job, IN_FILE(map->path),
                         "this raw map is %" PRIu32 "x%" PRIu32
                         ", and the limit is %d heights; export it at a lower resolution",
                         size.width, size.height, PICTURE_MOST_PIXELS);
    }
    map->picture = (picture_t){.path = map->path,
                               .kind = "raw map",
                               .width = size.width,
                               .height = size.height,
                               .frame_count = 1};
    return true;
}

/* Ground changes little from cell to cell, and with its bytes swapped it is noise. */
static void check_order(job_t *job, const char *path, bytes_t file) {
    uint64_t as_little = 0, as_big = 0;
    for (const uint8_t *at = file.data + 2; at < file.data + file.size; at += 2) {
        as_little += (uint32_t)abs(load_le16(at) - load_le16(at - 2));
        as_big += (uint32_t)abs(load_be16(at) - load_be16(at - 2));
    }
    /* Heights of 8 bits, shifted up, are smoother still as the small numbers that swapping gives.
     */
    bool has_low_bits = false;
    for (size_t at = 0; at < file.size && !has_low_bits; at += 2) {
        has_low_bits = file.data[at] != 0;
    }
    if (has_low_bits && as_big * CLEARLY_SMOOTHER < as_little) {
        job_warning(job, WARNING_PICTURE_FLAW, IN_FILE(path),
                    "these heights are read as little-endian, but look big-endian (\"Mac\" "
                    "order); pass --raw-order big, or --raw-order little if they are right");
    }
}

bool terrain_decode_raw(job_t *job, const terrain_options_t *options, bytes_t file,
                        picture_t *picture) {
    const size_t count = (size_t)picture->width * picture->height;
    if (file.size == count) {
        picture->frames = ARENA_NEW(&job->arena, image_t, 1);
        *picture->frames = image_new(&job->arena, picture->width, picture->height);
        for (size_t at = 0; at < count; at++) {
            const uint8_t level = file.data[at];
            picture->frames->pixels[at] = (rgba_t){level, level, level, 255};
        }
        return true;
    }
    if (file.size != 2 * count) {
        return job_error(job, IN_FILE(picture->path), "the file changed while it was being read");
    }
    uint16_t *levels = ARENA_NEW(&job->arena, uint16_t, count);
    for (size_t at = 0; at < count; at++) {
        const uint8_t *stored = file.data + 2 * at;
        levels[at] = options->raw_order == RAW_BIG ? load_be16(stored) : load_le16(stored);
    }
    picture->wide_levels = levels;
    if (options->raw_order == RAW_UNSTATED) {
        check_order(job, picture->path, file);
    }
    return true;
}
