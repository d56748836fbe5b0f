#include "level/preview/type_sprite.h"

#include "base/path.h"

enum {
    MOST_DEPTH = 6,
    MOST_FILES = 20000 /* looked at under one folder */
};

typedef struct search {
    arena_t *arena;
    const char *name;
    size_t files_left;
} search_t;

/* A folder's own files come before those of its folders. */
static const char *find_under(search_t *search, const char *folder, uint32_t depth) {
    text_list_t names = {0};
    if (depth == MOST_DEPTH || os_list_folder(search->arena, folder, &names) != OS_OK) {
        return NULL;
    }
    for (size_t i = 0; i < names.count; i++) {
        const char *path = path_join(search->arena, folder, names.items[i]);
        if (picture_has_extension(path) &&
            path_has_tail(path_without_extensions(search->arena, path), search->name)) {
            return path;
        }
    }
    const char *found = NULL;
    for (size_t i = 0; i < names.count && found == NULL && search->files_left != 0; i++) {
        const char *path = path_join(search->arena, folder, names.items[i]);
        search->files_left--;
        if (*names.items[i] != '.' && os_file_info(path).kind == OS_FOLDER) {
            found = find_under(search, path, depth + 1);
        }
    }
    return found;
}

static const char *find(const art_t *art, const char *name) {
    arena_t *arena = &art->job->arena;
    if (art->root != NULL) {
        return find_under(&(search_t){arena, name, MOST_FILES}, art->root, 0);
    }
    const char *folder = path_folder(arena, art->level->place.file);
    const char *found = find_under(&(search_t){arena, name, MOST_FILES}, folder, 0);
    return found != NULL ? found
                         : find_under(&(search_t){arena, name, MOST_FILES},
                                      path_join(arena, folder, ".."), 0);
}

static uint32_t first_frame(const picture_t *picture, const char *name) {
    for (uint32_t i = 0; name != NULL && i < picture->animation_count; i++) {
        const picture_animation_t *animation = &picture->animations[i];
        if (text_equal(animation->name, name)) {
            const bool is_reversed = animation->direction == PICTURE_REVERSE ||
                                     animation->direction == PICTURE_PING_PONG_REVERSE;
            return is_reversed ? animation->last : animation->first;
        }
    }
    return 0;
}

static int32_t held(int64_t pixels) {
    if (pixels > INT16_MAX) {
        return INT16_MAX;
    }
    return pixels < INT16_MIN ? INT16_MIN : (int32_t)pixels;
}

static void seek(art_t *art, const schema_type_t *type, type_sprite_t *sprite) {
    const char *path = find(art, type->sprite);
    if (path == NULL) {
        job_warning(art->job, WARNING_FLAT_TILES, type->sprite_place,
                    "cannot find the sprite '%s', so the preview does without it%s", type->sprite,
                    art->root == NULL ? "; name the project's folder with --root" : "");
        return;
    }
    const picture_t *picture = art_read(art->job, path);
    if (picture != NULL) {
        const uint32_t frame = first_frame(picture, type->animation);
        int64_t x = 0;
        int64_t y = 0;
        picture_pivot(picture, frame, &x, &y);
        sprite->frame = &picture->frames[frame];
        sprite->box = (kiln_box){held(-x), held(-y), held(-x) + (int32_t)picture->width,
                                 held(-y) + (int32_t)picture->height};
    }
}

const type_sprite_t *type_sprite(art_t *art, uint32_t type) {
    const schema_t *schema = art->schema;
    if (schema == NULL || type == 0 || schema->types.items[type - 1].sprite == NULL) {
        return NULL;
    }
    if (art->sprites == NULL) {
        art->sprites = ARENA_NEW(&art->job->arena, type_sprite_t, schema->types.count);
    }
    type_sprite_t *sprite = &art->sprites[type - 1];
    if (!sprite->is_sought) {
        sprite->is_sought = true;
        seek(art, &schema->types.items[type - 1], sprite);
    }
    return sprite->frame != NULL ? sprite : NULL;
}
