/* Holds a level to a schema.
 *
 * An entity's settings are first matched to those that its type declares, which chains the items of
 * each list together. They are then written anew, in their declared types, followed by defaults.
 */
#include <string.h>

#include "level/checks.h"
#include "level/schema/build.h"

/* For one level. A small file could otherwise ask for every default on every entity. */
#define MOST_DEFAULTS ((size_t)1 << 22)

#define NO_MATCH SIZE_MAX

/* What became of one setting that the level gives. */
typedef struct match {
    const schema_setting_t *declared; /* NULL if no code reads it */
    size_t next;                      /* the next match for the same declaration */
} match_t;

/* The matches of one declaration, valid for one entity only. */
typedef struct chain {
    const level_entity_t *entity;
    size_t first, last;
} chain_t;

typedef struct application {
    job_t *job;
    const schema_t *schema;
    bool for_classic;
    chain_t *chains; /* by setting id */
    LIST(match_t) matches;
    size_t comparisons_left, default_count;

    level_entity_t *entity; /* the one at hand, and its type */
    const schema_type_t *type;
} application_t;

static bool may_compare(application_t *application) {
    const bool may = application->comparisons_left != 0;
    application->comparisons_left -= may;
    return may;
}

/* Names are compared without Impact's prefix, which would make all short ones look alike. */
static void report_unknown_type(application_t *application, const level_entity_t *entity) {
    const schema_t *schema = application->schema;
    const char *name = entity->type_name;
    suggestion_t nearest = {.word = schema_short_name(name)};
    suggestion_t whole = {.word = name};
    suggestion_t found = {0};
    for (size_t i = 0; i < schema->types.count && may_compare(application); i++) {
        const char *candidate = schema->types.items[i].name;
        suggestion_offer(&nearest, schema_short_name(candidate));
        suggestion_offer(&whole, candidate);
        found.best = nearest.best == schema_short_name(candidate) ? candidate : found.best;
    }
    if (found.best == NULL && nearest.word == name) {
        found = whole;
    }
    job_error(application->job, entity->place, "unknown entity type '%s' at %g,%g%s", name,
              entity->x, entity->y,
              found.best != NULL ? suggestion_hint(&application->job->arena, &found)
                                 : "; declare it in the files that --entities names");
}

static bool is_size(const char *name) {
    return text_equal(name, "size.x") || text_equal(name, "size.y");
}

static void report_unread(application_t *application, const level_setting_t *setting) {
    const schema_type_t *type = application->type;
    suggestion_t suggestion = {.word = setting->name};
    for (size_t i = 0; type != NULL && i < type->settings.count && may_compare(application); i++) {
        suggestion_offer(&suggestion, type->settings.items[i].name);
    }
    arena_t *arena = &application->job->arena;
    const char *hint = is_size(setting->name) ? "" : suggestion_hint(arena, &suggestion);
    if (*hint == '\0' && application->for_classic) {
        hint = "; declare it to keep it, or use --layout kiln";
    }
    job_warning(application->job, WARNING_UNREAD_SETTING, setting->place,
                "nothing reads the setting '%s' of %s%s%s", setting->name,
                type != NULL ? text_format(arena, "'%s'", type->name) : "an object with no class",
                application->for_classic ? ", so the classic layout leaves it out" : "", hint);
}

/* A name serves targets, and a size is the entity's own, whether or not code asks for them. */
static void check_unread(application_t *application, const level_settings_t *settings,
                         size_t index) {
    const level_setting_t *setting = &settings->items[index];
    const bool continues_list = index != 0 && text_equal(setting[-1].name, setting->name);
    const bool reaches_game = application->type == NULL || is_size(setting->name);
    if (!continues_list && !text_equal(setting->name, "name") &&
        (application->for_classic || !reaches_game)) {
        report_unread(application, setting);
    }
}

/* The declaration of the setting that `name` is a member of, as `target.1` is of `target`. */
static const schema_setting_t *find_outer(const schema_type_t *type, const char *name) {
    char outer[LEVEL_MOST_NAME_BYTES + 1];
    const size_t length = strlen(name);
    if (length >= sizeof outer) {
        return NULL;
    }
    memcpy(outer, name, length + 1);
    for (char *dot = strrchr(outer, '.'); dot != NULL; dot = strrchr(outer, '.')) {
        *dot = '\0';
        const schema_setting_t *declared = schema_find_setting(type, outer);
        if (declared != NULL) {
            return declared;
        }
    }
    return NULL;
}

static bool is_given(const application_t *application, const schema_setting_t *declared) {
    return application->chains[declared->id].entity == application->entity;
}

static void add_match(application_t *application, size_t index, const schema_setting_t *declared) {
    chain_t *chain = &application->chains[declared->id];
    if (is_given(application, declared)) {
        application->matches.items[chain->last].next = index;
        chain->last = index;
    } else {
        *chain = (chain_t){application->entity, index, index};
    }
    application->matches.items[index].declared = declared;
}

/* Whole names go first: beside a `door` of its own, `door.key` is another setting and no member. */
static void match_settings(application_t *application, const level_settings_t *written) {
    application->matches.count = 0;
    for (size_t i = 0; i < written->count; i++) {
        *LIST_PUSH(&application->job->arena, &application->matches) = (match_t){NULL, NO_MATCH};
        const level_setting_t *setting = &written->items[i];
        const schema_setting_t *declared = schema_find_setting(application->type, setting->name);
        if (declared != NULL) {
            add_match(application, i, declared);
        }
    }
    for (size_t i = 0; i < written->count; i++) {
        const schema_setting_t *outer = application->matches.items[i].declared == NULL
                                            ? find_outer(application->type, written->items[i].name)
                                            : NULL;
        if (outer != NULL &&
            (outer->is_list || outer->type == KILN_TYPE_NONE || !is_given(application, outer) ||
             !text_equal(written->items[application->chains[outer->id].first].name, outer->name))) {
            add_match(application, i, outer);
        }
    }
}

static level_value_t level_value_of(kiln_type type, schema_value_t value) {
    switch (type) {
    case KILN_TYPE_INT:
        return level_int((int64_t)value.number);
    case KILN_TYPE_FLOAT:
        return level_float(value.number);
    case KILN_TYPE_BOOL:
        return level_bool(value.number != 0);
    case KILN_TYPE_COLOUR:
        return level_colour((uint32_t)value.number);
    case KILN_TYPE_ENTITY:
        return *value.text != '\0' ? level_reference_by_name(value.text)
                                   : level_reference(KILN_NO_INDEX);
    default:
        return level_string(value.text);
    }
}

static void report_wrong_type(const application_t *application, const schema_setting_t *declared,
                              const level_setting_t *setting, const char *found) {
    job_error(application->job, setting->place, "'%s' of '%s' is %s, but must be %s%s (see %s)",
              declared->name, application->type->name, found,
              declared->is_list ? "a list, each item " : "", schema_describe_type(declared->type),
              schema_place_text(&application->job->arena, declared->place));
}

/* `member` is what the written name has beyond the declared one: "", or ".1" and the like. */
static bool has_right_shape(const schema_setting_t *declared, const level_setting_t *setting,
                            const char *member, bool is_alone) {
    if (*member == '\0') {
        return declared->is_list || setting->flags == 0;
    }
    /* Weltmeister numbers even a single target. */
    int64_t number = 0;
    const bool is_sole_target =
        declared->type == KILN_TYPE_ENTITY && is_alone && text_to_integer(member + 1, &number);
    return (declared->is_list || is_sole_target) && setting->flags == 0 &&
           strchr(member + 1, '.') == NULL;
}

static void convert(const application_t *application, const schema_setting_t *declared,
                    level_setting_t *setting) {
    if (setting->value.type == KILN_TYPE_NONE ||
        (setting->value.type == KILN_TYPE_ENTITY && declared->type == KILN_TYPE_ENTITY)) {
        return;
    }
    arena_t *arena = &application->job->arena;
    const typed_value_t given = schema_typed(setting->value);
    schema_value_t value = {0};
    if (schema_convert(arena, given, declared->type, &value)) {
        setting->value = level_value_of(declared->type, value);
    } else {
        report_wrong_type(application, declared, setting, schema_describe_value(arena, given));
    }
}

static void add_defaults(application_t *application, const schema_setting_t *declared) {
    level_entity_t *entity = application->entity;
    application->default_count += declared->defaults.count;
    for (size_t i = 0; i < declared->defaults.count; i++) {
        *LIST_PUSH(&application->job->arena, &entity->settings) = (level_setting_t){
            .name = declared->name,
            .value = level_value_of(declared->type, declared->defaults.items[i]),
            .flags = declared->is_list ? KILN_TAG_IN_LIST : 0,
            .id = declared->id,
            .place = entity->place,
        };
    }
}

/* Writes the matches of one declaration, of which `first` is the first. */
static void add_declared(application_t *application, const level_settings_t *written,
                         size_t first) {
    const match_t *matches = application->matches.items;
    const schema_setting_t *declared = matches[first].declared;
    const bool is_alone = matches[first].next == NO_MATCH;
    for (size_t i = first; i != NO_MATCH; i = matches[i].next) {
        level_setting_t setting = written->items[i];
        const char *member = setting.name + strlen(declared->name);
        const bool is_null = is_alone && setting.value.type == KILN_TYPE_NONE && setting.flags == 0;
        if (declared->type == KILN_TYPE_NONE) {
            setting.id = *member == '\0' ? declared->id : 0;
        } else if (!has_right_shape(declared, &setting, member, is_alone)) {
            report_wrong_type(application, declared, &setting,
                              *member == '\0' ? "a list"
                                              : text_format(&application->job->arena,
                                                            "given as '%s'", setting.name));
            return;
        } else if (is_null && declared->defaults.count != 0) {
            add_defaults(application, declared);
            return;
        } else {
            convert(application, declared, &setting);
            setting.name = declared->name;
            setting.id = declared->id;
            if (declared->is_list && setting.flags == 0) {
                setting.flags = is_null ? KILN_TAG_EMPTY_LIST : KILN_TAG_IN_LIST;
            }
        }
        *LIST_PUSH(&application->job->arena, &application->entity->settings) = setting;
    }
}

static void apply_settings(application_t *application) {
    level_entity_t *entity = application->entity;
    const schema_type_t *type = application->type;
    const level_settings_t written = entity->settings;
    match_settings(application, &written);

    const size_t likely = written.count + type->defaulted.count;
    entity->settings =
        (level_settings_t){ARENA_NEW(&application->job->arena, level_setting_t, likely), 0, likely};
    for (size_t i = 0; i < written.count; i++) {
        const schema_setting_t *declared = application->matches.items[i].declared;
        if (declared == NULL) {
            check_unread(application, &written, i);
            *LIST_PUSH(&application->job->arena, &entity->settings) = written.items[i];
        } else if (application->chains[declared->id].first == i) {
            add_declared(application, &written, i);
        }
    }
    for (size_t i = 0; i < type->defaulted.count; i++) {
        const schema_setting_t *declared = &type->settings.items[type->defaulted.items[i]];
        if (!is_given(application, declared)) {
            add_defaults(application, declared);
        }
    }
}

/* Code that reads Weltmeister's `size.x` gets the size drawn in any other editor the same way. */
static void apply_side(const application_t *application, const char *name, double *side,
                       double fallback) {
    level_entity_t *entity = application->entity;
    if (*side != 0 && schema_find_setting(application->type, name) != NULL &&
        level_find_setting(&entity->settings, name) == NULL) {
        level_add_setting(&application->job->arena, &entity->settings, name, level_number(*side),
                          entity->place);
    }
    if (*side == 0 && entity->points.count == 0) {
        *side = fallback;
    }
}

static void apply_to_entity(application_t *application, level_entity_t *entity) {
    application->entity = entity;
    application->type = NULL;
    if (entity->type_name == NULL || *entity->type_name == '\0') {
        for (size_t i = 0; i < entity->settings.count; i++) {
            check_unread(application, &entity->settings, i);
        }
        return;
    }
    const schema_type_t *type =
        schema_find_type(application->schema, &application->job->arena, entity->type_name);
    if (type == NULL) {
        report_unknown_type(application, entity);
        return;
    }
    application->type = type;
    entity->type = type->id;
    apply_side(application, "size.x", &entity->width, type->width);
    apply_side(application, "size.y", &entity->height, type->height);
    apply_settings(application);
}

static void apply_to_level(application_t *application, level_t *level) {
    job_t *job = application->job;
    const schema_t *schema = application->schema;
    application->chains = ARENA_NEW(&job->arena, chain_t, schema->setting_names.count + 1);
    level->schema_hash = schema->hash;
    for (size_t i = 0; i < level->entities.count; i++) {
        apply_to_entity(application, &level->entities.items[i]);
        if (application->default_count > MOST_DEFAULTS) {
            job_error(job, level->entities.items[i].place,
                      "the entities up to here take over %zu default values, which is the limit; "
                      "leave some defaults to the game's code",
                      MOST_DEFAULTS);
            return;
        }
    }
}

/* A name that has become the index in some reference has been read, in its way. */
static void check_dropped_names(const application_t *application, const level_t *level,
                                const bool *is_referred_to) {
    for (size_t i = 0; i < level->entities.count; i++) {
        const level_setting_t *name =
            level_find_setting(&level->entities.items[i].settings, "name");
        if (name != NULL && name->id == 0 && !is_referred_to[i]) {
            job_warning(application->job, WARNING_UNREAD_SETTING, name->place,
                        "nothing reads this entity's 'name' or refers to it, so the classic layout "
                        "leaves it out");
        }
    }
}

bool schema_apply(job_t *job, const schema_t *schema, level_t *level, bool for_classic) {
    const size_t errors_before = job->error_count;
    application_t application = {.job = job,
                                 .schema = schema,
                                 .for_classic = for_classic,
                                 .comparisons_left = LEVEL_MOST_COMPARISONS};
    if (schema != NULL) {
        apply_to_level(&application, level);
    }
    const bool *is_referred_to = level_check_names(job, level);
    if (schema != NULL && for_classic) {
        check_dropped_names(&application, level, is_referred_to);
    }
    level_check_tiles(job, level);
    return job->error_count == errors_before;
}
