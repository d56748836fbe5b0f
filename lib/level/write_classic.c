#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "image/colour.h"
#include "kiln_format_classic.h"
#include "kiln_scene.h"
#include "level/classic_order.h"
#include "level/float16.h"
#include "level/write.h"

#define WAY_OUT "; use the default layout, --layout kiln"

typedef struct writer {
    job_t *job;
    const schema_t *schema;
    buffer_t file; /* in the host's byte order */
    const level_layer_t *maps[KILN_CLASSIC_LAYER_COUNT];
    const level_layer_t *first_map; /* which the others must match */
} writer_t;

static void add_field(writer_t *writer, uint16_t value) {
    buffer_add(&writer->file, &value, sizeof value);
}

static const char *name_of(const level_layer_t *layer) {
    return layer->name != NULL ? layer->name : "";
}

static void leave_out(const writer_t *writer, place_t place, const char *what, const char *owner) {
    job_warning(writer->job, WARNING_CLASSIC_OMITS, place,
                "the classic layout leaves out the %s of '%s'" WAY_OUT, what, owner);
}

/* Layers */

/* What a map has that plain cells cannot show, or NULL. */
static const char *beyond_cells(const level_layer_t *layer) {
    if (layer->placed.count != 0) {
        return "tiles that are stacked or off the grid";
    }
    if (level_layer_is_flipped(layer)) {
        return "flipped tiles";
    }
    return layer->x != 0 || layer->y != 0 ? "an offset" : NULL;
}

static void check_map(const writer_t *writer, const level_layer_t *layer) {
    job_t *job = writer->job;
    const level_layer_t *first = writer->first_map;
    if (layer->width > UINT16_MAX || layer->height > UINT16_MAX) {
        job_error(job, layer->place,
                  "layer '%s' is %" PRIu32 "x%" PRIu32
                  ", past the classic layout's limit of 65535 a side" WAY_OUT,
                  layer->name, layer->width, layer->height);
    } else if (layer->width != first->width || layer->height != first->height) {
        job_error(job, layer->place,
                  "layer '%s' is %" PRIu32 "x%" PRIu32 " and '%s' is %" PRIu32 "x%" PRIu32
                  ", but the classic layout has one size for all" WAY_OUT,
                  layer->name, layer->width, layer->height, first->name, first->width,
                  first->height);
    } else if (layer->tile_width != first->tile_width || layer->tile_height != first->tile_height) {
        job_error(job, layer->place,
                  "layers '%s' and '%s' differ in tile size, which the classic layout cannot "
                  "record" WAY_OUT,
                  layer->name, first->name);
    }
    const char *extra = beyond_cells(layer);
    if (extra != NULL) {
        job_error(job, layer->place,
                  "layer '%s' has %s, which the classic layout cannot hold" WAY_OUT, layer->name,
                  extra);
    }
    if (layer->parallax_x != 1 || layer->parallax_y != 1 || layer->opacity != 1 ||
        (layer->flags & ~(uint32_t)KILN_LAYER_VISIBLE) != 0) {
        leave_out(writer, layer->place, "parallax, opacity, repeat and foreground", layer->name);
    }
}

static void take_layer(writer_t *writer, const level_layer_t *layer) {
    if (layer->settings.count != 0) {
        leave_out(writer, layer->place, "settings", name_of(layer));
    }
    if (!level_layer_is_grid(layer) && layer->kind != KILN_LAYER_IMAGE &&
        layer->placed.count == 0) {
        return;
    }
    const size_t index = kiln_plane_named(name_of(layer));
    if (index == KILN_CLASSIC_LAYER_COUNT || layer->kind == KILN_LAYER_IMAGE) {
        job_error(writer->job, layer->place,
                  "layer '%s' has no place in the classic layout, which holds the cells of "
                  "collision, floor, walls, ceiling and light" WAY_OUT,
                  name_of(layer));
    } else if (writer->maps[index] != NULL) {
        job_error(writer->job, layer->place,
                  "this is a second layer '%s', but the classic layout holds one" WAY_OUT,
                  layer->name);
    } else {
        writer->maps[index] = layer;
        writer->first_map = writer->first_map != NULL ? writer->first_map : layer;
        check_map(writer, layer);
    }
}

/* Settings */

static uint16_t int_field(const writer_t *writer, const level_setting_t *setting) {
    const double number = setting->value.as.number;
    if (number >= INT16_MIN && number <= INT16_MAX) {
        return (uint16_t)(int16_t)number;
    }
    job_error(writer->job, setting->place,
              "'%s' is %.15g, but an int of the classic layout has 16 bits, from -32768 to "
              "32767" WAY_OUT,
              setting->name, number);
    return 0;
}

static uint16_t float_field(const writer_t *writer, const level_setting_t *setting) {
    const double number = setting->value.as.number;
    uint16_t half = 0;
    if (!float16_from_double(number, &half)) {
        job_error(writer->job, setting->place,
                  "'%s' is %.15g, past the limit of %d for the classic layout's float16" WAY_OUT,
                  setting->name, number, FLOAT16_MOST);
    } else if (float16_to_double(half) != number) {
        job_warning(writer->job, WARNING_ROUNDED, setting->place,
                    "'%s' is %.15g, which float16 rounds to %.15g", setting->name, number,
                    float16_to_double(half));
    }
    return half;
}

static uint16_t colour_field(const writer_t *writer, const level_setting_t *setting) {
    const uint32_t bits = setting->value.as.colour;
    const rgba_t colour = {(uint8_t)(bits >> 24), (uint8_t)(bits >> 16), (uint8_t)(bits >> 8),
                           (uint8_t)bits};
    const rgba_t shown = colour_snap(GRID_RGBA5551, colour, 0);
    if (colour_key(shown) != colour_key(colour)) {
        job_warning(writer->job, WARNING_ROUNDED, setting->place,
                    "'%s' is #%08" PRIx32 ", which RGBA5551 rounds to #%02x%02x%02x%02x",
                    setting->name, bits, shown.r, shown.g, shown.b, shown.a);
    }
    return (uint16_t)colour_pack(GRID_RGBA5551, shown);
}

static void add_string(writer_t *writer, const level_setting_t *setting) {
    const char *text = setting->value.as.text != NULL ? setting->value.as.text : "";
    const size_t length = strlen(text);
    if (length > UINT16_MAX) {
        job_error(writer->job, setting->place,
                  "'%s' has %zu bytes, past the classic layout's limit of 65535" WAY_OUT,
                  setting->name, length);
        return;
    }
    add_field(writer, (uint16_t)length);
    buffer_add(&writer->file, text, length + 1);
    buffer_align(&writer->file, sizeof(uint16_t));
}

static void add_setting(writer_t *writer, const level_setting_t *setting) {
    const level_value_t *value = &setting->value;
    if (value->type != writer->schema->setting_types[setting->id]) {
        job_error(writer->job, setting->place,
                  "'%s' is not of the one type that the classic layout has for that name" WAY_OUT,
                  setting->name);
    }
    add_field(writer, (uint16_t)setting->id);
    switch (value->type) {
    case KILN_TYPE_INT:
        add_field(writer, int_field(writer, setting));
        break;
    case KILN_TYPE_FLOAT:
        add_field(writer, float_field(writer, setting));
        break;
    case KILN_TYPE_BOOL:
        add_field(writer, value->as.truth);
        break;
    case KILN_TYPE_COLOUR:
        add_field(writer, colour_field(writer, setting));
        break;
    case KILN_TYPE_ENTITY:
        add_field(writer, (uint16_t)value->as.entity.index); /* no index stays all ones */
        break;
    default:
        add_string(writer, setting);
        break;
    }
}

/* The schema has warned of those with no id. A null or an empty list reads as if missing. */
static bool is_stored(const level_setting_t *setting) {
    return setting->id != 0 && setting->value.type != KILN_TYPE_NONE;
}

/* Entities */

static uint16_t position_field(const writer_t *writer, const level_entity_t *entity,
                               const char *axis, double position) {
    const double nearest = floor(position + 0.5);
    if (position < 0 || nearest > UINT16_MAX) {
        job_error(
            writer->job, entity->place,
            "'%s' has %s position, %s = %.15g, but the classic layout holds 0 to 65535" WAY_OUT,
            entity->type_name, position < 0 ? "a negative" : "too large a", axis, position);
        return 0;
    }
    if (nearest != position) {
        job_warning(writer->job, WARNING_ROUNDED, entity->place,
                    "'%s' is at %s = %.15g, which the classic layout rounds to %.0f",
                    entity->type_name, axis, position, nearest);
    }
    return (uint16_t)nearest;
}

/* These identify an entity or show it in its editor. What a shape loses is its size or points. */
static bool serves_the_editor(const char *attribute) {
    static const char *const names[] = {"id",    "iid",  "pivot_x", "pivot_y",
                                        "shape", "tags", "visible"};
    bool found = text_starts_with(attribute, "sprite.");
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        found |= text_equal(attribute, names[i]);
    }
    return found;
}

static void check_attributes(const writer_t *writer, const level_entity_t *entity) {
    for (size_t i = 0; i < entity->attributes.count; i++) {
        const char *name = entity->attributes.items[i].name;
        if (!serves_the_editor(name)) {
            leave_out(writer, entity->place,
                      text_format(&writer->job->arena, "attribute '%s'", name), entity->type_name);
        }
    }
}

static void check_shape(const writer_t *writer, const level_entity_t *entity) {
    if (entity->points.count != 0) {
        leave_out(writer, entity->place, "points", entity->type_name);
    }
    const schema_type_t none = {0};
    const schema_type_t *type =
        entity->type != 0 ? &writer->schema->types.items[entity->type - 1] : &none;
    if ((entity->width != type->width && level_find_setting(&entity->settings, "size.x") == NULL) ||
        (entity->height != type->height &&
         level_find_setting(&entity->settings, "size.y") == NULL)) {
        leave_out(writer, entity->place, "size", entity->type_name);
    }
}

static void add_entity(writer_t *writer, const level_entity_t *entity) {
    size_t setting_count = 0;
    for (size_t i = 0; i < entity->settings.count; i++) {
        setting_count += is_stored(&entity->settings.items[i]);
    }
    if (setting_count > UINT16_MAX) {
        job_error(writer->job, entity->place,
                  "'%s' has %zu settings, past the classic layout's limit of 65535" WAY_OUT,
                  entity->type_name, setting_count);
    }
    check_attributes(writer, entity);
    check_shape(writer, entity);
    add_field(writer, (uint16_t)entity->type);
    add_field(writer, position_field(writer, entity, "x", entity->x));
    add_field(writer, position_field(writer, entity, "y", entity->y));
    add_field(writer, (uint16_t)setting_count);
    for (size_t i = 0; i < entity->settings.count; i++) {
        const level_setting_t *setting = &entity->settings.items[i];
        if (is_stored(setting)) {
            add_setting(writer, setting);
        } else if (setting->id != 0 && (setting->flags & KILN_TAG_IN_LIST) != 0) {
            leave_out(writer, setting->place, "null items", setting->name);
        }
    }
}

static void check_level(const writer_t *writer, const level_t *level) {
    if (level->entities.count > UINT16_MAX) {
        job_error(writer->job, level->place,
                  "there are %zu entities, past the classic layout's limit of 65535" WAY_OUT,
                  level->entities.count);
    }
    for (size_t i = 0; i < level->settings.count; i++) {
        const level_setting_t *setting = &level->settings.items[i];
        job_warning(writer->job, WARNING_CLASSIC_OMITS, setting->place,
                    "the classic layout leaves out the level's setting '%s'" WAY_OUT,
                    setting->name);
    }
    for (size_t i = 0; i < level->tilesets.count; i++) {
        const level_tileset_t *tileset = &level->tilesets.items[i];
        if (tileset->settings.count != 0 || tileset->tiles.count != 0) {
            leave_out(writer, tileset->place, "settings and tile data",
                      tileset->name != NULL ? tileset->name : "");
        }
    }
}

bool level_write_classic(job_t *job, const level_t *level, const schema_t *schema, target_t target,
                         bytes_t *file) {
    const size_t errors = job->error_count;
    writer_t writer = {.job = job, .schema = schema, .file.arena = &job->arena};
    check_level(&writer, level);
    for (size_t i = 0; i < level->layers.count; i++) {
        take_layer(&writer, &level->layers.items[i]);
    }
    kiln_classic_header header = {.magic = KILN_CLASSIC_MAGIC,
                                  .entity_count = (uint16_t)level->entities.count};
    if (writer.first_map != NULL) {
        header.width = (uint16_t)writer.first_map->width;
        header.height = (uint16_t)writer.first_map->height;
    }
    buffer_add(&writer.file, &header, sizeof header);
    for (size_t i = 0; i < level->entities.count; i++) {
        add_entity(&writer, &level->entities.items[i]);
    }
    if (job->error_count != errors) {
        return false;
    }

    const size_t map_bytes = (size_t)header.width * header.height * sizeof(uint16_t);
    buffer_reserve(&writer.file, KILN_CLASSIC_LAYER_COUNT * map_bytes);
    for (size_t i = 0; i < KILN_CLASSIC_LAYER_COUNT && map_bytes != 0; i++) {
        void *cells = buffer_extend(&writer.file, map_bytes);
        if (writer.maps[i] != NULL) {
            memcpy(cells, writer.maps[i]->cells, map_bytes);
        }
    }
    classic_set_byte_order(writer.file.data, writer.file.size, schema,
                           target_info(target)->byte_order);
    *file = buffer_bytes(&writer.file);
    return true;
}
