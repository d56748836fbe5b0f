/* What the Tiled and LDtk importers share: an editor's fields turned into attributes by a table,
 * its colours and paths, and the count that keeps a small file from making a huge level.
 */
#ifndef LEVEL_IMPORTERS_INTAKE_H
#define LEVEL_IMPORTERS_INTAKE_H

#include "level/model.h"

/* Of settings, attributes and points in one file. A template or a definition is copied into each
 * record that uses it, so the file's size is no bound on them. */
#define INTAKE_MOST_VALUES ((size_t)1 << 21)

typedef struct intake {
    job_t *job;
    arena_t *arena;
    size_t errors_before; /* the job's, when this file was begun */
    size_t value_count;
    bool has_levels_apart; /* so that --level reads less of it */
    map_t warned;          /* each unknown field is reported once */
} intake_t;

intake_t intake_begin(job_t *job);
bool intake_ok(const intake_t *intake);

/* Counts values about to be added. False once they are past the limit, which is one error. */
bool intake_count(intake_t *intake, size_t count, place_t place);

typedef enum field_kind {
    FIELD_TEXT,
    FIELD_INT,
    FIELD_FLOAT,
    FIELD_BOOL,
    FIELD_COLOUR,
    FIELD_PATH
} field_kind_t;

/* A field of the editor's that becomes an attribute. A table of them ends with a zeroed row. */
typedef struct field {
    const char *key, *attribute;
    field_kind_t kind;
    double usual;           /* the number, truth or colour that is left out */
    const char *usual_text; /* the text that is left out, besides "" */
} field_t;

/* Adds an attribute for each field that `record` has, under `prefix` unless that is NULL. */
void intake_fields(intake_t *intake, const json_t *record, const field_t *fields,
                   const char *prefix, level_settings_t *attributes);

/* Warns of each member that is neither in `fields` nor in `others`: keys, with a space before and
 * after each. `what` is the kind of record, such as "a layer". */
void intake_check_keys(intake_t *intake, const json_t *record, const char *what,
                       const field_t *fields, const char *others);
void intake_warn_unknown(intake_t *intake, place_t place, const char *key, const char *what);

/* "prefix.key", or `key` if there is no prefix. Past the limit of a name, it is an error. */
const char *intake_name(intake_t *intake, const char *prefix, const char *key, place_t place);
const char *intake_item_name(intake_t *intake, const char *prefix, size_t index, place_t place);

/* "#RRGGBB" or "#AARRGGBB", with or without the '#', as 0xRRGGBBAA. */
bool intake_parse_colour(const char *text, uint32_t *colour);

/* A typed getter like those of json.h. "" gives the fallback too. */
uint32_t intake_colour(intake_t *intake, const json_t *value, uint32_t fallback);

/* A path that a file in `folder` names, as seen from where `folder` is: with forward slashes, and
 * with no "." or ".." that can be done without. An empty text or a URL stays as it is. */
const char *intake_path(arena_t *arena, const char *folder, const char *path);

#endif
