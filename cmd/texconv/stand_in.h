/* texconv as the SDKs' tools: `texconv --as NAME ...`, or a link called NAME. Each stand-in has
 * that tool's command line, with Kiln's messages, exit statuses and control of warnings.
 */
#ifndef TEXCONV_STAND_IN_H
#define TEXCONV_STAND_IN_H

#include "common/tool.h"

/* The names in turn, for option_t; NULL past the last. */
const char *stand_in_name(size_t index);

/* If the command line asks for a stand-in, runs it and gives its exit status. */
bool stand_in_run(int argc, char **argv, int *status);

/* `name` is how the user called it, and `argv[0]` is ignored. */
int mksprite_main(const char *name, int argc, char **argv);
int gxtexconv_main(const char *name, int argc, char **argv);

/* Rows for the options of a stand-in whose settings have a job_settings_t called `reporting`. */
/* clang-format off */
#define STAND_IN_REPORTING_OPTIONS(type) \
    {"-v", "--verbose", NULL, "say what was made", OPTION_FLAG, \
     .offset = offsetof(type, reporting.verbose)}, \
    {"-Werror", NULL, NULL, "fail on any warning", OPTION_FLAG, \
     .offset = offsetof(type, reporting.warnings_are_errors)}, \
    {"-Wno-", NULL, "NAME", "switch one warning off", OPTION_CUSTOM, \
     .offset = offsetof(type, reporting.silenced), .parse = stand_in_silence}
/* clang-format on */

const char *stand_in_silence(arena_t *arena, const char *text, void *field);

/* Hands what those options set to the job. */
void stand_in_report_as(job_t *job, const job_settings_t *reporting);

#endif
