/* What the keys of an entry mean. scf.c finds them in a script. */
#include <stddef.h>

#include "base/text.h"
#include "texture/dropin/scf.h"

/* Each returns NULL, or what it expected instead. */

static const char *parse_text(const char *text, void *field) {
    *(const char **)field = *text != '\0' ? text : NULL;
    return NULL;
}

static const char *parse_format(const char *text, void *field) {
    const texel_format_t **format = field;
    *format = format_named(KILN_PLATFORM_GX, text);
    int64_t code = 0;
    for (size_t i = 0; text_to_integer(text, &code) && format_at(i) != NULL; i++) {
        const kiln_format id = format_at(i)->id;
        if (KILN_FORMAT_PLATFORM(id) == KILN_PLATFORM_GX && KILN_FORMAT_CODE(id) == code) {
            *format = format_at(i);
        }
    }
    return *format != NULL ? NULL
                           : "0 (I4), 1 (I8), 2 (IA4), 3 (IA8), 4 (RGB565), 5 (RGB5A3), 6 (RGBA8), "
                             "8 (CI4), 9 (CI8), 10 (CI14) or 14 (CMPR)";
}

static const char *parse_palette_format(const char *text, void *field) {
    static const kiln_format by_code[] = {KILN_GX_IA8, KILN_GX_RGB565, KILN_GX_RGB5A3};
    int64_t code = 0;
    const bool is_code = text_to_integer(text, &code);
    for (uint32_t i = 0; i < COUNT_OF(by_code); i++) {
        if (is_code ? code == i : text_equal_any_case(text, format_of(by_code[i])->name)) {
            *(const texel_format_t **)field = format_of(by_code[i]);
            return NULL;
        }
    }
    return "0 (IA8), 1 (RGB565) or 2 (RGB5A3)";
}

static const char *parse_switch(const char *text, void *field) {
    *(bool *)field = text_equal_any_case(text, "yes");
    return *(bool *)field || text_equal_any_case(text, "no") ? NULL : "yes or no";
}

static bool read_number(const char *text, int64_t least, int64_t most, scf_number_t *number) {
    int64_t value = 0;
    *number = (scf_number_t){text_to_integer(text, &value) && value >= least && value <= most, 0};
    number->value = (uint32_t)value;
    return number->given;
}

static const char *parse_lod(const char *text, void *field) {
    return read_number(text, 0, SCF_MOST_LOD, field) ? NULL : "a level from 0 to 10";
}

/* To gxtexconv, -1 is as good as none. */
static const char *parse_side(const char *text, void *field) {
    return read_number(text, 1, SCF_MOST_SIDE, field) || text_equal(text, "-1")
               ? NULL
               : "a size from 1 to 1024";
}

typedef struct scf_key {
    const char *name;
    const char *(*parse)(const char *text, void *field);
    size_t offset;
} scf_key_t;

#define FIELD(name) offsetof(scf_entry_t, name)

static const scf_key_t keys[] = {
    {"filepath", parse_text, FIELD(path)},
    {"id", parse_text, FIELD(id)},
    {"colfmt", parse_format, FIELD(format)},
    {"palfmt", parse_palette_format, FIELD(palette_format)},
    {"mipmap", parse_switch, FIELD(mipmap)},
    {"minlod", parse_lod, FIELD(min_lod)},
    {"maxlod", parse_lod, FIELD(max_lod)},
    {"remaplod", parse_lod, FIELD(remap_lod)},
    {"xsize", parse_side, FIELD(width)},
    {"ysize", parse_side, FIELD(height)},
    {"width", parse_side, FIELD(width)},
    {"height", parse_side, FIELD(height)},
};

bool scf_set(job_t *job, place_t place, const char *key, const char *value, scf_entry_t *entry) {
    suggestion_t suggestion = {.word = key};
    for (const scf_key_t *known = keys; known < keys + COUNT_OF(keys); known++) {
        if (!text_equal_any_case(key, known->name)) {
            continue;
        }
        const char *expected = known->parse(value, (uint8_t *)entry + known->offset);
        if (expected == NULL) {
            return true;
        }
        const char *fault =
            text_format(&job->arena, "%s takes %s, not '%s'", known->name, expected, value);
        return place.file != NULL ? job_error(job, place, "%s", fault)
                                  : job_usage_error(job, "%s", fault);
    }
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        suggestion_offer(&suggestion, keys[i].name);
    }
    job_warning(job, WARNING_NO_EFFECT, place, "the key '%s' means nothing%s", key,
                suggestion_hint(&job->arena, &suggestion));
    return true;
}
