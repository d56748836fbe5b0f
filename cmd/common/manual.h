/* A tool's man page and its bash completion, made from the same description as its --help. */
#ifndef COMMON_MANUAL_H
#define COMMON_MANUAL_H

#include "common/tool.h"

void manual_write_page(buffer_t *out, const tool_t *tool);
void manual_write_completion(buffer_t *out, const tool_t *tool);

#endif
