/* The prefix codes of deflate, as tables that give a symbol's whole meaning in one look-up. */
#ifndef IMAGE_READERS_HUFFMAN_H
#define IMAGE_READERS_HUFFMAN_H

#include "base/arena.h"

enum {
    HUFFMAN_MOST_SYMBOLS = 288,
    HUFFMAN_MOST_BITS = 15,
    HUFFMAN_TABLE_BITS = 11
};

/* An entry, from the lowest bit up: 8 bits that say how many to consume, extra ones included; 4 for
 * the length of the code alone; these flags; and 16 for a value that the extra bits add to. */
enum {
    HUFFMAN_LITERAL = 1 << 12,
    HUFFMAN_END = 1 << 13,
    HUFFMAN_INVALID = 1 << 14,
    HUFFMAN_LONG = 1 << 15 /* ask huffman_look_up_long() */
};

typedef enum huffman_alphabet {
    HUFFMAN_LENGTHS, /* literals, the end of a block, and the lengths of matches */
    HUFFMAN_DISTANCES
} huffman_alphabet_t;

typedef struct huffman {
    uint32_t table[1 << HUFFMAN_TABLE_BITS];
    uint32_t counts[HUFFMAN_MOST_BITS + 1];
    uint32_t sorted[HUFFMAN_MOST_SYMBOLS]; /* the entries, in the order of their codes */
} huffman_t;

/* Fails if the lengths ask for more codes than there are. Codes left over are HUFFMAN_INVALID. */
bool huffman_build(huffman_t *code, huffman_alphabet_t alphabet, const uint8_t *lengths,
                   uint32_t count);

uint32_t huffman_look_up_long(const huffman_t *code, uint64_t bits);

static inline uint32_t huffman_look_up(const huffman_t *code, uint64_t bits) {
    return code->table[bits & ((1 << HUFFMAN_TABLE_BITS) - 1)];
}

static inline uint32_t huffman_bits_used(uint32_t entry) {
    return entry & 63;
}

/* `bits` are those that the entry was looked up with. */
static inline uint32_t huffman_value(uint32_t entry, uint64_t bits) {
    const uint32_t used = (uint32_t)(bits & (((uint64_t)1 << huffman_bits_used(entry)) - 1));
    return (entry >> 16) + (used >> (entry >> 8 & 15));
}

#endif
