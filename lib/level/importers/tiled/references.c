/* From the object ids in Tiled's references to the indices of entities. */
#include <inttypes.h>
#include <stdlib.h>

#include "level/importers/tiled/tiled.h"

static int compare_objects(const void *left, const void *right) {
    const tiled_object_id_t *a = left;
    const tiled_object_id_t *b = right;
    if (a->id != b->id) {
        return a->id < b->id ? -1 : 1;
    }
    return (a->entity > b->entity) - (a->entity < b->entity);
}

/* The first entity with that id. */
static uint32_t find_entity(const tiled_t *tiled, uint32_t id) {
    const tiled_object_id_t *objects = tiled->object_ids.items;
    size_t low = 0;
    size_t high = tiled->object_ids.count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (objects[middle].id < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < tiled->object_ids.count && objects[low].id == id ? objects[low].entity
                                                                  : KILN_NO_INDEX;
}

static void resolve(const tiled_t *tiled, const level_settings_t *settings) {
    for (size_t i = 0; i < settings->count; i++) {
        level_setting_t *setting = &settings->items[i];
        if (setting->value.type != KILN_TYPE_ENTITY) {
            continue;
        }
        const uint32_t id = setting->value.as.entity.index;
        setting->value = level_reference(id != 0 ? find_entity(tiled, id) : KILN_NO_INDEX);
        if (id != 0 && setting->value.as.entity.index == KILN_NO_INDEX) {
            job_warning(tiled->job, WARNING_DANGLING_REFERENCE, setting->place,
                        "'%s' refers to object %" PRIu32 ", which is not in the map; choose its "
                        "object again",
                        setting->name, id);
        }
    }
}

/* A merge of two versions of a map leaves these, and Tiled opens it without a word. */
static void warn_of_repeated_ids(const tiled_t *tiled) {
    const tiled_object_id_t *objects = tiled->object_ids.items;
    const level_entity_t *entities = tiled->level->entities.items;
    size_t first = 0;
    for (size_t i = 1; i < tiled->object_ids.count; i++) {
        if (objects[i].id != objects[first].id) {
            first = i;
            continue;
        }
        job_warning(
            tiled->job, WARNING_REPEATED_ID, entities[objects[i].entity].place,
            "this object has the id %" PRIu32 ", as has the one on line %" PRIu32
            ", which references lead to; cut and paste this one in Tiled to give it a new id",
            objects[i].id, entities[objects[first].entity].place.line);
    }
}

void tiled_resolve_references(tiled_t *tiled) {
    const level_t *level = tiled->level;
    if (tiled->object_ids.count != 0) {
        qsort(tiled->object_ids.items, tiled->object_ids.count, sizeof *tiled->object_ids.items,
              compare_objects);
    }
    warn_of_repeated_ids(tiled);
    resolve(tiled, &level->settings);
    for (size_t i = 0; i < level->layers.count; i++) {
        resolve(tiled, &level->layers.items[i].settings);
    }
    for (size_t i = 0; i < level->entities.count; i++) {
        resolve(tiled, &level->entities.items[i].settings);
    }
    for (size_t i = 0; i < level->tilesets.count; i++) {
        const level_tileset_t *tileset = &level->tilesets.items[i];
        resolve(tiled, &tileset->settings);
        for (size_t j = 0; j < tileset->tiles.count; j++) {
            resolve(tiled, &tileset->tiles.items[j].settings);
        }
    }
}
