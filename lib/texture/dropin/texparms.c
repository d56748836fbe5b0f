#include "texture/dropin/texparms.h"

#include <string.h>

#include "base/text.h"
#include "texture/dropin/sprite_source.h"

enum {
    AXIS_VALUES = 4,
    MOST_TRANSLATION = 1 << 20,
    LEAST_SCALE = -5, /* the RDP's shifts */
    MOST_SCALE = 10,
    REPEAT_FOR_EVER = 2048
};

static text_list_t split_at_commas(arena_t *arena, const char *text) {
    text_list_t parts = {0};
    while (*text != '\0') {
        text += strspn(text, " ");
        const size_t length = strcspn(text, ",");
        if (length != 0) {
            *LIST_PUSH(arena, &parts) = arena_copy(arena, text, length);
        }
        text += length + (text[length] == ',');
    }
    return parts;
}

/* The axis's values are every `step`th of `values`. */
static const char *parse_axis(const char *const *values, size_t step, sprite_axis_t *axis) {
    double translate = 0;
    if (!text_to_real(values[0], &translate) || translate < -MOST_TRANSLATION ||
        translate > MOST_TRANSLATION) {
        return "a translation in texels as X";
    }
    int64_t scale = 0;
    if (!text_to_integer(values[step], &scale) || scale < LEAST_SCALE || scale > MOST_SCALE) {
        return "a whole number from -5 to 10 as the scale S";
    }
    const char *count = values[2 * step];
    double repeats = REPEAT_FOR_EVER;
    if (!text_equal_any_case(count, "inf") && !text_equal_any_case(count, "infinity") &&
        (!text_to_real(count, &repeats) || repeats < 0)) {
        return "a number from 0 up, or inf, as the repeats R";
    }
    int64_t mirror = 0;
    if (!text_to_integer(values[3 * step], &mirror) || mirror < 0 || mirror > 1) {
        return "0 or 1 as the mirror M";
    }
    *axis = (sprite_axis_t){
        .translate = (float)translate,
        .repeats = repeats < REPEAT_FOR_EVER ? (float)repeats : REPEAT_FOR_EVER,
        .scale_log2 = (int16_t)scale,
        .mirror = mirror != 0,
    };
    return NULL;
}

const char *texparms_parse(arena_t *arena, const char *text, void *field) {
    texparms_t *texparms = field;
    const text_list_t values = split_at_commas(arena, text);
    const size_t step = values.count / AXIS_VALUES;
    if (values.count % AXIS_VALUES != 0 || step < 1 || step > 2) {
        return "four values as X,S,R,M, or eight as X,X,S,S,R,R,M,M";
    }
    texparms->given = true;
    const char *expected = parse_axis(values.items, step, &texparms->axes[0]);
    return expected != NULL ? expected
                            : parse_axis(values.items + step - 1, step, &texparms->axes[1]);
}

const char *texparms_parse_detail(arena_t *arena, const char *text, void *field) {
    text_list_t values = split_at_commas(arena, text);
    double blend = 0.5;
    double last = 0;
    if (values.count != 0 && text_to_real(values.items[values.count - 1], &last)) {
        blend = last;
        values.count--;
    }
    if (blend < 0 || blend > 1) {
        return "a blend from 0 to 1";
    }
    const char *path = values.count > 0 ? values.items[0] : NULL;
    const char *format = values.count > 1 ? values.items[1] : NULL;
    if (format != NULL && text_equal_any_case(format, "AUTO")) {
        format = NULL;
    }
    if (values.count > 2 || (path != NULL && sprite_format_is_known(path)) ||
        (format != NULL && !sprite_format_is_known(format))) {
        return "[PICTURE[,FORMAT]][,BLEND], such as grain.png,I4,0.5";
    }
    *(detail_request_t *)field = (detail_request_t){true, path, format, (float)blend};
    return NULL;
}
