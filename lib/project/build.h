/* `kiln build`: from a project's files to one pack, with its catalogue and a header of its ids.
 *
 *     rules.c      kiln.json: settings by file pattern and target
 *     sources.c    finds the files, names them and tells what each is
 *     levels.c     compiles the levels; level_art.c finds what they show
 *     sprites.c    pictures become frames and animations, in sets
 *     art/         all of that becomes pieces, pages and textures
 *     entries.c    plain textures, terrain and other files
 *     bundles.c    what each level needs, as the catalogue
 *     budget.c     gives up what kiln.json allows if the bytes are too many; report.c says so
 *     header.c     the ids
 */
#ifndef PROJECT_BUILD_H
#define PROJECT_BUILD_H

#include "base/job.h"
#include "base/target.h"

typedef enum project_tool {
    PROJECT_TEXCONV,
    PROJECT_TERRAINC
} project_tool_t;

/* What the command line says. Where a field is 0, kiln.json has its say. */
typedef struct project_options {
    target_t target;
    text_list_t entities;
    const char *root; /* as for sheet_look_for() */
    double scale;
    uint64_t budget;   /* for the bundle that loads most */
    uint32_t compress; /* KILN_STORED and so on, plus 1 */
    const char *depfile;
    const char *header; /* NULL: beside the pack */

    /* Queues what that tool would write, given those arguments. So kiln.json takes every option
     * that the tool has, by the tool's own table. */
    void (*run_tool)(job_t *job, project_tool_t tool, const text_list_t *arguments);
} project_options_t;

/* `operands` are a kiln.json, files and folders; with none, ./kiln.json. `given` is what -o
 * says. */
bool project_build(job_t *job, const project_options_t *options, const text_list_t *operands,
                   const char *given);

/* Reads "1/2" or "0.5" into a double. Returns NULL or what it expected instead. */
const char *project_parse_scale(arena_t *arena, const char *text, void *scale);

#endif
