#include "dump/show/cost.h"

#include <inttypes.h>
#include <string.h>

#include "syntax/json_writer.h"

enum {
    /* It is odd, so that the cameras fall on every part of a tile. */
    LEAST_STEP = 15,
    MOST_FRAMES = 4096
};

#define MEASURE(name)                                                                              \
    { #name, offsetof(kiln_flat_cost, name) }
static const struct measure {
    const char *name;
    size_t offset;
} measures[] = {MEASURE(uploads),    MEASURE(upload_bytes), MEASURE(palette_uploads), MEASURE(runs),
                MEASURE(rectangles), MEASURE(pixels),       MEASURE(list_bytes)};

#define MEASURE_COUNT COUNT_OF(measures)

typedef struct frame {
    int32_t x, y;
    uint32_t of[MEASURE_COUNT];
} frame_t;

typedef struct sweep {
    uint32_t step, frames;
    uint64_t totals[MEASURE_COUNT];
    uint32_t most[MEASURE_COUNT];
    frame_t worst;
} sweep_t;

/* By uploads, and then by the other measures in turn. */
static bool is_worse(const frame_t *frame, const frame_t *other) {
    size_t i = 0;
    while (i + 1 < MEASURE_COUNT && frame->of[i] == other->of[i]) {
        i++;
    }
    return frame->of[i] > other->of[i];
}

static bool take_in(stage_t *stage, extent_t screen, const kiln_flat_view *view, sweep_t *sweep) {
    if (!stage_list(stage, screen, view)) {
        return false;
    }
    const kiln_flat_cost cost = kiln_flat_measure(&stage->list);
    frame_t frame = {.x = view->x, .y = view->y};
    for (size_t i = 0; i < MEASURE_COUNT; i++) {
        memcpy(&frame.of[i], (const uint8_t *)&cost + measures[i].offset, sizeof frame.of[i]);
        sweep->totals[i] += frame.of[i];
        sweep->most[i] = frame.of[i] > sweep->most[i] ? frame.of[i] : sweep->most[i];
    }
    if (sweep->frames++ == 0 || is_worse(&frame, &sweep->worst)) {
        sweep->worst = frame;
    }
    return true;
}

/* How far a camera can go from one edge of the level before the screen passes the other. */
static uint32_t travel(int32_t start, int32_t end, uint32_t screen) {
    const int64_t spare = (int64_t)end - start - screen;
    return spare > 0 ? (uint32_t)spare : 0;
}

/* Both ends are among them. */
static uint32_t stops(uint32_t distance, uint32_t step) {
    return (distance + step - 1) / step + 1;
}

static bool sweep_level(stage_t *stage, extent_t screen, kiln_flat_view view, sweep_t *sweep) {
    const kiln_box *bounds = &stage->bundle.art.info->bounds;
    const uint32_t across = travel(bounds->left, bounds->right, screen.width);
    const uint32_t down = travel(bounds->top, bounds->bottom, screen.height);
    uint32_t step = LEAST_STEP;
    while ((uint64_t)stops(across, step) * stops(down, step) > MOST_FRAMES) {
        step += 2;
    }
    sweep->step = step;
    for (uint32_t y = 0; y < stops(down, step); y++) {
        for (uint32_t x = 0; x < stops(across, step); x++) {
            view.x = bounds->left + (int32_t)(x * step < across ? x * step : across);
            view.y = bounds->top + (int32_t)(y * step < down ? y * step : down);
            if (!take_in(stage, screen, &view, sweep)) {
                return false;
            }
        }
    }
    return true;
}

static void put_measures(json_writer_t *json, const uint32_t *values) {
    for (size_t i = 0; i < MEASURE_COUNT; i++) {
        json_put_integer(json, measures[i].name, values[i]);
    }
}

static void put_frame(json_writer_t *json, const frame_t *frame) {
    json_begin_object(json, "camera", JSON_FLAT);
    json_put_integer(json, "x", frame->x);
    json_put_integer(json, "y", frame->y);
    json_end_object(json);
    put_measures(json, frame->of);
}

static uint64_t mean_in_hundredths(const sweep_t *sweep, size_t measure) {
    const uint32_t frames = sweep->frames != 0 ? sweep->frames : 1;
    return (sweep->totals[measure] * 100 + frames / 2) / frames;
}

static void put_sweep(json_writer_t *json, const sweep_t *sweep) {
    json_put_integer(json, "frames", sweep->frames);
    json_put_integer(json, "step", sweep->step);
    json_begin_object(json, "mean", JSON_LINES);
    for (size_t i = 0; i < MEASURE_COUNT; i++) {
        json_put_float(json, measures[i].name, (float)((double)mean_in_hundredths(sweep, i) / 100));
    }
    json_end_object(json);
    json_begin_object(json, "worst", JSON_LINES);
    put_frame(json, &sweep->worst);
    json_end_object(json);
    json_begin_object(json, "most", JSON_LINES);
    put_measures(json, sweep->most);
    json_end_object(json);
}

static void put_words(buffer_t *out, const sweep_t *sweep, bool sweeps) {
    if (sweeps) {
        buffer_format(out, "%" PRIu32 " frames; the worst is at --camera %" PRId32 ",%" PRId32 "\n",
                      sweep->frames, sweep->worst.x, sweep->worst.y);
        buffer_format(out, "%-16s %11s %8s %8s\n", "", "mean", "worst", "most");
    } else {
        buffer_format(out, "the frame at %" PRId32 ",%" PRId32 "\n", sweep->worst.x,
                      sweep->worst.y);
    }
    for (size_t i = 0; i < MEASURE_COUNT; i++) {
        const uint64_t mean = mean_in_hundredths(sweep, i);
        buffer_format(out, "%-16s ", measures[i].name);
        if (sweeps) {
            buffer_format(out, "%8" PRIu64 ".%02" PRIu64 " %8" PRIu32 " ", mean / 100, mean % 100,
                          sweep->worst.of[i]);
        }
        buffer_format(out, "%8" PRIu32 "\n", sweep->most[i]);
    }
}

bool cost_report(stage_t *stage, extent_t screen, kiln_flat_view view, bool sweeps, bool as_json,
                 buffer_t *out) {
    sweep_t sweep = {0};
    if (!(sweeps ? sweep_level(stage, screen, view, &sweep)
                 : take_in(stage, screen, &view, &sweep))) {
        return false;
    }
    if (!as_json) {
        buffer_format(out, "%s at %" PRIu32 "x%" PRIu32 ": ", stage->name, screen.width,
                      screen.height);
        put_words(out, &sweep, sweeps);
        return true;
    }
    json_writer_t json = {.out = out};
    json_begin_object(&json, NULL, JSON_LINES);
    json_put_string(&json, "level", stage->name);
    json_put_integer(&json, "width", screen.width);
    json_put_integer(&json, "height", screen.height);
    json_put_integer(&json, "time_ms", view.time_ms);
    if (sweeps) {
        put_sweep(&json, &sweep);
    } else {
        put_frame(&json, &sweep.worst);
    }
    json_end_object(&json);
    return true;
}
