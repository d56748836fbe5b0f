/* What the path of an output means, in every tool: a file, or a folder to name files in. */
#ifndef BASE_OUTPUT_H
#define BASE_OUTPUT_H

#include "base/job.h"

/* Whether it ends in a separator, or is a folder already. False for NULL and for "-". */
bool output_is_folder(const char *given);

/* `name` and `extension`, which includes its dot, as a file's name that cannot leave its folder. */
const char *output_file_name(arena_t *arena, const char *name, const char *extension);

/* What to call an output that is made of this file or folder, which may be given as ".". */
const char *output_name_after(arena_t *arena, const char *input);

typedef struct output_place {
    const char *path;
    uint32_t flags; /* for job_output() */
} output_place_t;

/* `given` itself, which may be NULL; or if it is a folder, the file of that name in it. */
output_place_t output_place(arena_t *arena, const char *given, const char *name,
                            const char *extension);

#endif
