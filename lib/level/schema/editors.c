/* The enums and classes of editors, and how those join the types that the code declares. */
#include "level/schema/build.h"

enum {
    MOST_FLAGS = 32
};

const schema_enum_t *schema_find_enum(const schema_t *schema, const char *name) {
    size_t index = 0;
    return map_find(&schema->enum_indices, name, &index) ? schema->enums.items[index] : NULL;
}

const schema_type_t *schema_find_class(const schema_t *schema, schema_use_t use, const char *name) {
    size_t index = 0;
    return map_find(&schema->class_indices[use], name, &index) ? &schema->classes.items[index]
                                                               : NULL;
}

schema_enum_t *schema_add_enum(job_t *job, schema_t *schema, const char *name, place_t place) {
    const schema_enum_t *first = schema_find_enum(schema, name);
    if (first != NULL) {
        job_error(job, place, "the enum '%s' is declared twice; the first is at %s", name,
                  schema_place_text(&job->arena, first->place));
        return NULL;
    }
    schema_enum_t *enumeration = ARENA_NEW(&job->arena, schema_enum_t, 1);
    *enumeration = (schema_enum_t){.name = name, .place = place};
    map_add(&job->arena, &schema->enum_indices, name, schema->enums.count);
    *LIST_PUSH(&job->arena, &schema->enums) = enumeration;
    return enumeration;
}

bool schema_add_enum_value(job_t *job, schema_enum_t *enumeration, const char *value,
                           place_t place) {
    const size_t index = enumeration->values.count;
    const size_t most = enumeration->is_flags ? MOST_FLAGS : SCHEMA_MOST_IDS;
    if (index == most) {
        return job_error(job, place, "the enum '%s' has more than the limit of %zu %s",
                         enumeration->name, most, enumeration->is_flags ? "flags" : "values");
    }
    map_add(&job->arena, &enumeration->value_indices, value, index);
    *LIST_PUSH(&job->arena, &enumeration->values) = value;
    return true;
}

schema_type_t *schema_add_class(arena_t *arena, schema_t *schema, const char *name, uint32_t uses,
                                place_t place) {
    for (uint32_t use = 0; use < SCHEMA_USE_COUNT; use++) {
        if ((uses >> use & 1) != 0) {
            map_add(arena, &schema->class_indices[use], name, schema->classes.count);
        }
    }
    schema_type_t *added = LIST_PUSH(arena, &schema->classes);
    *added = (schema_type_t){.name = name, .place = place, .is_open = true};
    return added;
}

bool schema_add_member(job_t *job, schema_t *schema, schema_type_t *owner,
                       schema_setting_t member) {
    const char *constant = schema_constant(&job->arena, "_", member.name);
    size_t found = 0;
    if (map_find(&owner->setting_constants, constant, &found)) {
        *LIST_PUSH(&job->arena, &schema->setting_names) = member.name;
        member.id = (uint32_t)schema->setting_names.count;
    } else if (map_find(&schema->constant_ids, constant, &found)) {
        member.id = (uint32_t)found;
    }
    return schema_add_setting(job, schema, owner, member);
}

static bool are_equal(schema_value_t a, schema_value_t b) {
    return a.text != NULL ? text_equal(a.text, b.text) : (float)a.number == (float)b.number;
}

static bool have_same_defaults(const schema_setting_t *a, const schema_setting_t *b) {
    bool are_same = a->defaults.count == b->defaults.count;
    for (size_t i = 0; are_same && i < a->defaults.count; i++) {
        are_same = are_equal(a->defaults.items[i], b->defaults.items[i]);
    }
    return are_same;
}

static bool is_number(kiln_type type) {
    return type == KILN_TYPE_INT || type == KILN_TYPE_FLOAT;
}

/* Whether code that reads `own` can take what the editor saves. It may read a target's name as an
 * entity, or a whole number as a float, a bool or a colour. */
static bool types_agree(const schema_setting_t *own, const schema_setting_t *editors) {
    if (editors->is_list && !own->is_list) {
        return false;
    }
    if (own->enumeration != NULL || editors->enumeration != NULL) {
        return own->enumeration == editors->enumeration || editors->enumeration == NULL ||
               (own->enumeration == NULL && is_number(own->type));
    }
    return own->type == editors->type || editors->type == KILN_TYPE_STRING ||
           (is_number(editors->type) && own->type != KILN_TYPE_ENTITY);
}

static const char *declared_type(arena_t *arena, const schema_setting_t *setting) {
    const schema_enum_t *enumeration = setting->enumeration;
    return text_format(arena, "%s%s",
                       enumeration != NULL ? enumeration->name : schema_type_name(setting->type),
                       setting->is_list ? "[]" : "");
}

/* The code's type prevails. A level leaves out what equals the editor's default, so another default
 * in the code would give the game a value that the editor never showed. */
static bool merge_setting(job_t *job, const schema_type_t *type, schema_setting_t *own,
                          const schema_setting_t *editors) {
    arena_t *arena = &job->arena;
    if (own->type == KILN_TYPE_NONE) {
        const schema_setting_t declared = *own;
        *own = *editors;
        own->name = declared.name;
        own->id = declared.id;
    }
    if (editors->type == KILN_TYPE_NONE) {
        return true;
    }
    if (!types_agree(own, editors)) {
        return job_error(job, own->place,
                         "'%s' of '%s' has the type %s here, but %s at %s; make them agree",
                         own->name, type->name, declared_type(arena, own),
                         declared_type(arena, editors), schema_place_text(arena, editors->place));
    }
    own->enumeration = editors->enumeration != NULL ? editors->enumeration : own->enumeration;
    own->folder = editors->folder;
    schema_setting_t merged = *own;
    merged.defaults = (schema_setting_t){0}.defaults;
    for (size_t i = 0; i < editors->defaults.count && own->type != KILN_TYPE_ENTITY; i++) {
        const typed_value_t given = {editors->type, editors->defaults.items[i]};
        const bool is_blank = given.type == KILN_TYPE_STRING && *given.value.text == '\0';
        if ((!is_blank || own->type == KILN_TYPE_STRING) &&
            !schema_add_default(job, editors->place, &merged, given)) {
            return false;
        }
    }
    if (own->defaults.count == 0) {
        own->defaults = merged.defaults;
    }
    return merged.defaults.count == 0 || have_same_defaults(own, &merged) ||
           job_error(job, own->place,
                     "'%s' of '%s' has one default here, and another at %s; make them agree, or "
                     "leave this one out",
                     own->name, type->name, schema_place_text(arena, editors->place));
}

/* The code's `speed` is LDtk's `Speed` too, and levels may spell it either way. */
static bool find_own(arena_t *arena, schema_type_t *type, const schema_setting_t *editors,
                     size_t *index) {
    if (map_find(&type->setting_constants, schema_constant(arena, "_", editors->name), index) &&
        type->settings.items[*index].id == editors->id) {
        map_add(arena, &type->setting_indices, editors->name, *index);
    }
    return map_find(&type->setting_indices, editors->name, index);
}

static bool merge_type(job_t *job, schema_t *schema, schema_type_t *type,
                       const schema_type_t *editors) {
    if (type->width == 0 && type->height == 0) {
        type->width = editors->width;
        type->height = editors->height;
    }
    bool ok = true;
    for (size_t i = 0; i < editors->settings.count; i++) {
        const schema_setting_t *setting = &editors->settings.items[i];
        size_t index = 0;
        if (!find_own(&job->arena, type, setting, &index)) {
            if (!schema_add_setting(job, schema, type, *setting)) {
                return false;
            }
            continue;
        }
        schema_setting_t *own = &type->settings.items[index];
        const bool had_default = own->defaults.count != 0;
        ok &= merge_setting(job, type, own, setting);
        if (!had_default && own->defaults.count != 0) {
            *LIST_PUSH(&job->arena, &type->defaulted) = index;
        }
    }
    return ok;
}

/* LDtk capitalises its names, so its `TestTube` is the code's `test_tube`. */
static schema_type_t *type_for(job_t *job, schema_t *schema, const map_t *own_spellings,
                               const schema_type_t *editors) {
    size_t index = 0;
    if (map_find(&schema->type_indices, editors->name, &index) ||
        map_find(own_spellings, schema_plain_spelling(&job->arena, editors->name), &index)) {
        map_add(&job->arena, &schema->type_indices, editors->name, index);
        return &schema->types.items[index];
    }
    schema_type_t *type = schema_add_type(job, schema, editors->name, editors->place);
    if (type != NULL) {
        type->is_open = true;
    }
    return type;
}

/* An object has its tile's class unless it has one of its own. */
static bool is_for_entities(const schema_t *schema, const schema_type_t *editors) {
    const schema_type_t *found = schema_find_class(schema, SCHEMA_USE_OBJECT, editors->name);
    return editors ==
           (found != NULL ? found : schema_find_class(schema, SCHEMA_USE_TILE, editors->name));
}

bool schema_merge_classes(job_t *job, schema_t *schema) {
    map_t own_spellings = {0};
    for (size_t i = 0; i < schema->types.count; i++) {
        map_add(&job->arena, &own_spellings,
                schema_plain_spelling(&job->arena, schema->types.items[i].name), i);
    }
    bool ok = true;
    for (size_t i = 0; i < schema->classes.count; i++) {
        const schema_type_t *editors = &schema->classes.items[i];
        if (is_for_entities(schema, editors)) {
            schema_type_t *type = type_for(job, schema, &own_spellings, editors);
            if (type == NULL) {
                return false;
            }
            ok &= merge_type(job, schema, type, editors);
        }
    }
    return ok;
}
