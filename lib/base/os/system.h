/* What the files of this folder share with those of posix/ and windows/. */
#ifndef BASE_OS_SYSTEM_H
#define BASE_OS_SYSTEM_H

#include "base/os/os.h"

/* Reads up to `*size` bytes, and sets it to how many came: 0 at the end. */
typedef os_error_t (*system_reader_t)(void *source, uint8_t *bytes, size_t *size);

/* Always returns, with ENOMEM if need be, so that the caller can close the source. */
os_error_t system_read_all(arena_t *arena, system_reader_t read_some, void *source,
                           os_file_info_t info, size_t limit, bytes_t *contents);

os_error_t system_read_pieces(system_reader_t read_some, void *source, os_piece_taker_t take,
                              void *context);

/* Each system defines the rest. */

/* Gives `take` each name in a folder, in any order. If it returns false, the error is ENOMEM. */
os_error_t system_each_name(const char *path, bool (*take)(void *context, const char *name),
                            void *context);

/* A lock, and the events that its holder may wait for. */
typedef struct system_monitor system_monitor_t;

typedef enum system_event {
    SYSTEM_ROUND_BEGUN,
    SYSTEM_ROUND_ENDED,
    SYSTEM_EVENT_COUNT
} system_event_t;

/* NULL if memory ran out. */
system_monitor_t *system_monitor_new(void);
void system_monitor_free(system_monitor_t *monitor);
void system_lock(system_monitor_t *monitor);
void system_unlock(system_monitor_t *monitor);

/* Lets go of the lock meanwhile, and may return early. */
void system_wait(system_monitor_t *monitor, system_event_t event);
void system_wake(system_monitor_t *monitor, system_event_t event);

/* Ample for our deepest recursion, and small enough for many threads under a memory cap. */
#define SYSTEM_THREAD_STACK_BYTES ((size_t)2 << 20)

typedef struct system_thread system_thread_t;

/* NULL if the system has no more to give. */
system_thread_t *system_thread_start(void (*work)(void *context), void *context);

/* Waits for its end, and frees it. */
void system_thread_join(system_thread_t *thread);

#endif
