/* Which pictures are levels' art and which are sprites, and how each is stored. */
#include "base/path.h"
#include "level/scenery/attributes.h"
#include "level/sheets.h"
#include "project/project.h"
#include "texture/settings.h"

typedef struct sorter {
    project_t *project;
    map_t looked_for; /* by folder and name */
    const level_t *level;
} sorter_t;

static void take_path(project_t *project, const char *path, file_use_t use) {
    const char *real = os_real_path(&project->job->arena, path);
    source_t *source = project_source_at(project, real);
    rules_note_use(&project->rules, project_name_of(project, &project->job->arena, real), use);
    if (source != NULL && source->use == USE_AUTOMATIC) {
        source->use = use;
    }
}

static void take_named(sorter_t *sorter, const char *image, const char *folder) {
    project_t *project = sorter->project;
    arena_t *arena = &project->job->arena;
    if (image == NULL || *image == '\0') {
        return;
    }
    const char *start = folder != NULL ? folder : path_folder(arena, sorter->level->place.file);
    const size_t count = sorter->looked_for.count;
    if (map_add(arena, &sorter->looked_for, path_join(arena, start, image), count) != count) {
        return;
    }
    const char *path = sheet_look_for(project->job, sorter->level,
                                      &(level_tileset_t){.image = image, .image_folder = folder},
                                      project->options.root);
    if (path != NULL) {
        take_path(project, path, USE_LEVEL_ART);
    }
}

/* Even those that it does not show: a sheet's spare tiles and an editor's markers are no sprites.
 */
static void take_all_named(sorter_t *sorter) {
    const level_t *level = sorter->level;
    const char *folder = path_folder(&sorter->project->job->arena, level->place.file);
    for (size_t i = level->tilesets.count; i-- > 0;) {
        const level_tileset_t *tileset = &level->tilesets.items[i];
        folder = tileset->image_folder != NULL ? tileset->image_folder : folder;
        take_named(sorter, tileset->image, tileset->image_folder);
        for (size_t j = 0; j < tileset->tiles.count; j++) {
            take_named(sorter, attribute_text(&tileset->tiles.items[j].attributes, "image"),
                       folder);
        }
    }
    for (size_t i = 0; i < level->layers.count; i++) {
        const level_settings_t *attributes = &level->layers.items[i].attributes;
        take_named(sorter, attribute_text(attributes, "image"), folder);
        take_named(sorter, attribute_text(attributes, "tilesetName"), NULL);
    }
    take_named(sorter, attribute_text(&level->attributes, "background_image"), folder);
}

bool project_sort_pictures(project_t *project) {
    sorter_t sorter = {.project = project};
    for (size_t i = 0; i < project->levels.count; i++) {
        sorter.level = project->levels.items[i].model;
        take_all_named(&sorter);
    }
    for (size_t i = 0; i < project->sources.count; i++) {
        const source_t *source = &project->sources.items[i];
        const json_t *colours = json_member(source->settings.terrain, "colour");
        if (source->use == USE_TERRAIN && colours != NULL) {
            take_path(project, rules_path(project->job, &project->rules, colours), USE_NOTHING);
        }
    }
    for (size_t i = 0; i < project->sources.count; i++) {
        source_t *source = &project->sources.items[i];
        source->use = source->use == USE_AUTOMATIC ? USE_SPRITE : source->use;
    }
    return job_ok(project->job);
}

/* Another platform's format counts only if it says that intensity is alpha, which must look the
 * same everywhere. Any other is for size, and that is this platform's own affair. */
static const texel_format_t *format_for(const project_t *project, const painting_t *painting) {
    const uint32_t own = target_info(project->options.target)->platform;
    const uint32_t platforms[] = {own, KILN_PLATFORM_N64};
    for (size_t i = 0; i < COUNT_OF(platforms); i++) {
        const char *name =
            painting->settings.format != NULL
                ? json_text(project->job, painting->settings.format, "auto")
                : texture_format_in_name(&project->job->arena, platforms[i], painting->name);
        const texel_format_t *format = name != NULL ? format_named(platforms[i], name) : NULL;
        if (format != NULL && (i == 0 || colour_grid_info(format->grid)->alpha_is_grey)) {
            return format;
        }
    }
    return NULL;
}

void project_add_painting(project_t *project, painting_t *painting, uint32_t colour_key) {
    const picture_t *picture = &painting->picture;
    const sheet_options_t keyed = {.key = {(uint8_t)(colour_key >> 24), (uint8_t)(colour_key >> 16),
                                           (uint8_t)(colour_key >> 8), colour_key != 0}};
    /* Tiled keeps a tileset's key after its sheet has been given alpha, so only a rule's warns. */
    if (colour_key != 0 && colour_key == painting->settings.colour_key &&
        picture->frame_count != 0) {
        sheet_check_key(project->job, picture, 1, keyed.key);
    }
    for (uint32_t i = 0; i < picture->frame_count; i++) {
        sheet_apply_alpha(&keyed, picture->frames[i].pixels, image_area(&picture->frames[i]));
    }
    painting->style = (art_style_t){picture->frames,
                                    picture->frame_count,
                                    format_for(project, painting),
                                    painting->settings.dither,
                                    false,
                                    picture->path};
    *LIST_PUSH(&project->job->arena, &project->paintings) = painting;
}

bool project_make_art(project_t *project) {
    arena_t *arena = &project->job->arena;
    LIST(album_t *) albums = {0};
    for (size_t i = 0; i < project->levels.count + project->sets.count; i++) {
        album_t *album = i < project->levels.count
                             ? project->levels.items[i].album
                             : project->sets.items[i - project->levels.count].album;
        if (album != NULL) {
            *LIST_PUSH(arena, &albums) = album;
        }
    }
    art_style_t *styles = ARENA_NEW(arena, art_style_t, project->paintings.count);
    for (size_t i = 0; i < project->paintings.count; i++) {
        const painting_t *painting = project->paintings.items[i];
        styles[i] = painting->style;
        styles[i].path = painting->has_lost_colours ? NULL : styles[i].path;
        styles[i].is_shrunk = painting->settings.may_shrink && project->shrink != 0;
    }
    project->usages = ARENA_NEW(arena, art_usage_t, project->paintings.count);
    const art_request_t request = {.target = project->options.target,
                                   .albums = albums.items,
                                   .album_count = albums.count,
                                   .styles = styles,
                                   .style_count = project->paintings.count,
                                   .shrink = project->shrink,
                                   .usages = project->usages};
    return art_make(project->job, &request, &project->textures);
}
