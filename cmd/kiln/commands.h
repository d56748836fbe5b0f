/* The commands of `kiln`. Each is one file here, and one row in main.c. */
#ifndef KILN_COMMANDS_H
#define KILN_COMMANDS_H

#include "common/tool.h"

extern const tool_t new_command, build_command, show_command, sources_command;

/* The one operand of a command that writes a folder; or NULL, after an error. */
const char *folder_operand(job_t *job, const tool_call_t *call);

#endif
