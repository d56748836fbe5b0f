/* Sets up the model, shares its bands among threads, and moves the palette between sweeps. */
#include "image/quantise/joint.h"

#include <string.h>

#include "base/parallel.h"
#include "image/quantise/activity.h"
#include "image/quantise/fit.h"
#include "image/quantise/joint_model.h"
#include "image/quantise/palette_map.h"

enum {
    MOST_BATCHES = 64,
    SWEEPS = 4,
    ROUNDS = 4, /* of moving the entries, and sweeping once more */
    GRADIENT_STEPS = 3
};

typedef struct solver {
    job_t *job;
    model_t model;
    canvas_t *canvases;
    size_t canvas_count;
    band_t *bands;
    size_t band_count, batch_count;

    /* For the work in hand. */
    size_t parity;
    const shade_t *steps;
    shade_t *sums; /* of each batch, so that the thread count cannot change how they are added */
} solver_t;

static void set_kernel(model_t *model) {
    static const struct {
        float fall; /* of the eye's blur, one texel out: a Gaussian of sigma 1, 1.3 and 1.5 */
        float weight, raw_share;
    } channels[SHADE_CHANNELS] = {{0.61F, 1, 0.38F}, {0.74F, 0.7F, 0.1F}, {0.8F, 0.3F, 0.05F}};
    for (size_t c = 0; c < SHADE_CHANNELS; c++) {
        const float first = channels[c].fall, second = first * first * first * first;
        const float sum = 1 + 2 * (first + second);
        const float eye[] = {second / sum, first / sum, 1 / sum, first / sum, second / sum};
        for (size_t i = 0; i < COUNT_OF(eye); i++) {
            for (size_t j = 0; j < COUNT_OF(eye); j++) {
                model->blur[i + j].axis[c] += eye[i] * eye[j];
            }
        }
        model->blurred.axis[c] = channels[c].weight * (1 - channels[c].raw_share) * model->strength;
        model->raw.axis[c] = channels[c].weight - model->blurred.axis[c];
    }
    model->raw.axis[SHADE_CHANNELS] = 1; /* so that nothing is divided by 0 */
    for (size_t y = 0; y < JOINT_TAPS; y++) {
        for (size_t x = 0; x < JOINT_TAPS; x++) {
            for (size_t c = 0; c < SHADE_AXES; c++) {
                model->kernel[y][x].axis[c] =
                    model->blur[y].axis[c] * model->blur[x].axis[c] * model->blurred.axis[c] +
                    (x == JOINT_REACH && y == JOINT_REACH ? model->raw.axis[c] : 0);
            }
        }
    }
}

static void set_palette(model_t *model, const palette_t *palette) {
    model->entry_count = palette->count;
    for (size_t i = 0; i < JOINT_MOST_ENTRIES; i++) {
        const bool is_used = i < palette->count;
        model->entries[i] = shade_of(is_used ? palette->colours[i] : (rgba_t){0});
        for (size_t c = 0; c < SHADE_CHANNELS; c++) {
            model->planes[c][i] = model->entries[i].axis[c];
        }
        model->planes[SHADE_CHANNELS][i] = is_used ? (float)palette->colours[i].a : -255;
    }
}

/* Errors show most where the picture is smooth, and a little more where it is dark. */
static float salience_of(rgba_t colour, uint16_t activity) {
    const float half_busy = 2 * ACTIVITY_UNIT;
    return (0.3F + 0.7F * half_busy / (half_busy + (float)activity)) *
           (1.2F - shade_of(colour).axis[0] / 640);
}

/* Starts from diffusion. `map` is NULL for the grid itself. */
static canvas_t start_canvas(arena_t *arena, const image_t *tile, const palette_map_t *map,
                             const dither_options_t *options) {
    const size_t area = image_area(tile), stride = tile->width + 2 * JOINT_REACH;
    const canvas_t canvas = {tile,
                             ARENA_NEW(arena, rgba_t, area),
                             ARENA_NEW(arena, float, area),
                             ARENA_NEW(arena, uint32_t, area),
                             ARENA_NEW(arena, shade_t, stride * (tile->height + 2 * JOINT_REACH)),
                             stride};
    const arena_mark_t mark = arena_mark(arena);
    uint16_t *indices = ARENA_NEW(arena, uint16_t, area);
    rgba_t *shown = ARENA_NEW(arena, rgba_t, area);
    if (map != NULL) {
        dither_to_palette(arena, tile, map, options, indices);
    } else {
        dither_to_grid(arena, tile, options, shown);
    }
    const uint16_t *activity = image_activity(arena, tile);
    for (size_t at = 0; at < area; at++) {
        rgba_t colour = map != NULL ? map->palette.colours[indices[at]] : shown[at];
        if (colour_grid_info(options->grid)->alpha_is_grey) {
            colour.a = 255;
        }
        canvas.wanted[at] = dither_target(options, tile->pixels[at]);
        canvas.values[at] = map != NULL ? indices[at] : colour_key(colour);
        canvas.salience[at] = salience_of(canvas.wanted[at], activity[at]) * (float)colour.a / 255;
    }
    arena_release(arena, mark);
    return canvas;
}

static solver_t *start(job_t *job, const image_t *tiles, size_t tile_count,
                       const palette_map_t *map, const dither_options_t *options) {
    arena_t *arena = &job->arena;
    solver_t *solver = ARENA_NEW(arena, solver_t, 1);
    solver->job = job;
    solver->model.simd = job->simd;
    solver->model.grid = options->grid;
    solver->model.strength = (float)options->strength / DITHER_FULL_STRENGTH;
    solver->model.is_for_diffusion = options->method == DITHER_DIFFUSE;
    set_kernel(&solver->model);
    if (map != NULL) {
        set_palette(&solver->model, &map->palette);
    }
    solver->canvas_count = tile_count;
    LIST(band_t) bands = {0};
    solver->canvases = ARENA_NEW(arena, canvas_t, tile_count);
    for (size_t i = 0; i < tile_count; i++) {
        solver->canvases[i] = start_canvas(arena, &tiles[i], map, options);
        for (uint32_t top = 0; top < tiles[i].height; top += JOINT_BAND_ROWS) {
            const uint32_t bottom = top + JOINT_BAND_ROWS;
            *LIST_PUSH(arena, &bands) = (band_t){
                &solver->canvases[i], top, bottom < tiles[i].height ? bottom : tiles[i].height};
        }
    }
    solver->bands = bands.items;
    solver->band_count = bands.count;
    solver->batch_count = bands.count < MOST_BATCHES ? bands.count : MOST_BATCHES;
    return solver;
}

static void measure_batch(void *context, size_t batch, arena_t *scratch) {
    const solver_t *solver = context;
    shade_t *sums = solver->sums != NULL ? solver->sums + batch * solver->model.entry_count : NULL;
    for (size_t band = batch; band < solver->band_count; band += solver->batch_count) {
        joint_measure(scratch, &solver->model, solver->bands[band], solver->steps, sums);
    }
}

/* joint_measure() over everything; but `sums` is set, not added to. */
static void measure(solver_t *solver, const shade_t *steps, shade_t *sums) {
    arena_t *arena = &solver->job->arena;
    const arena_mark_t mark = arena_mark(arena);
    const size_t count = solver->model.entry_count;
    solver->steps = steps;
    solver->sums = sums != NULL ? ARENA_NEW(arena, shade_t, solver->batch_count * count) : NULL;
    parallel_for(solver->job, solver->batch_count, measure_batch, solver);
    for (size_t i = 0; i < count && sums != NULL; i++) {
        sums[i] = (shade_t){{0}};
        for (size_t batch = 0; batch < solver->batch_count; batch++) {
            for (size_t c = 0; c < SHADE_AXES; c++) {
                sums[i].axis[c] += solver->sums[batch * count + i].axis[c];
            }
        }
    }
    arena_release(arena, mark);
}

static void sweep_band(void *context, size_t index, arena_t *scratch) {
    (void)scratch;
    const solver_t *solver = context;
    joint_sweep(&solver->model, solver->bands[2 * index + solver->parity]);
}

static void sweep(solver_t *solver, uint32_t times) {
    measure(solver, NULL, NULL);
    for (uint32_t half = 0; half < 2 * times; half++) {
        solver->parity = half % 2;
        parallel_for(solver->job, (solver->band_count + 1 - solver->parity) / 2, sweep_band,
                     solver);
    }
}

void joint_to_grid(job_t *job, const image_t *tile, const dither_options_t *options,
                   rgba_t *shown) {
    const arena_mark_t mark = arena_mark(&job->arena);
    solver_t *solver = start(job, tile, 1, NULL, options);
    sweep(solver, SWEEPS);
    for (size_t at = 0; at < image_area(tile); at++) {
        shown[at] = colour_of_key(solver->canvases->values[at]);
        shown[at].a = colour_grid_info(options->grid)->alpha_is_grey ? shown[at].r : shown[at].a;
    }
    arena_release(&job->arena, mark);
}

void joint_to_palette(job_t *job, const image_t *tile, const palette_map_t *map,
                      const dither_options_t *options, uint16_t *indices) {
    if (map->palette.count > JOINT_MOST_ENTRIES) {
        dither_to_palette(&job->arena, tile, map, options, indices);
        return;
    }
    const arena_mark_t mark = arena_mark(&job->arena);
    solver_t *solver = start(job, tile, 1, map, options);
    sweep(solver, SWEEPS);
    for (size_t at = 0; at < image_area(tile); at++) {
        indices[at] = (uint16_t)solver->canvases->values[at];
    }
    arena_release(&job->arena, mark);
}

/* The reverse of shade_of(). */
static position_t position_of_shade(shade_t shade) {
    static const float unmix[SHADE_CHANNELS][SHADE_CHANNELS] = {{11.03056F, -9.86600F, -0.16456F},
                                                                {-3.25515F, 4.41971F, -0.16456F},
                                                                {-3.64696F, 2.70181F, 1.94515F}};
    const float half = shade.axis[1] / (2 * SHADE_REDNESS);
    const float cones[] = {shade.axis[0] + half, shade.axis[0] - half,
                           shade.axis[0] + shade.axis[2]};
    position_t position = {{0, 0, 0, POSITION_FULL}};
    for (size_t c = 0; c < SHADE_CHANNELS; c++) {
        float light = 0;
        for (size_t cone = 0; cone < SHADE_CHANNELS; cone++) {
            light += unmix[c][cone] * (cones[cone] * cones[cone] - SHADE_GLARE);
        }
        const float level = light > 255 * 255 ? 255 : light > 0 ? sqrtf(light) : 0;
        position.axis[c] = (int16_t)(level * POSITION_UNIT + 0.5F);
    }
    return position;
}

/* With the indices held, the best entries solve a linear system for each channel. A few steps of
 * conjugate gradients come close. */
static void move_entries(solver_t *solver, palette_t *palette) {
    const size_t count = palette->count;
    float ease[JOINT_MOST_ENTRIES] = {0}; /* the preconditioner; 0 for an entry that stays */
    for (const canvas_t *canvas = solver->canvases;
         canvas < solver->canvases + solver->canvas_count; canvas++) {
        for (size_t at = 0; at < image_area(canvas->tile); at++) {
            ease[canvas->values[at]] += canvas->salience[at] * canvas->salience[at];
        }
    }
    for (size_t i = 0; i < count; i++) {
        ease[i] = palette->colours[i].a == 255 ? 1 / (ease[i] + 1) : 0;
    }
    shade_t slopes[JOINT_MOST_ENTRIES], bends[JOINT_MOST_ENTRIES];
    shade_t steps[JOINT_MOST_ENTRIES] = {0};
    shade_t *entries = solver->model.entries;
    float last[SHADE_CHANNELS] = {0};
    measure(solver, NULL, slopes);
    for (int round = 0; round < GRADIENT_STEPS; round++) {
        for (size_t c = 0; c < SHADE_CHANNELS; c++) {
            float size = 0;
            for (size_t i = 0; i < count; i++) {
                size += slopes[i].axis[c] * slopes[i].axis[c] * ease[i];
            }
            const float kept = last[c] > 1e-3F ? size / last[c] : 0;
            for (size_t i = 0; i < count; i++) {
                steps[i].axis[c] = steps[i].axis[c] * kept - slopes[i].axis[c] * ease[i];
            }
            last[c] = size;
        }
        measure(solver, steps, bends);
        for (size_t c = 0; c < SHADE_CHANNELS; c++) {
            float bend = 1e-3F;
            for (size_t i = 0; i < count; i++) {
                bend += steps[i].axis[c] * bends[i].axis[c];
            }
            for (size_t i = 0; i < count; i++) {
                entries[i].axis[c] += steps[i].axis[c] * (last[c] / bend);
                slopes[i].axis[c] += bends[i].axis[c] * (last[c] / bend);
            }
        }
    }
    for (size_t i = 0; i < count; i++) {
        if (palette->colours[i].a == 255) {
            palette->colours[i] = colour_at(solver->model.grid, position_of_shade(entries[i]));
        }
    }
    set_palette(&solver->model, palette);
}

static float total_error(solver_t *solver) {
    shade_t sums[JOINT_MOST_ENTRIES];
    float total = 0;
    measure(solver, NULL, sums);
    for (size_t i = 0; i < solver->model.entry_count; i++) {
        total += sums[i].axis[SHADE_CHANNELS];
    }
    return total;
}

/* Writes the solver's state, whose entries are `colours`, with the palette in its usual order. */
static void take_result(const solver_t *solver, const rgba_t *colours, palette_t *palette,
                        uint8_t *const *indices) {
    const uint32_t count = solver->model.entry_count;
    uint8_t places[JOINT_MOST_ENTRIES] = {0};
    memcpy(palette->colours, colours, count * sizeof *colours);
    palette->count = sort_colours(palette->colours, count);
    for (size_t i = 0; i < count; i++) {
        while (colour_key(palette->colours[places[i]]) != colour_key(colours[i])) {
            places[i]++;
        }
    }
    for (size_t i = 0; i < solver->canvas_count; i++) {
        for (size_t at = 0; at < image_area(solver->canvases[i].tile); at++) {
            indices[i][at] = places[solver->canvases[i].values[at]];
        }
    }
}

void joint_adapt_palette(job_t *job, const image_t *tiles, size_t tile_count,
                         const dither_options_t *options, palette_t *palette) {
    uint32_t first = palette->count; /* of the opaque entries, which come last */
    while (first > 0 && palette->colours[first - 1].a == 255) {
        first--;
    }
    if (!palette->exact && first < palette->count &&
        palette->count - first <= JOINT_SEARCHED_ENTRIES) {
        const arena_mark_t mark = arena_mark(&job->arena);
        const solver_t *solver = start(job, tiles, tile_count, NULL, options);
        joint_search_palette(&job->arena, &solver->model, solver->canvases, tile_count,
                             palette->colours + first, palette->count - first);
        palette->count = sort_colours(palette->colours, palette->count);
        arena_release(&job->arena, mark);
    }
}

void joint_fit(job_t *job, const image_t *tiles, size_t tile_count, const dither_options_t *options,
               palette_t *palette, uint8_t *const *indices) {
    const arena_mark_t mark = arena_mark(&job->arena);
    palette_t trial = *palette;
    trial.colours = arena_copy(&job->arena, palette->colours, palette->count * sizeof(rgba_t));
    joint_adapt_palette(job, tiles, tile_count, options, &trial);
    solver_t *solver =
        start(job, tiles, tile_count, palette_map_create(&job->arena, &trial, job->simd), options);
    sweep(solver, SWEEPS);
    take_result(solver, trial.colours, palette, indices);
    /* Rounding the entries to the grid can undo more than a move gained, so the best round is kept.
     */
    float least = total_error(solver);
    for (uint32_t round = 0; round < ROUNDS && !palette->exact; round++) {
        move_entries(solver, &trial);
        sweep(solver, 1);
        const float error = total_error(solver);
        if (error < least) {
            least = error;
            take_result(solver, trial.colours, palette, indices);
        }
    }
    arena_release(&job->arena, mark);
}
