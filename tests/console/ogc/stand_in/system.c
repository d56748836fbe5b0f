#include "malloc.h"
#include "stand_in.h"

void SYS_Report(const char *format, const char *text) {
    (void)format;
    uint32_t gathered = 0;
    uint32_t count = 0;
    for (; *text != '\0'; text++) {
        gathered |= (uint32_t)(uint8_t)*text << (24 - 8 * count);
        if (++count == 4) {
            exi_write(gathered, count);
            gathered = count = 0;
        }
    }
    exi_write(gathered | (uint32_t)'\r' << (24 - 8 * count), count + 1);
}

void stop_in(const char *call) {
    SYS_Report("%s\n", ";stopped_in_");
    SYS_Report("%s\n", call);
    for (;;) {
    }
}

void DCFlushRange(void *data, u32 size) {
    flush_cache(data, size);
}

/* The heap is a stack, whose last block alone can be given back. */
static _Alignas(CACHE_LINE) uint8_t heap[8 * 1024 * 1024];
static size_t last_start, used;

void *memalign(size_t alignment, size_t size) {
    ONLY(alignment <= CACHE_LINE && size <= sizeof heap - used);
    last_start = used;
    used += (size + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
    return heap + last_start;
}

void *malloc(size_t size) {
    return memalign(CACHE_LINE, size);
}

void free(void *block) {
    if (block == heap + last_start) {
        used = last_start;
    }
}
