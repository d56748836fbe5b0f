/* Tiled's worlds: maps side by side, listed one by one or found by their names. */
#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>
#include <string.h>

#include "base/path.h"
#include "level/file_kind.h"
#include "level/importers/tiled/tiled.h"

enum {
    MOST_MAPS = 65536,
    MOST_PATTERNS = 256,
    MOST_MATCH_STEPS = 100000
};

static const char world_keys[] =
    " gridHeight gridWidth maps onlyShowAdjacentMaps patterns properties type ";

typedef struct member {
    const char *path;
    int64_t x, y;
    place_t named_at;
    bool is_listed;
} member_t;

typedef struct world {
    tiled_t *tiled;
    const char *folder;
    LIST(member_t) members;
    map_t member_indices; /* by real path */
} world_t;

static int64_t read_number(job_t *job, const json_t *record, const char *key, int64_t fallback) {
    return json_integer(job, json_member(record, key), INT32_MIN, INT32_MAX, fallback);
}

/* As in Tiled, a map lies where it is first put. */
static bool add_member(world_t *world, member_t member) {
    arena_t *arena = world->tiled->arena;
    const size_t count = world->members.count;
    if (count == MOST_MAPS) {
        return job_error(world->tiled->job, member.named_at,
                         "the world has more than the limit of %d maps; split it", MOST_MAPS);
    }
    if (map_add(arena, &world->member_indices, os_real_path(arena, member.path), count) == count) {
        *LIST_PUSH(arena, &world->members) = member;
    }
    return true;
}

static void add_listed(world_t *world, const json_t *maps) {
    tiled_t *tiled = world->tiled;
    job_t *job = tiled->job;
    JSON_EACH(item, json_array(job, maps)) {
        const json_t *record = json_object(job, item);
        const json_t *name = json_require(job, record, "fileName");
        intake_check_keys(&tiled->intake, record, "a world's map", NULL,
                          " fileName height width x y ");
        member_t member = {.named_at = json_place(name), .is_listed = true};
        member.path = path_join(tiled->arena, world->folder,
                                intake_path(tiled->arena, "", json_text(job, name, "")));
        member.x = read_number(job, record, "x", 0);
        member.y = read_number(job, record, "y", 0);
        if (name != NULL && !add_member(world, member)) {
            return;
        }
    }
}

static void *allocate(size_t size, void *arena) {
    return arena_alloc(arena, size, 1);
}

static void keep(void *block, void *arena) {
    (void)block;
    (void)arena;
}

/* NULL after an error. */
static pcre2_code *compile_pattern(job_t *job, const json_t *text, pcre2_general_context *memory) {
    int status = 0;
    PCRE2_SIZE offset = 0;
    pcre2_code *code = pcre2_compile((PCRE2_SPTR)json_text(job, text, ""), PCRE2_ZERO_TERMINATED,
                                     PCRE2_UTF | PCRE2_MATCH_INVALID_UTF, &status, &offset,
                                     pcre2_compile_context_create(memory));
    if (code == NULL) {
        PCRE2_UCHAR cause[128];
        pcre2_get_error_message(status, cause, sizeof cause);
        json_error(job, text, "this is no regular expression: %s, after %zu bytes",
                   (const char *)cause, (size_t)offset);
        return NULL;
    }
    uint32_t groups = 0;
    pcre2_pattern_info(code, PCRE2_INFO_CAPTURECOUNT, &groups);
    if (groups != 2) {
        json_error(job, text,
                   "the pattern must have two groups in brackets, for x and y, and has %u",
                   (unsigned)groups);
        return NULL;
    }
    return code;
}

/* As in Tiled, what is no number of 32 bits is 0. */
static int64_t captured_number(arena_t *arena, const char *name, const PCRE2_SIZE *span) {
    int64_t number = 0;
    if (span[0] >= span[1] ||
        !text_to_integer(arena_copy(arena, name + span[0], span[1] - span[0]), &number)) {
        return 0;
    }
    return number >= INT32_MIN && number <= INT32_MAX ? number : 0;
}

static void add_matching(world_t *world, const json_t *record, const text_list_t *names) {
    job_t *job = world->tiled->job;
    arena_t *arena = &job->arena;
    intake_check_keys(&world->tiled->intake, record, "a world's pattern", NULL,
                      " mapHeight mapWidth multiplierX multiplierY offsetX offsetY regexp ");
    const json_t *text = json_require(job, record, "regexp");
    pcre2_general_context *memory = pcre2_general_context_create(allocate, keep, arena);
    const pcre2_code *code = text != NULL ? compile_pattern(job, text, memory) : NULL;
    if (code == NULL) {
        return;
    }
    const int64_t step_x = read_number(job, record, "multiplierX", 1);
    const int64_t step_y = read_number(job, record, "multiplierY", 1);
    const int64_t left = read_number(job, record, "offsetX", 0);
    const int64_t top = read_number(job, record, "offsetY", 0);
    pcre2_match_data *match = pcre2_match_data_create_from_pattern(code, memory);
    pcre2_match_context *limits = pcre2_match_context_create(memory);
    pcre2_set_match_limit(limits, MOST_MATCH_STEPS);
    for (size_t i = 0; i < names->count; i++) {
        const char *name = names->items[i];
        const int status =
            *name == '.' ? PCRE2_ERROR_NOMATCH
                         : pcre2_match(code, (PCRE2_SPTR)name, strlen(name), 0, 0, match, limits);
        if (status == PCRE2_ERROR_NOMATCH) {
            continue;
        }
        if (status < 0) {
            json_error(job, text,
                       "matching '%s' takes more than the limit of %d steps; simplify the pattern",
                       name, MOST_MATCH_STEPS);
            return;
        }
        const PCRE2_SIZE *spans = pcre2_get_ovector_pointer(match);
        member_t member = {path_join(arena, world->folder, name), left, top, json_place(text),
                           false};
        member.x += captured_number(arena, name, spans + 2) * step_x;
        member.y += captured_number(arena, name, spans + 4) * step_y;
        if (os_file_info(member.path).kind == OS_FILE && !add_member(world, member)) {
            return;
        }
    }
}

static void add_patterns(world_t *world, const json_t *patterns) {
    job_t *job = world->tiled->job;
    if (json_count(json_array(job, patterns)) == 0) {
        return;
    }
    if (json_count(patterns) > MOST_PATTERNS) {
        json_error(job, patterns, "there are more than the limit of %d", MOST_PATTERNS);
        return;
    }
    text_list_t names = {0};
    job_depend(job, world->folder);
    const os_error_t error = os_list_folder(&job->arena, world->folder, &names);
    if (error != OS_OK) {
        json_error(job, patterns, "cannot list '%s': %s", world->folder, os_error_text(error));
        return;
    }
    JSON_EACH(pattern, patterns) {
        add_matching(world, json_object(job, pattern), &names);
    }
}

/* NULL after an error, and for a picture or backup that a loose pattern has caught. */
static level_t *read_member(const tiled_t *tiled, const member_t *member, const char *wanted,
                            level_list_t *levels) {
    job_t *job = tiled->job;
    bytes_t file;
    if (!member->is_listed && os_file_info(member->path).size > JSON_MOST_BYTES &&
        level_file_kind(member->path, (bytes_t){(const uint8_t *)"", 0}) != LEVEL_FILE_LEVEL) {
        return NULL;
    }
    const bool is_wanted =
        wanted == NULL || text_equal(wanted, path_stem(&job->arena, member->path));
    if (!is_wanted) {
        level_t *unread = LIST_PUSH(&job->arena, levels);
        unread->place = IN_FILE(member->path);
        return NULL;
    }
    if (!job_read(job, member->path, member->named_at, JSON_MOST_BYTES, &file) ||
        (!member->is_listed && level_file_kind(member->path, file) != LEVEL_FILE_LEVEL)) {
        return NULL;
    }
    return tiled_import_map(tiled, member->path, file, member->named_at, levels);
}

static void place_level(tiled_t *tiled, const member_t *member, tiled_properties_t properties,
                        level_t *level) {
    if (member->x != 0) {
        level_add_setting(tiled->arena, &level->attributes, "world_x", level_int(member->x),
                          member->named_at);
    }
    if (member->y != 0) {
        level_add_setting(tiled->arena, &level->attributes, "world_y", level_int(member->y),
                          member->named_at);
    }
    const size_t own_count = level->settings.count;
    tiled_add_properties(tiled, properties, "world", &level->settings);
    for (size_t i = own_count; i < level->settings.count; i++) {
        level_value_t *value = &level->settings.items[i].value;
        if (value->type == KILN_TYPE_ENTITY) { /* a world has no objects */
            *value = level_reference(KILN_NO_INDEX);
        }
    }
    if (properties.count != 0) {
        level_check_setting_names(tiled->job, &level->settings);
    }
}

void tiled_read_world(tiled_t *tiled, const json_t *root, const char *wanted,
                      level_list_t *levels) {
    job_t *job = tiled->job;
    world_t world = {.tiled = tiled, .folder = tiled->map_folder};
    intake_check_keys(&tiled->intake, root, "a world", NULL, world_keys);
    add_listed(&world, json_member(root, "maps"));
    add_patterns(&world, json_member(root, "patterns"));
    const tiled_properties_t properties = tiled_properties(tiled, &(tiled_file_t){root, ""}, root);
    if (!intake_ok(&tiled->intake)) {
        return;
    }
    const size_t levels_before = levels->count;
    size_t cell_count = 0;
    for (size_t i = 0; i < world.members.count; i++) {
        level_t *level = read_member(tiled, &world.members.items[i], wanted, levels);
        if (level == NULL) {
            continue;
        }
        place_level(tiled, &world.members.items[i], properties, level);
        cell_count += level->cell_count;
        if (cell_count > LEVEL_MOST_CELLS) {
            job_error(job, json_place(root),
                      "the world's maps have more than the limit of %zu cells for one run; take "
                      "them one by one with --level NAME",
                      LEVEL_MOST_CELLS);
            return;
        }
    }
    if (levels->count == levels_before && intake_ok(&tiled->intake)) {
        job_error(job, json_place(root), "the world has no maps%s",
                  json_count(json_member(root, "patterns")) != 0
                      ? ": no map in its folder has a name that its patterns match"
                      : "; add some to it in Tiled");
    }
}
