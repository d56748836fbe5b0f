/* The compiler calls these for 64-bit division. Debian's own are for a later MIPS than the N64's.
 */
#include <stdbool.h>
#include <stdint.h>

uint64_t unsigned_quotient(uint64_t value, uint64_t divisor) __asm__("__udivdi3");
int64_t signed_quotient(int64_t value, int64_t divisor) __asm__("__divdi3");
int64_t signed_remainder(int64_t value, int64_t divisor) __asm__("__moddi3");

uint64_t unsigned_quotient(uint64_t value, uint64_t divisor) {
    uint64_t quotient = 0;
    uint64_t rest = 0;
    for (uint32_t bit = 0; bit < 64; bit++, value <<= 1) {
        rest = rest << 1 | value >> 63;
        const bool fits = rest >= divisor;
        rest -= fits ? divisor : 0;
        quotient = quotient << 1 | fits;
    }
    return quotient;
}

static uint64_t magnitude(int64_t value) {
    return value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
}

int64_t signed_quotient(int64_t value, int64_t divisor) {
    const int64_t quotient = (int64_t)unsigned_quotient(magnitude(value), magnitude(divisor));
    return (value < 0) != (divisor < 0) ? -quotient : quotient;
}

int64_t signed_remainder(int64_t value, int64_t divisor) {
    return value - signed_quotient(value, divisor) * divisor;
}
