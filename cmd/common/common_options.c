#include "common/common_options.h"

static const char *target_name(size_t index) {
    const target_info_t *target = target_info((target_t)(TARGET_N64 + index));
    return target != NULL ? target->name : NULL;
}

static const char *silence_warning(arena_t *arena, const char *text, void *field) {
    suggestion_t suggestion = {.word = text};
    for (size_t i = 0; i < WARNING_COUNT; i++) {
        const char *name = warning_info((warning_t)i)->name;
        if (text_equal(name, text)) {
            ((bool *)field)[i] = true;
            return NULL;
        }
        suggestion_offer(&suggestion, name);
    }
    if (suggestion.best == NULL) {
        return "the name of a warning";
    }
    return text_format(arena, "the name of a warning, such as '%s'", suggestion.best);
}

#define FIELD(name) .offset = offsetof(common_values_t, name)

static const option_t output_options[] = {
    {"-t", "--target", NULL, "the machine to build for", OPTION_CHOICE, FIELD(call.target),
     .minimum = TARGET_N64, .choice_at = target_name},
    {"-o", "--output", "OUT", "the file to write, or a folder to write it in", OPTION_PATH,
     FIELD(call.output)},
};

static const char *const depfile_readers[] = {
    [DEPFILE_FOR_BOTH] = "both", [DEPFILE_FOR_MAKE] = "make", [DEPFILE_FOR_NINJA] = "ninja", NULL};

static const option_t running_options[] = {
    {"-MF", NULL, "DEPFILE", "write the files that were read, as a rule for make or Ninja",
     OPTION_PATH, FIELD(call.depfile)},
    {NULL, "--depfile-for", NULL,
     "write that rule for one of the two, more exactly (default: both)", OPTION_CHOICE,
     FIELD(depfile_reader), .choices = depfile_readers},
    {"-j", "--jobs", "N", "use at most N threads; the bytes are the same (default: every core)",
     OPTION_INTEGER, FIELD(threads), .minimum = 1, .maximum = 4096},
    {NULL, "--watch", NULL, "stay running, and build again whenever an input changes", OPTION_FLAG,
     FIELD(watch)},
    {"-v", "--verbose", NULL, "say what was made, and why", OPTION_FLAG, FIELD(job.verbose)},
};

static const option_t warning_options[] = {
    {"-Werror", NULL, NULL, "fail on any warning", OPTION_FLAG, FIELD(job.warnings_are_errors)},
    {"-Wno-", NULL, "NAME", "switch one warning off", OPTION_CUSTOM, FIELD(job.silenced),
     .parse = silence_warning},
};

static const char *const descriptions[] = {"man", "bash", NULL};

static const option_t help_options[] = {
    {"-h", "--help", NULL, "print this help", OPTION_FLAG, FIELD(help)},
    {NULL, "--version", NULL, "print the version", OPTION_FLAG, FIELD(version)},
    {NULL, "--describe", NULL, "print the man page, or the completion for bash", OPTION_CHOICE,
     FIELD(describe), .minimum = DESCRIBE_MAN, .choices = descriptions},
};

size_t tool_option_groups(const tool_t *tool, common_values_t *common, void *settings,
                          option_group_t groups[MOST_OPTION_GROUPS]) {
    size_t count = 0;
    if (tool->compiles) {
        groups[count++] = (option_group_t){output_options, COUNT_OF(output_options), common};
    }
    groups[count++] = (option_group_t){tool->options, tool->option_count, settings};
    if (tool->compiles) {
        groups[count++] = (option_group_t){running_options, COUNT_OF(running_options), common};
    }
    if (tool->compiles || tool->warns) {
        groups[count++] = (option_group_t){warning_options, COUNT_OF(warning_options), common};
    }
    groups[count++] = (option_group_t){help_options, COUNT_OF(help_options), common};
    return count;
}
