/* A tool that is several commands, as `kiln build` and `kiln show` are. Each command is a tool of
 * its own, whose name is the suite's, a space and its own word.
 */
#ifndef COMMON_SUITE_H
#define COMMON_SUITE_H

#include "common/tool.h"

typedef struct suite {
    const char *name;
    const char *summary;
    const tool_t *const *commands; /* ends in NULL */
} suite_t;

int suite_main(const suite_t *suite, int argc, char **argv);

/* "build" for `kiln build`. */
const char *suite_word(const suite_t *suite, const tool_t *command);

#endif
