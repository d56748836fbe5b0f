/* gxtexconv's command line. */
#include <string.h>

#include "base/depfile.h"
#include "base/path.h"
#include "texconv/stand_in.h"
#include "texture/dropin/gxtexconv.h"

typedef struct gx_settings {
    const char *picture, *script, *output, *depfile;
    job_settings_t reporting;
} gx_settings_t;

#define FIELD(name) .offset = offsetof(gx_settings_t, name)

static const option_t options[] = {
    {"-i", NULL, "PICTURE",
     "convert one picture, with any of the keys colfmt (0 I4, 1 I8, 2 IA4, 3 IA8, 4 RGB565, "
     "5 RGB5A3, 6 RGBA8, 8 CI4, 9 CI8, 10 CI14, 14 CMPR; default 6), palfmt (0 IA8, 1 RGB565, "
     "2 RGB5A3), mipmap=yes, minlod, maxlod, remaplod, width, height and id",
     OPTION_PATH, FIELD(picture)},
    {"-s", NULL, "SCRIPT.scf", "convert each <filepath=\"PICTURE\" KEY=VALUE... /> of a script",
     OPTION_PATH, FIELD(script)},
    {"-o", NULL, "OUT.tpl",
     "the file to write, with its ids in OUT.h (default: beside the input, named after it)",
     OPTION_PATH, FIELD(output)},
    {"-d", NULL, "DEPFILE", "write the files that were read, as a rule for make or Ninja",
     OPTION_PATH, FIELD(depfile)},
    STAND_IN_REPORTING_OPTIONS(gx_settings_t),
};

static bool read_keys(job_t *job, const text_list_t *pairs, scf_entry_t *entry) {
    for (size_t i = 0; i < pairs->count; i++) {
        const char *pair = pairs->items[i];
        const size_t length = strcspn(pair, "=");
        if (pair[length] != '=') {
            return job_usage_error(job, "'%s' is not KEY=VALUE; a script converts several pictures",
                                   pair);
        }
        const char *key = arena_copy(&job->arena, pair, length);
        if (text_equal_any_case(key, "filepath")) {
            return job_usage_error(job, "filepath is for scripts; here -i names the picture");
        }
        if (!scf_set(job, NOWHERE, key, pair + length + 1, entry)) {
            return false;
        }
    }
    return true;
}

static bool read_script(job_t *job, const char *path, const text_list_t *operands,
                        scf_entries_t *entries) {
    for (size_t i = 0; i < operands->count; i++) {
        job_warning(job, WARNING_NO_EFFECT, NOWHERE,
                    "'%s' does nothing with -s; keys belong in the script's entries",
                    operands->items[i]);
    }
    bytes_t file;
    return job_read(job, path, NOWHERE, SCF_MOST_BYTES, &file) &&
           scf_decode(job, path, file, entries);
}

static const char *default_output(arena_t *arena, const char *input) {
    return text_format(arena, "%.*s%s.tpl", (int)(path_name(input) - input), input,
                       gxtexconv_stem(arena, input));
}

static void run(job_t *job, const tool_call_t *call) {
    const gx_settings_t *settings = call->settings;
    stand_in_report_as(job, &settings->reporting);
    if ((settings->picture == NULL) == (settings->script == NULL)) {
        job_usage_error(job, "give either -i PICTURE or -s SCRIPT.scf");
        return;
    }
    const char *input = settings->script != NULL ? settings->script : settings->picture;
    const char *output =
        settings->output != NULL ? settings->output : default_output(&job->arena, input);
    if (text_equal(output, "-")) {
        job_usage_error(job, "-o must name a file, since a header goes beside it");
        return;
    }
    scf_entry_t entry = {.path = input, .id = gxtexconv_stem(&job->arena, output)};
    scf_entries_t entries = {.items = &entry, .count = 1};
    const bool is_read = settings->script != NULL
                             ? read_script(job, input, &call->operands, &entries)
                             : read_keys(job, &call->operands, &entry);
    if (is_read && gxtexconv_convert(job, &entries, output) && settings->depfile != NULL) {
        depfile_output(job, settings->depfile);
    }
}

int gxtexconv_main(const char *name, int argc, char **argv) {
    static const char *const usages[] = {
        "-i PICTURE [-o OUT.tpl] [-d DEPFILE] [KEY=VALUE]...",
        "-s SCRIPT.scf [-o OUT.tpl] [-d DEPFILE]",
        NULL,
    };
    const tool_t tool = {
        .name = name,
        .summary = "make a .tpl and its header of ids from gxtexconv's arguments",
        .usages = usages,
        .options = options,
        .option_count = COUNT_OF(options),
        .settings_size = sizeof(gx_settings_t),
        .warning_areas = AREA_PICTURE | AREA_GXTEXCONV,
        .run = run,
    };
    /* Alone, gxtexconv prints its help and succeeds, which is how scripts look for it. */
    char help[] = "--help";
    return argc > 1 ? tool_main(&tool, argc, argv) : tool_main(&tool, 2, (char *[]){help, help});
}
