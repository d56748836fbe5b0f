#include "terrainc/command.h"

#include <string.h>

#include "base/output.h"
#include "base/path.h"
#include "base/text.h"
#include "image/picture.h"
#include "kiln_voxel.h"
#include "terrain/preview.h"
#include "terrain/terrain.h"

typedef struct settings {
    terrain_options_t terrain;
    terrain_preview_t preview;
} settings_t;

static const char *parse_range(arena_t *arena, const char *text, void *field) {
    const char *colon = strchr(text, ':');
    int64_t low = 0, high = 0;
    if (colon == NULL || !text_to_integer(arena_copy(arena, text, (size_t)(colon - text)), &low) ||
        !text_to_integer(colon + 1, &high) || low < 0 || low >= high || high > UINT16_MAX) {
        return "two levels from 0 to 65535, the lower first, as LOW:HIGH";
    }
    *(height_range_t *)field = (height_range_t){(uint32_t)low, (uint32_t)high};
    return NULL;
}

static const char *parse_position(arena_t *arena, const char *text, void *field) {
    double numbers[2];
    if (!text_to_reals(arena, text, numbers, COUNT_OF(numbers))) {
        return "two numbers, as X,Y";
    }
    *(terrain_position_t *)field = (terrain_position_t){numbers[0], numbers[1]};
    return NULL;
}

#define FIELD(name) .offset = offsetof(settings_t, name)

static const char *const height_sources[] = {"grey", "index", NULL};
static const char *const raw_orders[] = {"little", "big", NULL};

static const option_t options[] = {
    {NULL, "--height", "PICTURE",
     "the height map, where black is lowest; or raw heights, as .r16 or .raw", OPTION_PATH,
     FIELD(terrain.height_path)},
    {NULL, "--color", "PICTURE", "the colour map; quantised if it has more than 256 colours",
     OPTION_PATH, FIELD(terrain.colour_path)},
    {NULL, "--size", "WxH", "the terrain's size, in powers of two; by default the larger map's",
     OPTION_EXTENT, FIELD(terrain.size), .minimum = 1, .maximum = TERRAIN_MOST_SIDE},
    {NULL, "--height-from", NULL,
     "the grey level of a pixel, or its palette index; grey by default", OPTION_CHOICE,
     FIELD(terrain.height_source), .choices = height_sources},
    {NULL, "--height-range", "LOW:HIGH", "the levels of the height map that become 0 and 255",
     OPTION_CUSTOM, FIELD(terrain.height_range), .parse = parse_range},
    {NULL, "--raw-size", "WxH", "of raw heights; by default the colour map's, or a square",
     OPTION_EXTENT, FIELD(terrain.raw_size), .minimum = 1, .maximum = PICTURE_MOST_SIDE},
    {NULL, "--raw-order", NULL, "the byte order of raw heights; little by default", OPTION_CHOICE,
     FIELD(terrain.raw_order), .choices = raw_orders},
    {NULL, "--preview", "OUT.png", "draw the terrain as a voxel-space game would", OPTION_PATH,
     FIELD(preview.path)},
    {NULL, "--preview-size", "WxH", "of that picture (default: 320x200)", OPTION_EXTENT,
     FIELD(preview.size), .minimum = 1, .maximum = KILN_CANVAS_MAX_SIDE},
    {NULL, "--camera", "X,Y", "where it is seen from, in cells (default: the middle)",
     OPTION_CUSTOM, FIELD(preview.position), .parse = parse_position},
    {NULL, "--camera-height", "N", "in the map's heights (default: 50 above the ground nearby)",
     OPTION_REAL, FIELD(preview.height), .minimum = -INT16_MAX, .maximum = INT16_MAX},
    {NULL, "--angle", "DEGREES", "clockwise from the map's x axis (default: 270, up the map)",
     OPTION_REAL, FIELD(preview.degrees), .minimum = -3600, .maximum = 3600},
    {NULL, "--horizon", "ROW", "less looks down (default: a quarter of the picture's height)",
     OPTION_REAL, FIELD(preview.horizon), .minimum = -KILN_VOXEL_MAX_HORIZON,
     .maximum = KILN_VOXEL_MAX_HORIZON},
    {NULL, "--distance", "CELLS", "how far the camera sees (default: 600)", OPTION_INTEGER,
     FIELD(preview.distance), .minimum = 1, .maximum = KILN_VOXEL_MAX_DISTANCE},
    {NULL, "--scale", "N", "how tall the ground looks (default: 3/8 of the picture's width)",
     OPTION_INTEGER, FIELD(preview.scale), .minimum = 1, .maximum = KILN_VOXEL_MAX_SCALE},
    {NULL, "--fog", NULL, "shade the preview by distance", OPTION_FLAG, FIELD(preview.fog)},
};

static bool check_usage(job_t *job, const tool_call_t *call, const terrain_options_t *terrain) {
    if (call->operands.count != 0) {
        return job_usage_error(job,
                               "'%s' follows no option; name the maps with --height and --color",
                               call->operands.items[0]);
    }
    if (terrain->height_path == NULL || terrain->colour_path == NULL) {
        return job_usage_error(job, "a terrain needs two maps; add %s PICTURE",
                               terrain->height_path == NULL ? "--height" : "--color");
    }
    return tool_needs_target(job, call) && tool_needs_output(job, call);
}

static bool check_preview(job_t *job, const terrain_preview_t *preview) {
    const bool has_camera = preview->size.width != 0 || preview->distance != 0 ||
                            preview->scale != 0 || preview->fog || !isnan(preview->position.x) ||
                            !isnan(preview->height) || !isnan(preview->degrees) ||
                            !isnan(preview->horizon);
    return preview->path != NULL || !has_camera ||
           job_usage_error(job, "the camera's options are for a picture; add --preview OUT.png");
}

static void run(job_t *job, const tool_call_t *call) {
    const settings_t *settings = call->settings;
    bytes_t file;
    if (check_usage(job, call, &settings->terrain) && check_preview(job, &settings->preview) &&
        terrain_compile(job, &settings->terrain, call->target, &file)) {
        const char *name = path_stem(&job->arena, settings->terrain.height_path);
        const output_place_t output = output_place(&job->arena, call->output, name, ".terrain");
        job_output(job, output.path, file, output.flags);
        if (settings->preview.path != NULL) {
            terrain_preview(job, file, &settings->preview);
        }
    }
}

static const char *const usages[] = {
    "-t TARGET --height PICTURE --color PICTURE [OPTION]... -o OUT.terrain", NULL};
static const settings_t defaults = {.terrain.raw_order = RAW_UNSTATED,
                                    .preview = TERRAIN_PREVIEW_DEFAULTS};

const tool_t terrainc_tool = {
    .name = "terrainc",
    .summary = "join a height map and a colour map into a voxel-space terrain",
    .usages = usages,
    .options = options,
    .option_count = COUNT_OF(options),
    .settings_size = sizeof(settings_t),
    .defaults = &defaults,
    .compiles = true,
    .warning_areas = AREA_PICTURE | AREA_TERRAIN,
    .run = run,
};
