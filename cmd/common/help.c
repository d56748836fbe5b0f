#include "common/help.h"

#include <string.h>

#include "common/common_options.h"

enum {
    TEXT_COLUMN = 30,
    LINE_WIDTH = 100
};

static void add_entry(buffer_t *out, const char *term, const char *text) {
    buffer_format(out, "  %s", term);
    size_t column = 2 + strlen(term);
    bool line_is_full = column + 2 > TEXT_COLUMN;
    while (*text != '\0') {
        const size_t length = strcspn(text, " ");
        if (line_is_full || column + 1 + length > LINE_WIDTH) {
            buffer_add_u8(out, '\n');
            column = 0;
            line_is_full = false;
        }
        const size_t gap = column < TEXT_COLUMN ? TEXT_COLUMN - column : 1;
        buffer_format(out, "%*s%.*s", (int)gap, "", (int)length, text);
        column += gap + length;
        text += length + strspn(text + length, " ");
    }
    buffer_add_u8(out, '\n');
}

static void add_warnings(buffer_t *out, uint32_t areas) {
    const char *heading = "\nWarnings:\n";
    for (size_t i = 0; i < WARNING_COUNT; i++) {
        const warning_info_t *warning = warning_info((warning_t)i);
        if ((warning->area & areas) != 0) {
            buffer_add_text(out, heading);
            heading = "";
            add_entry(out, warning->name, warning->meaning);
        }
    }
}

static void add_usages(buffer_t *out, const tool_t *tool) {
    for (const char *const *usage = tool->usages; *usage != NULL; usage++) {
        buffer_format(out, "  %s %s\n", tool->name, *usage);
    }
}

void help_write(buffer_t *out, const tool_t *tool) {
    buffer_format(out, "%s: %s\n\nUsage:\n", tool->name, tool->summary);
    add_usages(out, tool);
    buffer_add_text(out, "\nOptions:\n");
    option_group_t groups[MOST_OPTION_GROUPS];
    const size_t group_count = tool_option_groups(tool, NULL, NULL, groups);
    for (const option_group_t *group = groups; group < groups + group_count; group++) {
        for (size_t i = 0; i < group->count; i++) {
            add_entry(out, option_synopsis(out->arena, &group->options[i]), group->options[i].help);
        }
    }
    add_warnings(out, tool->warning_areas);
    buffer_add_text(out, "\nExit status: " TOOL_EXIT_STATUSES "\n");
}

void help_write_suite(buffer_t *out, const suite_t *suite) {
    buffer_format(out, "%s: %s\n\nUsage:\n", suite->name, suite->summary);
    for (const tool_t *const *command = suite->commands; *command != NULL; command++) {
        add_usages(out, *command);
    }
    buffer_add_text(out, "\nCommands:\n");
    for (const tool_t *const *command = suite->commands; *command != NULL; command++) {
        add_entry(out, suite_word(suite, *command), (*command)->summary);
    }
    buffer_format(out, "\nFor a command's options, run '%s COMMAND --help'.\n", suite->name);
}
