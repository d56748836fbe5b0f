#include "texture/libdragon.h"

#include "base/endian.h"
#include "base/path.h"
#include "image/png_write.h"
#include "kiln_format_texture.h"
#include "libdragon_sprite.h"
#include "texture/program_marks.h"

#define SDK_VARIABLE "N64_INST"

enum {
    MOST_QUOTED_BYTES = 2000
};

const char *const libdragon_names[] = {"2024", "trunk", "preview", NULL};

bool libdragon_given(job_t *job, libdragon_branch_t named, uint32_t version,
                     libdragon_branch_t *branch) {
    *branch = named;
    if (named == LIBDRAGON_UNSAID && version != 0) {
        *branch = version == 4 ? LIBDRAGON_2024 : LIBDRAGON_PREVIEW;
    }
    return version == 0 || version == libdragon_sprite_version(*branch) ||
           job_usage_error(job,
                           "--libdragon %s takes sprites of version %u; leave out "
                           "--sprite-version %u",
                           libdragon_names[named - 1], libdragon_sprite_version(named), version);
}

/* Gives its marks too. A copy of texconv, unlike a link, is told only by those. */
static const char *find_program(arena_t *arena, const char *name, program_marks_t *marks) {
    const char *sdk = os_environment(SDK_VARIABLE);
    const char *path = sdk != NULL && os_environment(LIBDRAGON_RUNNING_VARIABLE) == NULL
                           ? os_find_program(arena, path_join(arena, sdk, "bin"), name)
                           : NULL;
    if (path == NULL) {
        return NULL;
    }
    *marks = program_marks_of(path);
    return marks->has[MARK_KILN] ? NULL : path;
}

const char *libdragon_program(arena_t *arena, const char *name) {
    program_marks_t marks;
    return find_program(arena, name, &marks);
}

const char *libdragon_absence(arena_t *arena, const char *name) {
    const char *sdk = os_environment(SDK_VARIABLE);
    if (sdk == NULL) {
        return SDK_VARIABLE " is not set; set it to the folder that libdragon is installed in";
    }
    const char *folder = path_join(arena, sdk, "bin");
    return os_find_program(arena, folder, name) == NULL
               ? text_format(arena, "'%s' has no %s; install libdragon's tools", folder, name)
               : text_format(arena, "the %s in '%s' is Kiln itself; put libdragon's own back", name,
                             folder);
}

static os_error_t run(arena_t *arena, const text_list_t *arguments, bytes_t input,
                      os_ending_t *ending) {
    return os_run(arena, arguments, LIBDRAGON_RUNNING_VARIABLE "=1", input, ending);
}

bool libdragon_run(job_t *job, place_t place, const text_list_t *arguments, bytes_t input,
                   os_ending_t *ending) {
    const char *program = arguments->items[0];
    const os_error_t error = run(&job->arena, arguments, input, ending);
    if (error != OS_OK) {
        return job_error(job, place, "cannot run '%s': %s", program, os_error_text(error));
    }
    const bytes_t said = ending->messages;
    size_t size = said.size < MOST_QUOTED_BYTES ? said.size : MOST_QUOTED_BYTES;
    while (size != 0 && said.data[size - 1] <= ' ') {
        size--;
    }
    return ending->status == 0 ||
           job_error(job, place, "'%s' failed with status %u%s%.*s", program, ending->status,
                     size != 0 ? ": " : "", (int)size, (const char *)said.data);
}

/* Asks mksprite for a sprite of 8x1 black pixels, which only the old rules leave as RGBA16. */
static libdragon_branch_t branch_by_trial(arena_t *arena, const char *mksprite) {
    image_t image = image_new(arena, 8, 1);
    for (size_t i = 0; i < image_area(&image); i++) {
        image.pixels[i].a = 255;
    }
    const char *arguments[] = {mksprite, "--compress", "0"};
    os_ending_t ending;
    if (run(arena, &(text_list_t){.items = arguments, .count = COUNT_OF(arguments)},
            png_write(arena, &image), &ending) != OS_OK ||
        ending.status != 0 || ending.output.size < SPRITE_HEADER_BYTES + SPRITE_EXT_BYTES) {
        return LIBDRAGON_UNSAID;
    }
    const uint8_t *sprite = ending.output.data;
    const bool is_old =
        KILN_FORMAT_CODE(sprite[SPRITE_FORMAT]) == KILN_FORMAT_CODE(KILN_N64_RGBA16);
    const uint8_t *extension = sprite + SPRITE_HEADER_BYTES + (is_old ? 16 : 8);
    if (load_be16(extension + SPRITE_EXT_VERSION) != 4) {
        return LIBDRAGON_PREVIEW;
    }
    return is_old ? LIBDRAGON_2024 : LIBDRAGON_TRUNK;
}

/* Reading a program takes a tenth of the time of running it. Its wrapper's name is in it, and the
 * new rules came with cut-outs in IHQ. */
static libdragon_branch_t branch_by_marks(const program_marks_t *marks) {
    if (marks->has[MARK_DCA5]) {
        return LIBDRAGON_PREVIEW;
    }
    if (!marks->has[MARK_DCA3]) {
        return LIBDRAGON_UNSAID;
    }
    return marks->has[MARK_IHQ_CUT_OUTS] ? LIBDRAGON_TRUNK : LIBDRAGON_2024;
}

static libdragon_branch_t branch_of_sdk(arena_t *arena) {
    program_marks_t marks;
    const char *mksprite = find_program(arena, "mksprite", &marks);
    libdragon_branch_t branch = mksprite != NULL ? branch_by_marks(&marks) : LIBDRAGON_UNSAID;
    if (branch == LIBDRAGON_UNSAID && mksprite != NULL) {
        branch = branch_by_trial(arena, mksprite);
    }
    /* Where Kiln has taken mksprite's place, mkasset still tells the version. */
    if (branch == LIBDRAGON_UNSAID && find_program(arena, "mkasset", &marks) != NULL) {
        branch = branch_by_marks(&marks);
    }
    return branch;
}

/* Trunk and preview once shared a version and rules, so only the tools tell them apart. */
void libdragon_check_shq(job_t *job, place_t place, libdragon_branch_t branch) {
    if (libdragon_sprite_version(branch) != 4) {
        return;
    }
    const arena_mark_t mark = arena_mark(&job->arena);
    program_marks_t marks;
    const bool tells =
        find_program(&job->arena, "mksprite", &marks) != NULL && branch_by_marks(&marks) == branch;
    const bool lacks_it = tells ? !marks.has[MARK_SHQ] : branch == LIBDRAGON_TRUNK;
    arena_release(&job->arena, mark);
    if (lacks_it) {
        job_warning(job, WARNING_TRUNK_SHQ, place,
                    "libdragon's trunk has no SHQ, and will draw this wrongly; use ihq, "
                    "which every branch has");
    }
}

bool libdragon_default(job_t *job, libdragon_branch_t *branch) {
    const char *version = os_environment(LIBDRAGON_VERSION_VARIABLE);
    const char *sdk = os_environment(SDK_VARIABLE);
    *branch = LIBDRAGON_UNSAID;
    if (version != NULL) {
        return text_equal(version, "4") || text_equal(version, "6")
                   ? libdragon_given(job, LIBDRAGON_UNSAID, *version == '4' ? 4 : 6, branch)
                   : job_usage_error(job, LIBDRAGON_VERSION_VARIABLE " takes 4 or 6, not '%s'",
                                     version);
    }
    if (sdk == NULL) {
        return true;
    }
    const arena_mark_t mark = arena_mark(&job->arena);
    *branch = branch_of_sdk(&job->arena);
    arena_release(&job->arena, mark);
    if (*branch == LIBDRAGON_UNSAID) {
        job_note(job, NOWHERE,
                 "the tools in " SDK_VARIABLE ", '%s', do not say which libdragon it is, so "
                 "sprites are for --libdragon preview",
                 sdk);
    } else {
        job_note(job, NOWHERE, "by its tools, " SDK_VARIABLE ", '%s', is --libdragon %s", sdk,
                 libdragon_names[*branch - 1]);
    }
    return true;
}
