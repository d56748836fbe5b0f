#include "common/tool.h"
#include "dump/dump.h"

#define FIELD(name) .offset = offsetof(dump_settings_t, name)

static const option_t options[] = {
    {NULL, "--json", NULL, "print everything as JSON, in place of the summary", OPTION_FLAG,
     FIELD(json)},
    {NULL, "--png", "OUT.png", "write a texture, or a terrain's colours, as the console shows it",
     OPTION_PATH, FIELD(png)},
    {NULL, "--heights", "OUT.png", "write a terrain's heights as grey levels", OPTION_PATH,
     FIELD(heights)},
    {NULL, "--extract", "DIR", "write a pack's files into this folder", OPTION_PATH,
     FIELD(extract)},
    {NULL, "--entities", "PATH", "the schema that a level was built with; a classic one needs it",
     OPTION_PATHS, FIELD(entities)},
};

static void run(job_t *job, const tool_call_t *call) {
    if (!tool_needs_operand(job, call, "a file to show")) {
        return;
    }
    if (call->operands.count > 1) {
        job_usage_error(job, "%zu files are named; give one at a time", call->operands.count);
        return;
    }
    buffer_t out = {.arena = &job->arena};
    if (dump_file(job, call->operands.items[0], call->settings, &out)) {
        job_output(job, "-", buffer_bytes(&out), 0);
    }
}

int main(int argc, char **argv) {
    static const char *const usages[] = {"FILE [OPTION]...", NULL};
    static const tool_t tool = {
        .name = "kilndump",
        .summary = "show a level, texture, terrain or pack as the loader sees it",
        .usages = usages,
        .options = options,
        .option_count = COUNT_OF(options),
        .settings_size = sizeof(dump_settings_t),
        .warns = true,
        .warning_areas = AREA_DUMP,
        .run = run,
    };
    return tool_main(&tool, argc, argv);
}
