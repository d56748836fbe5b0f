#include "image/readers/huffman.h"

#include <string.h>

enum {
    END_OF_BLOCK = 256,
    LONGEST_MATCH_SYMBOL = 285,
    LAST_DISTANCE_SYMBOL = 29
};

/* A symbol's entry, but for the length of its code. */
static uint32_t meaning_of(huffman_alphabet_t alphabet, uint32_t symbol) {
    if (alphabet == HUFFMAN_DISTANCES) {
        const uint32_t extra = symbol < 4 ? 0 : symbol / 2 - 1;
        const uint32_t base = symbol < 4 ? symbol : (2 + symbol % 2) << extra;
        return symbol > LAST_DISTANCE_SYMBOL ? HUFFMAN_INVALID : (base + 1) << 16 | extra;
    }
    if (symbol <= END_OF_BLOCK) {
        return symbol == END_OF_BLOCK ? HUFFMAN_END : symbol << 16 | HUFFMAN_LITERAL;
    }
    if (symbol >= LONGEST_MATCH_SYMBOL) {
        return symbol == LONGEST_MATCH_SYMBOL ? 258 << 16 : HUFFMAN_INVALID;
    }
    const uint32_t rank = symbol - END_OF_BLOCK - 1;
    const uint32_t extra = rank < 8 ? 0 : rank / 4 - 1;
    const uint32_t base = rank < 8 ? rank : (4 + rank % 4) << extra;
    return (base + 3) << 16 | extra;
}

/* Codes arrive top bit first, so the table is indexed by their reverse. */
static uint32_t next_reversed(uint32_t reversed, uint32_t length) {
    uint32_t bit = 1U << (length - 1);
    while ((reversed & bit) != 0) {
        reversed ^= bit;
        bit >>= 1;
    }
    return reversed | bit;
}

/* Each length doubles the table, which repeats the shorter codes for every bit that may follow. */
static void fill_table(huffman_t *code) {
    const uint32_t *entry = code->sorted;
    uint32_t reversed = 0;
    code->table[0] = HUFFMAN_LONG;
    for (uint32_t length = 1; length <= HUFFMAN_TABLE_BITS; length++) {
        const size_t half = (size_t)1 << (length - 1);
        memcpy(code->table + half, code->table, half * sizeof code->table[0]);
        for (uint32_t i = 0; i < code->counts[length]; i++) {
            code->table[reversed] = *entry++;
            reversed = next_reversed(reversed, length);
        }
    }
}

bool huffman_build(huffman_t *code, huffman_alphabet_t alphabet, const uint8_t *lengths,
                   uint32_t count) {
    memset(code->counts, 0, sizeof code->counts);
    for (uint32_t symbol = 0; symbol < count; symbol++) {
        code->counts[lengths[symbol]]++;
    }
    uint32_t starts[HUFFMAN_MOST_BITS + 1] = {0};
    uint32_t placed = 0, free_codes = 1;
    for (uint32_t length = 1; length <= HUFFMAN_MOST_BITS; length++) {
        if (code->counts[length] > 2 * free_codes) {
            return false;
        }
        free_codes = 2 * free_codes - code->counts[length];
        starts[length] = placed;
        placed += code->counts[length];
    }
    for (uint32_t symbol = 0; symbol < count; symbol++) {
        const uint32_t length = lengths[symbol];
        if (length != 0) {
            code->sorted[starts[length]++] = meaning_of(alphabet, symbol) + (length << 8) + length;
        }
    }
    fill_table(code);
    return true;
}

uint32_t huffman_look_up_long(const huffman_t *code, uint64_t bits) {
    uint32_t rank = 0, shorter = 0; /* among the codes of this length; and how many come before */
    for (uint32_t length = 1; length <= HUFFMAN_MOST_BITS; length++, bits >>= 1) {
        rank = 2 * rank + (uint32_t)(bits & 1);
        if (rank < code->counts[length]) {
            return code->sorted[shorter + rank];
        }
        rank -= code->counts[length];
        shorter += code->counts[length];
    }
    return HUFFMAN_INVALID;
}
