/* A game written against release 2.0. It makes every call of the loader and the view library that
 * 1.0 lacked, on the samples in the folder that it is given. Never edit it: if it stops compiling,
 * or prints anything else, a promise is broken.
 *
 * It prints stored values and checksums of pictures. What a release may improve, such as the memory
 * that a call needs or the order of a list's runs, is only checked against the headers' rules.
 * Lines that start with "seen" hold for a pack that a later release builds from the same sources.
 */
#ifndef PROGRAM_H
#define PROGRAM_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "game.h"
#include "kiln.h"
#include "kiln_bundle.h"

#if KILN_VERSION < 20000 ||                                                                        \
    KILN_VERSION != KILN_VERSION_MAJOR * 10000 + KILN_VERSION_MINOR * 100 + KILN_VERSION_PATCH
#error "This needs release 2.0 or a later one"
#endif

#define SHOW(value) printf(" %s=%.10g", #value, (double)(value))
#define CHECK(condition) ((condition) ? (void)0 : fail(#condition))
#define REQUIRE(call) CHECK((call) == KILN_OK)
#define ZERO(object) memset(&(object), 0, sizeof(object))

static inline void fail(const char *what) {
    fprintf(stderr, "failed: %s\n", what);
    exit(EXIT_FAILURE);
}

/* Aligned to KILN_ALIGNMENT, and never given back. */
void *take(size_t size);

uint32_t checksum(const void *bytes, size_t count);
kiln_bundle load_bundle(const kiln_catalogue *catalogue, uint32_t id);
kiln_file load_entry(const kiln_catalogue *catalogue, const char *name);

void check_constants(void);
void show_art(const kiln_art *art);
void show_poses(const kiln_bundle *cave);
void show_tiles(const kiln_level *level);
void show_grid(const kiln_art *art);
void show_frames(const kiln_catalogue *catalogue);
void show_corners(void);
void show_stage(const kiln_catalogue *catalogue);
void show_terrain(const kiln_catalogue *catalogue);

#endif
