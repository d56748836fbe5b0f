#include "project/build.h"

#include "kiln/commands.h"
#include "pack/pack.h"
#include "terrainc/command.h"
#include "texconv/command.h"

#define FIELD(name) .offset = offsetof(project_options_t, name)

static const option_t options[] = {
    {NULL, "--header", "OUT.h", "where to write the ids (default: beside the pack)", OPTION_PATH,
     FIELD(header)},
    {NULL, "--entities", "PATH",
     "the entity types: C files, folders of them, JSON, or an editor's project (default: the "
     "project's own .ldtk or .tiled-project)",
     OPTION_PATHS, FIELD(entities)},
    {NULL, "--root", "DIR", "where sheets' paths start (default: the level's folder or a parent)",
     OPTION_PATH, FIELD(root)},
    {NULL, "--scale", "1/N", "resize levels, art and sprites together, such as 1/2 or 0.75",
     OPTION_CUSTOM, FIELD(scale), .parse = project_parse_scale},
    {NULL, "--budget", "SIZE", "fail if a level loads more when unpacked, such as 2M or 512K",
     OPTION_CUSTOM, FIELD(budget), .parse = option_parse_size},
    {NULL, "--compress", NULL, "compress each entry that this makes smaller (default: none)",
     OPTION_CHOICE, FIELD(compress), .minimum = 1, .choice_at = pack_method_name},
};

static void run_tool(job_t *job, project_tool_t tool, const text_list_t *arguments) {
    tool_run_within(job, tool == PROJECT_TERRAINC ? &terrainc_tool : &texconv_tool, arguments);
}

static void run(job_t *job, const tool_call_t *call) {
    if (tool_needs_target(job, call) && tool_needs_output(job, call)) {
        project_options_t chosen = *(const project_options_t *)call->settings;
        chosen.target = call->target;
        chosen.depfile = call->depfile;
        chosen.run_tool = run_tool;
        project_build(job, &chosen, &call->operands, call->output);
    }
}

static const char *const usages[] = {
    "-t TARGET [OPTION]... -o OUT.pak|OUT.c|OUT.S [kiln.json|FILE|FOLDER]...", NULL};

const tool_t build_command = {
    .name = "kiln build",
    .summary = "make one pack, and a header of its ids, from levels, pictures and other files",
    .usages = usages,
    .options = options,
    .option_count = COUNT_OF(options),
    .settings_size = sizeof(project_options_t),
    .compiles = true,
    .warning_areas = AREA_PROJECT | AREA_LEVEL | AREA_PICTURE | AREA_TEXTURE | AREA_TERRAIN,
    .run = run,
};
