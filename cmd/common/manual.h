/* A tool's man page and its bash completion, made from the same description as its --help. */
#ifndef COMMON_MANUAL_H
#define COMMON_MANUAL_H

#include "common/suite.h"

void manual_write_page(buffer_t *out, const tool_t *tool);
void manual_write_completion(buffer_t *out, const tool_t *tool);

/* One page, and one completion, for all the commands. */
void manual_write_suite_page(buffer_t *out, const suite_t *suite);
void manual_write_suite_completion(buffer_t *out, const suite_t *suite);

#endif
