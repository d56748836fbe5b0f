/* Holds the settings of one record to a type.
 *
 * They are first matched to those that the type declares, which chains the items of each list
 * together. They are then written anew, in their declared types, followed by defaults.
 */
#include <inttypes.h>
#include <string.h>

#include "base/path.h"
#include "level/importers/intake.h"
#include "level/schema/application.h"

#define NO_MATCH SIZE_MAX

/* What became of one setting that the level gives. */
typedef struct match {
    const char *name;                 /* as written */
    const schema_setting_t *declared; /* NULL if no code reads it */
    const char *member; /* what the written name has beyond that one's: "", or ".1" and the like */
    size_t next;        /* the next match for the same declaration */
} match_t;

/* The matches of one declaration, valid for one record only. */
typedef struct chain {
    size_t turn;
    size_t first, last;
} chain_t;

static bool is_size(const char *name) {
    return text_equal(name, "size.x") || text_equal(name, "size.y");
}

static void report_unread(application_t *application, const level_setting_t *setting) {
    const schema_type_t *type = application->type;
    suggestion_t suggestion = {.word = setting->name};
    for (size_t i = 0;
         type != NULL && i < type->settings.count && application_may_compare(application); i++) {
        suggestion_offer(&suggestion, type->settings.items[i].name);
    }
    arena_t *arena = &application->job->arena;
    const char *hint = is_size(setting->name) ? "" : suggestion_hint(arena, &suggestion);
    if (*hint == '\0' && application->for_classic) {
        hint = type != NULL ? "; declare it to keep it, or use --layout kiln"
                            : "; give the object a class that declares it, or use --layout kiln";
    }
    job_warning(application->job, WARNING_UNREAD_SETTING, setting->place,
                "nothing reads the setting '%s' of %s%s%s", setting->name,
                type != NULL ? text_format(arena, "'%s'", type->name)
                             : "an object with no declared class",
                application->for_classic ? ", so the classic layout leaves it out" : "", hint);
}

/* A name serves targets, and a size is the entity's own, whether or not code asks for them. */
static void check_unread(application_t *application, const level_settings_t *settings,
                         size_t index) {
    const level_setting_t *setting = &settings->items[index];
    const bool continues_list = index != 0 && text_equal(setting[-1].name, setting->name);
    const schema_type_t *type = application->type;
    const bool is_lost = application->for_classic && (type == NULL || type->id != 0);
    const bool reaches_game = type == NULL || type->is_open || is_size(setting->name);
    /* An LDtk point that is null has none of its members. */
    const bool is_unset = setting->value.type == KILN_TYPE_NONE && setting->flags == 0 &&
                          application->schema->classes.count != 0;
    if (!continues_list && !is_unset && !text_equal(setting->name, "name") &&
        (is_lost || !reaches_game)) {
        report_unread(application, setting);
    }
}

/* The declaration of the setting that `name` is a member of, as `target.1` is of `target`. */
static const schema_setting_t *find_outer(const schema_type_t *type, const char *name,
                                          const char **member) {
    char outer[LEVEL_MOST_NAME_BYTES + 1];
    const size_t length = strlen(name);
    if (length >= sizeof outer) {
        return NULL;
    }
    memcpy(outer, name, length + 1);
    for (char *dot = strrchr(outer, '.'); dot != NULL; dot = strrchr(outer, '.')) {
        *dot = '\0';
        const schema_setting_t *declared = schema_find_setting(type, outer);
        if (declared != NULL) {
            *member = name + (dot - outer);
            return declared;
        }
    }
    return NULL;
}

static bool is_given(const application_t *application, const schema_setting_t *declared) {
    return application->chains[declared->id].turn == application->turn;
}

static void add_match(application_t *application, size_t index, const schema_setting_t *declared) {
    chain_t *chain = &application->chains[declared->id];
    if (is_given(application, declared)) {
        application->matches.items[chain->last].next = index;
        chain->last = index;
    } else {
        *chain = (chain_t){application->turn, index, index};
    }
    application->matches.items[index].declared = declared;
}

/* Whole names go first: beside a `door` of its own, `door.key` is another setting and no member. */
static void match_settings(application_t *application, const level_settings_t *written) {
    application->turn++;
    application->matches.count = 0;
    for (size_t i = 0; i < written->count; i++) {
        *LIST_PUSH(&application->job->arena, &application->matches) =
            (match_t){written->items[i].name, NULL, "", NO_MATCH};
        const level_setting_t *setting = &written->items[i];
        const schema_setting_t *declared = schema_find_setting(application->type, setting->name);
        if (declared != NULL) {
            add_match(application, i, declared);
        }
    }
    for (size_t i = 0; i < written->count; i++) {
        match_t *matches = application->matches.items;
        const schema_setting_t *outer =
            matches[i].declared == NULL
                ? find_outer(application->type, written->items[i].name, &matches[i].member)
                : NULL;
        if (outer != NULL &&
            (outer->is_list || outer->type == KILN_TYPE_NONE || !is_given(application, outer) ||
             *matches[application->chains[outer->id].first].member != '\0')) {
            add_match(application, i, outer);
        }
    }
}

static level_value_t level_value_of(kiln_type type, schema_value_t value) {
    switch (type) {
    case KILN_TYPE_INT:
        return level_int((int64_t)value.number);
    case KILN_TYPE_FLOAT:
        return level_float(value.number);
    case KILN_TYPE_BOOL:
        return level_bool(value.number != 0);
    case KILN_TYPE_COLOUR:
        return level_colour((uint32_t)value.number);
    case KILN_TYPE_ENTITY:
        return value.text != NULL && *value.text != '\0' ? level_reference_by_name(value.text)
                                                         : level_reference(KILN_NO_INDEX);
    default:
        return level_string(value.text);
    }
}

static void report_wrong_type(const application_t *application, const schema_setting_t *declared,
                              const level_setting_t *setting, const char *found) {
    job_error(application->job, setting->place, "'%s' of '%s' is %s, but must be %s%s (see %s)",
              declared->name, application->type->name, found,
              declared->is_list ? "a list, each item " : "",
              schema_describe_type(&application->job->arena, declared),
              schema_place_text(&application->job->arena, declared->place));
}

static bool has_right_shape(const schema_setting_t *declared, const level_setting_t *setting,
                            const char *member, bool is_alone) {
    if (*member == '\0') {
        return declared->is_list || setting->flags == 0;
    }
    /* Weltmeister numbers even a single target. */
    int64_t number = 0;
    const bool is_sole_target =
        declared->type == KILN_TYPE_ENTITY && is_alone && text_to_integer(member + 1, &number);
    return (declared->is_list || is_sole_target) && setting->flags == 0 &&
           strchr(member + 1, '.') == NULL;
}

static uint32_t object_index(application_t *application, const level_setting_t *setting) {
    arena_t *arena = &application->job->arena;
    const level_t *level = application->level;
    const bool is_indexed = application->object_indices.count != 0;
    map_add(arena, &application->object_indices, "0", KILN_NO_INDEX);
    for (size_t i = 0; !is_indexed && i < level->entities.count; i++) {
        const level_setting_t *id = level_find_setting(&level->entities.items[i].attributes, "id");
        if (id != NULL) {
            map_add(arena, &application->object_indices,
                    text_format(arena, "%.0f", id->value.as.number), i);
        }
    }
    const char *id = text_format(arena, "%.0f", setting->value.as.number);
    size_t index = KILN_NO_INDEX;
    if (!map_find(&application->object_indices, id, &index)) {
        job_warning(application->job, WARNING_DANGLING_REFERENCE, setting->place,
                    "'%s' refers to object %s, which is not in the map; choose its object again",
                    setting->name, id);
    }
    return (uint32_t)index;
}

/* Tiled's JSON gives the members of a class no types, so the importer had to guess. */
static void mend_guess(application_t *application, const schema_setting_t *declared,
                       level_setting_t *setting) {
    const level_value_t value = setting->value;
    if (declared->type == KILN_TYPE_ENTITY && value.type == KILN_TYPE_INT) {
        setting->value = level_reference(object_index(application, setting));
    } else if (declared->type == KILN_TYPE_STRING && value.type == KILN_TYPE_COLOUR) {
        setting->value = level_string(text_format(&application->job->arena, "#%08" PRIx32,
                                                  value.as.colour >> 8 | value.as.colour << 24));
    } else if (declared->type == KILN_TYPE_COLOUR && value.type == KILN_TYPE_STRING &&
               *value.as.text == '\0') {
        setting->value = level_none();
    }
}

static void convert(application_t *application, const schema_setting_t *declared,
                    level_setting_t *setting) {
    if (setting->custom != NULL && *setting->custom->member != '\0') {
        mend_guess(application, declared, setting);
    }
    if (setting->value.type == KILN_TYPE_NONE ||
        (setting->value.type == KILN_TYPE_ENTITY && declared->type == KILN_TYPE_ENTITY)) {
        return;
    }
    arena_t *arena = &application->job->arena;
    const typed_value_t given = schema_typed(setting->value);
    schema_value_t value = {0};
    if (schema_convert_for(arena, given, declared, &value)) {
        setting->value = level_value_of(declared->type, value);
    } else {
        report_wrong_type(application, declared, setting, schema_describe_value(arena, given));
    }
}

/* A level's paths start from its own folder. */
static const char *path_from_level(application_t *application, const char *folder,
                                   const char *path) {
    arena_t *arena = &application->job->arena;
    if (application->folder != folder) {
        const char *from = os_real_path(arena, path_folder(arena, application->level->place.file));
        application->folder = folder;
        application->folder_prefix = path_between(arena, from, folder);
    }
    return intake_path(arena, application->folder_prefix, path);
}

static void add_defaults(application_t *application, const schema_setting_t *declared) {
    application->default_count += declared->defaults.count;
    for (size_t i = 0; i < declared->defaults.count; i++) {
        schema_value_t value = declared->defaults.items[i];
        if (declared->folder != NULL && value.text != NULL) {
            value.text = path_from_level(application, declared->folder, value.text);
        }
        *LIST_PUSH(&application->job->arena, &application->result) = (level_setting_t){
            .name = declared->name,
            .value = level_value_of(declared->type, value),
            .flags = declared->is_list ? KILN_TAG_IN_LIST : 0,
            .id = declared->id,
            .place = application->place,
        };
    }
}

/* Writes the matches of one declaration, of which `first` is the first. */
static void add_declared(application_t *application, const level_settings_t *written,
                         size_t first) {
    const match_t *matches = application->matches.items;
    const schema_setting_t *declared = matches[first].declared;
    const bool is_alone = matches[first].next == NO_MATCH;
    for (size_t i = first; i != NO_MATCH; i = matches[i].next) {
        level_setting_t setting = written->items[i];
        const char *member = matches[i].member;
        const bool is_null = is_alone && setting.value.type == KILN_TYPE_NONE && setting.flags == 0;
        if (declared->type == KILN_TYPE_NONE) {
            setting.id = *member == '\0' ? declared->id : 0;
        } else if (!has_right_shape(declared, &setting, member, is_alone)) {
            report_wrong_type(application, declared, &setting,
                              *member == '\0' ? "a list"
                                              : text_format(&application->job->arena,
                                                            "given as '%s'", setting.name));
            return;
        } else if (is_null && declared->defaults.count != 0) {
            add_defaults(application, declared);
            return;
        } else {
            convert(application, declared, &setting);
            setting.name = declared->name;
            setting.custom = NULL;
            setting.id = declared->id;
            if (declared->is_list && setting.flags == 0) {
                setting.flags = is_null ? KILN_TAG_EMPTY_LIST : KILN_TAG_IN_LIST;
            }
        }
        *LIST_PUSH(&application->job->arena, &application->result) = setting;
    }
}

/* Those that no type declares are kept, and an enum's value among them is its number all the same.
 */
static void add_undeclared(application_t *application, const level_settings_t *written,
                           size_t index) {
    check_unread(application, written, index);
    level_setting_t *setting = LIST_PUSH(&application->job->arena, &application->result);
    *setting = written->items[index];
    schema_apply_enum(application, setting);
}

static void write_result(application_t *application, level_settings_t written) {
    const schema_type_t *type = application->type;
    for (size_t i = 0; i < written.count; i++) {
        const schema_setting_t *declared = application->matches.items[i].declared;
        if (declared == NULL) {
            add_undeclared(application, &written, i);
        } else if (application->chains[declared->id].first == i) {
            add_declared(application, &written, i);
        }
    }
    for (size_t i = 0; i < type->defaulted.count; i++) {
        const schema_setting_t *declared = &type->settings.items[type->defaulted.items[i]];
        if (!is_given(application, declared)) {
            add_defaults(application, declared);
        }
    }
}

/* Entities of one type mostly come in runs, with the same settings. */
static bool has_last_names(const application_t *application, const level_settings_t *settings) {
    bool are_same = settings->count == application->matches.count;
    for (size_t i = 0; are_same && i < settings->count; i++) {
        are_same = text_equal(settings->items[i].name, application->matches.items[i].name);
    }
    return are_same;
}

void schema_conform(application_t *application, const schema_type_t *type,
                    level_settings_t *settings, place_t place) {
    arena_t *arena = &application->job->arena;
    if (application->default_count > SCHEMA_MOST_DEFAULTS) {
        return;
    }
    if (application->chains == NULL) {
        application->chains =
            ARENA_NEW(arena, chain_t, application->schema->setting_names.count + 1);
    }
    level_settings_t *result = &application->result;
    result->count = 0;
    const bool is_like_last = application->type == type && has_last_names(application, settings);
    application->type = type;
    application->place = place;
    if (type != NULL) {
        if (!is_like_last) {
            match_settings(application, settings);
        }
        write_result(application, *settings);
    }
    for (size_t i = 0; type == NULL && i < settings->count; i++) {
        add_undeclared(application, settings, i);
    }
    if (result->count > settings->capacity) {
        settings->items = ARENA_NEW(arena, level_setting_t, result->count);
        settings->capacity = result->count;
    }
    settings->count = result->count;
    if (result->count != 0) {
        memcpy(settings->items, result->items, result->count * sizeof *result->items);
    }
    if (application->default_count > SCHEMA_MOST_DEFAULTS) {
        job_error(application->job, place,
                  "the level up to here takes over %zu default values, which is the limit; leave "
                  "some defaults to the game's code",
                  SCHEMA_MOST_DEFAULTS);
    }
}
