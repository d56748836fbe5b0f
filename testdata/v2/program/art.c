/* Art, poses, tiles' shapes and grids. */
#include "kiln_grid.h"
#include "program.h"

static void show_box(const char *name, kiln_box box) {
    printf(" %s=%ld,%ld,%ld,%ld", name, (long)box.left, (long)box.top, (long)box.right,
           (long)box.bottom);
}

static void show_placing(kiln_placing p) {
    SHOW(p.x), SHOW(p.y), SHOW(p.across_x), SHOW(p.across_y), SHOW(p.down_x), SHOW(p.down_y);
}

static void show_slice(const kiln_art *art, const kiln_slice *s) {
    printf(" slice '%s'", art->strings + s->name);
    show_box("box", s->box), show_box("centre", s->centre), SHOW(s->pivot_x), SHOW(s->pivot_y);
}

static void show_stratum(const kiln_art *art, const kiln_stratum *s) {
    printf("\n  stratum");
    SHOW(s->layer), SHOW(s->flags), SHOW(s->colour), SHOW(s->parallax_x), SHOW(s->parallax_y);
    SHOW(s->period_x), SHOW(s->period_y), SHOW(s->first_tile), show_box("reach", s->reach);
    const kiln_grid *g = &s->grid;
    printf("\n    grid");
    SHOW(g->x), SHOW(g->y), SHOW(g->across_x), SHOW(g->across_y), SHOW(g->down_x), SHOW(g->down_y);
    SHOW(g->stagger_x), SHOW(g->stagger_y), SHOW(g->cell_width), SHOW(g->cell_height);
    SHOW(g->flags);
    for (uint32_t i = 0; i < s->tiles.count; i++) {
        printf(" %u", art->tiles[s->tiles.first + i]);
    }
    for (uint32_t i = 0; i < s->decals.count; i++) {
        const kiln_decal *d = &art->decals[s->decals.first + i];
        printf("\n    decal");
        SHOW(d->picture), SHOW(d->animation), SHOW(d->entity), SHOW(d->colour);
        show_placing(d->placing), show_box("box", d->box);
    }
}

static void show_animation(const kiln_art *art, const kiln_animation *a) {
    bool has_ended = false;
    printf("\n  animation '%s'", art->strings + a->name);
    SHOW(a->plays), SHOW(kiln_art_frame(art, a, 1, 1000, &has_ended) - art->frames);
    SHOW(has_ended);
    for (uint32_t i = 0; i < a->frames.count; i++) {
        const kiln_frame *f = &art->frames[a->frames.first + i];
        printf(" (%lu until %lu, slices %lu+%lu)", (unsigned long)f->picture,
               (unsigned long)f->end_ms, (unsigned long)f->slices.first,
               (unsigned long)f->slices.count);
    }
}

static void show_page(const kiln_page_record *r, const kiln_page *p) {
    printf("\n  page");
    SHOW(r->texture), SHOW(r->tile), SHOW(r->palette), SHOW(r->rows), SHOW(r->alpha);
    SHOW(r->flags), SHOW(p->texture->format), SHOW(p->bytes), SHOW(p->bank);
    SHOW(checksum(p->texels, p->bytes)), SHOW(p->tlut != NULL);
    CHECK((p->tlut != NULL) == (p->tlut_entries != 0));
    CHECK(p->tile == r->tile && p->palette == r->palette && p->rows == r->rows);
    CHECK(p->alpha == r->alpha && p->flags == r->flags && p->handle == NULL);
}

void show_art(const kiln_art *art) {
    const kiln_art_record *i = art->info;
    CHECK(i->header.kind == KILN_KIND_ART && i->header.version <= KILN_ART_VERSION);
    printf("\nart");
    SHOW(i->flags), SHOW(i->first_id), show_box("bounds", i->bounds), SHOW(i->background);
    SHOW(i->anchor_x), SHOW(i->anchor_y);
    for (uint32_t n = 0; n < art->texture_count; n++) {
        printf(" '%s'", art->strings + art->texture_names[n]);
    }
    for (uint32_t n = 0; n < art->stratum_count; n++) {
        show_stratum(art, &art->strata[n]);
    }
    for (uint32_t n = 0; n < art->animation_count; n++) {
        show_animation(art, &art->animations[n]);
    }
    for (uint32_t n = 0; n < i->tables[KILN_ART_SLICES].count; n++) {
        printf("\n ");
        show_slice(art, &art->slices[n]);
    }
    for (uint32_t n = 0; n < art->page_count; n++) {
        show_page(&art->page_records[n], &art->pages[n]);
    }
    for (uint32_t n = 0; n < i->tables[KILN_ART_PICTURES].count; n++) {
        const kiln_picture *p = &art->pictures[n];
        printf("\n  picture");
        SHOW(p->first), SHOW(p->count), SHOW(p->width), SHOW(p->height), SHOW(p->x);
        SHOW(p->y), SHOW(p->flags);
    }
    for (uint32_t n = 0; n < i->tables[KILN_ART_PIECES].count; n++) {
        const kiln_piece *p = &art->pieces[n];
        printf("\n  piece");
        SHOW(p->x), SHOW(p->y), SHOW(p->width), SHOW(p->height), SHOW(p->u), SHOW(p->v);
        SHOW(p->page), SHOW(p->flips);
    }
}

static void show_pose(kiln_pose p) {
    printf("\nseen pose");
    SHOW(p.index), SHOW(p.count), SHOW(p.length_ms), SHOW(p.has_ended), SHOW(p.frame->end_ms);
    SHOW(p.picture->width), SHOW(p.picture->height), SHOW(p.picture->x), SHOW(p.picture->y);
    const kiln_slice *hit = kiln_pose_slice(&p, "hit");
    if (hit != NULL) {
        show_slice(p.art, hit);
    }
}

void show_poses(const kiln_bundle *cave) {
    show_pose(kiln_pose_at(cave, GAME_SPRITE_HERO, 0, 0));
    show_pose(kiln_pose_at(cave, GAME_ANIMATION_HERO_RUN, 1, 70));
    show_pose(kiln_pose_at(cave, GAME_ANIMATION_COIN_SPIN, 0, 500));
    CHECK(kiln_pose_at(cave, GAME_ANIMATION_BOSS_ROAR, 0, 0).art == NULL);
    CHECK(kiln_pose_at(cave, GAME_ANIMATION_COUNT + 1, 0, 0).art == NULL);
    CHECK(kiln_animation_named(cave, "sprites/hero:idle") == GAME_ANIMATION_HERO_IDLE);
    CHECK(kiln_entity_decal(cave, 0)->animation == GAME_ANIMATION_HERO_RUN);

    const kiln_level *level = &cave->level;
    const kiln_range hero = level->entities[0].settings;
    const char *const moods[KILN_SCHEMA_ENUM_MOOD_COUNT] = {KILN_SCHEMA_ENUM_MOOD_NAMES};
    CHECK(level->info->schema_hash == KILN_SCHEMA_HASH);
    CHECK(level->entities[0].type == KILN_ENTITY_HERO);
    CHECK(kiln_int(kiln_setting(level, hero, "mood"), 0) == KILN_ENUM_MOOD_CROSS);
    printf("\nseen hero '%s'", moods[KILN_ENUM_MOOD_CROSS]);
    SHOW(kiln_int(kiln_setting_by_id(level, hero, KILN_SETTING_SPEED, 0), 0));
}

void show_tiles(const kiln_level *level) {
    const kiln_layer *walls = kiln_grid_named(level, "walls");
    const kiln_tile_source tile = kiln_layer_tile(level, walls, kiln_cell(level, walls, 0, 0));
    CHECK(kiln_same_grid_name("Wall", "walls") && kiln_grid_named(level, "things") == NULL);
    const kiln_shape_kind kind = kiln_shape_kind_named("capsule");
    CHECK(kind == KILN_SHAPE_CAPSULE);
    CHECK(kiln_tile_shape(level, tile, 9).kind == KILN_SHAPE_NONE);
    CHECK(kiln_shape_item(level, tile.attributes, 1, "points.x", 0).count == 3);
    for (uint32_t i = 0; i < kiln_tile_shape_count(level, tile); i++) {
        const kiln_shape s = kiln_tile_shape(level, tile, i);
        printf("\nseen shape '%s' '%s'", s.name, s.class_name);
        SHOW(s.kind), SHOW(s.x), SHOW(s.y), SHOW(s.width), SHOW(s.height), SHOW(s.rotation);
        printf(" grip=%ld", (long)kiln_int(kiln_shape_setting(level, &s, "grip"), -1));
        for (uint32_t n = 0; n < s.point_count; n++) {
            const kiln_point point = kiln_shape_point(level, &s, n);
            SHOW(point.x), SHOW(point.y);
        }
    }
    for (uint32_t n = 0; n < kiln_tile_frame_count(level, tile); n++) {
        const kiln_tile_frame frame = kiln_tile_frame_of(level, tile, n);
        printf("\nseen tile");
        SHOW(frame.tile), SHOW(frame.duration);
    }
}

static void show_cell(void *grid, int32_t column, int32_t row) {
    const kiln_spot corner = kiln_cell_corner((const kiln_grid *)grid, column, row);
    printf(" %ld,%ld@%ld,%ld", (long)column, (long)row, (long)kiln_pixel_at(corner.x),
           (long)kiln_pixel_at(corner.y));
}

void show_grid(const kiln_art *art) {
    const kiln_stratum *stratum = art->strata;
    while (stratum->tiles.count == 0) {
        stratum++;
    }
    kiln_grid grid = stratum->grid;
    const kiln_box cells = {0, 0, 3, 2};
    printf("\nseen grid");
    SHOW(kiln_grid_is_upright(&grid));
    kiln_grid_walk(&grid, cells, show_cell, &grid);

    kiln_picture tall;
    ZERO(tall);
    tall.width = 8;
    tall.height = 12;
    printf("\n  placed");
    SHOW(kiln_tile_drop(&tall, KILN_FLIP_DIAGONAL));
    const uint32_t flip = kiln_grid_is_upright(&grid) ? KILN_FLIP_DIAGONAL : KILN_FLIP_Y;
    show_placing(kiln_place_tile(&grid, &tall, flip | KILN_FLIP_X));
    const kiln_placing turned = kiln_placing_of(KILN_FLIP_Y, 2 * KILN_ONE, KILN_ONE, 16384);
    const kiln_spot spot = kiln_place_point(&turned, 3, 5);
    SHOW(spot.x), SHOW(spot.y);
}
