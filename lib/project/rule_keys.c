#include "project/rule_keys.h"

#include <stdlib.h>
#include <string.h>

#include "pack/gather.h"
#include "texture/format.h"

#define MOST_NUMBER 65535
#define MOST_MS 3600000

const json_t *rule_first_item(const json_t *value) {
    return json_kind(value) == JSON_ARRAY ? json_first(value) : value;
}

const json_t *rule_next_item(const json_t *value, const json_t *item) {
    return json_kind(value) == JSON_ARRAY ? json_next(item) : NULL;
}

void rule_check_members(job_t *job, const json_t *object, const text_list_t *names) {
    JSON_EACH(member, object) {
        suggestion_t suggestion = {.word = json_key(member)};
        bool is_known =
            text_equal(suggestion.word, "$schema") || text_equal(suggestion.word, "$comment");
        for (size_t i = 0; i < names->count; i++) {
            is_known = is_known || text_equal(names->items[i], suggestion.word);
            suggestion_offer(&suggestion, names->items[i]);
        }
        if (!is_known) {
            json_error(job, member, "unknown key%s", suggestion_hint(&job->arena, &suggestion));
        }
    }
}

uint32_t rule_read_choice(job_t *job, const json_t *value, const char *const *names) {
    const char *text = json_text(job, value, NULL);
    buffer_t all = {.arena = &job->arena};
    for (uint32_t i = 0; names[i] != NULL && text != NULL; i++) {
        if (text_equal_any_case(names[i], text)) {
            return i;
        }
        buffer_format(&all, "%s%s", i != 0 ? ", " : "", names[i]);
    }
    if (text != NULL) {
        json_error(job, value, "it takes one of %s, not '%s'", buffer_text(&all), text);
    }
    return 0;
}

static void read_use(job_t *job, const json_t *value, void *field) {
    static const char *const names[] = {"auto",    "level", "sprite",  "texture",
                                        "terrain", "file",  "nothing", NULL};
    *(file_use_t *)field = (file_use_t)rule_read_choice(job, value, names);
}

void rule_read_compress(job_t *job, const json_t *value, void *field) {
    const char *const names[] = {pack_method_name(0), pack_method_name(1), pack_method_name(2),
                                 NULL};
    *(uint32_t *)field = rule_read_choice(job, value, names) + 1;
}

static void read_dither(job_t *job, const json_t *value, void *field) {
    *(dither_method_t *)field = (dither_method_t)rule_read_choice(job, value, dither_names);
}

static void read_bool(job_t *job, const json_t *value, void *field) {
    *(bool *)field = json_bool(job, value, false);
}

static void read_opposite(job_t *job, const json_t *value, void *field) {
    *(bool *)field = !json_bool(job, value, true);
}

static void read_name(job_t *job, const json_t *value, void *field) {
    const char *name = json_text(job, value, NULL);
    if (name != NULL && !pack_name_is_valid(name)) {
        json_error(job, value, "'%s' cannot be a name, which is words with slashes between them",
                   name);
    }
    *(const char **)field = name;
}

static void read_texts(job_t *job, const json_t *value, void *field) {
    for (const json_t *item = rule_first_item(value); item != NULL;
         item = rule_next_item(value, item)) {
        json_text(job, item, NULL);
    }
    *(const json_t **)field = json_kind(value) != JSON_NULL ? value : NULL;
}

static void read_object(job_t *job, const json_t *value, void *field) {
    *(const json_t **)field = json_object(job, value);
}

static void read_format(job_t *job, const json_t *value, void *field) {
    const char *name = json_text(job, value, "auto");
    suggestion_t suggestion = {.word = name};
    bool is_known = text_equal_any_case(name, "auto");
    for (size_t i = 0; format_at(i) != NULL; i++) {
        is_known = is_known || text_equal_any_case(format_at(i)->name, name);
        suggestion_offer(&suggestion, format_at(i)->name);
    }
    if (!is_known) {
        json_error(job, value, "no target has a format '%s'%s", name,
                   suggestion_hint(&job->arena, &suggestion));
    }
    *(const json_t **)field = value;
}

static void read_pixels(job_t *job, const json_t *value, void *field) {
    *(uint32_t *)field = (uint32_t)json_integer(job, value, 0, PICTURE_MOST_SIDE, 0);
}

static void read_ms(job_t *job, const json_t *value, void *field) {
    *(uint32_t *)field = (uint32_t)json_integer(job, value, 1, MOST_MS, 0);
}

/* "3", or "3" and "5" with one of `joints` between them. */
static bool read_pair(arena_t *arena, const char *text, const char *joints, int64_t pair[2]) {
    const char *joint = *text != '\0' ? strpbrk(text + 1, joints) : NULL;
    return text_to_integer(joint != NULL ? arena_copy(arena, text, (size_t)(joint - text)) : text,
                           &pair[0]) &&
           text_to_integer(joint != NULL ? joint + 1 : text, &pair[1]) && pair[0] >= 0 &&
           pair[1] >= 0 && pair[0] <= MOST_NUMBER && pair[1] <= MOST_NUMBER;
}

static void read_extent(job_t *job, const json_t *value, void *field) {
    const char *text = json_text(job, value, NULL);
    int64_t sides[2] = {0, 0};
    if (text != NULL && (!read_pair(&job->arena, text, "xX", sides) || sides[0] * sides[1] == 0)) {
        json_error(job, value, "it takes a size such as \"16x24\" or 16, not '%s'", text);
    }
    *(extent_t *)field = (extent_t){(uint32_t)sides[0], (uint32_t)sides[1]};
}

static void read_numbers(job_t *job, const json_t *value, void *field) {
    number_list_t *numbers = field;
    for (const json_t *item = rule_first_item(value); item != NULL;
         item = rule_next_item(value, item)) {
        const char *text = json_text(job, item, NULL);
        int64_t ends[2] = {0, 0};
        if (text != NULL && !read_pair(&job->arena, text, "-", ends)) {
            json_error(job, item,
                       "it takes numbers from 0 to %d and ranges such as \"4-7\", not '%s'",
                       MOST_NUMBER, text);
            return;
        }
        const int64_t step = ends[1] < ends[0] ? -1 : 1;
        for (int64_t number = ends[0]; text != NULL && number != ends[1] + step; number += step) {
            *LIST_PUSH(&job->arena, numbers) = (uint32_t)number;
        }
        if (numbers->count > MOST_NUMBER + 1) {
            json_error(job, value, "it lists over %d numbers", MOST_NUMBER + 1);
            return;
        }
    }
}

static void read_keep(job_t *job, const json_t *value, void *field) {
    if (json_kind(value) == JSON_STRING && text_equal(json_text(job, value, ""), "all")) {
        *LIST_PUSH(&job->arena, (number_list_t *)field) = UINT32_MAX;
    } else {
        read_numbers(job, value, field);
    }
}

static void read_colour(job_t *job, const json_t *value, void *field) {
    const char *text = json_text(job, value, NULL);
    const char *digits = text != NULL && *text == '#' ? text + 1 : text;
    if (digits != NULL && (strlen(digits) != 6 || strspn(digits, "0123456789abcdefABCDEF") != 6)) {
        json_error(job, value, "it takes six hexadecimal digits, such as \"ff00ff\", not '%s'",
                   text);
    } else if (digits != NULL) {
        *(uint32_t *)field = (uint32_t)strtoul(digits, NULL, 16) << 8 | 0xFF;
    }
}

static void read_pivot(job_t *job, const json_t *value, void *field) {
    static const char *const names[] = {"top-left",     "top",    "top-right",   "left",
                                        "centre",       "right",  "bottom-left", "bottom",
                                        "bottom-right", "center", NULL};
    pivot_t *pivot = field;
    if (json_kind(value) == JSON_STRING) {
        const uint32_t choice = rule_read_choice(job, value, names);
        const uint32_t column = choice < 9 ? choice % 3 : 1;
        const uint32_t row = choice < 9 ? choice / 3 : 1;
        *pivot = (pivot_t){column / 2.0, row / 2.0, true, true};
    } else if (json_kind(value) == JSON_ARRAY && json_count(value) == 2) {
        const json_t *x = json_first(value);
        *pivot = (pivot_t){(double)json_integer(job, x, -INT16_MAX, INT16_MAX, 0),
                           (double)json_integer(job, json_next(x), -INT16_MAX, INT16_MAX, 0), false,
                           true};
    } else if (json_kind(value) != JSON_NULL) {
        json_error(job, value, "it takes pixels as [X, Y], or a place such as \"bottom\"");
    }
}

static void read_run(job_t *job, const json_t *value, run_t *run) {
    static const char *const directions[] = {"forward", "reverse", "ping-pong", "ping-pong-reverse",
                                             NULL};
    static const char *keys[] = {"frames", "ms", "direction", "plays"};
    const bool is_whole = json_kind(value) == JSON_OBJECT;
    const size_t errors = job->error_count;
    *run = (run_t){.name = json_key(value), .place = json_place(value)};
    read_numbers(job, is_whole ? json_require(job, value, "frames") : value, &run->frames);
    if (run->frames.count == 0 && job->error_count == errors) {
        json_error(job, value, "an animation needs at least one frame");
    }
    if (!is_whole) {
        return;
    }
    rule_check_members(job, value, &(text_list_t){keys, COUNT_OF(keys), COUNT_OF(keys)});
    const json_t *ms = json_member(value, "ms");
    for (const json_t *item = rule_first_item(ms); item != NULL; item = rule_next_item(ms, item)) {
        read_ms(job, item, LIST_PUSH(&job->arena, &run->ms));
    }
    if (run->ms.count > 1 && run->ms.count != run->frames.count) {
        json_error(job, ms, "it has %zu times for %zu frames; give one, or one for each",
                   run->ms.count, run->frames.count);
    }
    run->direction =
        (picture_direction_t)rule_read_choice(job, json_member(value, "direction"), directions);
    run->plays = (uint32_t)json_integer(job, json_member(value, "plays"), 0, MOST_NUMBER, 0);
}

static void read_animations(job_t *job, const json_t *value, void *field) {
    JSON_EACH(member, json_object(job, value)) {
        read_run(job, member, LIST_PUSH(&job->arena, (run_list_t *)field));
    }
}

#define FIELD(name) offsetof(file_settings_t, name), sizeof(((file_settings_t *)NULL)->name)

enum {
    LEVELS = 1 << USE_LEVEL,
    SPRITES = 1 << USE_SPRITE,
    SHEETS = 1 << USE_LEVEL_ART,
    TEXTURES = 1 << USE_TEXTURE,
    TERRAINS = 1 << USE_TERRAIN,
    ENTRIES = TEXTURES | TERRAINS | 1 << USE_FILE
};

/* NOLINTBEGIN(bugprone-sizeof-expression): some fields are pointers. */
static const rule_key_t keys[] = {
    {"as", FIELD(use), read_use, UINT32_MAX},
    {"compress", FIELD(compress), rule_read_compress, LEVELS | ENTRIES},
    {"name", FIELD(name), read_name, ENTRIES},
    {"set", FIELD(set), read_name, SPRITES | ENTRIES},

    {"art", FIELD(without_art), read_opposite, LEVELS},
    {"light_colours", FIELD(light_colours), read_bool, LEVELS},
    {"needs_sets", FIELD(sets), read_texts, LEVELS},
    {"needs_files", FIELD(files), read_texts, LEVELS},

    {"format", FIELD(format), read_format, SPRITES | SHEETS | TEXTURES},
    {"dither", FIELD(dither), read_dither, SPRITES | SHEETS | TEXTURES},
    {"may_shrink", FIELD(may_shrink), read_bool, SPRITES | SHEETS | TEXTURES},
    {"keep", FIELD(keep), read_keep, SHEETS},

    {"sprite", FIELD(sprite), read_name, SPRITES},
    {"animation", FIELD(animation), read_name, SPRITES},
    {"grid", FIELD(grid), read_extent, SPRITES},
    {"margin", FIELD(margin), read_pixels, SPRITES},
    {"spacing", FIELD(spacing), read_pixels, SPRITES},
    {"ms", FIELD(ms), read_ms, SPRITES},
    {"colour_key", FIELD(colour_key), read_colour, SPRITES},
    {"pivot", FIELD(pivot), read_pivot, SPRITES},
    {"animations", FIELD(animations), read_animations, SPRITES},

    {"texture", FIELD(texture), read_object, TEXTURES},
    {"terrain", FIELD(terrain), read_object, TERRAINS},
};
/* NOLINTEND(bugprone-sizeof-expression) */

const rule_key_t *rule_key_at(size_t index) {
    return index < COUNT_OF(keys) ? &keys[index] : NULL;
}
