/* A fox gathers embers for its kiln. Distances are in pixels, and speeds in pixels a second. */
#include "game.h" /* `kiln build` writes it: the ids of levels, sprites, types and settings */

#include <stdlib.h>

#include "kiln_declare.h"
#include "platform.h"

/* An object in the map has one of these as its class, and the settings as its properties. */
KILN_ENTITY(hero, 10, 16)
KILN_SPRITE("hero", "idle")
KILN_SETTING(speed, float = 100, "How fast it runs")
KILN_SETTING(jump, float = 300, "How fast it leaves the ground")

KILN_ENTITY(ember, 12, 12)
KILN_SPRITE("ember")

KILN_ENTITY(slime, 14, 10)
KILN_SPRITE("slime")
KILN_SETTING(speed, float = 20, "How fast it crawls")

#define STEP_MS 2 /* the same at any frame rate, and so short that nothing falls a whole pixel */
#define STEP (STEP_MS / 1000.0F)

typedef struct thing {
    const kiln_entity *entity; /* as it is in the map */
    float x, y, speed_x, speed_y;
    bool faces_left, is_standing, is_gone;
} thing_t;

static const kiln_bundle *bundle;
static const kiln_layer *ground, *ledges;
static kiln_box map;
static thing_t *things, hero;
static uint32_t now_ms, spare_ms, won_ms, held_before;
static int32_t embers, score;

static float setting(const thing_t *thing, uint32_t id) {
    return kiln_float(kiln_setting_by_id(&bundle->level, thing->entity->settings, id, 0), 0);
}

static thing_t thing_at_start(const kiln_entity *entity) {
    return (thing_t){.entity = entity, .x = entity->x, .y = entity->y};
}

/* The hero stays where it is, so that you can edit the map round it. */
void game_level_changed(void) {
    static const kiln_entity no_hero = {.width = 10, .height = 16};
    ground = kiln_grid_named(&bundle->level, "ground");
    ledges = kiln_grid_named(&bundle->level, "ledges");
    map = bundle->art.info != NULL ? bundle->art.info->bounds : (kiln_box){0};
    hero.entity = &no_hero;
    embers = score = 0;
    free(things);
    things = calloc(bundle->level.entity_count, sizeof *things);
    for (uint32_t i = 0; i < bundle->level.entity_count; i++) {
        const kiln_entity *entity = &bundle->level.entities[i];
        things[i] = thing_at_start(entity);
        things[i].is_gone = entity->type == KILN_ENTITY_HERO;
        hero.entity = entity->type == KILN_ENTITY_HERO ? entity : hero.entity;
        embers += entity->type == KILN_ENTITY_EMBER;
    }
}

void game_start(void) {
    bundle = platform_load_level(GAME_LEVEL_VALLEY);
    game_level_changed();
    hero = thing_at_start(hero.entity);
}

static bool has_tile(const kiln_layer *layer, float x, float y) {
    return layer != NULL && kiln_cell(&bundle->level, layer, (int32_t)(x / layer->tile_width),
                                      (int32_t)(y / layer->tile_height)) != 0;
}

/* Whether the top or the bottom edge of a thing would be in a tile. */
static bool meets(const thing_t *thing, const kiln_layer *layer, float x, float y) {
    return has_tile(layer, x, y) || has_tile(layer, x + thing->entity->width - 0.1F, y);
}

/* Ground stops a thing from every side, and a ledge only from above. */
static void move(thing_t *thing) {
    const float height = thing->entity->height;
    const float x = thing->x + thing->speed_x * STEP;
    const bool is_stopped = x < 0 || x + thing->entity->width > map.right ||
                            meets(thing, ground, x, thing->y) ||
                            meets(thing, ground, x, thing->y + height - 0.1F);
    thing->x = is_stopped ? thing->x : x;
    thing->speed_x = is_stopped ? 0 : thing->speed_x;

    thing->speed_y += thing->speed_y < 400 ? 800 * STEP : 0; /* gravity */
    const float y = thing->y + thing->speed_y * STEP;
    const bool enters_ledge = meets(thing, ledges, thing->x, y + height) &&
                              !meets(thing, ledges, thing->x, thing->y + height - 0.1F);
    const bool bumps = thing->speed_y < 0 && meets(thing, ground, thing->x, y);
    thing->is_standing =
        thing->speed_y > 0 && (enters_ledge || meets(thing, ground, thing->x, y + height));
    thing->y = thing->is_standing ? (int32_t)(y + height) - height : bumps ? thing->y : y;
    thing->speed_y = thing->is_standing || bumps ? 0 : thing->speed_y;
}

static bool touches_hero(const thing_t *thing) {
    return hero.x < thing->x + thing->entity->width && thing->x < hero.x + hero.entity->width &&
           hero.y < thing->y + thing->entity->height && thing->y < hero.y + hero.entity->height;
}

static void step_slime(thing_t *slime) {
    slime->speed_x = setting(slime, KILN_SETTING_SPEED) * (slime->faces_left ? -1 : 1);
    move(slime);
    const float x = slime->x + (slime->faces_left ? 0 : slime->entity->width);
    const float y = slime->y + slime->entity->height + 1;
    if (slime->speed_x == 0 || (!has_tile(ground, x, y) && !has_tile(ledges, x, y))) {
        slime->faces_left = !slime->faces_left;
    }
    if (touches_hero(slime) && hero.speed_y > 0) {
        slime->is_gone = true;
        hero.speed_y = -220;
    } else if (touches_hero(slime)) {
        hero = thing_at_start(hero.entity);
    }
}

static void step_thing(thing_t *thing) {
    if (thing->entity->type == KILN_ENTITY_SLIME) {
        step_slime(thing);
    } else if (thing->entity->type == KILN_ENTITY_EMBER && touches_hero(thing)) {
        thing->is_gone = true;
        score++;
        won_ms = now_ms;
    }
}

void game_step(uint32_t held, uint32_t milliseconds) {
    const int32_t way = ((held & HELD_RIGHT) != 0) - ((held & HELD_LEFT) != 0);
    hero.faces_left = way != 0 ? way < 0 : hero.faces_left;
    if ((held & ~held_before & HELD_JUMP) != 0 && hero.is_standing) {
        hero.speed_y = -setting(&hero, KILN_SETTING_JUMP);
    }
    held_before = held;
    for (spare_ms += milliseconds; spare_ms >= STEP_MS; spare_ms -= STEP_MS, now_ms += STEP_MS) {
        hero.speed_x = way * setting(&hero, KILN_SETTING_SPEED);
        move(&hero);
        for (uint32_t i = 0; i < bundle->level.entity_count; i++) {
            if (!things[i].is_gone) {
                step_thing(&things[i]);
            }
        }
    }
    if (hero.y > map.bottom) {
        hero = thing_at_start(hero.entity);
    } else if (score != 0 && score == embers && now_ms - won_ms > 4000) {
        game_start();
    }
}

static int32_t clamp(int32_t value, int32_t least, int32_t most) {
    return value < least || most < least ? least : value > most ? most : value;
}

void game_draw(kiln_flat_list *list) {
    const int32_t x = (int32_t)(hero.x + hero.entity->width / 2); /* of the hero's feet */
    const int32_t y = (int32_t)(hero.y + hero.entity->height);
    kiln_flat_view view = {.time_ms = now_ms, .hides_typed_entities = true};
    view.x = clamp(x - SCREEN_WIDTH / 2, map.left, map.right - SCREEN_WIDTH);
    view.y = clamp(y - SCREEN_HEIGHT / 2, map.top, map.bottom - SCREEN_HEIGHT);
    kiln_flat_begin(list, bundle, &view);
    for (uint32_t i = 0; i < bundle->level.entity_count; i++) {
        if (!things[i].is_gone && things[i].entity->type != 0) {
            kiln_flat_add_entity(list, i, (int32_t)(things[i].x - things[i].entity->x),
                                 (int32_t)(things[i].y - things[i].entity->y));
        }
    }
    const uint32_t on_foot = hero.speed_x != 0 ? GAME_ANIMATION_HERO_RUN : GAME_ANIMATION_HERO_IDLE;
    const uint32_t in_air = hero.speed_y < 0 ? GAME_ANIMATION_HERO_JUMP : GAME_ANIMATION_HERO_FALL;
    kiln_flat_add(list, bundle,
                  &(kiln_flat_sprite){hero.is_standing ? on_foot : in_air, now_ms, .x = x, .y = y,
                                      .flips = hero.faces_left ? KILN_FLIP_X : 0, .layer = ledges});
    for (int32_t i = 0; i < embers; i++) {
        const uint32_t flame = i < score ? GAME_ANIMATION_SCORE_LIT : GAME_ANIMATION_SCORE_UNLIT;
        kiln_flat_add(list, bundle,
                      &(kiln_flat_sprite){flame, .x = 16 + 11 * i, .y = 14, .is_on_screen = true});
    }
    if (score != 0 && score == embers) {
        kiln_flat_add(list, bundle,
                      &(kiln_flat_sprite){GAME_SPRITE_WELL_DONE, .x = SCREEN_WIDTH / 2, .y = 64,
                                          .is_on_screen = true});
    }
    kiln_flat_end(list);
}
