/* The Aseprite reader, with its tags and slices. */
#include <stdlib.h>

#include "base/text.h"
#include "picture.h"

enum {
    MOST_PIXELS = 1 << 16 /* a larger canvas only makes a run slow */
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static bool is_utf8(const char *text) {
    while (*text != '\0' && text_utf8_length(text) != 0) {
        text += text_utf8_length(text);
    }
    return *text == '\0';
}

static bool has_sound_labels(const picture_t *picture) {
    bool sound = true;
    for (size_t i = 0; i < picture->animation_count; i++) {
        const picture_animation_t *animation = &picture->animations[i];
        sound &= is_utf8(animation->name) && animation->first <= animation->last &&
                 animation->last < picture->frame_count &&
                 animation->direction <= PICTURE_PING_PONG_REVERSE;
    }
    for (size_t i = 0; i < picture->slice_count; i++) {
        const picture_slice_t *slice = &picture->slices[i];
        sound &= is_utf8(slice->name);
        for (size_t key = 1; key < slice->key_count; key++) {
            sound &= slice->keys[key - 1].frame < slice->keys[key].frame;
        }
    }
    return sound;
}

static void decode(job_t *job, void *context) {
    const bytes_t file = *(const bytes_t *)context;
    picture_t picture;
    if (!picture_decode(job, "fuzz", file, PICTURE_SIZE_ONLY, &picture) ||
        (uint64_t)picture.width * picture.height * picture.frame_count > MOST_PIXELS) {
        return;
    }
    const bool accepted = picture_decode(job, "fuzz", file, 0, &picture);
    if (accepted != job_ok(job) ||
        (accepted && !(agrees_with_indices(&picture) && has_sound_labels(&picture)))) {
        abort();
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    job_t job = {0};
    job_run(&job, decode, &(bytes_t){data, size});
    job_free(&job);
    return 0;
}
