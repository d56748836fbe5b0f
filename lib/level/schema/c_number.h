/* C's constant expressions, worked out as the consoles' compilers do: int and long have 32 bits. */
#ifndef LEVEL_SCHEMA_C_NUMBER_H
#define LEVEL_SCHEMA_C_NUMBER_H

#include "level/schema/c_tokens.h"

/* In the order of C's conversions: two operands take the later of their types. */
typedef enum c_type {
    C_INT,
    C_UNSIGNED,
    C_LONG_LONG,
    C_UNSIGNED_LONG_LONG,
    C_FLOAT,
    C_DOUBLE
} c_type_t;

typedef struct c_number {
    c_type_t type;
    int64_t whole;
    double real;
    /* NULL if it is known. Otherwise a name with no value, or the operator that overflowed. */
    const c_token_t *unknown;
} c_number_t;

/* Reads an expression whose macros have been expanded, and moves `*at` past it. False, with `*at`
 * at the fault, if it is not one. In a condition every whole number has 64 bits. */
bool c_evaluate(arena_t *arena, const c_token_t **at, bool is_condition, c_number_t *result);

double c_number_real(c_number_t number);

/* c_arithmetic.c */
c_number_t c_convert(c_number_t number, c_type_t type);
c_number_t c_operate(const c_token_t *mark, c_number_t left, c_number_t right);

#endif
