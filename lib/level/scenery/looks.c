#include <math.h>

#include "level/scenery/making.h"

uint32_t making_add_look(making_t *making, look_t look) {
    *LIST_PUSH(&making->job->arena, &making->scenery->looks) = look;
    return (uint32_t)making->scenery->looks.count - 1;
}

uint32_t making_add_tile(making_t *making, kiln_range tilesets, const tile_art_t *own,
                         look_maker_t look_of, void *context) {
    scenery_t *scenery = making->scenery;
    arena_t *arena = &making->job->arena;
    look_t look;
    if (shelf_frame_tile(own, 0) == 0) {
        const bool has_look = own->cutting.image != NULL && look_of(context, own, own, &look);
        return has_look ? making_add_look(making, look) : KILN_NO_PICTURE;
    }
    kiln_animation animation = {.frames.first = (uint32_t)scenery->frames.count};
    double end = 0;
    for (size_t i = 0; shelf_frame_tile(own, i) != 0 && animation.plays == 0; i++) {
        const tile_art_t shown = shelf_tile(&making->shelf, tilesets, shelf_frame_tile(own, i));
        if (shown.cutting.image == NULL || !look_of(context, own, &shown, &look)) {
            scenery->frames.count = animation.frames.first;
            return KILN_NO_PICTURE;
        }
        const double duration = attribute_item(own->attributes, "animation.duration", i, 0);
        animation.plays = duration <= 0; /* Tiled stops at such a frame */
        end = fmin(end + fmax(duration, 0), UINT32_MAX);
        const kiln_frame frame = {making_add_look(making, look), (uint32_t)end, {0, 0}};
        *LIST_PUSH(arena, &scenery->frames) = frame;
        animation.frames.count++;
    }
    *LIST_PUSH(arena, &scenery->animations) = animation;
    return making_add_look(making,
                           (look_t){.picture = {.first = (uint16_t)(scenery->animations.count - 1),
                                                .flags = KILN_PICTURE_ANIMATED}});
}
