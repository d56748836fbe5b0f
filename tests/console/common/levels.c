/* Reads levels and terrain as a game does, and reports every value. */
#include "console.h"
#include "report.h"

static void report_setting(uint32_t id, kiln_value value) {
    report("setting");
    report_text(game.setting_names[id]);
    report_number(value.type);
    switch (value.type) {
    case KILN_TYPE_INT:
        report_number((uint32_t)kiln_int(value, 0));
        break;
    case KILN_TYPE_FLOAT:
        report_float(kiln_float(value, 0));
        break;
    case KILN_TYPE_BOOL:
        report_number(kiln_bool(value, false));
        break;
    case KILN_TYPE_STRING:
        report_text(kiln_string(value, ""));
        break;
    case KILN_TYPE_COLOUR:
        report_number(kiln_colour(value, 0));
        break;
    default:
        report_number(kiln_reference(value));
        break;
    }
}

static void report_layer(const char *name, uint32_t width, uint32_t height, const uint16_t *cells) {
    report("layer");
    report_text(name);
    report_number(width);
    report_number(height);
    for (uint32_t i = 0; i < width * height; i++) {
        report_number(cells[i]);
    }
}

static void report_entity(uint32_t type, float x, float y) {
    report("entity");
    report_number(type);
    report_float(x);
    report_float(y);
}

kiln_status show_level(const void *data, size_t size) {
    kiln_level level;
    const kiln_status status = kiln_level_open(&level, data, size);
    for (uint32_t i = 0; i < level.layer_count; i++) {
        const char *name = kiln_level_text(&level, level.layers[i].name);
        const kiln_layer *layer = kiln_layer_named(&level, name);
        report_layer(name, layer->width, layer->height, kiln_layer_cells(&level, layer));
    }
    for (uint32_t i = 0; i < level.entity_count; i++) {
        const kiln_entity *entity = &level.entities[i];
        report_entity(entity->type, entity->x, entity->y);
        for (uint32_t id = 1; id < game.setting_count; id++) {
            const uint32_t count =
                kiln_setting(&level, entity->settings, game.setting_names[id]).count;
            for (uint32_t item = 0; item < count; item++) {
                report_setting(id, kiln_setting_by_id(&level, entity->settings, id, item));
            }
        }
    }
    return status;
}

kiln_status show_classic(const void *data, size_t size) {
    static const char *const names[] = KILN_CLASSIC_LAYER_NAMES;
    kiln_classic level;
    const kiln_status status =
        kiln_classic_open(&level, data, size, game.setting_types, game.setting_count);
    for (uint32_t i = 0; i < KILN_CLASSIC_LAYER_COUNT && status == KILN_OK; i++) {
        report_layer(names[i], level.width, level.height, level.layers[i]);
    }
    for (const kiln_classic_entity *entity = level.first; entity != NULL;
         entity = kiln_classic_next(&level, entity)) {
        report_entity(entity->type, entity->x, entity->y);
        for (uint32_t id = 1; id < game.setting_count; id++) {
            const uint32_t count = kiln_classic_setting(&level, entity, id, 0).count;
            for (uint32_t item = 0; item < count; item++) {
                report_setting(id, kiln_classic_setting(&level, entity, id, item));
            }
        }
    }
    return status;
}

/* Colour and height, sampled one whole map to the left and two down, where it repeats. */
kiln_status show_terrain(const void *data, size_t size) {
    kiln_terrain terrain;
    const kiln_status status = kiln_terrain_open(&terrain, data, size);
    if (status != KILN_OK) {
        return status;
    }
    const int32_t width = (int32_t)terrain.width;
    const int32_t height = (int32_t)terrain.height;
    report("terrain");
    report_number(terrain.width);
    report_number(terrain.height);
    report_bytes();
    for (int32_t y = 2 * height; y < 3 * height; y++) {
        for (int32_t x = -width; x < 0; x++) {
            for (uint32_t channel = 0; channel < 3; channel++) {
                report_byte(kiln_terrain_rgb(&terrain, x, y)[channel]);
            }
            report_byte(kiln_terrain_height(&terrain, x, y));
        }
    }
    return status;
}
