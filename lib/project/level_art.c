/* Gives each level's scenery its pictures, which all the levels share, and its entities' sprites.
 */
#include <string.h>

#include "base/path.h"
#include "level/scale.h"
#include "level/scenery/attributes.h"
#include "level/sheets.h"
#include "level/write.h"
#include "project/names.h"
#include "project/project.h"

typedef struct supplier {
    project_t *project;
    project_level_t *level;
    map_t real_indices; /* by the path that a picture was found at */
    text_list_t real_paths;
    map_t warned_sheets;
    const project_animation_t **type_sprites; /* by the id of an entity's type; NULL for none */
} supplier_t;

/* NULL if it cannot be found. */
static const char *real_path_of(supplier_t *supplier, const level_tileset_t *named,
                                const char **path) {
    project_t *project = supplier->project;
    arena_t *arena = &project->job->arena;
    *path = sheet_look_for(project->job, supplier->level->model, named, project->options.root);
    if (*path == NULL) {
        return NULL;
    }
    const size_t index = map_add(arena, &supplier->real_indices, *path, supplier->real_paths.count);
    if (index == supplier->real_paths.count) {
        *LIST_PUSH(arena, &supplier->real_paths) = os_real_path(arena, *path);
    }
    return supplier->real_paths.items[index];
}

static const char *name_of(const project_t *project, const char *real_path) {
    return project_name_of(project, &project->job->arena, real_path);
}

static painting_t *painting_at(project_t *project, const char *path, const char *real_path,
                               uint32_t key) {
    job_t *job = project->job;
    const size_t index =
        map_add(&job->arena, &project->painting_indices,
                text_format(&job->arena, "%x %s", key, real_path), project->paintings.count);
    if (index == project->paintings.count) {
        painting_t *painting = ARENA_NEW(&job->arena, painting_t, 1);
        painting->name = name_of(project, real_path);
        painting->settings = rules_for(&project->rules, painting->name);
        if (!picture_read(job, path, NOWHERE, 0, &painting->picture)) {
            painting->picture = (picture_t){0};
        }
        project_add_painting(project, painting, key);
    }
    return project->paintings.items[index];
}

static const image_t *find_picture(void *context, const level_tileset_t *named) {
    supplier_t *supplier = context;
    project_t *project = supplier->project;
    const char *path = NULL;
    const char *real_path = real_path_of(supplier, named, &path);
    if (real_path == NULL) {
        job_error(project->job, named->place,
                  "the level '%s' shows the picture '%s', which cannot be found%s",
                  supplier->level->name, named->image,
                  project->options.root == NULL && named->image_folder == NULL
                      ? "; name the folder that its path starts from with --root"
                      : "");
        return NULL;
    }
    painting_t *painting = painting_at(
        project, path, real_path, attribute_colour(&named->attributes, "transparent_colour", 0));
    const size_t number = (size_t)(supplier->level - project->levels.items) + 1;
    if (painting->picture.frame_count == 0 && painting->reported_for != number) {
        painting->reported_for = number;
        job_error(project->job, named->place,
                  "the level '%s' shows the picture '%s', which cannot be read",
                  supplier->level->name, path);
    }
    return painting->picture.frames;
}

static number_list_t kept_of(supplier_t *supplier, const level_tileset_t *named) {
    const char *path = NULL;
    const char *real_path =
        named->image != NULL && *named->image != '\0' ? real_path_of(supplier, named, &path) : NULL;
    return real_path != NULL
               ? rules_for(&supplier->project->rules, name_of(supplier->project, real_path)).keep
               : (number_list_t){0};
}

/* Leaves out the tiles past the sheet's end, which would be taken from the next tileset. */
static number_list_t within_sheet(supplier_t *supplier, const level_tileset_t *tileset,
                                  number_list_t asked) {
    job_t *job = supplier->project->job;
    number_list_t kept = {0};
    uint32_t past = 0;
    for (size_t i = 0; i < asked.count; i++) {
        const uint32_t index = asked.items[i];
        if (index == UINT32_MAX || tileset->tile_count == 0 || index < tileset->tile_count) {
            *LIST_PUSH(&job->arena, &kept) = index;
        } else if (index > past) {
            past = index;
        }
    }
    const size_t count = supplier->warned_sheets.count;
    if (past != 0 &&
        map_add(&job->arena, &supplier->warned_sheets, tileset->image, count) == count) {
        job_warning(job, WARNING_UNUSED_RULE, IN_FILE(supplier->project->rules.path),
                    "'keep' asks for tile %u of '%s', whose tiles are 0 to %u", past,
                    tileset->image, tileset->tile_count - 1);
    }
    return kept;
}

/* In a collection of images, a tile is kept if anything of its own picture is. */
static size_t kept_tiles(void *context, const level_tileset_t *tileset, const uint32_t **indices) {
    supplier_t *supplier = context;
    number_list_t kept = within_sheet(supplier, tileset, kept_of(supplier, tileset));
    for (size_t i = 0;
         i < tileset->tiles.count && (tileset->image == NULL || *tileset->image == '\0'); i++) {
        const level_tile_info_t *tile = &tileset->tiles.items[i];
        const level_tileset_t named = {.image = attribute_text(&tile->attributes, "image"),
                                       .image_folder = tileset->image_folder};
        if (kept_of(supplier, &named).count != 0) {
            *LIST_PUSH(&supplier->project->job->arena, &kept) = tile->index;
        }
    }
    *indices = kept.items;
    return kept.count;
}

static bool find_sprite(void *context, const level_entity_t *entity, scenery_sprite_t *sprite) {
    const supplier_t *supplier = context;
    const project_animation_t *found =
        entity->type != 0 ? supplier->type_sprites[entity->type] : NULL;
    if (found == NULL) {
        return false;
    }
    index_list_t *sets = &supplier->level->sets;
    size_t at = 0;
    while (at < sets->count && sets->items[at] != found->set) {
        at++;
    }
    if (at == sets->count) {
        *LIST_PUSH(&supplier->project->job->arena, sets) = found->set;
    }
    *sprite = found->shown;
    return true;
}

static const project_animation_t *sprite_named(const project_t *project,
                                               const schema_type_t *type) {
    const project_animation_t *found = NULL, *other = NULL;
    suggestion_t suggestion = {.word = type->sprite};
    for (size_t i = 0; i < project->animations.count; i++) {
        const project_animation_t *sprite = &project->animations.items[i];
        if (sprite->tag != NULL) {
            continue;
        }
        if (text_equal(sprite->sprite, type->sprite)) {
            return sprite;
        }
        if (path_has_tail(sprite->sprite, type->sprite)) {
            other = found;
            found = sprite;
        }
        const char *slash = strrchr(sprite->sprite, '/');
        suggestion_offer(&suggestion, slash != NULL ? slash + 1 : sprite->sprite);
    }
    if (other != NULL) {
        job_error(project->job, type->sprite_place,
                  "the sprite '%s' may be '%s' or '%s'; give more of its path", type->sprite,
                  other->sprite, found->sprite);
    } else if (found == NULL) {
        job_warning(project->job, WARNING_MISSING_SPRITE, type->sprite_place,
                    "the project has no sprite '%s'%s", type->sprite,
                    suggestion_hint(&project->job->arena, &suggestion));
    }
    return found;
}

static const project_animation_t *animation_named(const project_t *project,
                                                  const schema_type_t *type) {
    const project_animation_t *sprite = sprite_named(project, type);
    if (sprite == NULL || type->animation == NULL) {
        return sprite;
    }
    const project_animation_t *const end = project->animations.items + project->animations.count;
    suggestion_t suggestion = {.word = type->animation};
    for (const project_animation_t *tag = sprite + 1; tag < end && tag->tag != NULL; tag++) {
        if (text_equal(tag->tag, type->animation)) {
            return tag;
        }
        suggestion_offer(&suggestion, tag->tag);
    }
    job_warning(project->job, WARNING_MISSING_SPRITE, type->sprite_place,
                "the sprite '%s' has no animation '%s', so all its frames are shown%s",
                sprite->sprite, type->animation,
                suggestion_hint(&project->job->arena, &suggestion));
    return sprite;
}

static void find_type_sprites(supplier_t *supplier) {
    const project_t *project = supplier->project;
    const schema_t *schema = project->level_options.schema;
    const size_t count = schema != NULL ? schema->types.count : 0;
    supplier->type_sprites =
        ARENA_NEW(&project->job->arena, const project_animation_t *, count + 1);
    for (size_t i = 0; i < count; i++) {
        if (schema->types.items[i].sprite != NULL) {
            supplier->type_sprites[i + 1] = animation_named(project, &schema->types.items[i]);
        }
    }
}

bool project_make_sceneries(project_t *project) {
    job_t *job = project->job;
    supplier_t supplier = {.project = project};
    find_type_sprites(&supplier);
    const scenery_options_t options = {
        .find_picture = find_picture,
        .find_sprite = find_sprite,
        .kept_tiles = project->rules.list.count != 0 ? kept_tiles : NULL,
        .context = &supplier,
        .scale = project->options.scale,
    };
    for (size_t i = 0; i < project->levels.count; i++) {
        project_level_t *level = &project->levels.items[i];
        job_progress(job, i, project->levels.count);
        supplier.level = level;
        if (!level->settings.without_art) {
            level->album = ARENA_NEW(&job->arena, album_t, 1);
            *level->album = (album_t){.place = level->model->place, .level = level->model};
            scenery_make(job, level->model, &options, &level->album->scenery);
        }
        if (options.scale != 1 && level_scale(job, level->model, options.scale)) {
            level_write_kiln(job, level->model, project->options.target, &level->file);
        }
    }
    return job_ok(job);
}
