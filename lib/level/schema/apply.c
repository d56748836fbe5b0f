/* Holds a level to a schema. */
#include "level/checks.h"
#include "level/schema/application.h"

/* Names are compared without Impact's prefix, which would make all short ones look alike. */
static void report_unknown_type(application_t *application, const level_entity_t *entity) {
    const schema_t *schema = application->schema;
    const char *name = entity->type_name;
    suggestion_t nearest = {.word = schema_short_name(name)};
    suggestion_t whole = {.word = name};
    suggestion_t found = {0};
    for (size_t i = 0; i < schema->types.count && application_may_compare(application); i++) {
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

/* In Tiled a class is any text. Only where code lists the types is another likely to be a slip. */
static void report_undeclared_class(application_t *application, const level_entity_t *entity) {
    const schema_t *schema = application->schema;
    if (!schema->has_own_types && !application->for_classic) {
        return;
    }
    const size_t count = application->undeclared_classes.count;
    arena_t *arena = &application->job->arena;
    if (map_add(arena, &application->undeclared_classes, entity->type_name, count) != count) {
        return;
    }
    suggestion_t suggestion = {.word = entity->type_name};
    for (size_t i = 0; i < schema->types.count && application_may_compare(application); i++) {
        suggestion_offer(&suggestion, schema->types.items[i].name);
    }
    job_warning(application->job, WARNING_UNDECLARED_CLASS, entity->place,
                "nothing declares the class '%s', so its objects have type 0%s", entity->type_name,
                suggestion.best != NULL
                    ? suggestion_hint(arena, &suggestion)
                    : "; add it in Tiled's Custom Types Editor, or in the code");
}

/* NULL for an entity with no type, or one that is not known. */
static const schema_type_t *type_of(application_t *application, const level_entity_t *entity) {
    if (entity->type_name == NULL || *entity->type_name == '\0') {
        return NULL;
    }
    return schema_find_type(application->schema, &application->job->arena, entity->type_name);
}

/* Code that reads Weltmeister's `size.x` gets the size drawn in any other editor the same way. */
static void apply_side(const application_t *application, const schema_type_t *type,
                       level_entity_t *entity, const char *name, double *side, double fallback) {
    if (*side != 0 && level_find_setting(&entity->settings, name) == NULL &&
        schema_find_setting(type, name) != NULL) {
        level_add_setting(&application->job->arena, &entity->settings, name, level_number(*side),
                          entity->place);
    }
    if (*side == 0 && entity->points.count == 0) {
        *side = fallback;
    }
}

static void apply_to_entity(application_t *application, level_entity_t *entity) {
    const schema_type_t *type = type_of(application, entity);
    if (type != NULL) {
        entity->type = type->id;
        apply_side(application, type, entity, "size.x", &entity->width, type->width);
        apply_side(application, type, entity, "size.y", &entity->height, type->height);
    } else if (entity->type_name != NULL && *entity->type_name != '\0') {
        if (!application->follows_tiled_project) {
            report_unknown_type(application, entity);
            return;
        }
        report_undeclared_class(application, entity);
    }
    if (application->follows_tiled_project) {
        schema_apply_value_classes(application, &entity->settings);
    }
    schema_conform(application, type, &entity->settings, entity->place);
}

static void apply_to_level(application_t *application, level_t *level) {
    const schema_t *schema = application->schema;
    level->schema_hash = schema->hash;
    application->follows_tiled_project =
        schema->has_tiled_project && level->editor != NULL && text_equal(level->editor, "Tiled");
    schema_apply_classes(application);
    for (size_t i = 0; i < level->entities.count; i++) {
        apply_to_entity(application, &level->entities.items[i]);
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
                                 .level = level,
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
