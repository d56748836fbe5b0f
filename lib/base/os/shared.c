#include "base/os/system.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/map.h"

/* glibc has already asked the processor, which is slow in a virtual machine. */
#if defined(__x86_64__) && defined(__GLIBC__) && (__GLIBC__ > 2 || __GLIBC_MINOR__ >= 34)
#include <sys/platform/x86.h>
#endif

#define STREAM_CHUNK_BYTES 65536
#define PIECE_BYTES 16384

const char *os_error_text(os_error_t error) {
    switch (error) {
    case OS_TOO_LARGE:
        return "it is too large";
    case OS_IN_USE:
        return "another program has it open";
    case OS_BAD_NAME:
        return "Windows allows no such name for a file";
    default:
        return strerror(error);
    }
}

bool os_same_file(os_file_info_t a, os_file_info_t b) {
    return a.kind == OS_FILE && b.kind == OS_FILE && a.device == b.device && a.inode == b.inode;
}

bool os_has_simd(void) {
#if defined(CPU_FEATURE_ACTIVE)
    return CPU_FEATURE_ACTIVE(AVX2);
#elif defined(__x86_64__) && defined(__GNUC__)
    return __builtin_cpu_supports("avx2") != 0;
#elif defined(__aarch64__)
    return true;
#else
    return false;
#endif
}

typedef struct reading {
    system_reader_t read_some;
    void *source;
    size_t expected, limit;
    buffer_t contents;
    os_error_t error;
} reading_t;

static void read_to_end(void *context) {
    reading_t *reading = context;
    buffer_t *contents = &reading->contents;
    buffer_reserve(contents, reading->expected);
    for (size_t got = 1; got != 0 && reading->error == OS_OK;) {
        buffer_reserve(contents, 1);
        got = contents->capacity - contents->size - 1;
        const os_error_t error =
            reading->read_some(reading->source, contents->data + contents->size, &got);
        contents->size += got;
        reading->error = contents->size > reading->limit ? OS_TOO_LARGE : error;
    }
}

os_error_t system_read_all(arena_t *arena, system_reader_t read_some, void *source,
                           os_file_info_t info, size_t limit, bytes_t *contents) {
    const bool is_sized = info.kind == OS_FILE;
    reading_t reading = {
        .read_some = read_some,
        .source = source,
        /* One byte to spare, so that the read which finds the end needs no more room. */
        .expected = is_sized ? (size_t)info.size + 1 : STREAM_CHUNK_BYTES,
        .limit = limit,
        .contents = {.arena = arena},
    };
    if (is_sized && info.size > limit) {
        reading.error = OS_TOO_LARGE;
    } else if (!arena_guard(arena, read_to_end, &reading)) {
        reading.error = ENOMEM;
    }
    *contents = buffer_bytes(&reading.contents);
    return reading.error;
}

os_error_t system_read_pieces(system_reader_t read_some, void *source, os_piece_taker_t take,
                              void *context) {
    uint8_t piece[OS_PIECE_OVERLAP + PIECE_BYTES];
    for (size_t kept = 0;;) {
        size_t got = PIECE_BYTES;
        const os_error_t error = read_some(source, piece + kept, &got);
        if (error != OS_OK || got == 0) {
            return error;
        }
        const size_t size = kept + got;
        take(context, (bytes_t){piece, size});
        kept = size < OS_PIECE_OVERLAP ? size : OS_PIECE_OVERLAP;
        memmove(piece, piece + size - kept, kept);
    }
}

typedef struct listing {
    arena_t *arena;
    text_list_t *names;
    const char *name;
} listing_t;

static void keep_name(void *context) {
    const listing_t *listing = context;
    const char *copy = text_copy(listing->arena, listing->name);
    *LIST_PUSH(listing->arena, listing->names) = copy;
}

static bool list_name(void *context, const char *name) {
    listing_t *listing = context;
    listing->name = name;
    return text_equal(name, ".") || text_equal(name, "..") ||
           arena_guard(listing->arena, keep_name, listing);
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

os_error_t os_list_folder(arena_t *arena, const char *path, text_list_t *names) {
    *names = (text_list_t){0};
    listing_t listing = {.arena = arena, .names = names};
    const os_error_t error = system_each_name(path, list_name, &listing);
    if (names->count != 0) {
        qsort(names->items, names->count, sizeof *names->items, compare_names);
    }
    return error;
}

static bool digest_name(void *context, const char *name) {
    *(uint64_t *)context ^= *name != '.' ? map_hash(name) : 0;
    return true;
}

uint64_t os_folder_digest(const char *path) {
    uint64_t digest = 1;
    return system_each_name(path, digest_name, &digest) == OS_OK ? digest : 0;
}
