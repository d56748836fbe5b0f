#include "base/output.h"
#include "base/path.h"
#include "common/tool.h"
#include "pack/pack.h"

#define FIELD(name) .offset = offsetof(pack_options_t, name)

static const option_t options[] = {
    {NULL, "--compress", NULL, "compress each entry that this makes smaller (default: none)",
     OPTION_CHOICE, FIELD(method), .choice_at = pack_method_name},
    {NULL, "--store", "NAME|.EXT", "keep these entries as they are, so that they open in place",
     OPTION_PATHS, FIELD(stored)},
    {NULL, "--budget", "SIZE", "fail if the unpacked entries take more, such as 24M or 512K",
     OPTION_CUSTOM, FIELD(budget), .parse = option_parse_size},
    {NULL, "--root", "DIR", "name entries by their path from here (default: the path as given)",
     OPTION_PATH, FIELD(root)},
    {NULL, "--symbol", "NAME", "the array in a .c or .S output (default: OUT's name and _pak)",
     OPTION_TEXT, FIELD(symbol)},
};

/* Windows reads "D:art" from that drive's own folder. As typed, the drive would go into the names.
 */
static text_list_t with_whole_drives(arena_t *arena, const text_list_t *paths) {
    text_list_t whole = {0};
    for (size_t i = 0; i < paths->count; i++) {
        const char *path = paths->items[i];
        const size_t drive = path_is_absolute(path) ? 0 : path_drive_length(path);
        if (drive != 0) {
            path =
                path_join(arena, os_real_path(arena, arena_copy(arena, path, drive)), path + drive);
        }
        *LIST_PUSH(arena, &whole) = path;
    }
    return whole;
}

static void run(job_t *job, const tool_call_t *call) {
    if (!tool_needs_target(job, call) || !tool_needs_output(job, call) ||
        !tool_needs_operand(job, call, "the files or folders to pack")) {
        return;
    }
    if (output_is_folder(call->output) && call->operands.count > 1) {
        job_usage_error(job, "a pack of %zu files or folders needs a name; give -o %sNAME.pak",
                        call->operands.count, call->output);
        return;
    }
    const output_place_t output = output_place(
        &job->arena, call->output, output_name_after(&job->arena, call->operands.items[0]), ".pak");
    pack_options_t settings = *(const pack_options_t *)call->settings;
    settings.target = call->target;
    settings.depfile = call->depfile;
    settings.output_flags = output.flags;
    const text_list_t paths = with_whole_drives(&job->arena, &call->operands);
    pack_compile(job, &settings, &paths, output.path);
}

int main(int argc, char **argv) {
    static const char *const usages[] = {
        "-t TARGET [OPTION]... -o OUT.pak|OUT.c|OUT.S FILE|FOLDER...", NULL};
    static const tool_t tool = {
        .name = "kilnpak",
        .summary = "put files into one pack, to read from a cartridge or to link into a game",
        .usages = usages,
        .options = options,
        .option_count = COUNT_OF(options),
        .settings_size = sizeof(pack_options_t),
        .compiles = true,
        .warning_areas = AREA_PACK,
        .run = run,
    };
    return tool_main(&tool, argc, argv);
}
