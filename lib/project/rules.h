/* kiln.json, as schemas/kiln.schema.json describes it. A file's settings are those of all the rules
 * that match its name and the target, and a later rule's key replaces an earlier one's.
 */
#ifndef PROJECT_RULES_H
#define PROJECT_RULES_H

#include "base/extent.h"
#include "image/picture.h"
#include "image/quantise/dither.h"
#include "project/build.h"
#include "syntax/json.h"

/* What a file is taken as. */
typedef enum file_use {
    USE_AUTOMATIC,
    USE_LEVEL,
    USE_SPRITE,
    USE_TEXTURE,
    USE_TERRAIN,
    USE_FILE,
    USE_NOTHING,
    USE_LEVEL_ART /* never asked for: a picture that a level names */
} file_use_t;

typedef LIST(uint32_t) number_list_t;

typedef struct pivot {
    double x, y;
    bool is_share; /* of the frame's size, and not in pixels */
    bool is_given;
} pivot_t;

/* A named run of a sprite's frames. */
typedef struct run {
    const char *name;
    number_list_t frames;
    number_list_t ms; /* none, one for all the frames, or one for each */
    picture_direction_t direction;
    uint32_t plays;
    place_t place;
} run_t;

typedef LIST(run_t) run_list_t;

/* Zeroed, it is what a file gets with no kiln.json. Values that may turn out wrong for a file keep
 * their JSON, for its place. */
typedef struct file_settings {
    file_use_t use;
    uint32_t compress; /* as in project_options_t */
    const char *name, *set;

    bool without_art, light_colours;
    const json_t *sets, *files; /* arrays of texts */

    const json_t *format;
    dither_method_t dither;
    bool may_shrink;
    number_list_t keep; /* UINT32_MAX alone is all */

    const char *sprite, *animation;
    extent_t grid;
    uint32_t margin, spacing;
    uint32_t ms;
    uint32_t colour_key; /* 0xRRGGBBFF, or 0 */
    pivot_t pivot;
    run_list_t animations;

    const json_t *texture, *terrain; /* objects of the tools' options */
} file_settings_t;

typedef struct rule {
    const json_t *json;
    const json_t **patterns;
    const char **texts; /* of the patterns */
    bool *have_matched;
    size_t pattern_count;
    bool is_for_target;
    uint64_t keys; /* a bit for each that it gives */
    uint32_t uses; /* a bit for each use of the files that it matched */
    file_settings_t settings;
} rule_t;

typedef struct rules {
    const char *path; /* NULL if there is no kiln.json */
    const char *folder;
    const json_t *inputs;
    bool names_entities;
    uint64_t pack_budget;
    LIST(rule_t) list;
} rules_t;

/* `file` is NULL if it could not be parsed. Also fills in the options that the command line left.
 */
bool rules_read(job_t *job, const char *path, const json_t *file, project_options_t *options,
                rules_t *rules);

file_settings_t rules_for(const rules_t *rules, const char *name);

/* For a map of a world, which gets the world's rules too. */
file_settings_t rules_for_either(const rules_t *rules, const char *name, const char *other);

/* Records that a file of that name was put to that use. */
void rules_note_use(rules_t *rules, const char *name, file_use_t use);

/* Warns of patterns that matched nothing, and of keys that meant nothing to what they matched. */
void rules_report_unused(job_t *job, const rules_t *rules);

/* A path in kiln.json, which starts at its folder. */
const char *rules_path(job_t *job, const rules_t *rules, const json_t *value);

#endif
