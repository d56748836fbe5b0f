#include "common/suite.h"

#include <string.h>

#include "common/common_options.h"
#include "common/help.h"
#include "common/manual.h"

const char *suite_word(const suite_t *suite, const tool_t *command) {
    return command->name + strlen(suite->name) + 1;
}

typedef struct request {
    const suite_t *suite;
    text_list_t arguments;
} request_t;

static void refuse(job_t *job, const suite_t *suite, const char *word) {
    suggestion_t suggestion = {.word = word != NULL ? word : ""};
    buffer_t words = {.arena = &job->arena};
    for (const tool_t *const *command = suite->commands; *command != NULL; command++) {
        const char *joint = command[1] != NULL ? ", " : " or ";
        buffer_format(&words, "%s%s", words.size != 0 ? joint : "", suite_word(suite, *command));
        suggestion_offer(&suggestion, suite_word(suite, *command));
    }
    if (word == NULL || *word == '-') {
        job_usage_error(job, "no command; begin with %s", buffer_text(&words));
    } else if (suggestion.best != NULL) {
        job_usage_error(job, "unknown command '%s'%s", word,
                        suggestion_hint(&job->arena, &suggestion));
    } else {
        job_usage_error(job, "unknown command '%s'; begin with %s", word, buffer_text(&words));
    }
}

static bool asks_for_a_description(const char *argument) {
    return text_equal(argument, "-h") || text_equal(argument, "--help") ||
           text_equal(argument, "--version") || text_starts_with(argument, "--describe");
}

static void describe(job_t *job, void *context) {
    const request_t *request = context;
    const suite_t *suite = request->suite;
    const char *first = request->arguments.count != 0 ? request->arguments.items[0] : NULL;
    if (first == NULL || !asks_for_a_description(first)) {
        refuse(job, suite, first);
        return;
    }
    common_values_t common = {0};
    option_group_t groups[MOST_OPTION_GROUPS];
    const size_t group_count = tool_option_groups(&(tool_t){0}, &common, NULL, groups);
    if (!options_parse(job, groups, group_count, &request->arguments, &common.call.operands)) {
        return;
    }
    buffer_t text = {.arena = &job->arena};
    if (common.help) {
        help_write_suite(&text, suite);
    } else if (common.describe == DESCRIBE_MAN) {
        manual_write_suite_page(&text, suite);
    } else if (common.describe == DESCRIBE_BASH) {
        manual_write_suite_completion(&text, suite);
    } else {
        buffer_format(&text, "%s (Kiln) %s\n", suite->name, KILN_RELEASE);
    }
    job_output(job, "-", buffer_bytes(&text), 0);
}

int suite_main(const suite_t *suite, int argc, char **argv) {
    for (const tool_t *const *command = suite->commands; argc > 1 && *command != NULL; command++) {
        if (text_equal(argv[1], suite_word(suite, *command))) {
            return tool_main(*command, argc - 1, argv + 1);
        }
    }
    request_t request = {
        suite, {.items = (const char **)argv + 1, .count = argc > 0 ? (size_t)argc - 1 : 0}};
    return tool_run_plain(suite->name, describe, &request);
}
