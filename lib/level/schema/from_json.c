/* A schema from JSON, in the shape that schemas/entities.schema.json describes. */
#include "level/schema/build.h"
#include "syntax/json.h"

/* `known` ends with NULL. */
static void check_keys(job_t *job, const json_t *object, const char *const *known) {
    JSON_EACH(member, object) {
        suggestion_t suggestion = {.word = json_key(member)};
        const char *const *key = known;
        for (; *key != NULL && !text_equal(*key, suggestion.word); key++) {
            suggestion_offer(&suggestion, *key);
        }
        if (*key == NULL) {
            job_warning(job, WARNING_UNKNOWN_KEY, json_place(member),
                        "the key '%s' means nothing here, and is ignored%s", suggestion.word,
                        suggestion_hint(&job->arena, &suggestion));
        }
    }
}

static void read_default(job_t *job, schema_setting_t *setting, const json_t *value) {
    if (setting->is_list && json_kind(value) == JSON_ARRAY) {
        JSON_EACH(item, value) {
            schema_add_default(job, json_place(item), setting, schema_typed_json(job, item));
        }
    } else if (value != NULL) {
        schema_add_default(job, json_place(value), setting, schema_typed_json(job, value));
    }
}

static void read_setting(job_t *job, schema_t *schema, schema_type_t *type, const json_t *member) {
    schema_setting_t setting = {.name = json_key(member), .place = json_place(member)};
    const json_t *details = json_kind(member) == JSON_OBJECT ? member : NULL;
    const json_t *type_name = details != NULL ? json_member(details, "type") : member;
    if (json_kind(type_name) != JSON_STRING) {
        json_error(job, member,
                   "expected a type such as \"int\" or \"entity[]\", alone or under \"type\"; a "
                   "nested setting is named with dots, as in \"size.x\"");
        return;
    }
    check_keys(job, details, (const char *const[]){"type", "default", "description", NULL});
    setting.description = json_text(job, json_member(details, "description"), "");
    if (schema_parse_type(job, schema, json_place(type_name), json_text(job, type_name, ""),
                          &setting)) {
        read_default(job, &setting, json_member(details, "default"));
        schema_add_setting(job, schema, type, setting);
    }
}

static void read_sprite(job_t *job, schema_type_t *type, const json_t *object) {
    const json_t *member = json_member(object, "sprite");
    const char *sprite = json_text(job, member, NULL);
    const char *animation = json_text(job, json_member(object, "animation"), NULL);
    if (sprite != NULL) {
        schema_set_sprite(job, type, json_place(member), sprite, animation);
    } else if (animation != NULL) {
        json_error(job, object, "it has an \"animation\", but no \"sprite\" to find that in");
    }
}

static void read_type(job_t *job, schema_t *schema, const json_t *object) {
    check_keys(job, object,
               (const char *const[]){"name", "width", "height", "description", "sprite",
                                     "animation", "settings", NULL});
    const char *name = json_text(job, json_require(job, object, "name"), NULL);
    schema_type_t *type =
        name != NULL ? schema_add_type(job, schema, name, json_place(object)) : NULL;
    if (type == NULL) {
        return;
    }
    schema_set_size(job, type, type->place, json_real(job, json_member(object, "width"), 0),
                    json_real(job, json_member(object, "height"), 0));
    read_sprite(job, type, object);
    JSON_EACH(member, json_object(job, json_member(object, "settings"))) {
        read_setting(job, schema, type, member);
    }
}

bool schema_read_json(job_t *job, schema_t *schema, const json_t *root) {
    const size_t errors_before = job->error_count;
    root = json_object(job, root);
    const json_t *types = json_array(job, json_require(job, root, "types"));
    if (types != NULL) {
        check_keys(job, root, (const char *const[]){"types", "description", "$schema", NULL});
    }
    JSON_EACH(item, types) {
        if (json_kind(item) == JSON_OBJECT) {
            read_type(job, schema, item);
        } else {
            json_error(job, item, "expected an object, such as {\"name\": \"door\"}");
        }
    }
    return types != NULL && job->error_count == errors_before;
}
