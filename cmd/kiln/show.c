#include "dump/show/show.h"

#include "kiln/commands.h"
#include "kiln_flat.h"

#define MOST_CAMERA 100000000

static bool is_pixel(double number) {
    return number >= -MOST_CAMERA && number <= MOST_CAMERA && number == (int32_t)number;
}

static const char *parse_camera(arena_t *arena, const char *text, void *field) {
    double numbers[2];
    if (!text_to_reals(arena, text, numbers, COUNT_OF(numbers)) || !is_pixel(numbers[0]) ||
        !is_pixel(numbers[1])) {
        return "two whole numbers of pixels, as X,Y";
    }
    *(show_camera_t *)field = (show_camera_t){true, (int32_t)numbers[0], (int32_t)numbers[1]};
    return NULL;
}

#define FIELD(name) .offset = offsetof(show_options_t, name)

static const option_t options[] = {
    {NULL, "--level", "NAME", "which level, if the pack has several", OPTION_TEXT, FIELD(level)},
    {NULL, "--camera", "X,Y", "the screen's top-left corner (default: all of the level)",
     OPTION_CUSTOM, FIELD(camera), .parse = parse_camera},
    {NULL, "--size", "WxH", "of the screen (default: 320x240)", OPTION_EXTENT, FIELD(size),
     .minimum = 1, .maximum = KILN_FLAT_MAX_SIDE},
    {NULL, "--time", "MS", "how long the animations have run (default: 0)", OPTION_INTEGER,
     FIELD(time_ms), .minimum = 0, .maximum = UINT32_MAX},
    {NULL, "--background", NULL, "draw over the level's background colour, and not transparency",
     OPTION_FLAG, FIELD(background)},
    {NULL, "--png", "OUT.png", "write the picture", OPTION_PATH, FIELD(png)},
    {NULL, "--report", "OUT.json", "write what the frame costs; with no --camera, all frames",
     OPTION_PATH, FIELD(report)},
};

static void run(job_t *job, const tool_call_t *call) {
    if (!tool_needs_operand(job, call, "a pack")) {
        return;
    }
    if (call->operands.count > 1) {
        job_usage_error(job, "%zu packs are named; give one, and name a level with --level",
                        call->operands.count);
        return;
    }
    show_level(job, call->operands.items[0], call->settings);
}

static const char *const usages[] = {"PACK [--level NAME] [OPTION]...", NULL};

const tool_t show_command = {
    .name = "kiln show",
    .summary = "draw a level of a pack as the console does, and say what its frames cost",
    .usages = usages,
    .options = options,
    .option_count = COUNT_OF(options),
    .settings_size = sizeof(show_options_t),
    .warns = true,
    .warning_areas = AREA_SHOW,
    .run = run,
};
