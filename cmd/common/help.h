/* What --help prints, made from a tool's description. */
#ifndef COMMON_HELP_H
#define COMMON_HELP_H

#include "common/suite.h"

void help_write(buffer_t *out, const tool_t *tool);
void help_write_suite(buffer_t *out, const suite_t *suite);

#endif
