#include "common/manual.h"

#include <string.h>

#include "base/escape.h"
#include "common/common_options.h"

typedef LIST(const option_t *) option_list_t;

static option_list_t options_of(arena_t *arena, const tool_t *tool) {
    option_group_t groups[MOST_OPTION_GROUPS];
    const size_t group_count = tool_option_groups(tool, NULL, NULL, groups);
    option_list_t options = {0};
    for (const option_group_t *group = groups; group < groups + group_count; group++) {
        for (size_t i = 0; i < group->count; i++) {
            *LIST_PUSH(arena, &options) = &group->options[i];
        }
    }
    return options;
}

/* The \& keeps a line that starts with a dot from being a request. */
static void add_roff_line(buffer_t *out, const char *font, const char *text) {
    buffer_format(out, "\\&%s", font);
    for (; *text != '\0'; text++) {
        buffer_add_text(out, *text == '-' || *text == '\\' ? "\\" : "");
        buffer_add(out, text, 1);
    }
    buffer_add_text(out, *font != '\0' ? "\\fR\n" : "\n");
}

static void add_roff_entry(buffer_t *out, const char *term, const char *text) {
    buffer_add_text(out, ".TP\n");
    add_roff_line(out, "\\fB", term);
    add_roff_line(out, "", text);
}

static void add_title(buffer_t *out, const char *name, const char *summary) {
    buffer_format(out, ".TH %s 1 \"\" \"Kiln %s\"\n.ad l\n.nh\n.SH NAME\n%s \\- %s\n.SH SYNOPSIS\n",
                  strchr(name, ' ') != NULL ? text_format(out->arena, "\"%s\"", name) : name,
                  KILN_RELEASE, name, summary);
}

static void add_usages(buffer_t *out, const tool_t *tool) {
    for (const char *const *usage = tool->usages; *usage != NULL; usage++) {
        buffer_format(out, ".B %s\n", tool->name);
        add_roff_line(out, "", *usage);
        buffer_add_text(out, ".br\n");
    }
}

static void add_options(buffer_t *out, const tool_t *tool) {
    const option_list_t options = options_of(out->arena, tool);
    for (size_t i = 0; i < options.count; i++) {
        add_roff_entry(out, option_synopsis(out->arena, options.items[i]), options.items[i]->help);
    }
}

static void add_ending(buffer_t *out, uint32_t warning_areas) {
    buffer_add_text(out, warning_areas != 0 ? ".SH WARNINGS\n" : "");
    for (size_t i = 0; i < WARNING_COUNT; i++) {
        const warning_info_t *warning = warning_info((warning_t)i);
        if ((warning->area & warning_areas) != 0) {
            add_roff_entry(out, warning->name, warning->meaning);
        }
    }
    buffer_add_text(out, ".SH EXIT STATUS\n" TOOL_EXIT_STATUSES "\n.SH SEE ALSO\n"
                         "The manual, in share/doc/kiln under the prefix that Kiln was installed "
                         "to.\n");
}

void manual_write_page(buffer_t *out, const tool_t *tool) {
    add_title(out, tool->name, tool->summary);
    add_usages(out, tool);
    buffer_add_text(out, ".SH OPTIONS\n");
    add_options(out, tool);
    add_ending(out, tool->warning_areas);
}

void manual_write_suite_page(buffer_t *out, const suite_t *suite) {
    add_title(out, suite->name, suite->summary);
    for (const tool_t *const *command = suite->commands; *command != NULL; command++) {
        add_usages(out, *command);
    }
    buffer_add_text(out, ".SH OPTIONS\n");
    uint32_t warning_areas = 0;
    for (const tool_t *const *command = suite->commands; *command != NULL; command++) {
        buffer_format(out, ".SS %s: %s\n", (*command)->name, (*command)->summary);
        add_options(out, *command);
        warning_areas |= (*command)->warning_areas;
    }
    add_ending(out, warning_areas);
}

/* What follows an option: its choices, a file, or nothing that can be guessed. */
static void add_completion_case(buffer_t *out, const option_t *option) {
    const bool has_both = option->short_name != NULL && option->long_name != NULL;
    buffer_format(out, "    %s%s%s) ", option->short_name != NULL ? option->short_name : "",
                  has_both ? "|" : "", option->long_name != NULL ? option->long_name : "");
    if (option->kind == OPTION_PATH || option->kind == OPTION_PATHS) {
        buffer_add_text(out, "return ;;\n");
        return;
    }
    buffer_add_text(out, "compopt +o default 2>/dev/null; words='");
    for (size_t i = 0; option_choice(option, i) != NULL; i++) {
        buffer_format(out, " %s", option_choice(option, i));
    }
    buffer_add_text(out, "' ;;\n");
}

static void add_option_names(buffer_t *out, const tool_t *tool, const option_list_t *options) {
    for (size_t i = 0; i < options->count; i++) {
        const option_t *option = options->items[i];
        if (option->long_name != NULL || !text_equal(option->short_name, "-Wno-")) {
            buffer_format(out, " %s",
                          option->long_name != NULL ? option->long_name : option->short_name);
        }
    }
    for (size_t i = 0; i < WARNING_COUNT; i++) {
        const warning_info_t *warning = warning_info((warning_t)i);
        if ((warning->area & tool->warning_areas) != 0) {
            buffer_format(out, " -Wno-%s", warning->name);
        }
    }
}

static const char *function_name(arena_t *arena, const char *tool_name) {
    buffer_t name = {.arena = arena};
    buffer_add_text(&name, "_kiln_");
    escape_c_name(&name, tool_name);
    return buffer_text(&name);
}

static void add_completion_function(buffer_t *out, const tool_t *tool) {
    const option_list_t options = options_of(out->arena, tool);
    buffer_format(out,
                  "%s() {\n    local word=${COMP_WORDS[COMP_CWORD]} words\n    COMPREPLY=()\n"
                  "    case ${COMP_WORDS[COMP_CWORD - 1]} in\n",
                  function_name(out->arena, tool->name));
    for (size_t i = 0; i < options.count; i++) {
        if (options.items[i]->kind != OPTION_FLAG) {
            add_completion_case(out, options.items[i]);
        }
    }
    buffer_add_text(out, "    *) [[ $word == -* ]] || return; words='");
    add_option_names(out, tool, &options);
    buffer_add_text(out,
                    "' ;;\n    esac\n    COMPREPLY=($(compgen -W \"$words\" -- \"$word\"))\n}\n");
}

/* For a command of a suite, the program is the first word of its name. */
static void add_registration(buffer_t *out, const char *name) {
    buffer_format(out, "complete -o default -F %s %.*s\n", function_name(out->arena, name),
                  (int)strcspn(name, " "), name);
}

void manual_write_completion(buffer_t *out, const tool_t *tool) {
    add_completion_function(out, tool);
    add_registration(out, tool->name);
}

void manual_write_suite_completion(buffer_t *out, const suite_t *suite) {
    buffer_t words = {.arena = out->arena};
    buffer_t cases = {.arena = out->arena};
    for (const tool_t *const *command = suite->commands; *command != NULL; command++) {
        add_completion_function(out, *command);
        buffer_format(&words, "%s ", suite_word(suite, *command));
        buffer_format(&cases, "    %s) %s ;;\n", suite_word(suite, *command),
                      function_name(out->arena, (*command)->name));
    }
    buffer_format(out,
                  "%s() {\n    COMPREPLY=()\n    if ((COMP_CWORD == 1)); then\n"
                  "        compopt +o default 2>/dev/null\n"
                  "        COMPREPLY=($(compgen -W '%s--help --version' -- \"${COMP_WORDS[1]}\"))\n"
                  "        return\n    fi\n    case ${COMP_WORDS[1]} in\n%s    esac\n}\n",
                  function_name(out->arena, suite->name), buffer_text(&words), buffer_text(&cases));
    add_registration(out, suite->name);
}
