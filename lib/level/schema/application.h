/* What apply.c, classes.c and conform.c share while they hold one level to a schema. */
#ifndef LEVEL_SCHEMA_APPLICATION_H
#define LEVEL_SCHEMA_APPLICATION_H

#include "level/schema/build.h"

/* For one level. A small file could otherwise ask for every default on every entity. */
#define SCHEMA_MOST_DEFAULTS ((size_t)1 << 22)

typedef struct application {
    job_t *job;
    const schema_t *schema;
    level_t *level;
    bool for_classic;
    bool follows_tiled_project; /* the level is Tiled's, and the schema has its types */
    size_t comparisons_left, default_count;
    map_t undeclared_classes; /* each is reported once */

    /* conform.c's */
    struct chain *chains; /* by setting id */
    LIST(struct match) matches;
    level_settings_t result;
    size_t turn;               /* counts the matchings */
    const schema_type_t *type; /* of the one at hand */
    place_t place;
    map_t object_indices;               /* by Tiled's id as text, once that is asked for */
    const char *folder, *folder_prefix; /* the latest that a path started from, and the way there */
} application_t;

static inline bool application_may_compare(application_t *application) {
    const bool may = application->comparisons_left != 0;
    application->comparisons_left -= may;
    return may;
}

/* conform.c. Gives a record's settings the ids, types and defaults of `type`. That is NULL for an
 * entity that has none. */
void schema_conform(application_t *application, const schema_type_t *type,
                    level_settings_t *settings, place_t place);

/* classes.c. A Tiled property may have an enum or a class of its own. */
void schema_apply_enum(application_t *application, level_setting_t *setting);
void schema_apply_value_classes(application_t *application, level_settings_t *settings);

/* classes.c. The level itself, its layers, tilesets and tiles. */
void schema_apply_classes(application_t *application);

#endif
