/* What a build says about its bytes. */
#ifndef PROJECT_REPORT_H
#define PROJECT_REPORT_H

#include "project/project.h"

/* The notes for -v. */
void report_bytes(const project_t *project);

/* A warning for each picture that gave something up for a budget. */
void report_losses(const project_t *project);

/* Errors, with what takes most. Both return false. */
bool report_bundle_over(const project_t *project, const bundle_t *bundle);
bool report_pack_over(const project_t *project);

bool bundle_shows(const bundle_t *bundle, const painting_t *painting);

#endif
