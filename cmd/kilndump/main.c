#include "base/kiln_file.h"
#include "common/tool.h"
#include "dump/dump.h"

/* Those that guess from the content come last. */
static const dumper_t *const dumpers[] = {
    /* Levels */
    &level_dumper,
    &classic_dumper,

    /* Terrain */
    &terrain_dumper,

    /* Packs */
    &pack_dumper,

    /* Textures */
    &texture_dumper,
    &tpl_dumper,
    &sprite_dumper,

    NULL,
};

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

static const dumper_t *find_dumper(job_t *job, dump_t *dump) {
    uint8_t kind = 0;
    if (kiln_file_has_magic(dump->file)) {
        const bytes_t stored = dump->file;
        if (!kiln_file_check(job, dump->path,
                             kiln_file_to_host(&job->arena, stored, &dump->file))) {
            return NULL;
        }
        kind = stored.data[offsetof(kiln_header, kind)];
        dump->byte_order = stored.data[offsetof(kiln_header, byte_order)];
    }
    for (const dumper_t *const *row = dumpers; *row != NULL; row++) {
        if ((*row)->kind == kind && (kind != 0 || (*row)->recognises(dump->path, dump->file))) {
            return *row;
        }
    }
    job_error(job, IN_FILE(dump->path),
              "this is not a level, texture, terrain or pack that this version of Kiln writes");
    return NULL;
}

static bool options_suit(job_t *job, const dump_t *dump, const dumper_t *dumper) {
    const struct {
        bool given;
        uint32_t flag;
        const char *name;
    } uses[] = {
        {dump->settings->png != NULL, DUMP_PNG, "--png"},
        {dump->settings->heights != NULL, DUMP_HEIGHTS, "--heights"},
        {dump->settings->extract != NULL, DUMP_EXTRACT, "--extract"},
        {dump->settings->entities.count != 0, DUMP_ENTITIES, "--entities"},
    };
    for (size_t i = 0; i < COUNT_OF(uses); i++) {
        if (uses[i].given && (dumper->options & uses[i].flag) == 0) {
            job_error(job, IN_FILE(dump->path), "this is %s, to which %s does not apply",
                      dumper->noun, uses[i].name);
        }
    }
    return job_ok(job);
}

static void run(job_t *job, const tool_call_t *call) {
    if (!tool_needs_operand(job, call, "a file to show")) {
        return;
    }
    if (call->operands.count > 1) {
        job_usage_error(job, "%zu files are named; give one at a time", call->operands.count);
        return;
    }
    buffer_t out = {.arena = &job->arena};
    dump_t dump = {.path = call->operands.items[0], .settings = call->settings, .out = &out};
    if (!job_read(job, dump.path, NOWHERE, KILN_FILE_MOST_BYTES, &dump.file)) {
        return;
    }
    const dumper_t *dumper = find_dumper(job, &dump);
    if (dumper != NULL && options_suit(job, &dump, dumper)) {
        dumper->run(job, &dump);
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
        .run = run,
    };
    return tool_main(&tool, argc, argv);
}
