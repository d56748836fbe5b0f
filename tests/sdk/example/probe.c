/* With PROBE_FRAMES 0 the pad plays. Otherwise the probe shows so many of the level's costliest
 * frames, and then PROBE_FLIGHTS views of the terrain.
 */
#include "probe.h"

#include <stdio.h>

#include "probe_plan.h"

void __real_game_advance(game *state, const controls *pressed, uint64_t microseconds);
const kiln_stage *__real_world_look(world *playing);

static const game *watched;
static const kiln_stage *stage;
static uint32_t start, passed;

static struct {
    kiln_camera camera;
    uint32_t guess;
} costliest[PROBE_FRAMES + 1];

/* Drawing every view would take an hour, so what submitting it takes is guessed. */
static void consider(world *playing) {
    const uint32_t before = probe_cycles();
    const kiln_stage *seen = __real_world_look(playing);
    uint32_t guess = probe_cycles() - before;
    const kiln_cost cost = kiln_draw_cost(seen->list, seen->scene);
    guess += 90 * cost.quads + 400 * cost.draw_calls + 1000 * cost.uploads +
             2000 * seen->billboard_count;
    uint32_t at = PROBE_FRAMES;
    for (; at > 0 && costliest[at - 1].guess < guess; at--) {
        costliest[at] = costliest[at - 1];
    }
    costliest[at].camera = seen->camera;
    costliest[at].guess = guess;
}

/* From four places in each cell, as near to its corners as the player can stand. */
static void survey(world *playing) {
    kiln_camera *camera = &playing->player.camera;
    uint32_t views = 0;
    for (uint32_t y = 0; y < playing->scene.height * 2; y++) {
        for (uint32_t x = 0; x < playing->scene.width * 2; x++) {
            if (!kiln_scene_walkable(&playing->scene, x / 2, y / 2)) {
                continue;
            }
            for (uint32_t turn = 0; turn < PROBE_DIRECTIONS; turn++, views++) {
                *camera =
                    (kiln_camera){x * KILN_ONE / 2 + KILN_ONE / 4, y * KILN_ONE / 2 + KILN_ONE / 4,
                                  0, turn * 65536 / PROBE_DIRECTIONS, 0};
                consider(playing);
            }
        }
    }
    char line[32];
    snprintf(line, sizeof line, "surveyed %lu\n", (unsigned long)views);
    probe_say(line);
}

static void aim(game *state, uint32_t frame) {
    if (frame == 0) {
        survey(&state->world);
    }
    state->flying = frame >= PROBE_FRAMES;
    if (!state->flying) {
        state->world.player.camera = costliest[frame].camera;
        return;
    }
    if (frame == PROBE_FRAMES + PROBE_FLIGHTS) {
        probe_say("@finished\n");
    }
    kiln_camera *camera = &state->flight.camera;
    const int32_t x = frame * 197 % 512;
    const int32_t y = frame * 317 % 512;
    const int32_t z = kiln_terrain_height(&state->content.terrain, x, y) + 60;
    *camera = (kiln_camera){x * KILN_ONE, y * KILN_ONE, z * KILN_ONE, frame * 25033, 0};
}

void __wrap_game_advance(game *state, const controls *pressed, uint64_t microseconds) {
    static uint32_t frame;
    if (PROBE_FRAMES != 0) {
        aim(state, frame++);
    }
    watched = state;
    stage = NULL;
    passed = (uint32_t)microseconds;
    probe_begin_frame();
    start = probe_cycles();
    __real_game_advance(state, pressed,
                        PROBE_FRAMES != 0 ? 1000000 / STEPS_A_SECOND : microseconds);
}

const kiln_stage *__wrap_world_look(world *playing) {
    stage = __real_world_look(playing);
    return stage;
}

void probe_end_frame(void) {
    const uint32_t cycles = probe_cycles() - start;
    const kiln_camera *camera = stage != NULL ? &stage->camera : &watched->flight.camera;
    const kiln_cost cost =
        stage != NULL ? kiln_draw_cost(stage->list, stage->scene) : (kiln_cost){0};
    const uint32_t values[] = {stage == NULL, camera->x,  camera->y,    camera->angle, passed,
                               cycles,        cost.quads, cost.uploads, probe_memory()};
    char line[128] = "frame";
    size_t length = 5;
    for (size_t i = 0; i < sizeof values / sizeof *values; i++) {
        length += sprintf(line + length, " %lu", (unsigned long)values[i]);
    }
    sprintf(line + length, "\n");
    probe_say(line);
}
