/* LDtk's projects: their worlds, and each level's place among the others. */
#include "level/importers/ldtk/ldtk.h"
#include "base/path.h"
#include "level/import.h"

static const field_t level_fields[] = {
    {"iid", "iid", FIELD_TEXT, 0, NULL},
    {"pxWid", "width", FIELD_INT, 0, NULL},
    {"pxHei", "height", FIELD_INT, 0, NULL},
    {"worldDepth", "world_depth", FIELD_INT, 0, NULL},
    {"__bgColor", "background_colour", FIELD_COLOUR, 0, NULL},
    {"bgRelPath", "background_image", FIELD_PATH, 0, NULL},
    {0},
};

static const char level_keys[] =
    " __bgPos __header__ __neighbours __smartColor bgColor bgPivotX bgPivotY bgPos externalRelPath"
    " fieldInstances identifier layerInstances uid useAutoIdentifier worldX worldY ";

static const field_t position_fields[] = {
    {"worldX", "world_x", FIELD_INT, 0, NULL},
    {"worldY", "world_y", FIELD_INT, 0, NULL},
    {0},
};

/* A level as its project lists it. */
typedef struct entry {
    const json_t *record;
    const char *identifier;
    const char *world, *layout; /* `world` is "" in a project of one */
    size_t position;            /* in its world */
} entry_t;

typedef LIST(entry_t) entry_list_t;

static void list_world(ldtk_t *ldtk, const json_t *world, const char *name, entry_list_t *entries) {
    job_t *job = ldtk->job;
    entry_t entry = {.world = name,
                     .layout = json_text(job, json_member(world, "worldLayout"), "Free")};
    JSON_EACH(item, json_array(job, json_member(world, "levels"))) {
        entry.record = json_object(job, item);
        entry.identifier = json_text(job, json_require(job, entry.record, "identifier"), "");
        *LIST_PUSH(ldtk->arena, entries) = entry;
        entry.position++;
    }
}

/* LDtk keeps identifiers apart only within a world, so those that clash get their world's too. */
static void name_levels(ldtk_t *ldtk, const entry_list_t *entries) {
    map_t firsts = {0};
    bool *clashes = ARENA_NEW(ldtk->arena, bool, entries->count);
    for (size_t i = 0; i < entries->count; i++) {
        const size_t first = map_add(ldtk->arena, &firsts, entries->items[i].identifier, i);
        clashes[i] = clashes[first] = first != i;
    }
    for (size_t i = 0; i < entries->count; i++) {
        const entry_t *entry = &entries->items[i];
        const char *world = clashes[i] && *entry->world != '\0' ? entry->world : NULL;
        const char *name =
            intake_name(&ldtk->intake, world, entry->identifier, json_place(entry->record));
        *LIST_PUSH(ldtk->arena, &ldtk->level_names) = name;
        static const char *const keys[] = {"iid", "uid"};
        for (size_t key = 0; key < COUNT_OF(keys); key++) {
            const char *id = json_text(ldtk->job, json_member(entry->record, keys[key]), "");
            if (*id != '\0') {
                map_add(ldtk->arena, &ldtk->level_positions, id, i);
            }
        }
    }
}

static void add_attribute(ldtk_t *ldtk, const char *name, level_value_t value) {
    level_add_setting(ldtk->arena, &ldtk->level->attributes, name, value, ldtk->level->place);
}

/* In a linear world, a level has a place in the row and no position. */
static void describe_position(ldtk_t *ldtk, const entry_t *entry, const json_t *record) {
    if (*entry->world != '\0') {
        add_attribute(ldtk, "world", level_string(entry->world));
    }
    if (!text_equal(entry->layout, "Free")) {
        add_attribute(ldtk, "world_layout", level_string(entry->layout));
    }
    if (text_starts_with(entry->layout, "Linear")) {
        add_attribute(ldtk, "world_index", level_int((int64_t)entry->position));
    } else {
        intake_fields(&ldtk->intake, record, position_fields, NULL, &ldtk->level->attributes);
    }
}

static void describe_neighbours(ldtk_t *ldtk, const json_t *record) {
    job_t *job = ldtk->job;
    level_settings_t *attributes = &ldtk->level->attributes;
    const json_t *neighbours = json_array(job, json_member(record, "__neighbours"));
    if (!intake_count(&ldtk->intake, 2 * json_count(neighbours), json_place(neighbours))) {
        return;
    }
    JSON_EACH(neighbour, neighbours) {
        const char *uid = json_text(job, json_member(neighbour, "levelUid"), "");
        const char *id = json_text(job, json_member(neighbour, "levelIid"), uid);
        const char *name = ldtk_level_name(ldtk, id);
        level_add_item(ldtk->arena, attributes, "neighbours.level",
                       level_string(name != NULL ? name : id), json_place(neighbour));
    }
    JSON_EACH(neighbour, neighbours) {
        level_add_item(ldtk->arena, attributes, "neighbours.direction",
                       level_string(json_text(job, json_member(neighbour, "dir"), "")),
                       json_place(neighbour));
    }
}

static void describe_background(ldtk_t *ldtk, const json_t *record) {
    static const char *const parts[][2] = {{"topLeftPx", "background_position"},
                                           {"scale", "background_scale"},
                                           {"cropRect", "background_crop"}};
    job_t *job = ldtk->job;
    const json_t *placement = json_object(job, json_member(record, "__bgPos"));
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        JSON_EACH(number, json_array(job, json_member(placement, parts[i][0]))) {
            if (intake_count(&ldtk->intake, 1, json_place(number))) {
                level_add_item(ldtk->arena, &ldtk->level->attributes, parts[i][1],
                               level_float(json_real(job, number, 0)), json_place(number));
            }
        }
    }
    if (placement != NULL &&
        text_equal(json_text(job, json_member(record, "bgPos"), ""), "Repeat")) {
        add_attribute(ldtk, "background_repeat", level_bool(true));
    }
}

/* The entry itself, or what the level's own file holds; NULL after an error. */
static const json_t *whole_record(ldtk_t *ldtk, const json_t *entry) {
    job_t *job = ldtk->job;
    const json_t *source = json_member(entry, "externalRelPath");
    const char *relative = intake_path(ldtk->arena, "", json_text(job, source, ""));
    if (*relative == '\0' || json_kind(json_member(entry, "layerInstances")) == JSON_ARRAY) {
        return entry;
    }
    const char *path = path_join(ldtk->arena, ldtk->folder, relative);
    const size_t count = ldtk->level_files.count;
    if (map_add(ldtk->arena, &ldtk->level_files, relative, count) != count) {
        job_error(job, json_place(source), "'%s' is the file of another level too", path);
        return NULL;
    }
    return json_object(job, json_read(job, path, json_place(source)));
}

static void read_level(ldtk_t *ldtk, const entry_t *entry) {
    job_t *job = ldtk->job;
    level_t *level = ldtk->level;
    const json_t *record = whole_record(ldtk, entry->record);
    const json_t *layers = json_array(job, json_require(job, record, "layerInstances"));
    if (layers == NULL) {
        return;
    }
    ldtk->level_number++;
    ldtk->entity_indices = (map_t){0};
    intake_check_keys(&ldtk->intake, record, "a level", level_fields, level_keys);
    intake_fields(&ldtk->intake, record, level_fields, NULL, &level->attributes);
    describe_background(ldtk, record);
    describe_position(ldtk, entry, record);
    describe_neighbours(ldtk, record);
    ldtk_read_layers(ldtk, layers);
    ldtk_read_fields(ldtk, record, &level->settings, &level->attributes);
    ldtk->cell_count += level->cell_count;
}

static bool recognises(const level_source_t *source) {
    return json_member(source->json, "jsonVersion") != NULL ||
           json_member(source->json, "layerInstances") != NULL ||
           (json_member(source->json, "defs") != NULL &&
            json_member(source->json, "levels") != NULL);
}

static void run(job_t *job, const level_source_t *source, level_list_t *levels) {
    const json_t *project = source->json;
    if (json_member(project, "layerInstances") != NULL) {
        job_error(job, json_place(project),
                  "this is one level of an LDtk project, which has its tilesets; name the .ldtk "
                  "file, with --level %.80s",
                  json_text(job, json_member(project, "identifier"), "NAME"));
        return;
    }
    ldtk_t ldtk = {.intake = intake_begin(job),
                   .job = job,
                   .arena = &job->arena,
                   .folder = path_folder(&job->arena, source->path),
                   .root = source->root};
    ldtk_read_definitions(&ldtk, json_object(job, json_member(project, "defs")));
    entry_list_t entries = {0};
    list_world(&ldtk, project, "", &entries);
    JSON_EACH(world, json_array(job, json_member(project, "worlds"))) {
        list_world(&ldtk, json_object(job, world),
                   json_text(job, json_member(world, "identifier"), ""), &entries);
    }
    name_levels(&ldtk, &entries);
    ldtk.intake.has_levels_apart = entries.count > 1 && source->wanted == NULL;
    if (entries.count == 0) {
        job_error(job, json_place(project), "the project has no levels");
    }
    for (size_t i = 0; i < entries.count; i++) {
        ldtk.level = LIST_PUSH(&job->arena, levels);
        ldtk.level->name = ldtk.level_names.items[i];
        ldtk.level->place = json_place(entries.items[i].record);
        if (source->wanted == NULL || text_equal(source->wanted, ldtk.level->name)) {
            read_level(&ldtk, &entries.items[i]);
        }
    }
}

const level_importer_t ldtk_importer = {"LDtk", recognises, run};
