/* Texts in one of libdragon's tools that tell what it can do, without running it. */
#ifndef TEXTURE_PROGRAM_MARKS_H
#define TEXTURE_PROGRAM_MARKS_H

#include <stdbool.h>

/* Set for the tools that Kiln runs. Its name is also what marks a program as Kiln. */
#define LIBDRAGON_RUNNING_VARIABLE "KILN_RUNS_SDK"

typedef enum program_mark {
    MARK_KILN,
    MARK_DCA3,
    MARK_DCA5,
    MARK_IHQ_CUT_OUTS,
    MARK_SHQ,
    MARK_COUNT
} program_mark_t;

typedef struct program_marks {
    bool has[MARK_COUNT];
} program_marks_t;

/* A file that cannot be read has none. */
program_marks_t program_marks_of(const char *path);

#endif
