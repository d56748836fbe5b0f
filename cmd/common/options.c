#include "common/options.h"

#include <inttypes.h>
#include <string.h>

const char *option_parse_size(arena_t *arena, const char *text, void *field) {
    return text_parse_size(arena, text, field);
}

const char *option_choice(const option_t *option, size_t index) {
    if (option->choices != NULL) {
        return option->choices[index];
    }
    return option->choice_at != NULL ? option->choice_at(index) : NULL;
}

static const char *joined_choices(arena_t *arena, const option_t *option, const char *separator) {
    buffer_t text = {.arena = arena};
    for (size_t i = 0; option_choice(option, i) != NULL; i++) {
        buffer_format(&text, "%s%s", i != 0 ? separator : "", option_choice(option, i));
    }
    return buffer_text(&text);
}

const char *option_synopsis(arena_t *arena, const option_t *option) {
    buffer_t text = {.arena = arena};
    if (option->short_name != NULL) {
        buffer_format(&text, "%s%s", option->short_name, option->long_name != NULL ? ", " : "");
    }
    if (option->long_name != NULL) {
        buffer_add_text(&text, option->long_name);
    }
    if (option->kind != OPTION_FLAG) {
        const bool is_prefix = buffer_text(&text)[text.size - 1] == '-'; /* as in -Wno-NAME */
        buffer_format(&text, is_prefix ? "%s" : " %s",
                      option->argument != NULL ? option->argument
                                               : joined_choices(arena, option, "|"));
    }
    return buffer_text(&text);
}

static bool read_in_range(const option_t *option, const char *text, uint32_t *field) {
    int64_t value = 0;
    if (!text_to_integer(text, &value) || value < option->minimum || value > option->maximum) {
        return false;
    }
    *field = (uint32_t)value;
    return true;
}

static bool read_extent(arena_t *arena, const option_t *option, const char *text,
                        extent_t *extent) {
    const char *cross = strpbrk(text, "xX,");
    const char *width = cross != NULL ? arena_copy(arena, text, (size_t)(cross - text)) : text;
    return read_in_range(option, width, &extent->width) &&
           read_in_range(option, cross != NULL ? cross + 1 : text, &extent->height);
}

static bool read_real(const option_t *option, const char *text, double *field) {
    return text_to_real(text, field) && *field >= (double)option->minimum &&
           *field <= (double)option->maximum;
}

static bool read_choice(const option_t *option, const char *text, void *field) {
    for (uint32_t i = 0; option_choice(option, i) != NULL; i++) {
        if (text_equal_any_case(option_choice(option, i), text)) {
            const uint32_t value = (uint32_t)option->minimum + i;
            memcpy(field, &value, sizeof value);
            return true;
        }
    }
    return false;
}

static const char *in_range(arena_t *arena, const option_t *option, const char *what) {
    return text_format(arena, "%s from %" PRId64 " to %" PRId64, what, option->minimum,
                       option->maximum);
}

/* Returns NULL, or what was expected instead. */
static const char *store_value(arena_t *arena, const option_t *option, const char *text,
                               void *field) {
    switch (option->kind) {
    case OPTION_FLAG:
        *(bool *)field = true;
        return NULL;
    case OPTION_TEXT:
    case OPTION_PATH:
        *(const char **)field = text;
        return *text != '\0' ? NULL : "a name";
    case OPTION_PATHS:
        *LIST_PUSH(arena, (text_list_t *)field) = text;
        return *text != '\0' ? NULL : "a name";
    case OPTION_INTEGER:
        return read_in_range(option, text, field) ? NULL
                                                  : in_range(arena, option, "a whole number");
    case OPTION_REAL:
        return read_real(option, text, field) ? NULL : in_range(arena, option, "a number");
    case OPTION_EXTENT:
        return read_extent(arena, option, text, field)
                   ? NULL
                   : in_range(arena, option, "WIDTHxHEIGHT, each");
    case OPTION_CHOICE:
        return read_choice(option, text, field)
                   ? NULL
                   : text_format(arena, "one of %s", joined_choices(arena, option, ", "));
    case OPTION_CUSTOM:
        break;
    }
    return option->parse(arena, text, field);
}

typedef struct match {
    const option_t *option;
    void *field;
    const char *name;
    const char *value; /* if it is part of the same argument */
} match_t;

/* What follows `name` in the argument, or NULL. "color" and "colour" stand for each other. */
static const char *after_name(const char *argument, const char *name) {
    while (*name != '\0') {
        if (text_starts_with(name, "colo") && text_starts_with(argument, "colo")) {
            name += text_starts_with(name, "colou") ? 5 : 4;
            argument += text_starts_with(argument, "colou") ? 5 : 4;
        } else if (*name++ != *argument++) {
            return NULL;
        }
    }
    return argument;
}

/* The longest name wins, so that -Werror is not -W with the value "error". */
static void try_name(match_t *best, match_t candidate, const char *argument, bool is_long) {
    const char *rest = candidate.name != NULL ? after_name(argument, candidate.name) : NULL;
    if (rest == NULL || (best->name != NULL && strlen(best->name) >= strlen(candidate.name))) {
        return;
    }
    if (*rest != '\0') {
        if (is_long ? *rest != '=' : candidate.option->kind == OPTION_FLAG) {
            return;
        }
        candidate.value = is_long ? rest + 1 : rest;
    }
    *best = candidate;
}

static void refuse_option(job_t *job, const option_group_t *groups, size_t group_count,
                          const char *argument) {
    suggestion_t suggestion = {.word = arena_copy(&job->arena, argument, strcspn(argument, "="))};
    for (const option_group_t *group = groups; group < groups + group_count; group++) {
        for (size_t i = 0; i < group->count; i++) {
            if (group->options[i].long_name != NULL) {
                suggestion_offer(&suggestion, group->options[i].long_name);
            }
        }
    }
    job_usage_error(job, "unknown option '%s'%s", argument,
                    suggestion_hint(&job->arena, &suggestion));
}

static match_t find_option(job_t *job, const option_group_t *groups, size_t group_count,
                           const char *argument) {
    match_t best = {0};
    for (const option_group_t *group = groups; group < groups + group_count; group++) {
        for (size_t i = 0; i < group->count; i++) {
            const option_t *option = &group->options[i];
            void *field = (uint8_t *)group->values + option->offset;
            try_name(&best, (match_t){option, field, option->short_name, NULL}, argument, false);
            try_name(&best, (match_t){option, field, option->long_name, NULL}, argument, true);
        }
    }
    if (best.option == NULL) {
        refuse_option(job, groups, group_count, argument);
    }
    return best;
}

static bool apply(job_t *job, const match_t *match, map_t *names_given) {
    const option_t *option = match->option;
    if ((option->kind == OPTION_FLAG) != (match->value == NULL)) {
        return job_usage_error(job, "%s %s", match->name,
                               match->value != NULL ? "takes no value" : "needs a value");
    }
    /* A later setting may override an earlier one, but a second file would be dropped unseen. */
    if (option->kind == OPTION_TEXT || option->kind == OPTION_PATH) {
        const size_t count = names_given->count;
        if (map_add(&job->arena, names_given, option_synopsis(&job->arena, option), count) !=
            count) {
            return job_usage_error(job, "%s is given twice, and takes only one name", match->name);
        }
    }
    const char *expected = store_value(&job->arena, option, match->value, match->field);
    if (expected != NULL) {
        return job_usage_error(job, "%s takes %s, not '%s'", match->name, expected, match->value);
    }
    return true;
}

bool options_parse(job_t *job, const option_group_t *groups, size_t group_count,
                   const text_list_t *arguments, text_list_t *operands) {
    map_t names_given = {0};
    bool only_operands = false;
    for (size_t i = 0; i < arguments->count; i++) {
        const char *argument = arguments->items[i];
        if (only_operands || argument[0] != '-' || argument[1] == '\0') {
            *LIST_PUSH(&job->arena, operands) = argument;
        } else if (text_equal(argument, "--")) {
            only_operands = true;
        } else {
            match_t match = find_option(job, groups, group_count, argument);
            if (match.option == NULL) {
                return false;
            }
            if (match.option->kind != OPTION_FLAG && match.value == NULL &&
                i + 1 < arguments->count) {
                match.value = arguments->items[++i];
            }
            if (!apply(job, &match, &names_given)) {
                return false;
            }
        }
    }
    return true;
}
