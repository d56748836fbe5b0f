/* The optional sections of a Kiln file, whatever its kind. */
#ifndef DUMP_SECTIONS_H
#define DUMP_SECTIONS_H

#include "dump/dump.h"

/* Adds them to the summary, or to the JSON object, that the kind's dumper has just written. */
void dump_sections(job_t *job, const dump_t *dump);

#endif
