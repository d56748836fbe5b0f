#include "kiln_classic.h"

#include "kiln_internal.h"

#define HALVES_OF(type) (sizeof(type) / sizeof(uint16_t))
#define SWAPPED_MAGIC ((KILN_CLASSIC_MAGIC >> 8 | KILN_CLASSIC_MAGIC << 8) & 0xFFFF)

/* A setting is its id and its value; for a string that value is the length of what follows. */
static uint32_t halves_of_setting(const kiln_classic *level, const uint16_t *setting) {
    return level->setting_types[setting[0]] == KILN_TYPE_STRING ? 3U + setting[1] / 2U : 2U;
}

/* Moves *at past one entity, which must end at or before `end`. */
static kiln_status check_entity(const kiln_classic *level, size_t type_count, const uint16_t **at,
                                const uint16_t *end) {
    const uint16_t *setting = *at;
    if ((size_t)(end - setting) < HALVES_OF(kiln_classic_entity)) {
        return KILN_TRUNCATED;
    }
    uint32_t left = ((const kiln_classic_entity *)setting)->setting_count;
    for (setting += HALVES_OF(kiln_classic_entity); left > 0; left--) {
        if (end - setting < 2) {
            return KILN_TRUNCATED;
        }
        if (setting[0] == 0 || setting[0] >= type_count) {
            return KILN_CORRUPT;
        }
        const uint32_t halves = halves_of_setting(level, setting);
        if ((size_t)(end - setting) < halves) {
            return KILN_TRUNCATED;
        }
        const uint32_t type = level->setting_types[setting[0]];
        if ((type == KILN_TYPE_STRING && ((const uint8_t *)(setting + 2))[setting[1]] != 0) ||
            (type == KILN_TYPE_ENTITY && (uint16_t)(setting[1] + 1) > level->entity_count)) {
            return KILN_CORRUPT;
        }
        setting += halves;
    }
    *at = setting;
    return KILN_OK;
}

static kiln_status read_level(kiln_classic *level, const void *data, size_t size,
                              size_t type_count) {
    if (data == NULL || size < sizeof(kiln_classic_header)) {
        return KILN_TRUNCATED;
    }
    if ((uintptr_t)data % sizeof(uint16_t) != 0) {
        return KILN_MISALIGNED;
    }
    const kiln_classic_header *header = data;
    if (header->magic != KILN_CLASSIC_MAGIC) {
        return header->magic == SWAPPED_MAGIC ? KILN_WRONG_BYTE_ORDER : KILN_NOT_KILN;
    }
    level->width = header->width;
    level->height = header->height;
    level->entity_count = header->entity_count;
    level->first = level->entity_count != 0 ? (const void *)(header + 1) : NULL;

    const uint16_t *at = (const uint16_t *)data + HALVES_OF(kiln_classic_header);
    const uint16_t *end = (const uint16_t *)data + size / sizeof(uint16_t);
    for (uint32_t left = level->entity_count; left > 0; left--) {
        const kiln_status status = check_entity(level, type_count, &at, end);
        if (status != KILN_OK) {
            return status;
        }
    }
    const uint32_t cell_count = level->width * level->height;
    for (uint32_t i = 0; i < KILN_CLASSIC_LAYER_COUNT; i++) {
        if ((size_t)(end - at) < cell_count) {
            return KILN_TRUNCATED;
        }
        level->layers[i] = at;
        at += cell_count;
    }
    return KILN_OK;
}

kiln_status kiln_classic_open(kiln_classic *level, const void *data, size_t size,
                              const uint8_t *setting_types, size_t setting_type_count) {
    level->setting_types = setting_types;
    const kiln_status status = read_level(level, data, size, setting_type_count);
    if (status != KILN_OK) {
        memset(level, 0, sizeof *level);
    }
    return status;
}

const uint16_t *kiln_classic_layer_named(const kiln_classic *level, const char *name) {
    static const char names[][sizeof "collision"] = KILN_CLASSIC_LAYER_NAMES;
    for (uint32_t i = 0; i < KILN_CLASSIC_LAYER_COUNT; i++) {
        if (kiln_same_text(names[i], name)) {
            return level->layers[i];
        }
    }
    return NULL;
}

const kiln_classic_entity *kiln_classic_next(const kiln_classic *level,
                                             const kiln_classic_entity *entity) {
    const uint16_t *at = (const void *)(entity + 1);
    for (uint32_t left = entity->setting_count; left > 0; left--) {
        at += halves_of_setting(level, at);
    }
    return at != level->layers[0] ? (const void *)at : NULL;
}

/* By integers alone, so that the loader needs no floating-point unit or library. */
static uint32_t widen_float16(uint32_t half) {
    uint32_t magnitude = (half & 0x7FFF) << 13;
    uint32_t bias = magnitude >= 31U << 23 ? 255 - 31 : 127 - 15;
    for (; magnitude != 0 && magnitude < 1U << 23; magnitude <<= 1) {
        bias--; /* a subnormal float16 is a normal float */
    }
    return (half & 0x8000) << 16 | (magnitude != 0 ? magnitude + (bias << 23) : 0);
}

static uint32_t widen_rgba5551(uint32_t colour) {
    const uint32_t tops = (colour & 0xF800) << 16 | (colour & 0x7C0) << 13 | (colour & 0x3E) << 10;
    return tops | (tops >> 5 & 0x07070700) | (colour & 1) * 255;
}

static void read_value(kiln_value *value, uint32_t type, const uint16_t *stored) {
    value->type = (kiln_type)type;
    if (type == KILN_TYPE_STRING) {
        value->as.text = (const char *)(stored + 1);
    } else if (type == KILN_TYPE_FLOAT) {
        value->as.bits = widen_float16(*stored);
    } else if (type == KILN_TYPE_COLOUR) {
        value->as.bits = widen_rgba5551(*stored);
    } else if (type == KILN_TYPE_ENTITY && *stored != KILN_CLASSIC_NO_ENTITY) {
        value->as.bits = *stored;
    } else {
        value->as.integer = *(const int16_t *)stored; /* no entity, -1, becomes KILN_NO_INDEX */
    }
}

kiln_value kiln_classic_setting(const kiln_classic *level, const kiln_classic_entity *entity,
                                uint32_t id, uint32_t item) {
    kiln_value value = {KILN_TYPE_NONE, 0, {0}};
    const uint16_t *at = (const void *)(entity + 1);
    for (uint32_t left = entity->setting_count; left > 0; left--) {
        if (at[0] == id && value.count++ == item) {
            read_value(&value, level->setting_types[id], at + 1);
        }
        at += halves_of_setting(level, at);
    }
    return value;
}
