#include "level/importers/intake.h"

#include <stdlib.h>
#include <string.h>

#include "base/path.h"
#include "base/text.h"

intake_t intake_begin(job_t *job) {
    return (intake_t){.job = job, .arena = &job->arena, .errors_before = job->error_count};
}

bool intake_ok(const intake_t *intake) {
    return intake->job->error_count == intake->errors_before;
}

bool intake_count(intake_t *intake, size_t count, place_t place) {
    if (intake->value_count > INTAKE_MOST_VALUES) {
        return false;
    }
    intake->value_count += count;
    return intake->value_count <= INTAKE_MOST_VALUES ||
           job_error(intake->job, place,
                     "the file makes more than the limit of %zu settings, attributes and points, "
                     "counting each use of a template or definition; %s",
                     INTAKE_MOST_VALUES,
                     intake->has_levels_apart ? "compile its levels one at a time with --level"
                                              : "split it");
}

/* The field's value, or none if it is the usual one. */
static level_value_t field_value(intake_t *intake, const json_t *value, const field_t *field) {
    job_t *job = intake->job;
    switch (field->kind) {
    case FIELD_INT: {
        const int64_t usual = (int64_t)field->usual;
        const int64_t number = json_integer(job, value, INT32_MIN, INT32_MAX, usual);
        return number != usual ? level_int(number) : level_none();
    }
    case FIELD_FLOAT: {
        const double number = json_real(job, value, field->usual);
        return number != field->usual ? level_float(number) : level_none();
    }
    case FIELD_BOOL: {
        const bool usual = field->usual != 0;
        return json_bool(job, value, usual) != usual ? level_bool(!usual) : level_none();
    }
    case FIELD_COLOUR: {
        const uint32_t usual = (uint32_t)field->usual;
        const uint32_t colour = intake_colour(intake, value, usual);
        return colour != usual ? level_colour(colour) : level_none();
    }
    default: {
        const char *text = json_text(job, value, "");
        if (*text == '\0' || (field->usual_text != NULL && text_equal(text, field->usual_text))) {
            return level_none();
        }
        return level_string(field->kind == FIELD_PATH ? intake_path(intake->arena, "", text)
                                                      : text);
    }
    }
}

void intake_fields(intake_t *intake, const json_t *record, const field_t *fields,
                   const char *prefix, level_settings_t *attributes) {
    for (const field_t *field = fields; field->key != NULL; field++) {
        const json_t *member = json_member(record, field->key);
        const level_value_t value = field_value(intake, member, field);
        if (value.type != KILN_TYPE_NONE && intake_count(intake, 1, json_place(member))) {
            const place_t place = json_place(member);
            level_add_setting(intake->arena, attributes,
                              intake_name(intake, prefix, field->attribute, place), value, place);
        }
    }
}

static bool is_known(const char *key, const field_t *fields, const char *others) {
    const size_t length = strlen(key);
    if (length == 0 || strchr(key, ' ') != NULL) {
        return false;
    }
    for (const char *at = strstr(others, key); at != NULL; at = strstr(at + 1, key)) {
        if (at[-1] == ' ' && at[length] == ' ') {
            return true;
        }
    }
    while (fields != NULL && fields->key != NULL && !text_equal(fields->key, key)) {
        fields++;
    }
    return fields != NULL && fields->key != NULL;
}

void intake_check_keys(intake_t *intake, const json_t *record, const char *what,
                       const field_t *fields, const char *others) {
    JSON_EACH(member, record) {
        if (json_key(member) != NULL && !is_known(json_key(member), fields, others)) {
            intake_warn_unknown(intake, json_place(member), json_key(member), what);
        }
    }
}

void intake_warn_unknown(intake_t *intake, place_t place, const char *key, const char *what) {
    const size_t count = intake->warned.count;
    if (count > JOB_MOST_DIAGNOSTICS) {
        return;
    }
    const char *subject = text_format(intake->arena, "'%.80s' in %s", key, what);
    if (map_add(intake->arena, &intake->warned, subject, count) == count) {
        job_warning(intake->job, WARNING_UNKNOWN_FIELD, place,
                    "%s is not known, and is left out; it may come from a newer editor", subject);
    }
}

const char *intake_name(intake_t *intake, const char *prefix, const char *key, place_t place) {
    const size_t prefix_size = prefix != NULL ? strlen(prefix) + 1 : 0;
    const size_t key_length = strlen(key);
    if (prefix_size + key_length > LEVEL_MOST_NAME_BYTES) {
        job_error(intake->job, place, "the name '%.40s...' is over the limit of %u bytes",
                  prefix != NULL ? prefix : key, LEVEL_MOST_NAME_BYTES);
        return "";
    }
    if (prefix == NULL) {
        return key;
    }
    char *name = arena_alloc(intake->arena, prefix_size + key_length + 1, 1);
    memcpy(name, prefix, prefix_size);
    name[prefix_size - 1] = '.';
    memcpy(name + prefix_size, key, key_length + 1);
    return name;
}

const char *intake_item_name(intake_t *intake, const char *prefix, size_t index, place_t place) {
    return intake_name(intake, prefix, text_format(intake->arena, "%zu", index), place);
}

bool intake_parse_colour(const char *text, uint32_t *colour) {
    const char *digits = text + (*text == '#');
    const size_t length = strspn(digits, "0123456789abcdefABCDEF");
    if (digits[length] != '\0' || (length != 6 && length != 8)) {
        return false;
    }
    const uint32_t argb = (uint32_t)strtoul(digits, NULL, 16);
    *colour = argb << 8 | (length == 8 ? argb >> 24 : 0xFF);
    return true;
}

uint32_t intake_colour(intake_t *intake, const json_t *value, uint32_t fallback) {
    const char *text = json_text(intake->job, value, "");
    uint32_t colour = fallback;
    if (*text != '\0' && !intake_parse_colour(text, &colour)) {
        json_error(intake->job, value, "'%.40s' is not a colour; write #RRGGBB or #AARRGGBB", text);
    }
    return colour;
}

static bool is_url(const char *path) {
    const size_t scheme = strspn(path, "abcdefghijklmnopqrstuvwxyz");
    return scheme != 1 && text_starts_with(path + scheme, ":/");
}

const char *intake_path(arena_t *arena, const char *folder, const char *path) {
    if (*path == '\0' || is_url(path)) {
        return path;
    }
    return path_normalise(arena, path_join(arena, folder, path_with_slashes(arena, path)));
}
