#include <string.h>

#include "base/path.h"
#include "common/tool.h"
#include "level/compile.h"

typedef struct settings {
    level_options_t level;
    text_list_t entities;
    const char *header;
} settings_t;

#define FIELD(name) .offset = offsetof(settings_t, name)

static const char *const layouts[] = {[LAYOUT_KILN] = "kiln", [LAYOUT_CLASSIC] = "classic", NULL};

static const option_t options[] = {
    {NULL, "--entities", "PATH", "the entity types: C files, folders of them, or JSON",
     OPTION_PATHS, FIELD(entities)},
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
};

static bool writes_into_folder(const tool_call_t *call) {
    return path_names_folder(call->output) || os_file_info(call->output).kind == OS_FOLDER;
}

/* A level's name comes from its file, and must not lead out of the folder. */
static const char *file_name_for(arena_t *arena, const char *name) {
    buffer_t safe = {.arena = arena};
    for (const uint8_t *at = (const uint8_t *)name; *at != 0; at++) {
        buffer_add_u8(&safe, *at < ' ' || strchr("/\\:", *at) != NULL ? '_' : *at);
    }
    buffer_add_text(&safe, ".lvl");
    return buffer_text(&safe);
}

static void compile_level(job_t *job, const tool_call_t *call, const level_options_t *chosen,
                          level_t *level, const char *name) {
    bytes_t file;
    if (!level_compile(job, level, chosen, &file)) {
        return;
    }
    const bool in_folder = writes_into_folder(call);
    const char *path = in_folder
                           ? path_join(&job->arena, call->output, file_name_for(&job->arena, name))
                           : call->output;
    job_output(job, path, file, in_folder ? OUTPUT_CREATE_FOLDERS : 0);
    job_note(job, IN_FILE(path), "%zu layers, %zu cells and %zu entities in %zu bytes",
             level->layers.count, level->cell_count, level->entities.count, file.size);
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

static void compile_file(job_t *job, const tool_call_t *call, const level_options_t *chosen,
                         const char *path) {
    level_list_t levels;
    if (!level_read(job, path, chosen, &levels)) {
        return;
    }
    if (levels.count > 1 && !writes_into_folder(call)) {
        refuse_several(job, path, &levels);
        return;
    }
    const bool by_title = levels.count > 1 || chosen->wanted != NULL;
    for (size_t i = 0; i < levels.count; i++) {
        level_t *level = &levels.items[i];
        compile_level(job, call, chosen, level,
                      by_title ? level_title(&job->arena, level) : path_stem(&job->arena, path));
    }
}

static bool usage_holds(job_t *job, const tool_call_t *call) {
    const settings_t *settings = call->settings;
    const level_options_t *level = &settings->level;
    if (settings->header != NULL && settings->entities.count == 0) {
        return job_usage_error(job, "--header needs --entities, from which it is made");
    }
    if (level->layout == LAYOUT_CLASSIC && settings->entities.count == 0) {
        return job_usage_error(job, "the classic layout needs --entities, since its values carry "
                                    "no type");
    }
    if (settings->header != NULL && call->operands.count == 0 && call->output == NULL &&
        level->wanted == NULL) {
        return true;
    }
    if (!tool_needs_operand(job, call, "a level") || !tool_needs_target(job, call) ||
        !tool_needs_output(job, call)) {
        return false;
    }
    return call->operands.count == 1 || writes_into_folder(call) ||
           job_usage_error(job, "%zu levels are named, but one output; give a folder, as -o DIR/",
                           call->operands.count);
}

static void run(job_t *job, const tool_call_t *call) {
    const settings_t *settings = call->settings;
    if (!usage_holds(job, call)) {
        return;
    }
    level_options_t chosen = settings->level;
    chosen.target = call->target;
    if (chosen.root != NULL && os_file_info(chosen.root).kind != OS_FOLDER) {
        job_error(job, IN_FILE(chosen.root), "--root must name a folder, and this is none");
        return;
    }
    if (settings->entities.count != 0) {
        chosen.schema = schema_load(job, settings->entities.items, settings->entities.count);
        if (chosen.schema == NULL ||
            (chosen.layout == LAYOUT_CLASSIC && !schema_check_classic(job, chosen.schema))) {
            return;
        }
    }
    for (size_t i = 0; i < call->operands.count; i++) {
        const arena_mark_t mark = arena_mark(&job->arena);
        compile_file(job, call, &chosen, call->operands.items[i]);
        arena_release(&job->arena, mark);
        job_progress(job, i + 1, call->operands.count);
    }
    if (settings->header != NULL) {
        schema_output_header(job, chosen.schema, settings->header);
    }
}

int main(int argc, char **argv) {
    static const char *const usages[] = {"-t TARGET [OPTION]... -o OUT.lvl LEVEL",
                                         "-t TARGET [OPTION]... -o DIR/ LEVEL...",
                                         "--entities PATH --header OUT.h", NULL};
    static const tool_t tool = {
        .name = "levelc",
        .summary = "compile levels of Weltmeister, Tiled and LDtk for a console",
        .usages = usages,
        .options = options,
        .option_count = COUNT_OF(options),
        .settings_size = sizeof(settings_t),
        .compiles = true,
        .warning_areas = AREA_LEVEL,
        .run = run,
    };
    return tool_main(&tool, argc, argv);
}
