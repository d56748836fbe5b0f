#include "project/sprite.h"

#include "image/grid.h"
#include "level/scale.h"
#include "project/names.h"

enum {
    USUAL_MS = 100,
    MOST_WRITTEN_OUT = 4096 /* frames of a ping-pong that ends */
};

/* A frame, before it is in any run. */
typedef struct cel {
    uint32_t look;
    uint32_t ms;
    kiln_range slices;
} cel_t;

typedef struct maker {
    project_t *project;
    const sprite_t *sprite;
    album_t *album;
    LIST(cel_t) cels;
    run_list_t runs;
    map_t tags;
} maker_t;

typedef struct point {
    int64_t x, y;
} point_t;

static point_t pivot_of(const painting_t *painting, uint32_t frame, const cutting_t *cutting) {
    const pivot_t *given = &painting->settings.pivot;
    if (given->is_given) {
        return (point_t){(int64_t)(given->is_share ? given->x * cutting->width : given->x),
                         (int64_t)(given->is_share ? given->y * cutting->height : given->y)};
    }
    point_t pivot = {0, 0};
    if (painting->settings.grid.width == 0) {
        picture_pivot(&painting->picture, frame, &pivot.x, &pivot.y);
    }
    return pivot;
}

static int32_t scaled(const maker_t *maker, int64_t pixels) {
    const int64_t most = KILN_ART_MAX_REACH / KILN_SUBPIXELS;
    const int64_t result = level_scale_pixels(pixels, maker->project->options.scale);
    return (int32_t)(result < -most ? -most : result > most ? most : result);
}

static kiln_box box_of(const maker_t *maker, picture_box_t box, point_t from) {
    return (kiln_box){scaled(maker, box.x - from.x), scaled(maker, box.y - from.y),
                      scaled(maker, box.x - from.x + box.width),
                      scaled(maker, box.y - from.y + box.height)};
}

/* On a grid, a slice belongs to the cell that its corner is in. */
static kiln_range add_slices(maker_t *maker, const painting_t *painting, uint32_t frame,
                             const cutting_t *cutting, point_t pivot) {
    album_t *album = maker->album;
    kiln_range range = {(uint32_t)album->slices.count, 0};
    const point_t origin = {pivot.x + cutting->x, pivot.y + cutting->y};
    for (uint32_t i = 0; i < painting->picture.slice_count; i++) {
        const picture_slice_key_t *key = picture_slice_at(&painting->picture.slices[i], frame);
        if (key == NULL || (painting->settings.grid.width != 0 &&
                            ((uint32_t)key->box.x - cutting->x >= cutting->width ||
                             (uint32_t)key->box.y - cutting->y >= cutting->height))) {
            continue;
        }
        const point_t inner = {origin.x - key->box.x, origin.y - key->box.y};
        const kiln_box box = box_of(maker, key->box, origin);
        *LIST_PUSH(&maker->project->job->arena, &album->slices) = (album_slice_t){
            painting->picture.slices[i].name,
            {.box = box,
             .centre = key->has_centre ? box_of(maker, key->centre, inner) : box,
             .pivot_x = scaled(maker, (key->has_pivot ? key->pivot_x : 0) - inner.x),
             .pivot_y = scaled(maker, (key->has_pivot ? key->pivot_y : 0) - inner.y)}};
        range.count++;
    }
    return range.count != 0 ? range : (kiln_range){0, 0};
}

static bool add_cel(maker_t *maker, const painting_t *painting, uint32_t frame, cutting_t cutting) {
    job_t *job = maker->project->job;
    scenery_t *scenery = &maker->album->scenery;
    const point_t pivot = pivot_of(painting, frame, &cutting);
    const int32_t width = scaled(maker, cutting.width), height = scaled(maker, cutting.height);
    const int32_t x = scaled(maker, -pivot.x), y = scaled(maker, -pivot.y);
    if (width > UINT16_MAX || height > UINT16_MAX || x != (int16_t)x || y != (int16_t)y) {
        return job_error(
            job, IN_FILE(painting->picture.path),
            "a frame of %dx%d with its pivot at %d,%d is too large; sides have 16 bits", width,
            height, -x, -y);
    }
    if (scenery->looks.count == KILN_ART_MAX_ITEMS) {
        return job_error(job, IN_FILE(painting->picture.path),
                         "with it, its set of sprites passes the limit of %u frames; use a larger "
                         "grid, or more sets",
                         KILN_ART_MAX_ITEMS);
    }
    const uint32_t ms =
        painting->settings.ms != 0 ? painting->settings.ms : painting->picture.delays[frame];
    const cel_t cel = {(uint32_t)scenery->looks.count, ms,
                       add_slices(maker, painting, frame, &cutting, pivot)};
    *LIST_PUSH(&job->arena, &maker->cels) = cel;
    *LIST_PUSH(&job->arena, &scenery->looks) =
        (look_t){.cutting = cutting,
                 .picture = {.width = (uint16_t)(width != 0 ? width : 1),
                             .height = (uint16_t)(height != 0 ? height : 1),
                             .x = (int16_t)x,
                             .y = (int16_t)y}};
    return true;
}

static void add_numbers(arena_t *arena, number_list_t *numbers, size_t first, size_t end) {
    for (size_t i = first; i < end; i++) {
        *LIST_PUSH(arena, numbers) = (uint32_t)i;
    }
}

/* The picture's tags, and the run that kiln.json puts all its frames in. */
static void add_runs(maker_t *maker, const painting_t *painting, size_t first, size_t per_frame) {
    arena_t *arena = &maker->project->job->arena;
    for (uint32_t i = 0; i < painting->picture.animation_count; i++) {
        const picture_animation_t *tag = &painting->picture.animations[i];
        run_t *run = LIST_PUSH(arena, &maker->runs);
        *run = (run_t){.name = *tag->name != '\0' ? tag->name : "tag",
                       .direction = tag->direction,
                       .plays = tag->repeats};
        add_numbers(arena, &run->frames, first + tag->first * per_frame,
                    first + (tag->last + 1) * per_frame);
    }
    const char *name = painting->settings.animation;
    if (name == NULL) {
        return;
    }
    size_t at = 0;
    while (at < maker->runs.count && !text_equal(maker->runs.items[at].name, name)) {
        at++;
    }
    if (at == maker->runs.count) {
        LIST_PUSH(arena, &maker->runs)->name = name;
    }
    add_numbers(arena, &maker->runs.items[at].frames, first, maker->cels.count);
}

/* Past the last cell and its margin, and so in no frame. */
static bool shows_past(const image_t *image, uint64_t right, uint64_t bottom) {
    for (uint32_t y = 0; y < image->height; y++) {
        for (uint64_t x = y < bottom ? right : 0; x < image->width; x++) {
            if (image_row(image, y)[x].a != 0) {
                return true;
            }
        }
    }
    return false;
}

static void warn_of_spare_pixels(job_t *job, const picture_t *picture, const tiling_t *tiling,
                                 const tile_grid_t *grid) {
    const tile_corner_t last = tile_grid_corner(grid, (uint32_t)tile_grid_count(grid) - 1);
    const uint32_t border = tiling->margin > tiling->spacing ? tiling->margin : tiling->spacing;
    for (uint32_t i = 0; i < picture->frame_count; i++) {
        if (shows_past(&picture->frames[i], (uint64_t)last.x + tiling->tile.width + border,
                       (uint64_t)last.y + tiling->tile.height + border)) {
            job_warning(job, WARNING_SHEET_GRID, IN_FILE(picture->path),
                        "it is %ux%u, and what it shows past %u by %u frames of %ux%u is left out; "
                        "check its grid, margin and spacing in kiln.json",
                        picture->width, picture->height, grid->columns, grid->rows,
                        tiling->tile.width, tiling->tile.height);
            return;
        }
    }
}

static bool add_cels(maker_t *maker, const painting_t *painting) {
    const picture_t *picture = &painting->picture;
    const file_settings_t *settings = &painting->settings;
    const tiling_t tiling =
        settings->grid.width != 0
            ? (tiling_t){settings->grid, settings->margin, settings->spacing, GRID_RULE_TILED}
            : (tiling_t){{picture->width, picture->height}, 0, 0, GRID_RULE_TILED};
    const tile_grid_t grid = tile_grid_of(tiling, picture->width, picture->height);
    if (tile_grid_count(&grid) == 0) {
        return job_error(maker->project->job, IN_FILE(picture->path),
                         "it is %ux%u, and holds no frame of the grid of %ux%u in kiln.json",
                         picture->width, picture->height, tiling.tile.width, tiling.tile.height);
    }
    warn_of_spare_pixels(maker->project->job, picture, &tiling, &grid);
    const size_t first = maker->cels.count;
    for (uint32_t frame = 0; frame < picture->frame_count; frame++) {
        for (uint32_t cell = 0; cell < tile_grid_count(&grid); cell++) {
            const tile_corner_t corner = tile_grid_corner(&grid, cell);
            if (!add_cel(maker, painting, frame,
                         (cutting_t){&picture->frames[frame], (uint32_t)corner.x,
                                     (uint32_t)corner.y, tiling.tile.width, tiling.tile.height})) {
                return false;
            }
        }
    }
    add_runs(maker, painting, first, (size_t)tile_grid_count(&grid));
    return true;
}

static kiln_box box_round(kiln_box a, kiln_box b) {
    return (kiln_box){a.left < b.left ? a.left : b.left, a.top < b.top ? a.top : b.top,
                      a.right > b.right ? a.right : b.right,
                      a.bottom > b.bottom ? a.bottom : b.bottom};
}

/* How many frames are written, and how often they play. Each way of a ping-pong is one play. */
static size_t length_of(const run_t *run, uint32_t *plays) {
    const size_t count = run->frames.count;
    *plays = run->plays;
    if (run->direction < PICTURE_PING_PONG || count == 1) {
        return count;
    }
    const size_t written_out = 1 + (count - 1) * run->plays;
    if (run->plays != 0 && (written_out <= MOST_WRITTEN_OUT || run->plays <= 2)) {
        *plays = 1;
        return written_out;
    }
    *plays = (run->plays + 1) / 2;
    return 2 * (count - 1);
}

static size_t place_in(const run_t *run, size_t step) {
    const size_t last = run->frames.count - 1;
    const size_t turn = last != 0 ? step % (2 * last) : 0;
    const size_t forwards = turn <= last ? turn : 2 * last - turn;
    return run->direction == PICTURE_REVERSE || run->direction == PICTURE_PING_PONG_REVERSE
               ? last - forwards
               : forwards;
}

static void add_animation(maker_t *maker, const run_t *run) {
    project_t *project = maker->project;
    arena_t *arena = &project->job->arena;
    scenery_t *scenery = &maker->album->scenery;
    project_animation_t *listed = LIST_PUSH(arena, &project->animations);
    *listed = (project_animation_t){
        .sprite = maker->sprite->name,
        .tag = run->name != NULL ? names_unique(arena, &maker->tags, run->name, "-") : NULL,
        .set = maker->sprite->set,
        .shown.id = (uint32_t)project->animations.count};
    *LIST_PUSH(arena, &maker->album->animation_names) =
        listed->tag != NULL ? text_format(arena, "%s:%s", listed->sprite, listed->tag)
                            : listed->sprite;
    kiln_animation *animation = LIST_PUSH(arena, &scenery->animations);
    animation->frames =
        (kiln_range){(uint32_t)scenery->frames.count, (uint32_t)length_of(run, &animation->plays)};
    uint64_t end_ms = 0;
    for (size_t step = 0; step < animation->frames.count; step++) {
        const size_t at = place_in(run, step);
        const cel_t *cel = &maker->cels.items[run->frames.items[at]];
        const uint32_t ms = run->ms.count != 0 ? run->ms.items[at % run->ms.count] : cel->ms;
        end_ms += ms != 0 || animation->frames.count == 1 ? ms : USUAL_MS;
        *LIST_PUSH(arena, &scenery->frames) =
            (kiln_frame){cel->look, (uint32_t)end_ms, cel->slices};
        const kiln_picture *picture = &scenery->looks.items[cel->look].picture;
        const kiln_box box = {picture->x, picture->y, picture->x + picture->width,
                              picture->y + picture->height};
        listed->shown.first = step == 0 ? box : listed->shown.first;
        listed->shown.all = step == 0 ? box : box_round(listed->shown.all, box);
    }
    if (end_ms > UINT32_MAX) {
        job_error(project->job, IN_FILE(maker->sprite->paintings.items[0]->picture.path),
                  "an animation of it lasts over the limit of 49 days; shorten its frames");
    }
}

static bool check_run(const maker_t *maker, const run_t *run) {
    for (size_t i = 0; i < run->frames.count; i++) {
        if (run->frames.items[i] >= maker->cels.count) {
            return job_error(maker->project->job, run->place,
                             "the animation '%s' has frame %u, but those of '%s' are 0 to %zu",
                             run->name, run->frames.items[i], maker->sprite->name,
                             maker->cels.count - 1);
        }
    }
    return true;
}

/* A run in kiln.json takes the place of a tag of its name. */
static void add_given_runs(maker_t *maker, const run_list_t *given) {
    for (size_t i = 0; i < given->count; i++) {
        size_t at = 0;
        while (at < maker->runs.count &&
               !text_equal(maker->runs.items[at].name, given->items[i].name)) {
            at++;
        }
        run_t *run = at < maker->runs.count ? &maker->runs.items[at]
                                            : LIST_PUSH(&maker->project->job->arena, &maker->runs);
        *run = given->items[i];
    }
}

void sprite_add(project_t *project, const sprite_t *sprite) {
    maker_t maker = {
        .project = project, .sprite = sprite, .album = project->sets.items[sprite->set].album};
    for (size_t i = 0; i < sprite->paintings.count; i++) {
        if (!add_cels(&maker, sprite->paintings.items[i])) {
            return;
        }
    }
    for (size_t i = 0; i < sprite->paintings.count; i++) {
        add_given_runs(&maker, &sprite->paintings.items[i]->settings.animations);
    }
    run_t whole = {0};
    add_numbers(&project->job->arena, &whole.frames, 0, maker.cels.count);
    add_animation(&maker, &whole);
    for (size_t i = 0; i < maker.runs.count; i++) {
        if (check_run(&maker, &maker.runs.items[i])) {
            add_animation(&maker, &maker.runs.items[i]);
        }
    }
}
