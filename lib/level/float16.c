#include "level/float16.h"

#include <math.h>

enum {
    SIGN = 0x8000,
    FRACTION_BITS = 10,
    LEADING_ONE = 1 << FRACTION_BITS,
    INFINITE = 0x7C00
};

/* A magnitude is a count of steps, each of 2^(scale - 24). All the arithmetic here is exact. */
bool float16_from_double(double number, uint16_t *half) {
    if (!(fabs(number) < 2 * FLOAT16_MOST)) {
        return false;
    }
    double steps = fabs(number) * 0x1p24;
    uint32_t scale = 0;
    for (; steps >= 2 * LEADING_ONE; scale++) {
        steps /= 2;
    }
    uint32_t whole = (uint32_t)steps;
    const double rest = steps - whole;
    whole += rest > 0.5 || (rest == 0.5 && whole % 2 != 0);

    /* The leading one carries into the exponent, as does rounding up to the next power of two. */
    const uint32_t magnitude = (scale << FRACTION_BITS) + whole;
    *half = (uint16_t)(magnitude | (signbit(number) ? SIGN : 0U));
    return magnitude < INFINITE;
}

double float16_to_double(uint16_t half) {
    const uint32_t exponent = (half & INFINITE) >> FRACTION_BITS;
    const uint64_t fraction = half % LEADING_ONE;
    const uint64_t steps = exponent == 0 ? fraction : (LEADING_ONE + fraction) << (exponent - 1);
    return (double)steps * ((half & SIGN) != 0 ? -0x1p-24 : 0x1p-24);
}
