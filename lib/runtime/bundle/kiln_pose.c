#include "kiln_bundle.h"

#include "kiln_internal.h"

kiln_pose kiln_pose_at(const kiln_bundle *bundle, uint32_t animation, uint32_t start,
                       uint32_t time_ms) {
    kiln_pose pose = {NULL, NULL, NULL, 0, 0, 0, false};
    for (uint32_t i = 0; i < bundle->sprite_set_count; i++) {
        const kiln_art *art = &bundle->sprite_sets[i];
        const uint32_t index = animation - art->info->first_id;
        if (index < art->animation_count) {
            const kiln_animation *found = &art->animations[index];
            const kiln_frame *frames = art->frames + found->frames.first;
            pose.art = art;
            pose.frame = kiln_art_frame(art, found, start, time_ms, &pose.has_ended);
            pose.picture = &art->pictures[pose.frame->picture];
            pose.index = (uint32_t)(pose.frame - frames);
            pose.count = found->frames.count;
            pose.length_ms = frames[pose.count - 1].end_ms;
            break;
        }
    }
    return pose;
}

const kiln_slice *kiln_pose_slice(const kiln_pose *pose, const char *name) {
    for (uint32_t i = 0; pose->frame != NULL && i < pose->frame->slices.count; i++) {
        const kiln_slice *slice = &pose->art->slices[pose->frame->slices.first + i];
        if (kiln_same_text(pose->art->strings + slice->name, name)) {
            return slice;
        }
    }
    return NULL;
}

uint32_t kiln_animation_named(const kiln_bundle *bundle, const char *name) {
    for (uint32_t set = 0; set < bundle->sprite_set_count; set++) {
        const kiln_art *art = &bundle->sprite_sets[set];
        for (uint32_t i = 0; i < art->animation_count; i++) {
            if (kiln_same_text(art->strings + art->animations[i].name, name)) {
                return art->info->first_id + i;
            }
        }
    }
    return 0;
}

const kiln_decal *kiln_entity_decal(const kiln_bundle *bundle, uint32_t entity) {
    const kiln_art *art = &bundle->art;
    if (art->info == NULL || entity >= bundle->level.entity_count) {
        return NULL;
    }
    for (uint32_t i = 0; i < art->info->tables[KILN_ART_DECALS].count; i++) {
        if (art->decals[i].entity == entity) {
            return &art->decals[i];
        }
    }
    return NULL;
}
