/* Tiled's maps, in JSON or XML: the map itself, and its tree of layers made flat. */
#include "level/importers/tiled/tiled.h"
#include "base/path.h"
#include "level/import.h"
#include "syntax/xml.h"

#define WHITE 0xFFFFFFFFU

static const field_t map_fields[] = {
    {"class", "class", FIELD_TEXT, 0, NULL},
    {"width", "columns", FIELD_INT, 0, NULL},
    {"height", "rows", FIELD_INT, 0, NULL},
    {"tilewidth", "tile_width", FIELD_INT, 0, NULL},
    {"tileheight", "tile_height", FIELD_INT, 0, NULL},
    {"infinite", "infinite", FIELD_BOOL, 0, NULL},
    {"orientation", "orientation", FIELD_TEXT, 0, "orthogonal"},
    {"renderorder", "render_order", FIELD_TEXT, 0, "right-down"},
    {0},
};

static const field_t backdrop_fields[] = {
    {"parallaxoriginx", "parallax_origin_x", FIELD_FLOAT, 0, NULL},
    {"parallaxoriginy", "parallax_origin_y", FIELD_FLOAT, 0, NULL},
    {"backgroundcolor", "background_colour", FIELD_COLOUR, 0, NULL},
    {0},
};

static const char map_keys[] =
    " backgroundcolor compressionlevel editorsettings hexsidelength layers nextlayerid nextobjectid"
    " parallaxoriginx parallaxoriginy properties propertytypes skewx skewy staggeraxis"
    " staggerindex tiledversion tilesets type version ";

static const field_t layer_fields[] = {
    {"class", "class", FIELD_TEXT, 0, NULL},
    {"mode", "blend_mode", FIELD_TEXT, 0, "normal"},
    {"draworder", "draw_order", FIELD_TEXT, 0, "topdown"},
    {"transparentcolor", "transparent_colour", FIELD_COLOUR, 0, NULL},
    {0},
};

/* Those of every layer, and then of one kind. */
#define LAYER_KEYS(more)                                                                           \
    " height id locked name offsetx offsety opacity parallaxx parallaxy properties propertytypes"  \
    " tintcolor type visible width x y " more " "

/* What a group passes on to the layers in it. */
typedef struct look {
    const char *group; /* the names of the groups round it, outermost first; NULL for none */
    double x, y, parallax_x, parallax_y, opacity;
    uint32_t tint;
    bool visible;
} look_t;

static uint32_t multiply_colours(uint32_t a, uint32_t b) {
    uint32_t product = 0;
    for (uint32_t shift = 0; shift < 32; shift += 8) {
        product |= ((a >> shift & 0xFF) * (b >> shift & 0xFF) + 127) / 255 << shift;
    }
    return product;
}

static look_t read_look(tiled_t *tiled, const json_t *record, look_t look) {
    job_t *job = tiled->job;
    look.x += json_real(job, json_member(record, "offsetx"), 0);
    look.y += json_real(job, json_member(record, "offsety"), 0);
    look.parallax_x *= json_real(job, json_member(record, "parallaxx"), 1);
    look.parallax_y *= json_real(job, json_member(record, "parallaxy"), 1);
    look.opacity *= json_real(job, json_member(record, "opacity"), 1);
    look.visible = json_bool(job, json_member(record, "visible"), true) && look.visible;
    look.tint = multiply_colours(
        look.tint, intake_colour(&tiled->intake, json_member(record, "tintcolor"), WHITE));
    return look;
}

static void read_layers(tiled_t *tiled, const tiled_file_t *map, const json_t *parent,
                        look_t inherited);

/* Each of these finishes the level's last layer. */
typedef void read_contents_t(tiled_t *tiled, const tiled_file_t *map, const json_t *record,
                             level_layer_t *layer, look_t look);

static void read_tile_layer(tiled_t *tiled, const tiled_file_t *map, const json_t *record,
                            level_layer_t *layer, look_t look) {
    (void)map;
    (void)look;
    layer->tile_width = tiled->grid.tile_width;
    layer->tile_height = tiled->grid.tile_height;
    tiled_read_cells(tiled, record, layer);
}

static void read_object_layer(tiled_t *tiled, const tiled_file_t *map, const json_t *record,
                              level_layer_t *layer, look_t look) {
    (void)look;
    JSON_EACH(item, json_array(tiled->job, json_member(record, "objects"))) {
        if (!intake_count(&tiled->intake, 1, layer->place)) {
            return;
        }
        tiled_object_t object = tiled_read_object(tiled, map, item);
        if (object.id != 0) {
            *LIST_PUSH(tiled->arena, &tiled->object_ids) =
                (tiled_object_id_t){object.id, (uint32_t)tiled->level->entities.count};
        } else {
            object.id = tiled->next_object_id++; /* as Tiled does on opening an old map */
        }
        tiled_add_entity(tiled, &object);
    }
}

static void read_image_layer(tiled_t *tiled, const tiled_file_t *map, const json_t *record,
                             level_layer_t *layer, look_t look) {
    (void)look;
    job_t *job = tiled->job;
    const char *image = tiled_image(tiled, map, record);
    if (*image != '\0') {
        level_add_setting(tiled->arena, &layer->attributes, "image", level_string(image),
                          layer->place);
    }
    /* Before Tiled 0.15 these were its offset. Later ones keep writing them, beside the offset. */
    if (tiled->is_xml && json_member(record, "offsetx") == NULL) {
        layer->x += json_real(job, json_member(record, "x"), 0);
        layer->y += json_real(job, json_member(record, "y"), 0) -
                    json_real(job, json_member(record, "offsety"), 0);
    }
    layer->flags |= json_bool(job, json_member(record, "repeatx"), false) ? KILN_LAYER_REPEAT_X : 0;
    layer->flags |= json_bool(job, json_member(record, "repeaty"), false) ? KILN_LAYER_REPEAT_Y : 0;
}

static void read_group(tiled_t *tiled, const tiled_file_t *map, const json_t *record,
                       level_layer_t *layer, look_t look) {
    /* A group stays a layer only for what the layers in it cannot carry. */
    const size_t passed_on = (size_t)(look.group != NULL) + (look.tint != WHITE);
    const bool has_more = layer->settings.count != 0 || layer->attributes.count > passed_on ||
                          json_count(json_member(record, "layers")) == 0;
    look.group = intake_name(&tiled->intake, look.group, layer->name, layer->place);
    if (!has_more) {
        tiled->level->layers.count--;
    }
    read_layers(tiled, map, record, look);
}

static const struct layer_type {
    const char *name;
    uint32_t kind;
    read_contents_t *read;
    const char *keys;
} layer_types[] = {
    {"tilelayer", KILN_LAYER_TILES, read_tile_layer,
     LAYER_KEYS("chunks compression data encoding startx starty")},
    {"objectgroup", KILN_LAYER_ENTITIES, read_object_layer, LAYER_KEYS("color objects")},
    {"imagelayer", KILN_LAYER_IMAGE, read_image_layer,
     LAYER_KEYS("image imageheight imagewidth repeatx repeaty")},
    {"group", KILN_LAYER_GROUP, read_group, LAYER_KEYS("layers")},
};

static const struct layer_type *find_layer_type(tiled_t *tiled, const json_t *record) {
    const json_t *value = json_require(tiled->job, json_object(tiled->job, record), "type");
    const char *name = json_text(tiled->job, value, NULL);
    for (size_t i = 0; name != NULL && i < COUNT_OF(layer_types); i++) {
        if (text_equal(layer_types[i].name, name)) {
            return &layer_types[i];
        }
    }
    if (name != NULL) {
        job_warning(tiled->job, WARNING_UNKNOWN_FIELD, json_place(value),
                    "a layer of type '%.40s' is not known, and is left out; it may come from a "
                    "newer editor",
                    name);
    }
    return NULL;
}

static void apply_look(tiled_t *tiled, look_t look, level_layer_t *layer) {
    layer->x = look.x;
    layer->y = look.y;
    layer->parallax_x = look.parallax_x;
    layer->parallax_y = look.parallax_y;
    layer->opacity = look.opacity;
    layer->flags = look.visible ? KILN_LAYER_VISIBLE : 0;
    if (look.group != NULL) {
        level_add_setting(tiled->arena, &layer->attributes, "group", level_string(look.group),
                          layer->place);
    }
    if (look.tint != WHITE) {
        level_add_setting(tiled->arena, &layer->attributes, "tint", level_colour(look.tint),
                          layer->place);
    }
}

static void read_layers(tiled_t *tiled, const tiled_file_t *map, const json_t *parent,
                        look_t inherited) {
    job_t *job = tiled->job;
    JSON_EACH(record, json_array(job, json_member(parent, "layers"))) {
        const struct layer_type *type = find_layer_type(tiled, record);
        if (type == NULL) {
            continue;
        }
        const char *name = json_text(job, json_member(record, "name"), "");
        level_layer_t *layer =
            level_add_layer(job, tiled->level, name, type->kind, json_place(record));
        if (layer == NULL) {
            return;
        }
        const look_t look = read_look(tiled, record, inherited);
        apply_look(tiled, look, layer);
        intake_check_keys(&tiled->intake, record, "a layer", layer_fields, type->keys);
        intake_fields(&tiled->intake, record, layer_fields, NULL, &layer->attributes);
        tiled_add_properties(tiled, tiled_properties(tiled, map, record), NULL, &layer->settings);
        type->read(tiled, map, record, layer, look);
    }
}

/* Describing a tile may find a template, and that a tileset, so the list can grow meanwhile. */
static void finish_tilesets(tiled_t *tiled) {
    level_t *level = tiled->level;
    for (size_t i = 0; i < tiled->tilesets.count; i++) {
        tiled_describe_tiles(tiled, tiled->tilesets.items[i]);
        *LIST_PUSH(tiled->arena, &level->tilesets) = tiled->tilesets.items[i]->result;
    }
    for (size_t i = 0; i < level->layers.count; i++) {
        level_layer_t *layer = &level->layers.items[i];
        if (layer->kind == KILN_LAYER_TILES || layer->kind == KILN_LAYER_ENTITIES) {
            layer->tilesets = (kiln_range){0, (uint32_t)level->tilesets.count};
        }
    }
}

static size_t count_objects(const json_t *parent) {
    size_t count = json_count(json_member(parent, "objects"));
    JSON_EACH(layer, json_member(parent, "layers")) {
        count += count_objects(layer);
    }
    return count;
}

/* 0 for anything but a number. The layer's reader reports that. */
static double number_in(job_t *job, const json_t *record, const char *key) {
    const json_t *value = json_member(record, key);
    double number = 0;
    if (json_kind(value) == JSON_NUMBER) {
        return json_real(job, value, 0);
    }
    return json_kind(value) == JSON_STRING && text_to_real(json_text(job, value, ""), &number)
               ? number
               : 0;
}

/* A layer's width or height in cells: its own, or that of the rectangle round its chunks. */
static double side_of(job_t *job, const json_t *layer, const char *start_key, const char *key) {
    const json_t *chunks = json_member(layer, "chunks");
    double start = number_in(job, json_first(chunks), start_key);
    double end = json_member(layer, "data") != NULL ? number_in(job, layer, key) : start;
    JSON_EACH(chunk, chunks) {
        const double from = number_in(job, chunk, start_key);
        const double to = from + number_in(job, chunk, key);
        start = from < start ? from : start;
        end = to > end ? to : end;
    }
    return end > start ? end - start : 0;
}

/* A layer that is past the limit alone is left to be refused by its name. */
static double count_cells(job_t *job, const json_t *parent) {
    double count = side_of(job, parent, "x", "width") * side_of(job, parent, "y", "height");
    if (!(count <= (double)LEVEL_MOST_CELLS)) {
        count = 0;
    }
    JSON_EACH(layer, json_member(parent, "layers")) {
        count += count_cells(job, layer);
    }
    return count;
}

static void read_map(tiled_t *tiled, const tiled_file_t *map) {
    level_t *level = tiled->level;
    level->place = json_place(map->root);
    if (!level_expect_entities(tiled->job, level, count_objects(map->root), level->place)) {
        return;
    }
    const double cells = count_cells(tiled->job, map->root);
    if (cells > (double)LEVEL_MOST_CELLS) {
        job_error(tiled->job, level->place,
                  "the layers have %.0f cells in all, which is past the limit of %zu in a level; "
                  "split the level",
                  cells, LEVEL_MOST_CELLS);
        return;
    }
    tiled->next_object_id =
        (uint32_t)json_integer(tiled->job, json_member(map->root, "nextobjectid"), 0, INT32_MAX, 1);
    intake_check_keys(&tiled->intake, map->root, "a map", map_fields, map_keys);
    intake_fields(&tiled->intake, map->root, map_fields, NULL, &level->attributes);
    tiled_read_grid(tiled, map->root);
    intake_fields(&tiled->intake, map->root, backdrop_fields, NULL, &level->attributes);
    tiled_add_properties(tiled, tiled_properties(tiled, map, map->root), NULL, &level->settings);
    tiled_read_tilesets(tiled, map);
    read_layers(
        tiled, map, map->root,
        (look_t){.parallax_x = 1, .parallax_y = 1, .opacity = 1, .tint = WHITE, .visible = true});
    finish_tilesets(tiled);
    if (intake_ok(&tiled->intake)) {
        tiled_resolve_references(tiled);
    }
}

static bool recognises(const level_source_t *source) {
    return source->json != NULL ? tiled_kind(source->json) != NULL : xml_looks_like(source->text);
}

static tiled_t begin(job_t *job, const char *path, const char *root) {
    return (tiled_t){.intake = intake_begin(job),
                     .job = job,
                     .arena = &job->arena,
                     .map_folder = path_folder(&job->arena, path),
                     .root = root,
                     .scratch_gids = {.arena = &job->arena}};
}

level_t *tiled_import_map(const tiled_t *world, const char *path, bytes_t file, place_t named_at,
                          level_list_t *levels) {
    job_t *job = world->job;
    tiled_t tiled = begin(job, path, world->root);
    const tiled_file_t map = {tiled_parse(&tiled.intake, path, file, &tiled.is_xml), ""};
    if (map.root == NULL) {
        return NULL;
    }
    const char *kind = tiled_kind(map.root);
    if (kind == NULL || !text_equal(kind, "map")) {
        job_error(job, named_at, "'%s' is not a Tiled map", path);
        return NULL;
    }
    tiled.level = LIST_PUSH(&job->arena, levels);
    read_map(&tiled, &map);
    return tiled.level;
}

static void run(job_t *job, const level_source_t *source, level_list_t *levels) {
    tiled_t tiled = begin(job, source->path, source->root);
    tiled_file_t file = {source->json, ""};
    if (file.root == NULL) {
        tiled.is_xml = true;
        file.root = tiled_from_xml(&tiled.intake, source->path, source->text);
    }
    if (file.root == NULL) {
        return;
    }
    const char *kind = tiled_kind(file.root);
    if (text_equal(kind, "map")) {
        tiled.level = LIST_PUSH(&job->arena, levels);
        read_map(&tiled, &file);
    } else if (text_equal(kind, "world")) {
        tiled_read_world(&tiled, file.root, source->wanted, levels);
    } else {
        job_error(job, json_place(file.root),
                  "this is a Tiled %s, and not a map; name the map that uses it", kind);
    }
}

const level_importer_t tiled_importer = {"Tiled", recognises, run};
