#include "base/arena.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "base/os/memory.h"

/* Under AddressSanitizer every allocation has its own block, so that an overrun is seen. */
#ifdef KILN_SANITIZE
#include <sanitizer/asan_interface.h>
#define SHARES_BLOCKS false
#else
#define ASAN_POISON_MEMORY_REGION(address, size) ((void)0)
#define SHARES_BLOCKS true
#endif

enum {
    ALIGNMENT = 32,
    SMALL_ALIGNMENT = 16,
    LARGEST_SHARED = 8192,
    SHARED_BLOCK_BYTES = 65536
};

struct arena_block {
    arena_block_t *older;
};

bool arena_guard(arena_t *arena, void (*work)(void *context), void *context) {
    jmp_buf escape;
    jmp_buf *const outer = arena->escape;
    if (setjmp(escape) != 0) {
        arena->escape = outer;
        return false;
    }
    arena->escape = &escape;
    work(context);
    arena->escape = outer;
    return true;
}

_Noreturn void arena_exhausted(const arena_t *arena) {
    assert(arena->escape != NULL && "memory ran out outside arena_guard()");
    longjmp(*arena->escape, 1);
}

static size_t padding_of(const uint8_t *address, size_t alignment) {
    return (alignment - (uintptr_t)address % alignment) % alignment;
}

static uint8_t *new_block(arena_t *arena, size_t bytes, bool is_zeroed) {
    const size_t size = sizeof(arena_block_t) + ALIGNMENT + bytes;
    arena_block_t *block = is_zeroed ? calloc(1, size) : malloc(size);
    if (block == NULL) {
        arena_exhausted(arena);
    }
    block->older = arena->top.blocks;
    arena->top.blocks = block;
    uint8_t *start = (uint8_t *)(block + 1);
    const size_t padding = padding_of(start, ALIGNMENT);
    ASAN_POISON_MEMORY_REGION(start + padding + bytes, ALIGNMENT - padding);
    return start + padding;
}

void *arena_alloc(arena_t *arena, size_t count, size_t size) {
    if (size != 0 && count > (size_t)PTRDIFF_MAX / 2 / size) {
        arena_exhausted(arena);
    }
    const size_t bytes = count * size;
    if (!SHARES_BLOCKS || bytes > LARGEST_SHARED) {
        return new_block(arena, bytes, true);
    }
    arena_mark_t *top = &arena->top;
    if (top->next == NULL || (size_t)(top->end - top->next) < bytes + ALIGNMENT) {
        const bool has_filled_one = top->next != NULL;
        top->next = new_block(arena, SHARED_BLOCK_BYTES, false);
        if (has_filled_one) {
            os_expect_writes(top->next, SHARED_BLOCK_BYTES);
        }
        top->end = top->next + SHARED_BLOCK_BYTES;
    }
    uint8_t *start =
        top->next + padding_of(top->next, bytes >= ALIGNMENT ? ALIGNMENT : SMALL_ALIGNMENT);
    top->next = start + bytes;
    return memset(start, 0, bytes);
}

void *arena_copy(arena_t *arena, const void *data, size_t size) {
    void *copy = arena_alloc(arena, size + 1, 1);
    if (size > LARGEST_SHARED) {
        os_expect_writes(copy, size);
    }
    return size != 0 ? memcpy(copy, data, size) : copy;
}

arena_mark_t arena_mark(const arena_t *arena) {
    return arena->top;
}

void arena_release(arena_t *arena, arena_mark_t mark) {
    while (arena->top.blocks != mark.blocks) {
        arena_block_t *block = arena->top.blocks;
        arena->top.blocks = block->older;
        free(block);
    }
    arena->top = mark;
}

void arena_adopt(arena_t *arena, arena_t *other) {
    while (other->top.blocks != NULL) {
        arena_block_t *block = other->top.blocks;
        other->top.blocks = block->older;
        block->older = arena->top.blocks;
        arena->top.blocks = block;
    }
    other->top = (arena_mark_t){0};
}

void arena_split(arena_t *arena, arena_mark_t mark, arena_t *other) {
    while (arena->top.blocks != mark.blocks) {
        arena_block_t *block = arena->top.blocks;
        arena->top.blocks = block->older;
        block->older = other->top.blocks;
        other->top.blocks = block;
    }
    if (arena->top.end != mark.end) {
        arena->top.next = arena->top.end = NULL;
    }
}

void arena_free(arena_t *arena) {
    arena_release(arena, (arena_mark_t){0});
}

void *arena_enlarge(arena_t *arena, const void *items, size_t count, size_t *capacity,
                    size_t size) {
    const size_t larger = count < 2 ? 4 : count * 2;
    void *moved = arena_alloc(arena, larger, size);
    *capacity = larger;
    return count != 0 ? memcpy(moved, items, count * size) : moved;
}
