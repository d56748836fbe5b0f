/* Levels in the classic layout. Entities differ in size, so they are walked and not indexed:
 *
 *     for (const kiln_classic_entity *e = level.first; e; e = kiln_classic_next(&level, e)) {
 *         float fog = kiln_float(kiln_classic_setting(&level, e, KILN_SETTING_FOG_FAR, 0), 512);
 *     }
 */
#ifndef KILN_CLASSIC_H
#define KILN_CLASSIC_H

#include "kiln_core.h"
#include "kiln_format_classic.h"
#include "kiln_value.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct kiln_classic {
    uint32_t width, height;
    const uint16_t *layers[KILN_CLASSIC_LAYER_COUNT]; /* by KILN_CLASSIC_FLOOR and so on */
    uint32_t entity_count;
    const kiln_classic_entity *first; /* NULL if there are no entities */
    const uint8_t *setting_types;     /* the caller's */
} kiln_classic;

/* `setting_types` gives a kiln_type for each setting id, with entry 0 unused, and must outlive the
 * level. `levelc --header` writes it. */
kiln_status kiln_classic_open(kiln_classic *level, const void *data, size_t size,
                              const uint8_t *setting_types, size_t setting_type_count);

/* The cells of "collision", "floor", "walls", "ceiling" or "light"; NULL for any other name. */
const uint16_t *kiln_classic_layer_named(const kiln_classic *level, const char *name);

/* NULL after the last. */
const kiln_classic_entity *kiln_classic_next(const kiln_classic *level,
                                             const kiln_classic_entity *entity);

/* Item `item` of a list; a single value is item 0. Floats and colours come widened to 32 bits. */
kiln_value kiln_classic_setting(const kiln_classic *level, const kiln_classic_entity *entity,
                                uint32_t id, uint32_t item);

#ifdef __cplusplus
}
#endif

#endif
