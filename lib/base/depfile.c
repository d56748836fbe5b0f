#include "base/depfile.h"

#include <string.h>

#include "base/path.h"

/* A phony target, and so always newer. */
#define APPEARED "kiln_file_appeared"

typedef enum role {
    ROLE_OUTPUT,
    ROLE_INPUT,
    ROLE_EMPTY_RULE
} role_t;

typedef struct depfile {
    job_t *job;
    depfile_reader_t reader;
    buffer_t rule, empty_rules;
    map_t listed;
} depfile_t;

/* The characters that take a backslash. */
static const char *escaped_in(depfile_reader_t reader, role_t role) {
    if (reader == DEPFILE_FOR_NINJA) {
        return " #:";
    }
    const bool escapes_percent =
        role == ROLE_OUTPUT || (role == ROLE_EMPTY_RULE && reader == DEPFILE_FOR_MAKE);
    return escapes_percent ? " #:*?[%" : " #:*?[";
}

/* Ninja shares make's escapes for a space, '#', '$' and ':'. It takes the rarer ones for files that
 * are missing, and so rebuilds each time, which is slow but right. It stops at a target that is
 * neither an output nor an input, so it must see no word in an empty rule that the input lacked. */
static void add_path(depfile_t *depfile, const char *path, role_t role) {
    buffer_t *out = role == ROLE_EMPTY_RULE ? &depfile->empty_rules : &depfile->rule;
    path = path_for_any_system(&depfile->job->arena, path);
    if (strpbrk(path, "\n\r\t;") != NULL || path[strlen(path) - 1] == '\\') {
        job_error(depfile->job, IN_FILE(path),
                  "a depfile cannot name a file with a line end, a tab, a semicolon or a final "
                  "backslash; rename it");
        return;
    }
    const bool for_make = depfile->reader != DEPFILE_FOR_NINJA;
    size_t backslashes = 0;
    buffer_add(out, path, path_drive_length(path)); /* as compilers write it, with a bare colon */
    for (const char *at = path + path_drive_length(path); *at != '\0'; at++) {
        if (strchr(escaped_in(depfile->reader, role), *at) != NULL) {
            memset(buffer_extend(out, backslashes + 1), '\\', backslashes + 1);
        }
        if (*at == '=' && for_make) {
            buffer_add_text(out, "$(strip =)"); /* a bare one would make the rule an assignment */
        } else if (*at == '|' && for_make && role == ROLE_INPUT) {
            buffer_add_text(out, "$(strip ");
            memset(buffer_extend(out, backslashes + 1), '\\', backslashes + 1);
            buffer_add_text(out, ")|");
        } else if (*at == '$') {
            buffer_add_text(out, "$$");
        } else {
            buffer_add(out, at, 1);
        }
        backslashes = *at == '\\' ? backslashes + 1 : 0;
    }
}

static bool ninja_misreads(const char *path) {
    return strpbrk(path, "%=|*?[&'\"<>^`") != NULL;
}

/* Ninja refuses a target that its rule did not declare, so companions stay out unless alone. If it
 * misreads the first it only rebuilds, so such names come first. */
static void add_targets(depfile_t *depfile) {
    const job_t *job = depfile->job;
    for (uint32_t pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < job->outputs.count; i++) {
            const job_output_t *output = &job->outputs.items[i];
            const bool is_first =
                depfile->reader == DEPFILE_FOR_BOTH && ninja_misreads(output->path);
            if ((output->flags & OUTPUT_COMPANION) == 0 && *output->path != '\0' &&
                is_first == (pass == 0)) {
                buffer_add_text(&depfile->rule, depfile->rule.size != 0 ? " " : "");
                add_path(depfile, output->path, ROLE_OUTPUT);
            }
        }
    }
    if (depfile->rule.size == 0 && job->outputs.count != 0 && *job->outputs.items[0].path != '\0') {
        add_path(depfile, job->outputs.items[0].path, ROLE_OUTPUT);
    }
}

static void add_input(depfile_t *depfile, const char *path) {
    path = path_for_any_system(&depfile->job->arena, path);
    const size_t index = depfile->listed.count;
    if (map_add(&depfile->job->arena, &depfile->listed, path, index) != index) {
        return;
    }
    buffer_add_text(&depfile->rule, " \\\n  ");
    add_path(depfile, path, ROLE_INPUT);
    /* No spelling of this pair gives Ninja the same words in both places. */
    const bool would_stop_ninja =
        depfile->reader == DEPFILE_FOR_BOTH && strstr(path, "\\|") != NULL;
    if (!job_ok(depfile->job) || depfile->reader == DEPFILE_FOR_NINJA || would_stop_ninja) {
        return;
    }
    add_path(depfile, path, ROLE_EMPTY_RULE);
    /* The space keeps a name that ends in '&' from reading as grouped targets. A bare '%' makes a
     * pattern, which matches the name itself, and counts only if it has a recipe. */
    const bool is_pattern = depfile->reader == DEPFILE_FOR_BOTH && strchr(path, '%') != NULL;
    buffer_format(&depfile->empty_rules, "%s:%s\n", strchr(path, '&') != NULL ? " " : "",
                  is_pattern ? " ;" : "");
}

static const char *nearest_folder(arena_t *arena, const char *path) {
    const char *folder = path_folder(arena, path);
    while (os_file_info(folder).kind != OS_FOLDER && !text_equal(folder, path)) {
        path = folder;
        folder = path_folder(arena, path);
    }
    return folder;
}

/* A Makefile may well have a phony target of the folder's name, such as `assets`. */
static void add_folder(depfile_t *depfile, const char *path) {
    const bool may_be_target = depfile->reader != DEPFILE_FOR_NINJA &&
                               text_equal(path_name(path), path) && path[strspn(path, ".")] != '\0';
    add_input(depfile, may_be_target ? text_format(&depfile->job->arena, "%s/.", path) : path);
}

/* Naming the file itself would rebuild each time until it came. Its coming moves its folder's time.
 */
static void add_absent(depfile_t *depfile, const job_input_t *input) {
    const char *path = path_for_any_system(&depfile->job->arena, input->path);
    const bool can_ask = depfile->reader == DEPFILE_FOR_MAKE && !os_is_link(input->path) &&
                         strpbrk(path, "()#:=|\\;\t\r\n") == NULL;
    if (can_ask) {
        buffer_add_text(&depfile->rule, " \\\n  $(if $(wildcard ");
        add_path(depfile, input->path, ROLE_INPUT);
        buffer_add_text(&depfile->rule, ")," APPEARED ")");
        const size_t index = depfile->listed.count;
        if (map_add(&depfile->job->arena, &depfile->listed, "", index) == index) {
            buffer_add_text(&depfile->empty_rules, ".PHONY: " APPEARED "\n");
        }
    } else if (!input->is_unlikely) {
        add_folder(depfile, nearest_folder(&depfile->job->arena, input->path));
    }
}

bool depfile_output_for(job_t *job, const char *path, depfile_reader_t reader) {
    depfile_t depfile = {job, reader, {.arena = &job->arena}, {.arena = &job->arena}, {0}};
    add_targets(&depfile);
    buffer_add_u8(&depfile.rule, ':');
    for (size_t i = 0; i < job->inputs.count && job_ok(job); i++) {
        const job_input_t *input = &job->inputs.items[i];
        if (input->info.kind == OS_FOLDER && reader == DEPFILE_FOR_MAKE) {
            add_folder(&depfile, input->path);
        } else if (input->info.kind == OS_FILE || input->info.kind == OS_FOLDER) {
            add_input(&depfile, input->path);
        } else if (input->info.kind == OS_MISSING && *input->path != '\0') {
            add_absent(&depfile, input);
        }
    }
    buffer_format(&depfile.rule, "\n\n%s", buffer_text(&depfile.empty_rules));
    job_output(job, path, buffer_bytes(&depfile.rule), OUTPUT_COMPANION);
    return job_ok(job);
}

bool depfile_output(job_t *job, const char *path) {
    return depfile_output_for(job, path, DEPFILE_FOR_BOTH);
}
