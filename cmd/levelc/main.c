#include "base/output.h"
#include "base/parallel.h"
#include "common/tool.h"
#include "level/batch.h"
#include "level/preview/preview.h"

typedef struct settings {
    level_options_t level;
    text_list_t entities;
    const char *header;
    preview_options_t preview;
} settings_t;

static const char *parse_view(arena_t *arena, const char *text, void *field) {
    double numbers[3];
    if (!text_to_reals(arena, text, numbers, COUNT_OF(numbers))) {
        return "three numbers, as X,Y,DEGREES";
    }
    *(preview_view_t *)field = (preview_view_t){true, numbers[0], numbers[1], numbers[2]};
    return NULL;
}

static const char *parse_texel_bits(arena_t *arena, const char *text, void *field) {
    (void)arena;
    int64_t bits = 0;
    if (!text_to_integer(text, &bits) || (bits != 4 && bits != 8 && bits != 16 && bits != 32)) {
        return "4, 8, 16 or 32";
    }
    *(uint32_t *)field = (uint32_t)bits;
    return NULL;
}

#define FIELD(name) .offset = offsetof(settings_t, name)

static const char *const layouts[] = {[LAYOUT_KILN] = "kiln", [LAYOUT_CLASSIC] = "classic", NULL};

static const option_t options[] = {
    {NULL, "--entities", "PATH",
     "the entity types: C files, folders of them, JSON, or an editor's project", OPTION_PATHS,
     FIELD(entities)},
    {NULL, "--header", "OUT.h", "write the ids of the entity types and settings as C", OPTION_PATH,
     FIELD(header)},
    {NULL, "--layout", NULL, "classic is smallest, and holds five equal layers (default: kiln)",
     OPTION_CHOICE, FIELD(level.layout), .choices = layouts},
    {NULL, "--level", "NAME", "take one level from a file that has several", OPTION_TEXT,
     FIELD(level.wanted)},
    {NULL, "--root", "DIR", "where sheets' paths start (default: the level's folder or a parent)",
     OPTION_PATH, FIELD(level.root)},
    {NULL, "--light-colours", NULL, "turn the tiles of the layer 'light' into RGBA5551 colours",
     OPTION_FLAG, FIELD(level.light_colours)},
    {NULL, "--preview", "OUT.png", "draw the level from above; with --report, as a heat map",
     OPTION_PATH, FIELD(preview.picture_path)},
    {NULL, "--view", "X,Y,DEGREES", "draw it in first person instead, from that pixel; 90 is down",
     OPTION_CUSTOM, FIELD(preview.view), .parse = parse_view},
    {NULL, "--report", "OUT.json", "write what the frames of a 2.5D level cost", OPTION_PATH,
     FIELD(preview.report_path)},
    {NULL, "--max-uploads", "N", "fail if a frame needs more texture uploads", OPTION_INTEGER,
     FIELD(preview.max_uploads), .minimum = 0, .maximum = INT32_MAX},
    {NULL, "--directions", "N", "how many ways those two look from each cell (default: 32)",
     OPTION_INTEGER, FIELD(preview.directions), .minimum = 4, .maximum = 1024},
    {NULL, "--every-cell", NULL, "make the report from every cell, even of a large open level",
     OPTION_FLAG, FIELD(preview.every_cell)},
    {NULL, "--texel-bits", "N", "of the sheets, for the report's bytes (default: by the target)",
     OPTION_CUSTOM, FIELD(preview.texel_bits), .parse = parse_texel_bits},
};

static void compile_level(job_t *job, const tool_call_t *call, const level_options_t *chosen,
                          level_t *level, const char *name) {
    bytes_t file;
    if (!level_compile(job, level, chosen, &file)) {
        return;
    }
    arena_t *arena = &job->arena;
    const output_place_t output = output_place(arena, call->output, name, ".lvl");
    job_output(job, output.path, file, output.flags);
    job_note(job, IN_FILE(output.path), "%zu layers, %zu cells and %zu entities in %zu bytes",
             level->layers.count, level->cell_count, level->entities.count, file.size);

    preview_options_t preview = ((const settings_t *)call->settings)->preview;
    const output_place_t picture = output_place(arena, preview.picture_path, name, ".png");
    const output_place_t report = output_place(arena, preview.report_path, name, ".report.json");
    preview.picture_path = picture.path;
    preview.report_path = report.path;
    /* One that is named may lie in the folder of the levels, which is yet to be made. */
    preview.picture_flags = picture.flags | (output.flags & OUTPUT_CREATE_FOLDERS);
    preview.report_flags = report.flags | (output.flags & OUTPUT_CREATE_FOLDERS);
    level_preview(job, level, chosen, file, &preview);
}

static void refuse_several(job_t *job, const char *path, const level_list_t *levels) {
    enum {
        MOST_NAMED = 8
    };
    buffer_t names = {.arena = &job->arena};
    for (size_t i = 0; i < levels->count && i < MOST_NAMED; i++) {
        buffer_format(&names, "%s%s", i != 0 ? ", " : "",
                      level_title(&job->arena, &levels->items[i]));
    }
    job_error(job, IN_FILE(path),
              "this file has %zu levels (%s%s); choose one with --level NAME, or write them all "
              "with -o DIR/",
              levels->count, buffer_text(&names), levels->count > MOST_NAMED ? ", ..." : "");
}

static bool companions_take_several(const tool_call_t *call) {
    const preview_options_t *preview = &((const settings_t *)call->settings)->preview;
    return (preview->picture_path == NULL || output_is_folder(preview->picture_path)) &&
           (preview->report_path == NULL || output_is_folder(preview->report_path));
}

typedef struct batch {
    const tool_call_t *call;
    const level_options_t *chosen;
} batch_t;

static void compile_file(job_t *job, size_t index, void *context) {
    const tool_call_t *call = ((const batch_t *)context)->call;
    const level_options_t *chosen = ((const batch_t *)context)->chosen;
    const char *path = call->operands.items[index];
    level_list_t levels;
    if (!level_read(job, path, chosen, &levels)) {
        return;
    }
    if (levels.count > 1 && !output_is_folder(call->output)) {
        refuse_several(job, path, &levels);
        return;
    }
    if (levels.count > 1 && !companions_take_several(call)) {
        job_error(job, IN_FILE(path),
                  "this file has %zu levels; choose one with --level NAME, or give --preview and "
                  "--report a folder, as DIR/",
                  levels.count);
        return;
    }
    for (size_t i = 0; i < levels.count; i++) {
        const arena_mark_t mark = arena_mark(&job->arena);
        compile_level(job, call, chosen, &levels.items[i],
                      level_output_name(&job->arena, path, chosen, &levels, i));
        arena_release(&job->arena, mark);
    }
}

static bool preview_usage_holds(job_t *job, const tool_call_t *call) {
    const preview_options_t *preview = &((const settings_t *)call->settings)->preview;
    if (preview->view.given && preview->picture_path == NULL) {
        return job_usage_error(job, "--view is for a picture; add --preview OUT.png");
    }
    if ((preview->directions != 0 || preview->every_cell || preview->texel_bits != 0) &&
        !preview_measures(preview)) {
        return job_usage_error(
            job, "--directions, --every-cell and --texel-bits need --report or --max-uploads");
    }
    if (preview->picture_path != NULL || preview_measures(preview)) {
        return tool_needs_operand(job, call, "a level") &&
               (call->operands.count == 1 || companions_take_several(call) ||
                job_usage_error(
                    job, "%zu levels are named; give --preview and --report a folder, as DIR/",
                    call->operands.count));
    }
    return true;
}

static bool usage_holds(job_t *job, const tool_call_t *call) {
    const settings_t *settings = call->settings;
    const level_options_t *level = &settings->level;
    if (settings->header != NULL && settings->entities.count == 0) {
        return job_usage_error(job, "--header needs --entities, from which it is made");
    }
    if (settings->header != NULL && call->operands.count == 0 && call->output == NULL &&
        level->wanted == NULL) {
        return true;
    }
    if (!tool_needs_operand(job, call, "a level") || !tool_needs_target(job, call) ||
        !tool_needs_output(job, call)) {
        return false;
    }
    return call->operands.count == 1 || output_is_folder(call->output) ||
           job_usage_error(job, "%zu levels are named, but one output; give a folder, as -o DIR/",
                           call->operands.count);
}

static void run(job_t *job, const tool_call_t *call) {
    const settings_t *settings = call->settings;
    if (!preview_usage_holds(job, call) || !usage_holds(job, call)) {
        return;
    }
    level_options_t chosen = settings->level;
    chosen.target = call->target;
    if (!level_prepare(job, &chosen, &settings->entities)) {
        return;
    }
    parallel_jobs(job, call->operands.count, compile_file, &(batch_t){call, &chosen});
    if (settings->header != NULL) {
        schema_output_header(job, chosen.schema, settings->header);
    }
}

int main(int argc, char **argv) {
    static const char *const usages[] = {"-t TARGET [OPTION]... -o OUT.lvl LEVEL",
                                         "-t TARGET [OPTION]... -o DIR/ LEVEL...",
                                         "--entities PATH --header OUT.h", NULL};
    static const settings_t defaults = {.preview.max_uploads = PREVIEW_NO_BUDGET};
    static const tool_t tool = {
        .name = "levelc",
        .summary = "compile levels of Weltmeister, Tiled and LDtk for a console",
        .usages = usages,
        .options = options,
        .option_count = COUNT_OF(options),
        .settings_size = sizeof(settings_t),
        .defaults = &defaults,
        .compiles = true,
        .warning_areas = AREA_LEVEL,
        .run = run,
    };
    return tool_main(&tool, argc, argv);
}
