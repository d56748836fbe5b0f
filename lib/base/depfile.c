#include "base/depfile.h"

#include <string.h>

/* The escapes that GNU make reads. Ninja shares those for a space, '#', '$' and ':'. It takes the
 * rarer ones for a file that is missing, and so rebuilds each time, which is slow but right. */
static void add_path(job_t *job, buffer_t *rule, const char *path, bool is_target) {
    const size_t length = strlen(path);
    if (strpbrk(path, "\n\r\t;") != NULL || path[length - 1] == '\\') {
        job_error(job, IN_FILE(path),
                  "a depfile cannot name a file with a line end, a tab, a semicolon or a final "
                  "backslash; rename it");
        return;
    }
    size_t backslashes = 0;
    for (const char *at = path; *at != '\0'; at++) {
        if (strchr(is_target ? " #:%*?[" : " #:|*?[", *at) != NULL) {
            memset(buffer_extend(rule, backslashes + 1), '\\', backslashes + 1);
        }
        if (*at == '=') {
            buffer_add_text(rule, "$(strip =)"); /* a bare one would make the rule an assignment */
        } else if (*at == '$') {
            buffer_add_text(rule, "$$");
        } else {
            buffer_add(rule, at, 1);
        }
        backslashes = *at == '\\' ? backslashes + 1 : 0;
    }
}

/* Ninja refuses a target that its rule did not declare, so companions stay out unless alone. */
static void add_targets(job_t *job, buffer_t *rule) {
    for (size_t i = 0; i < job->outputs.count; i++) {
        const job_output_t *output = &job->outputs.items[i];
        if ((output->flags & OUTPUT_COMPANION) == 0 && *output->path != '\0') {
            buffer_add_text(rule, rule->size != 0 ? " " : "");
            add_path(job, rule, output->path, true);
        }
    }
    if (rule->size == 0 && job->outputs.count != 0 && *job->outputs.items[0].path != '\0') {
        add_path(job, rule, job->outputs.items[0].path, true);
    }
}

bool depfile_output(job_t *job, const char *path) {
    buffer_t rule = {.arena = &job->arena};
    add_targets(job, &rule);
    buffer_add_u8(&rule, ':');

    buffer_t empty_rules = {.arena = &job->arena};
    for (size_t i = 0; i < job->inputs.count && job_ok(job); i++) {
        const job_input_t *input = &job->inputs.items[i];
        if (input->info.kind != OS_FILE && input->info.kind != OS_FOLDER) {
            continue;
        }
        buffer_add_text(&rule, " \\\n  ");
        add_path(job, &rule, input->path, false);
        if (job_ok(job)) {
            add_path(job, &empty_rules, input->path, true);
            /* The space keeps a name that ends in '&' from reading as grouped targets. */
            buffer_add_text(&empty_rules, strchr(input->path, '&') != NULL ? " :\n" : ":\n");
        }
    }
    buffer_format(&rule, "\n\n%s", buffer_text(&empty_rules));
    job_output(job, path, buffer_bytes(&rule), OUTPUT_COMPANION);
    return job_ok(job);
}
