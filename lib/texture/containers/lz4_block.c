/* Hash chains find long matches, and a pass from the end then picks the cheapest way through them.
 * An offset always costs two bytes, so only the longest match at each byte matters. The data is
 * taken in stretches, whose tables stay in the cache.
 */
#include "texture/containers/lz4_block.h"

#include <string.h>

enum {
    LEAST_MATCH = 4,
    MOST_DISTANCE = 65535,
    LAST_LITERALS = 5, /* a block ends with so many */
    LAST_MATCH = 12,   /* and no match starts nearer its end */
    SHORT_LENGTH = 15, /* what a token holds */
    STRETCH = 16384,
    LEAST_TRIES = 12,  /* of earlier places, in one search; a wide window gets more */
    LONG_ENOUGH = 128, /* of a match, to end the search */
    MOST_BEFORE = 64,  /* bytes that a match is followed back */
    MOST_HASH_BITS = 14
};

typedef struct step {
    uint16_t length, distance; /* of the match that starts here; the length is 0 if none does */
} step_t;

typedef struct packer {
    const uint8_t *data;
    uint32_t size, window;
    uint16_t *earlier;    /* by place: how far back the last with the same hash is, or 0 */
    uint32_t first, past; /* of the stretch */
    step_t *steps;        /* from its first place */
    uint16_t *costs;      /* in bytes, of all the stretch from each place on */
} packer_t;

static uint32_t word_at(const uint8_t *at) {
    return (uint32_t)at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
}

static uint32_t least(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

static void link_places(arena_t *arena, const packer_t *packer) {
    uint32_t bits = 8;
    while (bits < MOST_HASH_BITS && 1U << bits < packer->size) {
        bits++;
    }
    /* Kept to 16 bits, an old place may pass for a near one; a search only finds no match there. */
    uint16_t *last = ARENA_NEW(arena, uint16_t, (size_t)1 << bits);
    for (uint32_t at = 0; at + LEAST_MATCH <= packer->size; at++) {
        uint16_t *slot = &last[word_at(packer->data + at) * 2654435761U >> (32 - bits)];
        packer->earlier[at] = (uint16_t)(at - *slot);
        *slot = (uint16_t)at;
    }
}

/* Of two places whose first four bytes are equal. */
static uint32_t common_length(const uint8_t *a, const uint8_t *b, uint32_t most) {
    uint32_t length = LEAST_MATCH;
    while (length + 4 <= most && word_at(a + length) == word_at(b + length)) {
        length += 4;
    }
    while (length < most && a[length] == b[length]) {
        length++;
    }
    return length;
}

/* Records matches that hold the four bytes at `key`, each at its own start. Returns the most bytes
 * that one has from `key` on, or 0. */
static uint32_t search(const packer_t *packer, uint32_t key, uint32_t most) {
    const uint8_t *here = packer->data + key;
    const uint16_t *earlier = packer->earlier + key;
    const uint32_t reach = least(key, packer->window);
    const uint32_t word = word_at(here);
    uint32_t longest = 0;
    uint32_t distance = 0;
    for (uint32_t tries = LEAST_TRIES + packer->window / 2048; tries > 0 && longest < LONG_ENOUGH;
         tries--) {
        const uint32_t back = *(earlier - distance);
        distance += back;
        if (back == 0 || distance > reach) {
            break;
        }
        const uint8_t *there = here - distance;
        if (word_at(there) != word) {
            continue;
        }
        const uint32_t after = common_length(there, here, most);
        const uint32_t room = least(least(key - packer->first, key - distance), MOST_BEFORE);
        uint32_t before = 0;
        while (before < room && *(here - before - 1) == *(there - before - 1)) {
            before++;
        }
        step_t *step = &packer->steps[key - before - packer->first];
        if (before + after > step->length) {
            *step = (step_t){(uint16_t)(before + after), (uint16_t)distance};
        }
        longest = after > longest ? after : longest;
    }
    return longest;
}

/* Only a match that goes past the end of those found is of use, and it holds the bytes round that
 * end. So there is about one search for each match, and not one for each byte. */
static void find_matches(const packer_t *packer) {
    const uint32_t limit = least(packer->past, packer->size - LAST_LITERALS);
    const uint32_t last = least(limit - LEAST_MATCH, packer->size - LAST_MATCH);
    memset(packer->steps, 0, (packer->past - packer->first) * sizeof(step_t));
    for (uint32_t key = packer->first; key <= last;) {
        const uint32_t longest = search(packer, key, limit - key);
        key += longest != 0 ? longest + 1 - LEAST_MATCH : 1;
    }
    step_t running = {0, 0};
    for (uint32_t at = packer->first; at <= last; at++) {
        step_t *step = &packer->steps[at - packer->first];
        const bool goes_on = running.length > LEAST_MATCH && running.length > step->length;
        running = goes_on ? (step_t){(uint16_t)(running.length - 1), running.distance} : *step;
        *step = running;
    }
}

/* The bytes that a length takes besides its token. */
static uint32_t extra_bytes(uint32_t length) {
    return (length + 255 - SHORT_LENGTH) / 255;
}

/* Cutting a match short can pay only where the next then starts, within its last three bytes. */
static uint32_t best_end(const uint16_t *costs, uint32_t at, uint32_t end) {
    uint32_t best = end;
    for (uint32_t cut = 1; cut < LEAST_MATCH && end - cut >= at + LEAST_MATCH; cut++) {
        best = costs[end - cut] < costs[best] ? end - cut : best;
    }
    return best;
}

static void choose_matches(const packer_t *packer) {
    uint16_t *costs = packer->costs;
    uint32_t literals = 0;
    uint32_t end = 0;
    uint32_t best = 0;
    uint32_t at = packer->past - packer->first;
    costs[at] = 0;
    while (at-- > 0) {
        step_t *step = &packer->steps[at];
        uint32_t cost = costs[at + 1] + 1U + (++literals == SHORT_LENGTH);
        if (step->length != 0) {
            if (at + step->length != end || step->length < 2 * LEAST_MATCH) {
                end = at + step->length;
                best = best_end(costs, at, end);
            }
            const uint32_t matched = 3 + extra_bytes(best - at - LEAST_MATCH) + costs[best];
            step->length = (uint16_t)(matched <= cost ? best - at : 0);
            literals = matched <= cost ? 0 : literals;
            cost = least(matched, cost);
        }
        costs[at] = (uint16_t)cost;
    }
}

static uint8_t *put_length(uint8_t *out, uint32_t length) {
    if (length >= SHORT_LENGTH) {
        for (length -= SHORT_LENGTH; length >= 255; length -= 255) {
            *out++ = 255;
        }
        *out++ = (uint8_t)length;
    }
    return out;
}

/* `match` has a length of 0 in the last sequence. */
static uint8_t *put_sequence(uint8_t *out, const uint8_t *literals, uint32_t count, step_t match) {
    const uint32_t more = match.length != 0 ? match.length - (uint32_t)LEAST_MATCH : 0;
    *out++ = (uint8_t)(least(count, SHORT_LENGTH) << 4 | least(more, SHORT_LENGTH));
    out = put_length(out, count);
    memcpy(out, literals, count);
    out += count;
    if (match.length != 0) {
        *out++ = (uint8_t)match.distance;
        *out++ = (uint8_t)(match.distance >> 8);
        out = put_length(out, more);
    }
    return out;
}

bytes_t lz4_block(arena_t *arena, bytes_t data, uint32_t window) {
    uint8_t *block = arena_alloc(arena, data.size + data.size / 255 + 16, 1);
    const arena_mark_t mark = arena_mark(arena);
    packer_t packer = {.data = data.data, .size = (uint32_t)data.size};
    packer.window = least(window, MOST_DISTANCE);
    packer.earlier = ARENA_NEW(arena, uint16_t, data.size);
    packer.steps = ARENA_NEW(arena, step_t, least(packer.size, STRETCH));
    packer.costs = ARENA_NEW(arena, uint16_t, least(packer.size, STRETCH) + 1);
    link_places(arena, &packer);

    uint8_t *out = block;
    uint32_t from = 0;
    for (; packer.first + LAST_MATCH <= packer.size; packer.first = packer.past) {
        packer.past = least(packer.first + STRETCH, packer.size);
        find_matches(&packer);
        choose_matches(&packer);
        for (uint32_t at = packer.first; at < packer.past;) {
            const step_t step = packer.steps[at - packer.first];
            if (step.length == 0) {
                at++;
                continue;
            }
            out = put_sequence(out, data.data + from, at - from, step);
            from = at += step.length;
        }
    }
    out = put_sequence(out, data.data + from, packer.size - from, (step_t){0, 0});
    arena_release(arena, mark);
    return (bytes_t){block, (size_t)(out - block)};
}
