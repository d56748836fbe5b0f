/* Reads the pictures that are sprites, joins loose frames, and sorts the sprites into sets. */
#include "base/parallel.h"
#include "base/path.h"
#include "project/names.h"
#include "project/sprite.h"

typedef struct reading {
    const source_t *source;
    painting_t *painting;
} reading_t;

uint32_t project_set_named(project_t *project, const char *name) {
    arena_t *arena = &project->job->arena;
    const size_t index = map_add(arena, &project->set_indices, name, project->sets.count);
    if (index == project->sets.count) {
        LIST_PUSH(arena, &project->sets)->name = name;
    }
    return (uint32_t)index;
}

/* A picture that a level names is a sprite too if an entity's type asks for it. */
static void take_entities_pictures(project_t *project) {
    const schema_t *schema = project->level_options.schema;
    for (size_t i = 0; i < project->sources.count && schema != NULL; i++) {
        source_t *source = &project->sources.items[i];
        const char *name = path_without_extensions(&project->job->arena, source->name);
        for (size_t j = 0; j < schema->types.count && source->use == USE_LEVEL_ART; j++) {
            const char *wanted = schema->types.items[j].sprite;
            source->use = wanted != NULL && path_has_tail(name, wanted) ? USE_SPRITE : source->use;
        }
    }
}

static void read_picture(job_t *part, size_t index, void *context) {
    const reading_t *reading = (const reading_t *)context + index;
    picture_read(part, reading->source->path, NOWHERE, 0, &reading->painting->picture);
    arena_adopt(&part->results, &part->arena);
}

/* Pictures that differ only by their extensions, as a source and its export do, keep those. */
static const char **name_sprites(arena_t *arena, const reading_t *readings, size_t count) {
    const char **names = ARENA_NEW(arena, const char *, count);
    map_t firsts = {0};
    for (size_t i = 0; i < count; i++) {
        const source_t *source = readings[i].source;
        names[i] = source->settings.sprite != NULL ? source->settings.sprite
                                                   : path_without_extensions(arena, source->name);
        const size_t first = map_add(arena, &firsts, names[i], i);
        const source_t *other = readings[first].source;
        if (first != i && source->settings.sprite == NULL && other->settings.sprite == NULL) {
            names[i] = source->name;
            names[first] = other->name;
        }
    }
    return names;
}

static void add_set(project_t *project, uint32_t set, const sprite_t *sprites, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (sprites[i].set != set) {
            continue;
        }
        if (project->sets.items[set].album == NULL) {
            album_t *album = ARENA_NEW(&project->job->arena, album_t, 1);
            album->place = IN_FILE(project->output);
            album->scenery.record.first_id = (uint32_t)project->animations.count + 1;
            project->sets.items[set].album = album;
        }
        sprite_add(project, &sprites[i]);
    }
}

bool project_make_sprites(project_t *project) {
    arena_t *arena = &project->job->arena;
    take_entities_pictures(project);
    LIST(reading_t) readings = {0};
    for (size_t i = 0; i < project->sources.count; i++) {
        const source_t *source = &project->sources.items[i];
        if (source->use == USE_SPRITE) {
            painting_t *painting = ARENA_NEW(arena, painting_t, 1);
            *painting = (painting_t){.name = source->name, .settings = source->settings};
            *LIST_PUSH(arena, &readings) = (reading_t){source, painting};
            rules_note_use(&project->rules, source->name, USE_SPRITE);
        }
    }
    if (!parallel_jobs(project->job, readings.count, read_picture, readings.items)) {
        return false;
    }
    const char **names = name_sprites(arena, readings.items, readings.count);
    sprite_t *sprites = ARENA_NEW(arena, sprite_t, readings.count);
    size_t count = 0;
    map_t indices = {0};
    for (size_t i = 0; i < readings.count; i++) {
        painting_t *painting = readings.items[i].painting;
        project_add_painting(project, painting, painting->settings.colour_key);
        const size_t index = map_add(arena, &indices, names[i], count);
        const char *set = painting->settings.set;
        if (index == count) {
            sprites[count++] =
                (sprite_t){.name = names[i],
                           .set = project_set_named(project, set != NULL ? set : COMMON_SET)};
        } else if (set != NULL && project_set_named(project, set) != sprites[index].set) {
            job_error(project->job, IN_FILE(painting->picture.path),
                      "it is in the set '%s', but the first frame of its sprite '%s' is in '%s'; "
                      "give them one set in kiln.json",
                      set, names[i], project->sets.items[sprites[index].set].name);
        }
        *LIST_PUSH(arena, &sprites[index].paintings) = painting;
    }
    for (uint32_t set = 0; set < project->sets.count; set++) {
        add_set(project, set, sprites, count);
    }
    return job_ok(project->job);
}
