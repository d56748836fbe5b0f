#include "level/copy.h"

enum {
    RECENT_COUNT = 251
};

/* Names and paths come again and again, and from the same address. */
typedef struct copier {
    arena_t *arena;
    struct {
        const char *from, *to;
    } recent[RECENT_COUNT];
} copier_t;

#define OWN_ITEMS(copier, list)                                                                    \
    ((list)->items = (list)->count != 0 ? arena_copy((copier)->arena, (list)->items,               \
                                                     (list)->count * sizeof *(list)->items)        \
                                        : NULL,                                                    \
     (list)->capacity = (list)->count)

static void own_text(copier_t *copier, const char **text) {
    if (*text == NULL) {
        return;
    }
    const size_t slot = (uintptr_t)*text % RECENT_COUNT;
    if (copier->recent[slot].from != *text) {
        copier->recent[slot].from = *text;
        copier->recent[slot].to = text_copy(copier->arena, *text);
    }
    *text = copier->recent[slot].to;
}

static void own_place(copier_t *copier, place_t *place) {
    own_text(copier, &place->file);
    own_text(copier, &place->detail);
}

static void own_settings(copier_t *copier, level_settings_t *settings) {
    const level_setting_t *originals = settings->items;
    OWN_ITEMS(copier, settings);
    for (size_t i = 0; i < settings->count; i++) {
        level_setting_t *setting = &settings->items[i];
        /* The items of a list share one pointer to their name. */
        if (i != 0 && originals[i].name == originals[i - 1].name) {
            setting->name = settings->items[i - 1].name;
        } else {
            own_text(copier, &setting->name);
        }
        if (setting->value.type == KILN_TYPE_STRING) {
            own_text(copier, &setting->value.as.text);
        } else if (setting->value.type == KILN_TYPE_ENTITY) {
            own_text(copier, &setting->value.as.entity.name);
        }
        if (setting->custom != NULL) {
            level_custom_t *custom = arena_copy(copier->arena, setting->custom, sizeof *custom);
            own_text(copier, &custom->type);
            own_text(copier, &custom->member);
            setting->custom = custom;
        }
        own_place(copier, &setting->place);
    }
}

static void own_layer(copier_t *copier, level_layer_t *layer) {
    const size_t cell_count = (size_t)layer->width * layer->height;
    own_text(copier, &layer->name);
    if (layer->cells != NULL) {
        layer->cells = arena_copy(copier->arena, layer->cells, cell_count * sizeof(uint16_t));
    }
    if (layer->flips != NULL) {
        layer->flips = arena_copy(copier->arena, layer->flips, cell_count);
    }
    OWN_ITEMS(copier, &layer->placed);
    own_settings(copier, &layer->settings);
    own_settings(copier, &layer->attributes);
    own_place(copier, &layer->place);
}

static void own_entity(copier_t *copier, level_entity_t *entity) {
    own_text(copier, &entity->type_name);
    OWN_ITEMS(copier, &entity->points);
    own_settings(copier, &entity->settings);
    own_settings(copier, &entity->attributes);
    own_place(copier, &entity->place);
}

static void own_tileset(copier_t *copier, level_tileset_t *tileset) {
    own_text(copier, &tileset->name);
    own_text(copier, &tileset->image);
    own_text(copier, &tileset->image_folder);
    OWN_ITEMS(copier, &tileset->tiles);
    for (size_t i = 0; i < tileset->tiles.count; i++) {
        own_settings(copier, &tileset->tiles.items[i].settings);
        own_settings(copier, &tileset->tiles.items[i].attributes);
    }
    own_settings(copier, &tileset->settings);
    own_settings(copier, &tileset->attributes);
    own_place(copier, &tileset->place);
}

static void own_level(copier_t *copier, level_t *level) {
    own_text(copier, &level->name);
    own_text(copier, &level->editor);
    OWN_ITEMS(copier, &level->layers);
    for (size_t i = 0; i < level->layers.count; i++) {
        own_layer(copier, &level->layers.items[i]);
    }
    OWN_ITEMS(copier, &level->entities);
    for (size_t i = 0; i < level->entities.count; i++) {
        own_entity(copier, &level->entities.items[i]);
    }
    OWN_ITEMS(copier, &level->tilesets);
    for (size_t i = 0; i < level->tilesets.count; i++) {
        own_tileset(copier, &level->tilesets.items[i]);
    }
    own_settings(copier, &level->settings);
    own_settings(copier, &level->attributes);
    own_place(copier, &level->place);
}

level_t *level_copy(arena_t *arena, const level_t *level) {
    level_t *copy = arena_copy(arena, level, sizeof *level);
    own_level(&(copier_t){.arena = arena}, copy);
    return copy;
}
