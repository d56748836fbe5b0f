/* The C header beside the pack. It holds nothing that changes when only a level or a picture does,
 * but for the size of a pack that is linked in. */
#include <inttypes.h>
#include <string.h>
#include <zlib.h>

#include "base/c_name.h"
#include "base/own_file.h"
#include "base/path.h"
#include "project/names.h"
#include "project/project.h"

typedef struct lister {
    arena_t *arena;
    const char *prefix;
    buffer_t text;
    map_t taken;
    uLong hash;
} lister_t;

static const char *prefix_of(const project_t *project) {
    arena_t *arena = &project->job->arena;
    const char *constant = names_constant(arena, "", path_stem(arena, project->output));
    constant += strspn(constant, "_");
    return *constant != '\0' ? c_name_from(arena, constant, C_NAME_MACRO, "PACK") : "PACK";
}

static const char *constant_for(lister_t *lister, const char *kind, const char *name) {
    const char *start = text_format(lister->arena, "%s_", kind);
    return names_unique(lister->arena, &lister->taken, names_constant(lister->arena, start, name),
                        "_");
}

/* The prefix stays out of the hash, so that a pack may be built under another name. */
static void define(lister_t *lister, const char *constant, size_t id) {
    const char *line = text_format(lister->arena, "%s %zu\n", constant, id);
    lister->hash = crc32(lister->hash, (const Bytef *)line, (uInt)strlen(line));
    buffer_format(&lister->text, "#define %s_%s", lister->prefix, line);
}

static void add_bundles(lister_t *lister, const project_t *project) {
    for (size_t i = 0; i < project->bundles.count; i++) {
        const bundle_t *bundle = &project->bundles.items[i];
        if (i == 0 || i == project->levels.count) {
            buffer_format(&lister->text, "\n/* %s, for kiln_bundle_load() */\n",
                          bundle->level != NULL ? "Levels" : "Sets");
        }
        define(lister, constant_for(lister, bundle->level != NULL ? "LEVEL" : "SET", bundle->name),
               i);
    }
}

static void add_animations(lister_t *lister, const project_t *project) {
    text_list_t names = {0};
    for (size_t i = 0; i < project->animations.count; i++) {
        if (project->animations.items[i].tag == NULL) {
            *LIST_PUSH(lister->arena, &names) = project->animations.items[i].sprite;
        }
    }
    names_shorten(lister->arena, names.items, names.count, true);
    buffer_add_text(&lister->text,
                    names.count != 0 ? "\n/* Sprites and their animations */\n" : "");
    const char *sprite = "";
    for (size_t i = 0, next = 0; i < project->animations.count; i++) {
        const char *tag = project->animations.items[i].tag;
        sprite = tag == NULL ? names.items[next++] : sprite;
        define(lister,
               tag == NULL ? constant_for(lister, "SPRITE", sprite)
                           : constant_for(lister, "ANIMATION",
                                          text_format(lister->arena, "%s_%s", sprite, tag)),
               i + 1);
    }
}

const char *project_ids(const project_t *project, uint32_t *hash) {
    arena_t *arena = &project->job->arena;
    lister_t lister = {.arena = arena, .prefix = prefix_of(project), .text.arena = arena};
    buffer_add_text(&lister.text, "\n/* Levels count from 0, and sets follow them. Sprites and "
                                  "animations count from 1. */\n");
    define(&lister, constant_for(&lister, "LEVEL", "COUNT"), project->levels.count);
    define(&lister, constant_for(&lister, "SET", "COUNT"), project->sets.count);
    define(&lister, constant_for(&lister, "ANIMATION", "COUNT"), project->animations.count);
    add_bundles(&lister, project);
    add_animations(&lister, project);
    *hash = (uint32_t)lister.hash;
    buffer_format(&lister.text,
                  "\n/* A pack whose catalogue has another ids_hash was built with other ids. */\n"
                  "#define %s_IDS_HASH 0x%08" PRIX32 "u\n",
                  lister.prefix, *hash);
    return buffer_text(&lister.text);
}

const char *project_take_header(job_t *job) {
    const char *text = (const char *)job->outputs.items[--job->outputs.count].bytes.data;
    return text + strcspn(text, "\n");
}

void project_output_header(const project_t *project, const char *declaration) {
    job_t *job = project->job;
    const schema_t *schema = project->level_options.schema;
    if (schema != NULL && !schema_output_header(job, schema, project->header)) {
        return;
    }
    const char *prefix = prefix_of(project);
    buffer_t text = {.arena = &job->arena};
    buffer_format(
        &text, OWN_FILE_BUILD "#ifndef KILN_BUILD_%s_H\n#define KILN_BUILD_%s_H\n%s%s%s\n#endif\n",
        prefix, prefix, project->ids, declaration, schema != NULL ? project_take_header(job) : "");
    job_output(job, project->header, buffer_bytes(&text),
               OUTPUT_COMPANION | OUTPUT_KEEP_IF_SAME |
                   (project->options.header == NULL ? OUTPUT_UNNAMED : 0));
}
