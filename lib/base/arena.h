/* Memory for one job: taken piece by piece, and given back all at once.
 *
 * Allocation never returns NULL. When memory runs out it leaves through the innermost arena_guard()
 * of that arena, which returns false; so code between the two needs no checks, and must hold
 * nothing but arena memory while it allocates. An arena belongs to one thread at a time.
 */
#ifndef BASE_ARENA_H
#define BASE_ARENA_H

#include <setjmp.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

typedef struct arena_block arena_block_t;

typedef struct arena_mark {
    arena_block_t *blocks;
    uint8_t *next, *end; /* the free part of the block that small allocations share */
} arena_mark_t;

/* Zeroed, it is an empty arena. */
typedef struct arena {
    arena_mark_t top;
    jmp_buf *escape;
} arena_t;

/* Runs `work`. Returns false if it was cut short because this arena ran out of memory. */
bool arena_guard(arena_t *arena, void (*work)(void *context), void *context);

/* Leaves through the guard, for memory that ran out elsewhere: in a library, or another thread. */
_Noreturn void arena_exhausted(const arena_t *arena);

/* Zeroed memory. From 32 bytes up it is aligned to 32, which suits AVX2 and the loader. */
void *arena_alloc(arena_t *arena, size_t count, size_t size);
#define ARENA_NEW(arena, type, count) ((type *)arena_alloc(arena, count, sizeof(type)))

/* A copy with a NUL after it. */
void *arena_copy(arena_t *arena, const void *data, size_t size);

/* Frees all that was allocated since the mark was taken. */
arena_mark_t arena_mark(const arena_t *arena);
void arena_release(arena_t *arena, arena_mark_t mark);

/* Takes over the memory of `other`, leaving it empty. */
void arena_adopt(arena_t *arena, arena_t *other);

/* Moves into `other`, which is empty, what was allocated since the mark, so that it can be freed
 * before what is allocated next. A few small pieces may stay behind. */
void arena_split(arena_t *arena, arena_mark_t mark, arena_t *other);

void arena_free(arena_t *arena);

/* A growing array; zeroed, it is empty. Growing moves the items. */
#define LIST(type)                                                                                 \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

/* Adds a zeroed item, and gives its address. Evaluates `list` more than once. */
/* NOLINTBEGIN(bugprone-sizeof-expression): an item may well be a pointer. */
#define LIST_PUSH(arena, list)                                                                     \
    ((list)->items = arena_grow(arena, (list)->items, (list)->count, &(list)->capacity,            \
                                sizeof((list)->items[0])),                                         \
     &(list)->items[(list)->count++])
/* NOLINTEND(bugprone-sizeof-expression) */

/* A copy of the items, with room for more. */
void *arena_enlarge(arena_t *arena, const void *items, size_t count, size_t *capacity, size_t size);

/* `items`, or a copy of them, with a zeroed one after the last. */
static inline void *arena_grow(arena_t *arena, void *items, size_t count, size_t *capacity,
                               size_t size) {
    if (items == NULL || count >= *capacity) {
        return arena_enlarge(arena, items, count, capacity, size);
    }
    memset((uint8_t *)items + count * size, 0, size);
    return items;
}

#endif
