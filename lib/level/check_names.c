#include <string.h>

#include "level/checks.h"
#include "level/schema/value.h"

typedef struct names {
    job_t *job;
    level_t *level;
    const char **of_entities; /* NULL for one without */
    map_t first_entities;
    bool *is_referred_to;
    size_t comparisons_left;
} names_t;

/* Only Weltmeister keeps its entities outside the layers. */
static bool names_are_identities(const level_entity_t *entity) {
    return entity->layer == KILN_NO_INDEX;
}

/* NULL for a value that cannot be a name. */
static const char *as_name(arena_t *arena, level_value_t value) {
    schema_value_t name = {0};
    const bool is_text = schema_convert(arena, schema_typed(value), KILN_TYPE_STRING, &name);
    return is_text && *name.text != '\0' ? name.text : NULL;
}

static const level_setting_t *name_setting(const level_entity_t *entity) {
    const level_setting_t *setting = level_find_setting(&entity->settings, "name");
    return setting != NULL ? setting : level_find_setting(&entity->attributes, "name");
}

/* Gives whether two entities have one name. */
static bool collect_names(names_t *names) {
    arena_t *arena = &names->job->arena;
    bool has_repeats = false;
    map_reserve(arena, &names->first_entities, names->level->entities.count);
    for (size_t i = 0; i < names->level->entities.count; i++) {
        const level_setting_t *setting = name_setting(&names->level->entities.items[i]);
        names->of_entities[i] = setting != NULL ? as_name(arena, setting->value) : NULL;
        if (names->of_entities[i] != NULL) {
            has_repeats |= map_add(arena, &names->first_entities, names->of_entities[i], i) != i;
        }
    }
    return has_repeats;
}

static uint32_t find_target(names_t *names, const level_setting_t *setting, const char *name) {
    size_t index = 0;
    if (map_find(&names->first_entities, name, &index)) {
        return (uint32_t)index;
    }
    suggestion_t suggestion = {.word = name};
    for (size_t i = 0; i < names->level->entities.count && names->comparisons_left != 0; i++) {
        names->comparisons_left--;
        if (names->of_entities[i] != NULL) {
            suggestion_offer(&suggestion, names->of_entities[i]);
        }
    }
    job_warning(names->job, WARNING_MISSING_TARGET, setting->place,
                "'%s' names '%s', but no entity has that name%s", setting->name, name,
                suggestion_hint(&names->job->arena, &suggestion));
    return KILN_NO_INDEX;
}

static void resolve_references(names_t *names, const level_settings_t *settings) {
    for (size_t i = 0; i < settings->count; i++) {
        level_setting_t *setting = &settings->items[i];
        if (setting->value.type == KILN_TYPE_ENTITY && setting->value.as.entity.name != NULL) {
            const uint32_t index = find_target(names, setting, setting->value.as.entity.name);
            setting->value = level_reference(index);
            if (index != KILN_NO_INDEX) {
                names->is_referred_to[index] = true;
            }
        }
    }
}

/* `target.1`, or an item of `target`, unless a schema has made it something other than text. */
static bool is_written_target(const level_setting_t *setting) {
    if (setting->id != 0 && setting->value.type != KILN_TYPE_STRING) {
        return false;
    }
    if (!text_starts_with(setting->name, "target.")) {
        return (setting->flags & KILN_TAG_IN_LIST) != 0 && text_equal(setting->name, "target");
    }
    int64_t number = 0;
    return text_to_integer(strchr(setting->name, '.') + 1, &number);
}

static void check_written_targets(names_t *names, const level_entity_t *entity) {
    for (size_t i = 0; i < entity->settings.count; i++) {
        const level_setting_t *setting = &entity->settings.items[i];
        const char *name =
            is_written_target(setting) ? as_name(&names->job->arena, setting->value) : NULL;
        if (name != NULL) {
            find_target(names, setting, name);
        }
    }
}

static void check_repeats(const names_t *names) {
    const level_entity_t *entities = names->level->entities.items;
    for (size_t i = 0; i < names->level->entities.count; i++) {
        const char *name = names->of_entities[i];
        size_t first = i;
        if (name != NULL && map_find(&names->first_entities, name, &first) && first != i &&
            (names_are_identities(&entities[i]) || names->is_referred_to[first])) {
            job_warning(names->job, WARNING_REPEATED_NAME, name_setting(&entities[i])->place,
                        "the entity at %g,%g is named '%s' like the one at %g,%g, which is the one "
                        "that targets will find; rename one",
                        entities[i].x, entities[i].y, name, entities[first].x, entities[first].y);
        }
    }
}

const bool *level_check_names(job_t *job, level_t *level) {
    names_t names = {
        .job = job,
        .level = level,
        .of_entities = ARENA_NEW(&job->arena, const char *, level->entities.count),
        .is_referred_to = ARENA_NEW(&job->arena, bool, level->entities.count),
        .comparisons_left = LEVEL_MOST_COMPARISONS,
    };
    const bool has_repeats = collect_names(&names);
    resolve_references(&names, &level->settings);
    for (size_t i = 0; i < level->layers.count; i++) {
        resolve_references(&names, &level->layers.items[i].settings);
    }
    for (size_t i = 0; i < level->entities.count; i++) {
        const level_entity_t *entity = &level->entities.items[i];
        resolve_references(&names, &entity->settings);
        if (names_are_identities(entity)) {
            check_written_targets(&names, entity);
        }
    }
    if (has_repeats) {
        check_repeats(&names);
    }
    return names.is_referred_to;
}
