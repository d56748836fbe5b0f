/* A setting's value, from a level of either layout. Look it up, and read it with a default:
 *
 *     int32_t health = kiln_int(kiln_setting(&level, entity->settings, "health"), 100);
 *
 * The default stands in for a setting that is missing, null or of another type.
 */
#ifndef KILN_VALUE_H
#define KILN_VALUE_H

#include "kiln_core.h"
#include "kiln_format_level.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct kiln_value {
    kiln_type type;
    uint32_t count; /* the length of the list that it is from: 1 if single, 0 if missing */
    union {
        uint32_t bits; /* a bool, colour or entity */
        int32_t integer;
        float real;
        const char *text;
    } as;
} kiln_value;

static inline int32_t kiln_int(kiln_value value, int32_t fallback) {
    return value.type == KILN_TYPE_INT ? value.as.integer : fallback;
}

/* Takes an int too, since editors write 2.0 as 2. */
static inline float kiln_float(kiln_value value, float fallback) {
    if (value.type == KILN_TYPE_INT) {
        return (float)value.as.integer;
    }
    return value.type == KILN_TYPE_FLOAT ? value.as.real : fallback;
}

static inline bool kiln_bool(kiln_value value, bool fallback) {
    return value.type == KILN_TYPE_BOOL ? value.as.bits != 0 : fallback;
}

static inline const char *kiln_string(kiln_value value, const char *fallback) {
    return value.type == KILN_TYPE_STRING ? value.as.text : fallback;
}

/* 0xRRGGBBAA. */
static inline uint32_t kiln_colour(kiln_value value, uint32_t fallback) {
    return value.type == KILN_TYPE_COLOUR ? value.as.bits : fallback;
}

/* The index of the entity that it refers to, or KILN_NO_INDEX. */
static inline uint32_t kiln_reference(kiln_value value) {
    return value.type == KILN_TYPE_ENTITY ? value.as.bits : KILN_NO_INDEX;
}

#ifdef __cplusplus
}
#endif

#endif
