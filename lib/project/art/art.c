#include "project/art/gallery.h"
#include "project/art/shapes.h"

typedef struct making {
    gallery_t gallery;
    art_texture_list_t *textures;
    bool succeeded;
} making_t;

static void run_stages(void *context) {
    making_t *making = context;
    gallery_t *gallery = &making->gallery;
    gallery->scratch.escape = gallery->job->arena.escape;
    gallery->shapes = ARENA_NEW(&gallery->scratch, shape_cache_t, 1);
    gallery_find_motifs(gallery);
    gallery_cut(gallery);
    if (gallery->platform == KILN_PLATFORM_N64) {
        gallery_sight(gallery);
        gallery_orient(gallery);
        gallery_cluster(gallery);
        gallery_bind(gallery);
    } else {
        gallery_map_atlases(gallery);
    }
    making->succeeded =
        gallery_encode(gallery, making->textures) && gallery_write(gallery, making->textures);
    if (making->succeeded && gallery->request->usages != NULL) {
        gallery_count_usage(gallery, making->textures);
    }
}

bool art_make(job_t *job, const art_request_t *request, art_texture_list_t *textures) {
    making_t making = {
        {.job = job, .request = request, .platform = target_info(request->target)->platform},
        textures,
        false};
    *textures = (art_texture_list_t){0};
    const bool had_memory = arena_guard(&job->arena, run_stages, &making);
    arena_free(&making.gallery.scratch);
    if (!had_memory) {
        arena_exhausted(&job->arena);
    }
    return making.succeeded;
}
