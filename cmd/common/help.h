/* What --help prints, made from a tool's description. */
#ifndef COMMON_HELP_H
#define COMMON_HELP_H

#include "common/tool.h"

void help_write(buffer_t *out, const tool_t *tool);

#endif
