#include <inttypes.h>

#include "base/escape.h"
#include "base/kiln_file.h"
#include "dump/dump.h"
#include "dump/level_values.h"
#include "kiln_level.h"
#include "level/schema/schema.h"

static const char *kind_name(uint32_t kind) {
    static const char *const names[] = {"unknown",  "tiles", "values", "colours",
                                        "entities", "image", "group"};
    return names[kind < COUNT_OF(names) ? kind : 0];
}

static void put_settings(json_writer_t *json, const char *key, const kiln_level *level,
                         kiln_range settings) {
    const kiln_setting_record *records = kiln_setting_records(level, settings);
    json_begin_object(json, key, JSON_FLAT);
    for (uint32_t i = 0; i < settings.count;) {
        const kiln_setting_record *first = &records[i];
        const char *name = kiln_level_text(level, first->name);
        if ((first->tag & (KILN_TAG_IN_LIST | KILN_TAG_EMPTY_LIST)) == 0) {
            put_level_value(json, name, kiln_setting_value(level, &records[i++]));
            continue;
        }
        json_begin_array(json, name, JSON_FLAT);
        for (; i < settings.count && records[i].name == first->name; i++) {
            if ((records[i].tag & KILN_TAG_EMPTY_LIST) == 0) {
                put_level_value(json, NULL, kiln_setting_value(level, &records[i]));
            }
        }
        json_end_array(json);
    }
    json_end_object(json);
}

static void put_both(json_writer_t *json, const kiln_level *level, kiln_range settings,
                     kiln_range attributes) {
    put_settings(json, "settings", level, settings);
    put_settings(json, "attributes", level, attributes);
}

static void put_tiles(json_writer_t *json, const kiln_level *level, const kiln_layer *layer) {
    put_level_cells(json, kiln_layer_cells(level, layer), layer->cells.count);
    const uint8_t *flips = kiln_layer_flips(level, layer);
    if (flips != NULL) {
        json_begin_array(json, "flips", JSON_FLAT);
        for (uint32_t i = 0; i < layer->flips.count; i++) {
            json_put_integer(json, NULL, flips[i]);
        }
        json_end_array(json);
    }
    json_begin_array(json, "placed", JSON_LINES);
    for (uint32_t i = 0; i < layer->placed.count; i++) {
        const kiln_placed *placed = &kiln_layer_placed(level, layer)[i];
        json_begin_object(json, NULL, JSON_FLAT);
        json_put_integer(json, "x", placed->x);
        json_put_integer(json, "y", placed->y);
        json_put_integer(json, "tile", kiln_placed_tile(placed));
        if (kiln_placed_flips(placed) != 0) {
            json_put_integer(json, "flips", kiln_placed_flips(placed));
        }
        if (kiln_placed_alpha(placed) != UINT8_MAX) {
            json_put_integer(json, "alpha", kiln_placed_alpha(placed));
        }
        json_end_object(json);
    }
    json_end_array(json);
}

static void put_layer(json_writer_t *json, const kiln_level *level, const kiln_layer *layer) {
    json_begin_object(json, NULL, JSON_LINES);
    json_put_string(json, "name", kiln_level_text(level, layer->name));
    json_put_string(json, "kind", kind_name(layer->kind));
    json_put_integer(json, "width", layer->width);
    json_put_integer(json, "height", layer->height);
    json_put_integer(json, "tile_width", layer->tile_width);
    json_put_integer(json, "tile_height", layer->tile_height);
    put_level_number(json, "x", layer->x);
    put_level_number(json, "y", layer->y);
    put_level_number(json, "parallax_x", layer->parallax_x);
    put_level_number(json, "parallax_y", layer->parallax_y);
    put_level_number(json, "opacity", layer->opacity);
    json_put_bool(json, "visible", (layer->flags & KILN_LAYER_VISIBLE) != 0);
    json_put_bool(json, "repeat_x", (layer->flags & KILN_LAYER_REPEAT_X) != 0);
    json_put_bool(json, "repeat_y", (layer->flags & KILN_LAYER_REPEAT_Y) != 0);
    json_put_bool(json, "foreground", (layer->flags & KILN_LAYER_FOREGROUND) != 0);
    json_begin_array(json, "tilesets", JSON_FLAT);
    for (uint32_t i = 0; i < layer->tilesets.count; i++) {
        json_put_integer(json, NULL, layer->tilesets.first + i);
    }
    json_end_array(json);
    put_both(json, level, layer->settings, layer->attributes);
    put_tiles(json, level, layer);
    json_end_object(json);
}

static void put_entity(json_writer_t *json, const kiln_level *level, const kiln_entity *entity) {
    json_begin_object(json, NULL, JSON_FLAT);
    json_put_string(json, "type", kiln_level_text(level, entity->type_name));
    json_put_integer(json, "type_id", entity->type);
    put_level_number(json, "x", entity->x);
    put_level_number(json, "y", entity->y);
    put_level_number(json, "width", entity->width);
    put_level_number(json, "height", entity->height);
    if (entity->layer != KILN_NO_INDEX) {
        json_put_integer(json, "layer", entity->layer);
    }
    if (entity->points.count != 0) {
        json_begin_array(json, "points", JSON_FLAT);
        for (uint32_t i = 0; i < entity->points.count; i++) {
            json_begin_object(json, NULL, JSON_FLAT);
            put_level_number(json, "x", kiln_entity_points(level, entity)[i].x);
            put_level_number(json, "y", kiln_entity_points(level, entity)[i].y);
            json_end_object(json);
        }
        json_end_array(json);
    }
    put_both(json, level, entity->settings, entity->attributes);
    json_end_object(json);
}

static void put_tileset(json_writer_t *json, const kiln_level *level, const kiln_tileset *tileset) {
    json_begin_object(json, NULL, JSON_LINES);
    json_put_string(json, "name", kiln_level_text(level, tileset->name));
    json_put_string(json, "image", kiln_level_text(level, tileset->image));
    json_put_integer(json, "first_tile", tileset->first_tile);
    json_put_integer(json, "tile_count", tileset->tile_count);
    json_put_integer(json, "columns", tileset->columns);
    json_put_integer(json, "tile_width", tileset->tile_width);
    json_put_integer(json, "tile_height", tileset->tile_height);
    json_put_integer(json, "margin", tileset->margin);
    json_put_integer(json, "spacing", tileset->spacing);
    put_both(json, level, tileset->settings, tileset->attributes);
    json_begin_array(json, "tiles", JSON_LINES);
    for (uint32_t i = 0; i < tileset->tiles.count; i++) {
        const kiln_tile_info *tile = &kiln_tileset_tiles(level, tileset)[i];
        json_begin_object(json, NULL, JSON_FLAT);
        json_put_integer(json, "index", tile->index);
        put_both(json, level, tile->settings, tile->attributes);
        json_end_object(json);
    }
    json_end_array(json);
    json_end_object(json);
}

static void print_json(const dump_t *dump, const kiln_level *level) {
    json_writer_t json = {.out = dump->out};
    json_begin_object(&json, NULL, JSON_LINES);
    json_put_string(&json, "kind", "level");
    json_put_string(&json, "layout", "kiln");
    json_put_string(&json, "byte_order", dump->byte_order == KILN_BIG_ENDIAN ? "big" : "little");
    json_put_integer(&json, "version", level->info->header.version);
    json_put_string(&json, "name", kiln_level_text(level, level->info->name));
    json_put_integer(&json, "schema_hash", level->info->schema_hash);
    put_both(&json, level, level->info->settings, level->info->attributes);
    json_begin_array(&json, "layers", JSON_LINES);
    for (uint32_t i = 0; i < level->layer_count; i++) {
        put_layer(&json, level, &level->layers[i]);
    }
    json_end_array(&json);
    json_begin_array(&json, "entities", JSON_LINES);
    for (uint32_t i = 0; i < level->entity_count; i++) {
        put_entity(&json, level, &level->entities[i]);
    }
    json_end_array(&json);
    json_begin_array(&json, "tilesets", JSON_LINES);
    for (uint32_t i = 0; i < level->tileset_count; i++) {
        put_tileset(&json, level, &level->tilesets[i]);
    }
    json_end_array(&json);
    json_end_object(&json);
}

static void begin_line(buffer_t *out, const char *noun, const kiln_level *level, kiln_text name) {
    buffer_format(out, "%s '", noun);
    escape_for_terminal(out, kiln_level_text(level, name));
    buffer_add_text(out, "'");
}

static void end_line(buffer_t *out, const kiln_level *level, kiln_range settings) {
    if (settings.count == 0) {
        buffer_add_text(out, "\n");
        return;
    }
    json_writer_t json = {.out = out};
    buffer_add_text(out, " ");
    put_settings(&json, NULL, level, settings);
}

static void print_layer(buffer_t *out, const kiln_level *level, const kiln_layer *layer) {
    begin_line(out, "  layer", level, layer->name);
    buffer_format(out, ": %s", kind_name(layer->kind));
    if (layer->cells.count != 0) {
        buffer_format(out, ", %" PRIu32 "x%" PRIu32 " cells of %" PRIu32 "x%" PRIu32 ", %zu filled",
                      layer->width, layer->height, layer->tile_width, layer->tile_height,
                      count_filled_cells(kiln_layer_cells(level, layer), layer->cells.count));
    }
    if (layer->placed.count != 0) {
        buffer_format(out, ", %" PRIu32 " placed", layer->placed.count);
    }
    buffer_add_text(out, (layer->flags & KILN_LAYER_VISIBLE) != 0 ? "" : ", hidden");
    end_line(out, level, layer->settings);
}

static void print_summary(const dump_t *dump, const kiln_level *level) {
    buffer_t *out = dump->out;
    if (level->info->name != 0) {
        begin_line(out, "level", level, level->info->name);
    } else {
        buffer_add_text(out, "level");
    }
    buffer_format(out, ", %s, %zu bytes: %" PRIu32 " layers, %" PRIu32 " entities",
                  level_order_name(dump->byte_order), dump->file.size, level->layer_count,
                  level->entity_count);
    if (level->info->schema_hash != 0) {
        buffer_format(out, ", schema 0x%08" PRIX32, level->info->schema_hash);
    }
    end_line(out, level, level->info->settings);
    for (uint32_t i = 0; i < level->layer_count; i++) {
        print_layer(out, level, &level->layers[i]);
    }
    for (uint32_t i = 0; i < level->tileset_count; i++) {
        const kiln_tileset *tileset = &level->tilesets[i];
        begin_line(out, "  tileset", level, tileset->name);
        buffer_format(out, ": from tile %" PRIu32, tileset->first_tile);
        begin_line(out, ", in", level, tileset->image);
        end_line(out, level, tileset->settings);
    }
    for (uint32_t i = 0; i < level->entity_count; i++) {
        const kiln_entity *entity = &level->entities[i];
        buffer_format(out, "  entity %" PRIu32, i);
        begin_line(out, ":", level, entity->type_name);
        buffer_format(out, " at %.7g,%.7g", (double)entity->x, (double)entity->y);
        end_line(out, level, entity->settings);
    }
}

static bool matches_schema(job_t *job, const dump_t *dump, const kiln_level *level) {
    const text_list_t *paths = &dump->settings->entities;
    if (paths->count == 0) {
        return true;
    }
    const schema_t *schema = schema_load(job, paths->items, paths->count);
    if (schema != NULL && schema->hash != level->info->schema_hash) {
        job_warning(job, WARNING_STALE_LEVEL, IN_FILE(dump->path),
                    "this level was not built with these entities; give those that it was built "
                    "with, or build it again with these");
    }
    return schema != NULL;
}

static void run(job_t *job, const dump_t *dump) {
    kiln_level level;
    if (kiln_file_check(job, dump->path,
                        kiln_level_open(&level, dump->file.data, dump->file.size)) &&
        matches_schema(job, dump, &level)) {
        (dump->settings->json ? print_json : print_summary)(dump, &level);
    }
}

const dumper_t level_dumper = {
    .noun = "a level", .kind = KILN_KIND_LEVEL, .options = DUMP_ENTITIES, .run = run};
