#include <inttypes.h>

#include "base/escape.h"
#include "dump/dump.h"
#include "dump/level_values.h"
#include "kiln_classic.h"
#include "level/classic_order.h"

static const char *const layer_names[] = KILN_CLASSIC_LAYER_NAMES;

typedef struct classic {
    kiln_classic level;
    const schema_t *schema;
    uint8_t byte_order; /* on disk */
} classic_t;

/* NULL for an entity with no type, and for an id that the schema lacks. */
static const schema_type_t *type_of(const classic_t *classic, const kiln_classic_entity *entity) {
    const bool is_known = entity->type != 0 && entity->type <= classic->schema->types.count;
    return is_known ? &classic->schema->types.items[entity->type - 1] : NULL;
}

static const char *type_name(const classic_t *classic, const kiln_classic_entity *entity) {
    const schema_type_t *type = type_of(classic, entity);
    return type != NULL ? type->name : "";
}

/* The loader finds settings by id, so they come in that order. */
static void put_settings(json_writer_t *json, const char *key, const classic_t *classic,
                         const kiln_classic_entity *entity) {
    const schema_type_t *type = type_of(classic, entity);
    const text_list_t *names = &classic->schema->setting_names;
    json_begin_object(json, key, JSON_FLAT);
    for (uint32_t id = 1; id <= names->count; id++) {
        const char *name = names->items[id - 1];
        const kiln_value first = kiln_classic_setting(&classic->level, entity, id, 0);
        if (first.count == 0) {
            continue;
        }
        const schema_setting_t *declared = type != NULL ? schema_find_setting(type, name) : NULL;
        if (first.count == 1 && (declared == NULL || !declared->is_list)) {
            put_level_value(json, name, first);
            continue;
        }
        json_begin_array(json, name, JSON_FLAT);
        for (uint32_t i = 0; i < first.count; i++) {
            put_level_value(json, NULL, kiln_classic_setting(&classic->level, entity, id, i));
        }
        json_end_array(json);
    }
    json_end_object(json);
}

static void print_json(buffer_t *out, const classic_t *classic) {
    const kiln_classic *level = &classic->level;
    json_writer_t json = {.out = out};
    json_begin_object(&json, NULL, JSON_LINES);
    json_put_string(&json, "kind", "level");
    json_put_string(&json, "layout", "classic");
    json_put_string(&json, "byte_order", classic->byte_order == KILN_BIG_ENDIAN ? "big" : "little");
    json_begin_array(&json, "layers", JSON_LINES);
    for (size_t i = 0; i < KILN_CLASSIC_LAYER_COUNT; i++) {
        json_begin_object(&json, NULL, JSON_LINES);
        json_put_string(&json, "name", layer_names[i]);
        json_put_integer(&json, "width", level->width);
        json_put_integer(&json, "height", level->height);
        put_level_cells(&json, level->layers[i], (size_t)level->width * level->height);
        json_end_object(&json);
    }
    json_end_array(&json);
    json_begin_array(&json, "entities", JSON_LINES);
    for (const kiln_classic_entity *e = level->first; e != NULL; e = kiln_classic_next(level, e)) {
        json_begin_object(&json, NULL, JSON_FLAT);
        json_put_string(&json, "type", type_name(classic, e));
        json_put_integer(&json, "type_id", e->type);
        json_put_integer(&json, "x", e->x);
        json_put_integer(&json, "y", e->y);
        put_settings(&json, "settings", classic, e);
        json_end_object(&json);
    }
    json_end_array(&json);
    json_end_object(&json);
}

static void print_summary(const dump_t *dump, const classic_t *classic) {
    const kiln_classic *level = &classic->level;
    buffer_t *out = dump->out;
    buffer_format(
        out, "classic level, %s, %zu bytes: %" PRIu32 "x%" PRIu32 " cells, %" PRIu32 " entities\n",
        level_order_name(classic->byte_order), dump->file.size, level->width, level->height,
        level->entity_count);
    for (size_t i = 0; i < KILN_CLASSIC_LAYER_COUNT; i++) {
        buffer_format(out, "  layer '%s': %zu filled\n", layer_names[i],
                      count_filled_cells(level->layers[i], (size_t)level->width * level->height));
    }
    size_t index = 0;
    for (const kiln_classic_entity *e = level->first; e != NULL; e = kiln_classic_next(level, e)) {
        buffer_format(out, "  entity %zu: '", index++);
        escape_for_terminal(out, type_name(classic, e));
        buffer_format(out, "' at %" PRIu16 ",%" PRIu16 "%s", e->x, e->y,
                      e->setting_count != 0 ? " " : "\n");
        if (e->setting_count != 0) {
            json_writer_t json = {.out = out};
            put_settings(&json, NULL, classic, e);
        }
    }
}

/* With no hash to compare, a wrong schema shows as an unknown id or as bytes left over. */
static bool opens(job_t *job, const dump_t *dump, classic_t *classic) {
    const schema_t *schema = classic->schema;
    kiln_classic *level = &classic->level;
    const size_t size = dump->file.size;
    uint8_t *copy = arena_copy(&job->arena, dump->file.data, size);
    classic_set_byte_order(copy, size, schema, kiln_native_order());
    if (kiln_classic_open(level, copy, size, schema->setting_types,
                          schema->setting_names.count + 1) != KILN_OK) {
        return false;
    }
    for (const kiln_classic_entity *e = level->first; e != NULL; e = kiln_classic_next(level, e)) {
        if (e->type > schema->types.count) {
            return false;
        }
    }
    const uint16_t *end = level->layers[KILN_CLASSIC_LIGHT] + (size_t)level->width * level->height;
    return (const uint8_t *)end == copy + size;
}

static void run(job_t *job, const dump_t *dump) {
    const text_list_t *paths = &dump->settings->entities;
    if (paths->count == 0) {
        job_error(job, IN_FILE(dump->path),
                  "this is a classic level, whose values carry no type; give the --entities that "
                  "it was built with");
        return;
    }
    classic_t classic = {.schema = schema_load(job, paths->items, paths->count),
                         .byte_order = classic_byte_order(dump->file)};
    if (classic.schema == NULL || !schema_check_classic(job, classic.schema)) {
        return;
    }
    if (!opens(job, dump, &classic)) {
        job_error(job, IN_FILE(dump->path),
                  "this classic level is damaged, or was built with other entities; give those, or "
                  "build it again with these");
    } else if (dump->settings->json) {
        print_json(dump->out, &classic);
    } else {
        print_summary(dump, &classic);
    }
}

static bool recognises(const char *path, bytes_t file) {
    (void)path;
    return classic_byte_order(file) != 0;
}

const dumper_t classic_dumper = {
    .noun = "a level", .recognises = recognises, .options = DUMP_ENTITIES, .run = run};
