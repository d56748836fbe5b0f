#include "syntax/json.h"

#include <inttypes.h>
#include <math.h>

#include "syntax/json_node.h"

json_kind_t json_kind(const json_t *value) {
    return value != NULL ? value->kind : JSON_ABSENT;
}

size_t json_count(const json_t *container) {
    return container != NULL ? container->count : 0;
}

const json_t *json_first(const json_t *container) {
    return json_count(container) != 0 ? container->as.last->next : NULL;
}

const json_t *json_next(const json_t *item) {
    return item != NULL && item != item->parent->as.last ? item->next : NULL;
}

const char *json_key(const json_t *member) {
    return member != NULL ? member->key : NULL;
}

const json_t *json_member(const json_t *object, const char *key) {
    if (json_kind(object) != JSON_OBJECT) {
        return NULL;
    }
    JSON_EACH(member, object) {
        if (member->key[0] == key[0] && text_equal(member->key, key)) {
            return member;
        }
    }
    return NULL;
}

static bool is_nothing(const json_t *value) {
    return value == NULL || value->kind == JSON_NULL;
}

const json_t *json_require(job_t *job, const json_t *object, const char *key) {
    const json_t *member = json_member(object, key);
    if (!is_nothing(member)) {
        return member;
    }
    if (object != NULL && (object->kind == JSON_NULL || json_object(job, object) != NULL)) {
        json_error(job, object, "'%s' is missing", key);
    }
    return NULL;
}

place_t json_place(const json_t *value) {
    if (value == NULL) {
        return NOWHERE;
    }
    const json_t *file = value;
    while (file->parent != NULL) {
        file = file->parent;
    }
    return (place_t){.file = file->key, .line = value->line, .column = value->column};
}

static void add_path(buffer_t *path, const json_t *value) {
    if (value->parent->parent == NULL) {
        return;
    }
    add_path(path, value->parent);
    if (value->key != NULL) {
        buffer_format(path, "%s%s", path->size != 0 ? "." : "", value->key);
        return;
    }
    size_t index = 0;
    for (const json_t *item = json_first(value->parent); item != value; item = item->next) {
        index++;
    }
    buffer_format(path, "[%zu]", index);
}

const char *json_path(arena_t *arena, const json_t *value) {
    buffer_t path = {.arena = arena};
    if (value != NULL) {
        add_path(&path, value);
    }
    return buffer_text(&path);
}

bool json_error(job_t *job, const json_t *value, const char *format, ...) {
    if (job->error_count >= JOB_MOST_DIAGNOSTICS) {
        return job_error(job, NOWHERE, "%s", format); /* only counted, so spare the walk */
    }
    const char *path = json_path(&job->arena, value);
    buffer_t text = {.arena = &job->arena};
    va_list arguments;
    va_start(arguments, format);
    buffer_format_list(&text, format, arguments);
    va_end(arguments);
    return job_error(job, json_place(value), "%s%s%s", path, *path != '\0' ? ": " : "",
                     buffer_text(&text));
}

static const char *number_text(arena_t *arena, double number) {
    const char *text = text_format(arena, "%.15g", number);
    double read_back = 0;
    return text_to_real(text, &read_back) && read_back == number
               ? text
               : text_format(arena, "%.17g", number);
}

static const char *described(arena_t *arena, const json_t *value) {
    switch (value->kind) {
    case JSON_BOOL:
        return value->as.truth ? "true" : "false";
    case JSON_NUMBER:
        return number_text(arena, value->as.number);
    case JSON_STRING:
        return text_format(arena, "the text \"%.60s\"", value->as.text);
    default:
        return value->kind == JSON_ARRAY ? "an array" : "an object";
    }
}

static void expected(job_t *job, const json_t *value, const char *what) {
    json_error(job, value, "expected %s, but found %s", what, described(&job->arena, value));
}

static bool as_number(const json_t *value, double *number) {
    if (value->kind == JSON_NUMBER) {
        *number = value->as.number;
        return true;
    }
    return value->kind == JSON_STRING && text_to_real(value->as.text, number);
}

int64_t json_integer(job_t *job, const json_t *value, int64_t minimum, int64_t maximum,
                     int64_t fallback) {
    if (is_nothing(value)) {
        return fallback;
    }
    double number = 0;
    if (as_number(value, &number) && fabs(number) < 0x1p63) {
        const int64_t whole = (int64_t)number;
        if ((double)whole == number && whole >= minimum && whole <= maximum) {
            return whole;
        }
    }
    expected(
        job, value,
        text_format(&job->arena, "a whole number from %" PRId64 " to %" PRId64, minimum, maximum));
    return fallback;
}

double json_real(job_t *job, const json_t *value, double fallback) {
    double number = 0;
    if (is_nothing(value)) {
        return fallback;
    }
    if (as_number(value, &number)) {
        return number;
    }
    expected(job, value, "a number");
    return fallback;
}

bool json_bool(job_t *job, const json_t *value, bool fallback) {
    double number = 0;
    if (is_nothing(value)) {
        return fallback;
    }
    if (value->kind == JSON_BOOL) {
        return value->as.truth;
    }
    if (as_number(value, &number) && (number == 0 || number == 1)) {
        return number == 1;
    }
    if (value->kind == JSON_STRING && (text_equal_any_case(value->as.text, "true") ||
                                       text_equal_any_case(value->as.text, "false"))) {
        return text_equal_any_case(value->as.text, "true");
    }
    expected(job, value, "true or false");
    return fallback;
}

const char *json_text(job_t *job, const json_t *value, const char *fallback) {
    if (is_nothing(value)) {
        return fallback;
    }
    if (value->kind == JSON_STRING) {
        return value->as.text;
    }
    if (value->kind == JSON_NUMBER) {
        return number_text(&job->arena, value->as.number);
    }
    expected(job, value, "text");
    return fallback;
}

static const json_t *container_of_kind(job_t *job, const json_t *value, json_kind_t kind,
                                       const char *what) {
    if (!is_nothing(value) && value->kind != kind) {
        expected(job, value, what);
    }
    return json_kind(value) == kind ? value : NULL;
}

const json_t *json_array(job_t *job, const json_t *value) {
    return container_of_kind(job, value, JSON_ARRAY, "an array");
}

const json_t *json_object(job_t *job, const json_t *value) {
    return container_of_kind(job, value, JSON_OBJECT, "an object");
}

static json_t *add(arena_t *arena, json_t *parent, const char *key, place_t place,
                   json_kind_t kind) {
    json_t *value = ARENA_NEW(arena, json_t, 1);
    *value = (json_t){.key = key, .line = place.line, .column = place.column, .kind = kind};
    json_append(parent, value);
    return value;
}

json_t *json_new_root(arena_t *arena, place_t place) {
    json_t *file = ARENA_NEW(arena, json_t, 1);
    file->key = place.file;
    return add(arena, file, NULL, place, JSON_OBJECT);
}

json_t *json_add_object(arena_t *arena, json_t *parent, const char *key, place_t place) {
    return add(arena, parent, key, place, JSON_OBJECT);
}

json_t *json_add_array(arena_t *arena, json_t *parent, const char *key, place_t place) {
    return add(arena, parent, key, place, JSON_ARRAY);
}

void json_add_string(arena_t *arena, json_t *parent, const char *key, place_t place,
                     const char *text) {
    add(arena, parent, key, place, JSON_STRING)->as.text = text;
}

json_t *json_member_to_extend(json_t *object, const char *key) {
    return (json_t *)json_member(object, key);
}
