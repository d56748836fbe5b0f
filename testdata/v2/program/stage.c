/* 2.5D frames and terrain. */
#include "kiln_decode.h"
#include "kiln_view.h"
#include "program.h"

static const kiln_sky sky = {0x2040C0FF, 0xA0C0E0FF, 0x302010FF};

static void show_vertices(const char *title, const kiln_vertex *corners) {
    printf("\n  %s", title);
    for (const kiln_vertex *c = corners; c < corners + 4; c++) {
        printf(" %d,%d,%d:%u,%u", c->x, c->y, c->z, c->u, c->v);
    }
}

static void show_lens(const kiln_stage *stage) {
    const kiln_lens l = kiln_lens_of(stage, 4, 3);
    float point[3];
    kiln_lens_point(&l, 2 * KILN_ONE, KILN_ONE / 2, KILN_ONE / 4, point);
    printf("\nlens");
    SHOW(l.origin_x), SHOW(l.origin_y), SHOW(l.spread_x), SHOW(l.spread_y), SHOW(l.farthest);
    CHECK(l.nearest > 0 && l.nearest < KILN_CELL_UNITS);
    CHECK(kiln_lens_holds(&l, 3, 1) && !kiln_lens_holds(&l, 3000, 1));
    for (size_t i = 0; i < 3; i++) {
        SHOW(l.eye[i]), SHOW(l.forward[i]), SHOW(point[i]);
    }
    kiln_quad quad;
    kiln_vertex corners[4];
    CHECK(kiln_scene_quad(stage->scene, 3, 1, KILN_FACE_WEST, &quad));
    CHECK(kiln_lens_quad(&l, &quad, corners));
    show_vertices("wall", corners);
    CHECK(kiln_lens_billboard(&l, &stage->billboards[0], corners));
    show_vertices("billboard", corners);
    SHOW(kiln_billboard_light(stage->scene, &stage->billboards[0]));
}

void show_stage(const kiln_catalogue *catalogue) {
    const kiln_bundle room = load_bundle(catalogue, GAME_LEVEL_ROOM);
    const kiln_file file = load_entry(catalogue, "walls.tex");
    kiln_texture texture;
    REQUIRE(kiln_texture_open(&texture, file.data, file.size));
    uint8_t rgba[2][8 * 8 * 4];
    CHECK(kiln_decode(&texture, 0, 0, rgba[0], 256) && kiln_decode(&texture, 1, 0, rgba[1], 256));
    kiln_sheet sheet = kiln_sheet_of(&texture);
    CHECK(sheet.texture == &texture && sheet.tile_count == 2 && sheet.tile_width == 8);
    sheet.rgba = rgba[0];
    kiln_scene scene;
    REQUIRE(kiln_scene_from_level(&scene, &room.level));
    scene.sheets = &sheet;
    scene.sheet_count = 1;

    kiln_stage stage;
    ZERO(stage);
    stage.scene = &scene;
    stage.camera.x = KILN_ONE * 9 / 8;
    stage.camera.y = KILN_ONE * 11 / 8;
    kiln_visibility seen;
    const size_t size = kiln_visibility_bytes(&scene);
    REQUIRE(kiln_visibility_init(&seen, &scene, take(size), size));
    kiln_look(&seen, &scene, &stage.camera);
    kiln_draw_list list;
    REQUIRE(kiln_draw_init(&list, take(kiln_draw_bytes(8)), kiln_draw_bytes(8)));
    REQUIRE(kiln_draw_scene(&list, &scene, &seen, &stage.camera));
    kiln_draw_sort(&list);
    const kiln_call call = kiln_key_unpack(list.keys[0]);
    CHECK(kiln_call_tile(&call, &sheet) + 1 == list.batches[call.batch].quads[0].tile);

    kiln_billboard props[2];
    ZERO(props);
    for (uint32_t i = 0; i < 2; i++) {
        props[i].sheet = &sheet;
        props[i].tile = i;
        props[i].x = KILN_ONE * (4 + (int32_t)i) / 2;
        props[i].y = KILN_ONE * (5 + (int32_t)i) / 4;
        props[i].lift = KILN_ONE / 8;
        props[i].width = KILN_ONE / 4;
        props[i].height = KILN_ONE / 2;
    }
    kiln_billboards_sort(props, 2, &stage.camera);
    CHECK(props[0].tile == 1 && kiln_billboard_may_show(&props[0], &seen));

    stage.list = &list;
    stage.billboards = props;
    stage.billboard_count = 2;
    stage.sky = sky;
    kiln_fog *fog = &stage.fog;
    fog->colour = 0x808890FF;
    fog->start = KILN_ONE;
    fog->end = 4 * KILN_ONE;
    stage.reach = 10 * KILN_ONE;
    stage.is_smooth = false;
    stage.hides_sky = !seen.sky;
    kiln_canvas canvas;
    const size_t bytes = kiln_canvas_bytes(32, 24);
    REQUIRE(kiln_canvas_init(&canvas, 32, 24, take(bytes), bytes));
    kiln_render_stage(&canvas, &stage);
    printf("\nstage %08lx", (unsigned long)checksum(canvas.rgba, (size_t)32 * 24 * 4));
    show_lens(&stage);
}

/* Its steps are the renderer's to choose, so only what any choice gives is printed. */
void show_terrain(const kiln_catalogue *catalogue) {
    const kiln_file file = load_entry(catalogue, "island.terrain");
    kiln_terrain terrain;
    REQUIRE(kiln_terrain_open(&terrain, file.data, file.size));
    kiln_voxel_view view;
    ZERO(view);
    view.camera.z = 300 * KILN_ONE;
    view.horizon = 8;
    view.distance = 20;
    const kiln_sky plain = {0xFF00FFFF, 0xFF00FFFF, 0xFF00FFFF};
    uint16_t texels[12 * 8];
    kiln_voxel_frame frame;
    ZERO(frame);
    frame.texels = texels;
    frame.width = 12;
    frame.height = 8;
    frame.format = KILN_N64_RGBA16;
    REQUIRE(kiln_render_terrain_frame(&frame, &terrain, &view, &plain));
    printf("\nseen sky %04x", texels[95]);
    frame.format = KILN_GX_RGB565;
    REQUIRE(kiln_render_terrain_frame(&frame, &terrain, &view, &plain));
    printf(" %04x", texels[95]);

    view.camera.z = 100 * KILN_ONE;
    view.horizon = 0;
    view.distance = 200;
    REQUIRE(kiln_render_terrain_frame(&frame, &terrain, &view, &plain));
    CHECK(texels[95] != 0xF81F);
}
