/* What all the tools do alike. A tool describes itself, and its main() calls tool_main(), which
 * parses the command line, runs one job, writes its outputs, prints its messages and gives the exit
 * status.
 */
#ifndef COMMON_TOOL_H
#define COMMON_TOOL_H

#include "base/target.h"
#include "common/options.h"

#define TOOL_EXIT_STATUSES "0 done, 1 bad input or a failed write, 2 bad usage."

/* The command line, parsed. */
typedef struct tool_call {
    target_t target;     /* TARGET_NONE if -t was not given */
    const char *output;  /* NULL if -o was not given; a folder always ends in a separator */
    const char *depfile; /* NULL if -MF was not given; tool_main() writes it */
    text_list_t operands;
    const void *settings; /* the tool's own struct, filled in by its options */
} tool_call_t;

typedef struct tool {
    const char *name;
    const char *summary;       /* a phrase that follows the name */
    const char *const *usages; /* what may follow the name; ends in NULL */
    const option_t *options;
    size_t option_count;
    size_t settings_size;
    const void *defaults;   /* for the settings; NULL for zeros */
    bool compiles;          /* whether it takes -t, -o, -MF and their like */
    bool warns;             /* whether it takes -Werror and -Wno-NAME even so */
    uint32_t warning_areas; /* AREA_... */
    /* Queues outputs, the main one first; text for standard output goes to "-". */
    void (*run)(job_t *job, const tool_call_t *call);
} tool_t;

int tool_main(const tool_t *tool, int argc, char **argv);

/* Runs a tool as a part of another's job. It takes -t, -o and its own options, but not those that
 * say how to run. */
void tool_run_within(job_t *job, const tool_t *tool, const text_list_t *arguments);

/* Each makes it a usage error if that part of the command line is missing. */
bool tool_needs_target(job_t *job, const tool_call_t *call);
bool tool_needs_output(job_t *job, const tool_call_t *call);
bool tool_needs_operand(job_t *job, const tool_call_t *call, const char *what);

/* For a command line that is not ours to design: runs `work` as tool_main() would run a tool, with
 * the same messages, progress line and exit status. `work` need not commit. */
int tool_run_plain(const char *name, void (*work)(job_t *job, void *context), void *context);

#endif
