#include "level/schema/schema.h"

#include <inttypes.h>
#include <string.h>

#include "level/schema/build.h"

/* In type_spellings, where the values are otherwise indices. */
#define AMBIGUOUS SIZE_MAX

const char *schema_short_name(const char *name) {
    const bool has_prefix = text_starts_with(name, "Entity") && name[6] >= 'A' && name[6] <= 'Z';
    return has_prefix ? name + 6 : name;
}

const char *schema_plain_spelling(arena_t *arena, const char *name) {
    buffer_t plain = {.arena = arena};
    for (const uint8_t *at = (const uint8_t *)schema_short_name(name); *at != 0; at++) {
        if (*at != '_' && *at != '-') {
            buffer_add_u8(&plain, *at >= 'A' && *at <= 'Z' ? *at | 0x20U : *at);
        }
    }
    return buffer_text(&plain);
}

const schema_type_t *schema_find_type(const schema_t *schema, arena_t *arena, const char *name) {
    size_t index = 0;
    if (map_find(&schema->type_indices, name, &index)) {
        return &schema->types.items[index];
    }
    if (!map_find(&schema->type_spellings, schema_plain_spelling(arena, name), &index) ||
        index == AMBIGUOUS) {
        return NULL;
    }
    /* Between two names of one style, a difference is a slip and not another engine's spelling. */
    const schema_type_t *type = &schema->types.items[index];
    const bool is_impact = schema_short_name(name) != name;
    return is_impact != (schema_short_name(type->name) != type->name) ? type : NULL;
}

const schema_setting_t *schema_find_setting(const schema_type_t *type, const char *name) {
    size_t index = 0;
    return map_find(&type->setting_indices, name, &index) ? &type->settings.items[index] : NULL;
}

const char *schema_place_text(arena_t *arena, place_t place) {
    if (place.line != 0) {
        return text_format(arena, "%s:%" PRIu32, place.file, place.line);
    }
    return place.detail != NULL ? text_format(arena, "%s:%s", place.file, place.detail)
                                : place.file;
}

schema_type_t *schema_add_type(job_t *job, schema_t *schema, const char *name, place_t place) {
    const size_t index = schema->types.count;
    if (*name == '\0') {
        job_error(job, place, "an entity type needs a name");
        return NULL;
    }
    if (index == SCHEMA_MOST_IDS) {
        job_error(job, place, "'%s' is past the limit of %u entity types", name, SCHEMA_MOST_IDS);
        return NULL;
    }
    const size_t first = map_add(&job->arena, &schema->type_indices, name, index);
    if (first != index) {
        job_error(job, place, "the entity type '%s' is declared twice; the first is at %s", name,
                  schema_place_text(&job->arena, schema->types.items[first].place));
        return NULL;
    }
    schema_type_t *type = LIST_PUSH(&job->arena, &schema->types);
    *type = (schema_type_t){.name = name, .id = (uint32_t)index + 1, .place = place};
    return type;
}

bool schema_set_size(job_t *job, schema_type_t *type, place_t place, double width, double height) {
    const double most = 1 << 24; /* a float holds every whole number up to here */
    if (!(width >= 0 && width <= most && height >= 0 && height <= most)) {
        return job_error(job, place, "the size of '%s' is %gx%g; each side is 0 to %.0f pixels",
                         type->name, width, height, most);
    }
    type->width = width;
    type->height = height;
    return true;
}

bool schema_set_sprite(job_t *job, schema_type_t *type, place_t place, const char *sprite,
                       const char *animation) {
    if (type->sprite != NULL) {
        return job_error(job, place, "'%s' is given a sprite twice; the first is at %s", type->name,
                         schema_place_text(&job->arena, type->sprite_place));
    }
    if (*sprite == '\0' || (animation != NULL && *animation == '\0')) {
        return job_error(job, place, "the %s of '%s' has an empty name; name one, or leave it out",
                         *sprite == '\0' ? "sprite" : "animation", type->name);
    }
    type->sprite = sprite;
    type->animation = animation;
    type->sprite_place = place;
    return true;
}

uint32_t schema_setting_id(arena_t *arena, schema_t *schema, const char *name) {
    const size_t id = map_add(arena, &schema->setting_ids, name, schema->setting_names.count + 1);
    if (id > schema->setting_names.count) {
        *LIST_PUSH(arena, &schema->setting_names) = name;
        map_add(arena, &schema->constant_ids, schema_constant(arena, "_", name), id);
    }
    return (uint32_t)id;
}

bool schema_add_default(job_t *job, place_t place, schema_setting_t *setting, typed_value_t given) {
    schema_value_t value = {0};
    if (setting->type == KILN_TYPE_ENTITY || setting->type == KILN_TYPE_NONE) {
        return job_error(job, place, "'%s' cannot have a default, since its type is %s",
                         setting->name, schema_type_name(setting->type));
    }
    if (!schema_convert_for(&job->arena, given, setting, &value)) {
        return job_error(job, place, "the default of '%s' is %s, but must be %s", setting->name,
                         schema_describe_value(&job->arena, given),
                         schema_describe_type(&job->arena, setting));
    }
    *LIST_PUSH(&job->arena, &setting->defaults) = value;
    return true;
}

bool schema_add_setting(job_t *job, schema_t *schema, schema_type_t *type,
                        schema_setting_t setting) {
    const schema_setting_t *first = schema_find_setting(type, setting.name);
    if (first != NULL) {
        return job_error(job, setting.place, "'%s' declares '%s' twice; the first is at %s",
                         type->name, setting.name, schema_place_text(&job->arena, first->place));
    }
    if (*setting.name == '\0') {
        return job_error(job, setting.place, "a setting needs a name");
    }
    if (setting.id == 0) {
        setting.id = schema_setting_id(&job->arena, schema, setting.name);
    }
    if (setting.id > SCHEMA_MOST_IDS || ++schema->setting_count > SCHEMA_MOST_SETTINGS) {
        return job_error(job, setting.place,
                         "'%s' is past the limit of %u settings under %u different names",
                         setting.name, SCHEMA_MOST_SETTINGS, SCHEMA_MOST_IDS);
    }
    setting.description = setting.description != NULL ? setting.description : "";
    if (setting.defaults.count != 0) {
        *LIST_PUSH(&job->arena, &type->defaulted) = type->settings.count;
    }
    map_add(&job->arena, &type->setting_indices, setting.name, type->settings.count);
    map_add(&job->arena, &type->setting_constants, schema_constant(&job->arena, "_", setting.name),
            type->settings.count);
    *LIST_PUSH(&job->arena, &type->settings) = setting;
    return true;
}

static void index_spellings(arena_t *arena, schema_t *schema) {
    const char **spellings = ARENA_NEW(arena, const char *, schema->types.count);
    map_t firsts = {0};
    for (size_t i = 0; i < schema->types.count; i++) {
        spellings[i] = schema_plain_spelling(arena, schema->types.items[i].name);
        if (map_add(arena, &firsts, spellings[i], i) != i) {
            map_add(arena, &schema->type_spellings, spellings[i], AMBIGUOUS);
        }
    }
    for (size_t i = 0; i < schema->types.count; i++) {
        map_add(arena, &schema->type_spellings, spellings[i], i);
    }
}

static const uint8_t *agreed_types(arena_t *arena, const schema_t *schema) {
    uint8_t *agreed = ARENA_NEW(arena, uint8_t, schema->setting_names.count + 1);
    bool *is_seen = ARENA_NEW(arena, bool, schema->setting_names.count + 1);
    for (size_t i = 0; i < schema->types.count; i++) {
        const schema_type_t *type = &schema->types.items[i];
        for (size_t j = 0; j < type->settings.count; j++) {
            const schema_setting_t *setting = &type->settings.items[j];
            const bool agrees = !is_seen[setting->id] || agreed[setting->id] == setting->type;
            agreed[setting->id] = (uint8_t)(agrees ? setting->type : KILN_TYPE_NONE);
            is_seen[setting->id] = true;
        }
    }
    return agreed;
}

/* FNV-1a, over fields in an order of bytes that is the same on every host. */
static void hash_byte(uint32_t *hash, uint8_t byte) {
    *hash = (*hash ^ byte) * 16777619U;
}

static void hash_text(uint32_t *hash, const char *text) {
    do {
        hash_byte(hash, (uint8_t)*text);
    } while (*text++ != '\0');
}

static void hash_number(uint32_t *hash, double number) {
    uint64_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    for (uint32_t shift = 0; shift < 64; shift += 8) {
        hash_byte(hash, (uint8_t)(bits >> shift));
    }
}

static void hash_setting(uint32_t *hash, const schema_setting_t *setting) {
    hash_text(hash, setting->name);
    hash_number(hash, setting->id);
    hash_byte(hash, (uint8_t)setting->type);
    hash_byte(hash, setting->is_list);
    hash_number(hash, (double)setting->defaults.count);
    for (size_t i = 0; i < setting->defaults.count; i++) {
        const schema_value_t value = setting->defaults.items[i];
        hash_number(hash, value.number);
        hash_text(hash, value.text != NULL ? value.text : "");
    }
    if (setting->enumeration != NULL) {
        hash_text(hash, setting->enumeration->name);
    }
}

static void hash_type(uint32_t *hash, const schema_type_t *type) {
    hash_text(hash, type->name);
    hash_number(hash, type->width);
    hash_number(hash, type->height);
    hash_number(hash, (double)type->settings.count);
    for (size_t i = 0; i < type->settings.count; i++) {
        hash_setting(hash, &type->settings.items[i]);
    }
}

static void hash_enum(uint32_t *hash, const schema_enum_t *enumeration) {
    hash_text(hash, enumeration->name);
    hash_byte(hash, enumeration->is_flags);
    hash_number(hash, (double)enumeration->values.count);
    for (size_t i = 0; i < enumeration->values.count; i++) {
        hash_text(hash, enumeration->values.items[i]);
    }
}

static uint32_t hash_of(const schema_t *schema) {
    uint32_t hash = 2166136261U;
    for (size_t i = 0; i < schema->types.count; i++) {
        hash_type(&hash, &schema->types.items[i]);
    }
    for (size_t i = 0; i < schema->classes.count; i++) {
        hash_type(&hash, &schema->classes.items[i]);
    }
    for (size_t i = 0; i < schema->enums.count; i++) {
        hash_enum(&hash, schema->enums.items[i]);
    }
    return hash != 0 ? hash : 1;
}

void schema_finish(arena_t *arena, schema_t *schema) {
    index_spellings(arena, schema);
    schema->setting_types = agreed_types(arena, schema);
    schema->hash = hash_of(schema);
}

/* The earliest setting of some id, and the type that has it. */
typedef struct first_use {
    const schema_type_t *type;
    const schema_setting_t *setting;
} first_use_t;

static bool check_agreement(job_t *job, first_use_t first, const schema_type_t *type,
                            const schema_setting_t *setting) {
    const schema_setting_t *earlier = first.setting;
    if (setting->type == KILN_TYPE_NONE) {
        return job_error(job, setting->place,
                         "'%s' may be of any type, but the classic layout needs one; if levels "
                         "give it one, declare it with KILN_SETTING, or else use --layout kiln",
                         setting->name);
    }
    if (earlier->type == setting->type || earlier->type == KILN_TYPE_NONE) {
        return true;
    }
    return job_error(job, setting->place,
                     "'%s' has the type %s in '%s' but %s in '%s' (%s), and the classic layout has "
                     "one type for each name; make them agree, rename one, or use --layout kiln",
                     setting->name, schema_type_name(setting->type), type->name,
                     schema_type_name(earlier->type), first.type->name,
                     schema_place_text(&job->arena, earlier->place));
}

bool schema_check_classic(job_t *job, const schema_t *schema) {
    first_use_t *firsts = ARENA_NEW(&job->arena, first_use_t, schema->setting_names.count + 1);
    bool ok = true;
    for (size_t i = 0; i < schema->types.count; i++) {
        const schema_type_t *type = &schema->types.items[i];
        for (size_t j = 0; j < type->settings.count; j++) {
            const schema_setting_t *setting = &type->settings.items[j];
            first_use_t *first = &firsts[setting->id];
            *first = first->type != NULL ? *first : (first_use_t){type, setting};
            ok &= check_agreement(job, *first, type, setting);
        }
    }
    return ok;
}
