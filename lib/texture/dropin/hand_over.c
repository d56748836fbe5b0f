#include "texture/dropin/hand_over.h"

#include <string.h>

#include "base/kiln_file.h"
#include "base/path.h"
#include "image/picture.h"
#include "texture/containers/dca.h"

/* mksprite's own window for these levels, in KiB. mkasset's default is smaller. */
#define WINDOW "256"

static bool compress_in(job_t *job, place_t place, const char *mkasset, uint32_t level,
                        const char *folder, const char *path, bytes_t *sprite) {
    os_error_t error = os_create_file(path, *sprite);
    if (error != OS_OK) {
        return job_error(job, place, "cannot write '%s' for mkasset: %s", path,
                         os_error_text(error));
    }
    const char *arguments[] = {
        mkasset, "-c", text_format(&job->arena, "%u", level), "-w", WINDOW, "-o", folder, path};
    os_ending_t ending;
    if (!libdragon_run(job, place, &(text_list_t){.items = arguments, .count = COUNT_OF(arguments)},
                       (bytes_t){0}, &ending)) {
        return false;
    }
    /* Its status is 0 even where it could not write. */
    error = os_read_file(&job->arena, path, KILN_FILE_MOST_BYTES, sprite);
    return (error == OS_OK && dca_recognised(*sprite)) ||
           job_error(job, place, "'%s' did not compress the sprite%s%s", mkasset,
                     ending.messages.size != 0 ? ": " : "", (const char *)ending.messages.data);
}

bool hand_over_compression(job_t *job, const char *name, uint32_t level, bytes_t *sprite) {
    arena_t *arena = &job->arena;
    const char *mkasset = libdragon_program(arena, "mkasset");
    if (mkasset == NULL) {
        return job_error(job, IN_FILE(name),
                         "compression level %u needs libdragon's mkasset, but %s, or use "
                         "--compress 1",
                         level, libdragon_absence(arena, "mkasset"));
    }
    const char *folder = NULL;
    const os_error_t error = os_create_temporary_folder(arena, &folder);
    if (error != OS_OK) {
        return job_error(job, IN_FILE(name), "cannot make a temporary folder for mkasset: %s",
                         os_error_text(error));
    }
    const char *path = path_join(arena, folder, "kiln.sprite");
    const bool is_done = compress_in(job, IN_FILE(name), mkasset, level, folder, path, sprite);
    os_remove(path);
    os_remove(folder);
    job_note(job, IN_FILE(name), "compressed at level %u by '%s'", level, mkasset);
    return is_done;
}

/* A file that mksprite may write, and where what was there waits meanwhile. */
typedef struct guarded {
    const char *path, *aside;
} guarded_t;

typedef LIST(guarded_t) guarded_list_t;

static bool is_output_flag(const char *argument) {
    return text_equal(argument, "-o") || text_equal(argument, "--output");
}

/* An option that we do not know may take any number of values, so this goes by the look of each. */
static guarded_list_t likely_outputs(arena_t *arena, const text_list_t *arguments) {
    guarded_list_t guarded = {0};
    const char *folder = ".";
    for (size_t i = 0; i < arguments->count; i++) {
        const char *argument = arguments->items[i];
        const char *before = i != 0 ? arguments->items[i - 1] : "";
        if (is_output_flag(before)) {
            folder = argument;
        } else if (!text_equal(before, "--detail") &&
                   (picture_has_extension(argument) || os_file_info(argument).kind == OS_FILE)) {
            guarded_t *output = LIST_PUSH(arena, &guarded);
            output->path = path_join(arena, folder,
                                     text_format(arena, "%s.sprite", path_stem(arena, argument)));
            output->aside = text_format(arena, "%s.%u.old", output->path, os_process_id());
        }
    }
    return guarded;
}

static void set_aside(const guarded_list_t *guarded) {
    for (size_t i = 0; i < guarded->count; i++) {
        guarded_t *output = &guarded->items[i];
        const os_file_kind_t kind = os_file_info(output->path).kind;
        if (kind == OS_MISSING) {
            output->aside = NULL;
        } else if (kind != OS_FILE || os_is_link(output->path) ||
                   os_rename(output->path, output->aside) != OS_OK) {
            output->path = NULL;
        }
    }
}

/* Last first, in case one is named twice. */
static void release_outputs(const guarded_list_t *guarded, bool has_failed) {
    for (size_t i = guarded->count; i-- > 0;) {
        const guarded_t *output = &guarded->items[i];
        if (output->path == NULL) {
            continue;
        }
        if (output->aside == NULL) {
            if (has_failed) {
                os_remove(output->path);
            }
        } else if (has_failed || os_file_info(output->path).kind == OS_MISSING) {
            os_rename(output->aside, output->path);
        } else {
            os_remove(output->aside);
        }
    }
}

typedef struct handing {
    job_t *job;
    place_t place;
    text_list_t command;
    guarded_list_t guarded;
    bytes_t input;
    os_ending_t ending;
    bool is_done;
} handing_t;

static void run_mksprite(job_t *job, void *context) {
    handing_t *handing = context;
    handing->is_done =
        libdragon_run(job, handing->place, &handing->command, handing->input, &handing->ending);
}

/* Neither Ctrl-C nor a lack of memory may leave a sprite set aside: it would go into the ROM. */
static void run_guarded(void *context) {
    handing_t *handing = context;
    set_aside(&handing->guarded);
    job_run(handing->job, run_mksprite, handing);
    release_outputs(&handing->guarded, !handing->is_done);
}

static void pass_messages_on(job_t *job, bytes_t messages) {
    for (const char *line = (const char *)messages.data; *line != '\0';) {
        const size_t length = strcspn(line, "\r\n");
        if (length != 0) {
            job_remark(job, NOWHERE, "mksprite: %.*s", (int)length, line);
        }
        line += length + (line[length] != '\0');
    }
}

bool hand_over_command(job_t *job, place_t place, const char *what, const text_list_t *arguments) {
    arena_t *arena = &job->arena;
    const char *mksprite = libdragon_program(arena, "mksprite");
    if (mksprite == NULL) {
        return job_error(job, place, "%s needs libdragon's own mksprite, but %s", what,
                         libdragon_absence(arena, "mksprite"));
    }
    handing_t handing = {.job = job, .place = place, .guarded = likely_outputs(arena, arguments)};
    *LIST_PUSH(arena, &handing.command) = mksprite;
    for (size_t i = 0; i < arguments->count; i++) {
        *LIST_PUSH(arena, &handing.command) = arguments->items[i];
    }
    job_remark(job, place, "%s is left to '%s'", what, mksprite);
    if (handing.guarded.count != 0 ||
        job_read(job, "-", NOWHERE, PICTURE_MOST_BYTES, &handing.input)) {
        os_uninterrupted(run_guarded, &handing);
    }
    if (handing.is_done) {
        pass_messages_on(job, handing.ending.messages);
        if (handing.ending.output.size != 0) {
            job_output(job, "-", handing.ending.output, 0);
        }
    }
    return handing.is_done;
}
