#include <inttypes.h>

#include "base/kiln_file.h"
#include "dump/dump.h"
#include "image/png_write.h"
#include "kiln_terrain.h"
#include "syntax/json_writer.h"

enum {
    COLOUR_COUNT = KILN_TERRAIN_PALETTE_BYTES / 3
};

typedef struct statistics {
    uint8_t lowest, highest;
    uint32_t colours_used;
} statistics_t;

static statistics_t measure(const kiln_terrain *terrain) {
    statistics_t statistics = {.lowest = UINT8_MAX};
    bool used[COLOUR_COUNT] = {false};
    for (size_t at = 0; at < (size_t)terrain->width * terrain->height; at++) {
        const uint8_t height = terrain->heights[at];
        statistics.lowest = height < statistics.lowest ? height : statistics.lowest;
        statistics.highest = height > statistics.highest ? height : statistics.highest;
        statistics.colours_used += !used[terrain->colours[at]];
        used[terrain->colours[at]] = true;
    }
    return statistics;
}

static const char *byte_order_name(const dump_t *dump) {
    return dump->byte_order == KILN_BIG_ENDIAN ? "big" : "little";
}

static void print_summary(const dump_t *dump, const kiln_terrain *terrain) {
    const statistics_t statistics = measure(terrain);
    buffer_format(dump->out,
                  "terrain, %s-endian, %zu bytes\n"
                  "  size     %" PRIu32 "x%" PRIu32 "\n"
                  "  heights  %d to %d\n"
                  "  colours  %" PRIu32 " of %d in use\n",
                  byte_order_name(dump), dump->file.size, terrain->width, terrain->height,
                  statistics.lowest, statistics.highest, statistics.colours_used, COLOUR_COUNT);
}

static void print_json(const dump_t *dump, const kiln_terrain *terrain) {
    const statistics_t statistics = measure(terrain);
    json_writer_t json = {.out = dump->out};
    json_begin_object(&json, NULL, JSON_LINES);
    json_put_string(&json, "kind", "terrain");
    json_put_integer(&json, "version", KILN_TERRAIN_VERSION);
    json_put_string(&json, "byte_order", byte_order_name(dump));
    json_put_integer(&json, "size", (int64_t)dump->file.size);
    json_put_integer(&json, "width", terrain->width);
    json_put_integer(&json, "height", terrain->height);
    json_put_integer(&json, "lowest", statistics.lowest);
    json_put_integer(&json, "highest", statistics.highest);
    json_put_integer(&json, "colours_used", statistics.colours_used);
    json_begin_array(&json, "palette", JSON_LINES);
    for (size_t i = 0; i < COLOUR_COUNT; i++) {
        json_begin_array(&json, NULL, JSON_FLAT);
        for (size_t channel = 0; channel < 3; channel++) {
            json_put_integer(&json, NULL, terrain->palette[3 * i + channel]);
        }
        json_end_array(&json);
    }
    json_end_array(&json);
    json_end_object(&json);
}

static void run(job_t *job, const dump_t *dump) {
    kiln_terrain terrain;
    if (!kiln_file_check(job, dump->path,
                         kiln_terrain_open(&terrain, dump->file.data, dump->file.size))) {
        return;
    }
    const dump_settings_t *settings = dump->settings;
    if (settings->png != NULL) {
        job_output(job, settings->png,
                   png_write_indexed(&job->arena, terrain.width, terrain.height, terrain.colours,
                                     terrain.palette, COLOUR_COUNT),
                   0);
    }
    if (settings->heights != NULL) {
        job_output(job, settings->heights,
                   png_write_grey(&job->arena, terrain.width, terrain.height, terrain.heights), 0);
    }
    if (settings->json) {
        print_json(dump, &terrain);
    } else {
        print_summary(dump, &terrain);
    }
}

const dumper_t terrain_dumper = {"a terrain", KILN_KIND_TERRAIN, .options = DUMP_PNG | DUMP_HEIGHTS,
                                 .run = run};
