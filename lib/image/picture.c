#include "image/picture.h"

#include "base/path.h"
#include "base/text.h"
#include "image/readers/reader.h"

/* An Aseprite file begins with its size, which may look like any signature. TGA has none. */
static const picture_reader_t *const readers[] = {&aseprite_reader, &png_reader, &gif_reader,
                                                  &jpeg_reader,     &qoi_reader, &bmp_reader,
                                                  &tga_reader};

typedef struct attempt {
    reading_t reading;
    bool done, scratch_lasted;
} attempt_t;

static const picture_reader_t *find_reader(bytes_t file) {
    for (size_t i = 0; i < COUNT_OF(readers); i++) {
        if (readers[i]->recognises(file)) {
            return readers[i];
        }
    }
    return NULL;
}

static void read_any_kind(void *context) {
    attempt_t *attempt = context;
    const reading_t *reading = &attempt->reading;
    const picture_reader_t *reader = find_reader(reading->file);
    if (reader == NULL) {
        reading_refuse_foreign(reading);
        return;
    }
    reading->picture->kind = reader->name;
    const size_t earlier_errors = reading->job->error_count;
    attempt->done = reader->read(reading) || ((reading->flags & PICTURE_SIZE_ONLY) != 0 &&
                                              reading->job->error_count == earlier_errors);
}

static void guard_scratch(void *context) {
    attempt_t *attempt = context;
    attempt->scratch_lasted = arena_guard(attempt->reading.scratch, read_any_kind, attempt);
}

/* Frees the scratch arena. */
static bool decode(reading_t reading) {
    job_t *job = reading.job;
    attempt_t attempt = {.reading = reading};
    /* Whichever arena runs out, the scratch one is freed on the way. */
    const bool lasted = arena_guard(&job->arena, guard_scratch, &attempt) && attempt.scratch_lasted;
    arena_free(reading.scratch);
    if (!lasted) {
        arena_exhausted(&job->arena);
    }
    return attempt.done;
}

bool picture_decode(job_t *job, const char *path, bytes_t file, uint32_t flags,
                    picture_t *picture) {
    *picture = (picture_t){.path = text_copy(&job->arena, path)};
    arena_t scratch = {0};
    return decode((reading_t){job, file, flags, .picture = picture, .scratch = &scratch});
}

bool picture_read(job_t *job, const char *path, place_t named_at, uint32_t flags,
                  picture_t *picture) {
    return picture_read_gated(job, path, named_at, flags, (picture_gate_t){0}, picture);
}

bool picture_read_gated(job_t *job, const char *path, place_t named_at, uint32_t flags,
                        picture_gate_t gate, picture_t *picture) {
    *picture = (picture_t){.path = text_copy(&job->arena, path)};
    const arena_mark_t mark = arena_mark(&job->arena);
    bytes_t file;
    if (!job_read(job, path, named_at, PICTURE_MOST_BYTES, &file)) {
        return false;
    }
    arena_t scratch = {0};
    arena_split(&job->arena, mark, &scratch);
    return decode((reading_t){job, file, flags, gate, picture, &scratch, .owns_file = true});
}

bool picture_recognised(bytes_t file) {
    return find_reader(file) != NULL;
}

bool picture_has_extension(const char *path) {
    for (size_t i = 0; i < COUNT_OF(readers); i++) {
        for (size_t n = 0; n < COUNT_OF(readers[i]->extensions); n++) {
            const char *extension = readers[i]->extensions[n];
            if (extension != NULL && path_has_extension(path, extension)) {
                return true;
            }
        }
    }
    return false;
}

const picture_slice_key_t *picture_slice_at(const picture_slice_t *slice, uint32_t frame) {
    const picture_slice_key_t *key = NULL;
    for (uint32_t i = 0; i < slice->key_count && slice->keys[i].frame <= frame; i++) {
        key = &slice->keys[i];
    }
    return key != NULL && key->box.width > 0 && key->box.height > 0 ? key : NULL;
}

void picture_pivot(const picture_t *picture, uint32_t frame, int64_t *x, int64_t *y) {
    *x = *y = 0;
    for (uint32_t i = picture->slice_count; i-- > 0;) {
        const picture_slice_key_t *key = picture_slice_at(&picture->slices[i], frame);
        const bool is_named = text_equal_any_case(picture->slices[i].name, "pivot");
        if (key != NULL && (key->has_pivot || is_named)) {
            *x = (int64_t)key->box.x + key->pivot_x;
            *y = (int64_t)key->box.y + key->pivot_y;
            if (is_named) {
                return;
            }
        }
    }
}
