/* Hash chains find a long match at each byte, and a pass from the end then picks the cheapest way
 * through them. An offset always costs two bytes, so only the longest match of each byte matters.
 */
#include "texture/containers/lz4_block.h"

#include <string.h>

enum {
    LEAST_MATCH = 4,
    MOST_DISTANCE = 65535,
    LAST_LITERALS = 5, /* a block ends with so many */
    LAST_MATCH = 12,   /* and no match starts nearer its end */
    SHORT_LENGTH = 15, /* what a token holds */
    MOST_TRIES = 24,   /* of earlier places, for one byte */
    LONG_ENOUGH = 48,  /* of a match, to follow it without looking for a better */
    MOST_HASH_BITS = 15
};

typedef struct step {
    uint32_t length; /* of the match that starts here, or 0 */
    uint32_t cost;   /* in bytes, of all from here on */
    uint16_t distance;
    uint16_t earlier; /* how far back the last place with the same hash is, or 0 */
} step_t;

static uint32_t word_at(const uint8_t *at) {
    return (uint32_t)at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
}

static uint32_t common_length(const uint8_t *a, const uint8_t *b, uint32_t most) {
    uint32_t length = 0;
    while (length + 8 <= most && memcmp(a + length, b + length, 8) == 0) {
        length += 8;
    }
    while (length < most && a[length] == b[length]) {
        length++;
    }
    return length;
}

static void link_places(arena_t *arena, bytes_t data, step_t *steps) {
    uint32_t bits = 8;
    while (bits < MOST_HASH_BITS && (size_t)1 << bits < data.size) {
        bits++;
    }
    uint32_t *last = ARENA_NEW(arena, uint32_t, (size_t)1 << bits);
    for (uint32_t at = 0; at + LEAST_MATCH <= data.size; at++) {
        uint32_t *slot = &last[word_at(data.data + at) * 2654435761U >> (32 - bits)];
        const uint32_t back = at + 1 - *slot;
        steps[at].earlier = *slot != 0 && back <= MOST_DISTANCE ? (uint16_t)back : 0;
        *slot = at + 1;
    }
}

/* A longer match than the one in hand must hold each four bytes of that, and the byte after. So
 * the chain to follow is that of its last four, which in flat art is far shorter than its first's.
 */
static void improve_match(const uint8_t *data, step_t *steps, uint32_t at, uint32_t most,
                          uint32_t window) {
    step_t *step = &steps[at];
    const uint32_t reach = at < window ? at : window;
    uint32_t key = step->length >= LEAST_MATCH ? step->length + 1 - LEAST_MATCH : 0;
    uint32_t distance = 0;
    for (uint32_t tries = MOST_TRIES; tries > 0 && step->length < most; tries--) {
        const uint32_t back = steps[at + key - distance].earlier;
        distance += back;
        if (back == 0 || distance > reach) {
            return;
        }
        const uint8_t *earlier = data + at - distance;
        if (word_at(earlier) != word_at(data + at)) {
            continue;
        }
        const uint32_t length = common_length(earlier, data + at, most);
        if (length > step->length) {
            step->length = length;
            step->distance = (uint16_t)distance;
            key = length + 1 - LEAST_MATCH;
            distance = 0;
        }
    }
}

static void find_matches(bytes_t data, step_t *steps, uint32_t window) {
    uint32_t searched = 0; /* the length of the match where a search last found one */
    for (uint32_t at = 1; at + LAST_MATCH <= data.size; at++) {
        step_t *step = &steps[at];
        if (step[-1].length > LEAST_MATCH) {
            step->length = step[-1].length - 1;
            step->distance = step[-1].distance;
        }
        if (step->length < LONG_ENOUGH || searched - step->length < LEAST_MATCH) {
            const uint32_t before = step->length;
            improve_match(data.data, steps, at, (uint32_t)data.size - LAST_LITERALS - at, window);
            searched = step->length > before ? step->length : searched;
        }
    }
}

/* The bytes that a length takes besides its token. */
static uint32_t extra_bytes(uint32_t length) {
    return length < SHORT_LENGTH ? 0 : (length - SHORT_LENGTH) / 255 + 1;
}

static void try_length(step_t *step, uint32_t length) {
    const uint32_t cost = 3 + extra_bytes(length - LEAST_MATCH) + step[length].cost;
    if (cost < step->cost || (cost == step->cost && step->length == 0)) {
        step->cost = cost;
        step->length = length;
    }
}

/* Cutting a match short can pay only where the next then starts, or where its length takes a byte
 * less. */
static void choose_matches(step_t *steps, uint32_t size) {
    uint32_t literals = 0;
    for (uint32_t at = size; at-- > 0;) {
        step_t *step = &steps[at];
        const uint32_t longest = step->length;
        literals++;
        step->length = 0;
        step->cost =
            step[1].cost + 1 + (literals >= SHORT_LENGTH && literals % 255 == SHORT_LENGTH);
        for (uint32_t cut = 0; cut < LEAST_MATCH && longest >= LEAST_MATCH + cut; cut++) {
            try_length(step, longest - cut);
        }
        if (longest >= LEAST_MATCH + SHORT_LENGTH) {
            try_length(step, longest - 1 - (longest - LEAST_MATCH - SHORT_LENGTH) % 255);
        }
        literals = step->length != 0 ? 0 : literals;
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

static uint32_t in_token(uint32_t length) {
    return length < SHORT_LENGTH ? length : SHORT_LENGTH;
}

/* `match` has a length of 0 in the last sequence. */
static uint8_t *put_sequence(uint8_t *out, const uint8_t *literals, uint32_t count,
                             const step_t *match) {
    const uint32_t more = match->length != 0 ? match->length - LEAST_MATCH : 0;
    *out++ = (uint8_t)(in_token(count) << 4 | in_token(more));
    out = put_length(out, count);
    memcpy(out, literals, count);
    out += count;
    if (match->length != 0) {
        *out++ = (uint8_t)match->distance;
        *out++ = (uint8_t)(match->distance >> 8);
        out = put_length(out, more);
    }
    return out;
}

bytes_t lz4_block(arena_t *arena, bytes_t data, uint32_t window) {
    const uint32_t size = (uint32_t)data.size;
    uint8_t *block = arena_alloc(arena, data.size + data.size / 255 + 16, 1);
    const arena_mark_t mark = arena_mark(arena);
    step_t *steps = ARENA_NEW(arena, step_t, data.size + 1);
    link_places(arena, data, steps);
    find_matches(data, steps, window < MOST_DISTANCE ? window : MOST_DISTANCE);
    choose_matches(steps, size);

    uint8_t *out = block;
    uint32_t from = 0;
    for (uint32_t at = 0; at < size;) {
        if (steps[at].length == 0) {
            at++;
            continue;
        }
        out = put_sequence(out, data.data + from, at - from, &steps[at]);
        from = at += steps[at].length;
    }
    out = put_sequence(out, data.data + from, size - from, &steps[size]);
    arena_release(arena, mark);
    return (bytes_t){block, (size_t)(out - block)};
}
