#include "level/file_kind.h"

#include <string.h>

#include "base/path.h"
#include "level/import.h"
#include "syntax/decode.h"

#define SPACE " \t\r\n"

/* Names that only the editors use. `.tsx`, `.tx` and `.world` have other owners too. */
static const struct {
    const char *extension;
    level_file_kind_t kind;
} extensions[] = {
    {".tmx", LEVEL_FILE_LEVEL},          {".tmj", LEVEL_FILE_LEVEL},
    {".ldtk", LEVEL_FILE_LEVEL},         {".ldtkl", LEVEL_FILE_PART},
    {".tsj", LEVEL_FILE_PART},           {".tj", LEVEL_FILE_PART},
    {".tiled-project", LEVEL_FILE_PART}, {".tiled-session", LEVEL_FILE_PART},
};

/* Keys that give a JSON file away: the root's, and those of the records in its arrays. */
enum {
    KEY_LAYERS = 1 << 0,
    KEY_TILESETS = 1 << 1,
    KEY_TILE_WIDTH = 1 << 2,
    KEY_TILE_HEIGHT = 1 << 3,
    KEY_MARGIN = 1 << 4,
    KEY_OBJECT = 1 << 5,
    KEY_TYPE = 1 << 6,
    KEY_TILED_VERSION = 1 << 7,
    KEY_ORIENTATION = 1 << 8,
    KEY_JSON_VERSION = 1 << 9,
    KEY_LAYER_INSTANCES = 1 << 10,
    KEY_MAPS = 1 << 11,
    KEY_PATTERNS = 1 << 12,
    INNER_TILE_SIZE = 1 << 13,
    INNER_FILE_NAME = 1 << 14,
    INNER_REGEXP = 1 << 15,
    INNER_X = 1 << 16,
    KEY_EARLY = 1 << 17, /* an editor writes it before any that is a sure sign */
    NEVER_CLOSED = 1 << 18
};

static const struct {
    const char *quoted;
    uint32_t depth, key;
} keys[] = {
    {"\"layers\"", 1, KEY_LAYERS},
    {"\"tilesets\"", 1, KEY_TILESETS},
    {"\"tilewidth\"", 1, KEY_TILE_WIDTH},
    {"\"tileheight\"", 1, KEY_TILE_HEIGHT},
    {"\"margin\"", 1, KEY_MARGIN},
    {"\"object\"", 1, KEY_OBJECT},
    {"\"tiledversion\"", 1, KEY_TILED_VERSION},
    {"\"orientation\"", 1, KEY_ORIENTATION},
    {"\"jsonVersion\"", 1, KEY_JSON_VERSION},
    {"\"layerInstances\"", 1, KEY_LAYER_INSTANCES},
    {"\"layer\"", 1, KEY_MAPS},
    {"\"maps\"", 1, KEY_MAPS},
    {"\"patterns\"", 1, KEY_PATTERNS},
    {"\"__header__\"", 1, KEY_EARLY},
    {"\"compressionlevel\"", 1, KEY_EARLY},
    {"\"entities\"", 1, KEY_EARLY},
    {"\"tilesize\"", 3, INNER_TILE_SIZE},
    {"\"fileName\"", 3, INNER_FILE_NAME},
    {"\"regexp\"", 3, INNER_REGEXP},
    {"\"x\"", 3, INNER_X},
};

/* The first row whose keys are all there applies. */
static const struct {
    uint32_t keys;
    level_file_kind_t kind;
} signs[] = {
    {KEY_LAYERS | KEY_TILE_WIDTH, LEVEL_FILE_LEVEL},
    {KEY_LAYERS | KEY_TILED_VERSION, LEVEL_FILE_LEVEL},
    {KEY_LAYERS | KEY_ORIENTATION | KEY_TILESETS, LEVEL_FILE_LEVEL},
    {KEY_TILE_WIDTH | KEY_TILE_HEIGHT | KEY_MARGIN, LEVEL_FILE_PART},
    {KEY_TILE_WIDTH | KEY_TILED_VERSION, LEVEL_FILE_PART},
    {KEY_OBJECT | KEY_TYPE, LEVEL_FILE_PART},
    {KEY_LAYER_INSTANCES, LEVEL_FILE_PART},
    {KEY_JSON_VERSION, LEVEL_FILE_LEVEL},
    {KEY_MAPS | INNER_TILE_SIZE, LEVEL_FILE_LEVEL},
    {KEY_MAPS | INNER_FILE_NAME | INNER_X, LEVEL_FILE_WORLD},
    {KEY_PATTERNS | INNER_REGEXP, LEVEL_FILE_WORLD},
    /* A level that is cut short may have lost the keys above. */
    {NEVER_CLOSED | KEY_LAYERS, LEVEL_FILE_LEVEL},
    {NEVER_CLOSED | KEY_MAPS, LEVEL_FILE_LEVEL},
    {NEVER_CLOSED | KEY_EARLY, LEVEL_FILE_LEVEL},
};

static const char *past(const char *at, const char *end_mark) {
    const char *end = strstr(at, end_mark);
    return end != NULL ? end + strlen(end_mark) : at + strlen(at);
}

static const char *past_string(const char *quote) {
    const char *at = quote + 1 + strcspn(quote + 1, "\"\\");
    while (at[0] == '\\' && at[1] != '\0') {
        at += 2 + strcspn(at + 2, "\"\\");
    }
    return *at != '\0' ? at + 1 : at;
}

static uint32_t key_at(const char *quote, const char *end, uint32_t depth) {
    const char *colon = end + strspn(end, SPACE);
    if (*colon != ':') {
        return 0;
    }
    if (depth == 1 && text_starts_with(quote, "\"type\"")) {
        const char *value = colon + 1 + strspn(colon + 1, SPACE);
        return text_starts_with(value, "\"template\"") ? KEY_TYPE : 0;
    }
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (keys[i].depth == depth && text_starts_with(quote, keys[i].quoted)) {
            return keys[i].key;
        }
    }
    return 0;
}

static level_file_kind_t kind_of_json(const char *at) {
    uint32_t found = 0;
    uint32_t depth = 0;
    do {
        const char *start = at++;
        if (*start == '"') {
            at = past_string(start);
            found |= depth == 1 || depth == 3 ? key_at(start, at, depth) : 0;
        } else if (*start == '/') {
            at = *at == '*' ? past(at + 1, "*/") : past(at, "\n");
        } else {
            depth = *start == '{' || *start == '[' ? depth + 1 : depth - 1;
        }
        at += strcspn(at, "\"/{}[]");
    } while (*at != '\0' && depth != 0);
    found |= depth != 0 ? NEVER_CLOSED : 0;
    for (size_t i = 0; i < COUNT_OF(signs); i++) {
        if ((found & signs[i].keys) == signs[i].keys) {
            return signs[i].kind;
        }
    }
    return LEVEL_FILE_OTHER;
}

static bool opens(const char *at, const char *tag) {
    return text_starts_with(at, tag) && strchr(SPACE ">/", at[strlen(tag)]) != NULL;
}

static level_file_kind_t kind_of_xml(const char *at) {
    while (text_starts_with(at, "<?") || text_starts_with(at, "<!")) {
        at = past(at, text_starts_with(at, "<!--") ? "-->" : ">");
        at += strspn(at, SPACE);
    }
    if (opens(at, "<map") && strstr(at, "tilewidth") != NULL) {
        return LEVEL_FILE_LEVEL;
    }
    const bool is_part = (opens(at, "<tileset") && strstr(at, "tilewidth") != NULL) ||
                         (opens(at, "<template") && strstr(at, "<object") != NULL) ||
                         opens(at, "<objecttypes");
    return is_part ? LEVEL_FILE_PART : LEVEL_FILE_OTHER;
}

typedef struct question {
    const char *path;
    bytes_t file;
    level_file_kind_t kind;
} question_t;

static level_file_kind_t kind_of_content(job_t *job, const char *path, bytes_t file) {
    level_source_t source = {.path = path};
    if (!decode_text(job, path, file, &source.text)) {
        return LEVEL_FILE_OTHER;
    }
    const char *start = level_past_comments((const char *)source.text.data);
    if (*start == '\0' && path_has_extension(path, ".world")) {
        return LEVEL_FILE_WORLD;
    }
    if (*start == '{') {
        return kind_of_json(start);
    }
    if (*start == '<') {
        return kind_of_xml(start);
    }
    return path_has_extension(path, ".js") && weltmeister_importer.recognises(&source)
               ? LEVEL_FILE_LEVEL
               : LEVEL_FILE_OTHER;
}

/* LDtk puts each backup in a folder whose name ends in the date and time, or in "_crash" after
 * those. */
static bool is_dated(const char *name) {
    static const char date[] = "_0000-00-00_00-00-00";
    for (const char *at = strchr(name, '_'); at != NULL; at = strchr(at + 1, '_')) {
        size_t i = 0;
        while (date[i] != '\0' &&
               (date[i] == '0' ? at[i] >= '0' && at[i] <= '9' : at[i] == date[i])) {
            i++;
        }
        if (date[i] == '\0') {
            return true;
        }
    }
    return false;
}

static bool is_backup(arena_t *arena, const char *path) {
    if (path_has_extension(path, ".ldtk")) {
        const char *stem = path_stem(arena, path);
        return is_dated(path_name(path_folder(arena, path))) ||
               path_has_extension(stem, ".backup") || path_has_extension(stem, ".crash");
    }
    const size_t length = strlen(path);
    return (length != 0 && path[length - 1] == '~') || path_has_extension(path, ".bak") ||
           path_has_extension(path, ".orig");
}

static void answer(job_t *job, void *context) {
    question_t *question = context;
    level_file_kind_t kind = LEVEL_FILE_OTHER;
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        if (path_has_extension(question->path, extensions[i].extension)) {
            kind = extensions[i].kind;
        }
    }
    if (kind == LEVEL_FILE_OTHER) {
        kind = kind_of_content(job, question->path, question->file);
    }
    const bool is_old = kind != LEVEL_FILE_OTHER && is_backup(&job->arena, question->path);
    question->kind = is_old ? LEVEL_FILE_PART : kind;
}

level_file_kind_t level_file_kind(const char *path, bytes_t file) {
    question_t question = {path, file, LEVEL_FILE_OTHER};
    job_t aside = {0};
    job_run(&aside, answer, &question);
    job_free(&aside);
    return question.kind;
}
