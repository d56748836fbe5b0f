/* C's conversions and binary operators. What C leaves undefined is unknown. */
#include <float.h>
#include <math.h>

#include "level/schema/c_number.h"

static bool is_unsigned(c_type_t type) {
    return type == C_UNSIGNED || type == C_UNSIGNED_LONG_LONG;
}

double c_number_real(c_number_t number) {
    if (number.type >= C_FLOAT) {
        return number.real;
    }
    return is_unsigned(number.type) ? (double)(uint64_t)number.whole : (double)number.whole;
}

/* From a whole number to any type, or from a real one to a real one. */
c_number_t c_convert(c_number_t number, c_type_t type) {
    if (type >= C_FLOAT) {
        const double real = c_number_real(number);
        number.real = type == C_FLOAT && fabs(real) <= FLT_MAX ? (float)real : real;
    } else if (type <= C_UNSIGNED) {
        const uint32_t bits = (uint32_t)number.whole;
        number.whole = type == C_INT ? (int64_t)(int32_t)bits : (int64_t)bits;
    }
    number.type = type;
    return number;
}

static c_number_t compare(const c_token_t *mark, c_number_t a, c_number_t b) {
    bool is_less = a.whole < b.whole;
    bool is_equal = a.whole == b.whole;
    if (a.type >= C_FLOAT) {
        is_less = a.real < b.real;
        is_equal = a.real == b.real;
    } else if (is_unsigned(a.type)) {
        is_less = (uint64_t)a.whole < (uint64_t)b.whole;
    }
    const char *holding = is_less ? "< <= !=" : "> >= !=";
    return (c_number_t){.whole = c_is_any(mark, is_equal ? "<= >= ==" : holding)};
}

static c_number_t shift(const c_token_t *mark, c_number_t a, c_number_t b) {
    const int64_t bits = a.type <= C_UNSIGNED ? 32 : 64;
    if (a.type >= C_FLOAT || b.type >= C_FLOAT || b.whole < 0 || b.whole >= bits) {
        a.unknown = mark;
    } else if (c_is(mark, "<<")) {
        a.whole = (int64_t)((uint64_t)a.whole << b.whole);
    } else if (a.whole < 0 && !is_unsigned(a.type)) {
        a.whole = ~(~a.whole >> b.whole);
    } else {
        a.whole = (int64_t)((uint64_t)a.whole >> b.whole);
    }
    return c_convert(a, a.type);
}

static bool operate_on_reals(char mark, double *a, double b) {
    switch (mark) {
    case '+':
        *a += b;
        break;
    case '-':
        *a -= b;
        break;
    case '*':
        *a *= b;
        break;
    default:
        if (mark != '/' || b == 0) {
            return false;
        }
        *a /= b;
    }
    return isfinite(*a);
}

static bool divide(char mark, c_number_t *a, int64_t b) {
    if (b == 0 || (!is_unsigned(a->type) && a->whole == INT64_MIN && b == -1)) {
        return false;
    }
    if (is_unsigned(a->type)) {
        const uint64_t dividend = (uint64_t)a->whole;
        a->whole = (int64_t)(mark == '/' ? dividend / (uint64_t)b : dividend % (uint64_t)b);
    } else {
        a->whole = mark == '/' ? a->whole / b : a->whole % b;
    }
    return true;
}

static bool operate_on_wholes(char mark, c_number_t *a, int64_t b) {
    bool overflows = false;
    switch (mark) {
    case '+':
        overflows = __builtin_add_overflow(a->whole, b, &a->whole);
        break;
    case '-':
        overflows = __builtin_sub_overflow(a->whole, b, &a->whole);
        break;
    case '*':
        overflows = __builtin_mul_overflow(a->whole, b, &a->whole);
        break;
    case '&':
        a->whole &= b;
        break;
    case '|':
        a->whole |= b;
        break;
    case '^':
        a->whole ^= b;
        break;
    default:
        if (!divide(mark, a, b)) {
            return false;
        }
    }
    return is_unsigned(a->type) || (!overflows && c_convert(*a, a->type).whole == a->whole);
}

c_number_t c_operate(const c_token_t *mark, c_number_t left, c_number_t right) {
    if (c_is_any(mark, "&& ||")) {
        const bool decisive = c_is(mark, "||");
        if ((left.unknown == NULL && (c_number_real(left) != 0) == decisive) ||
            (right.unknown == NULL && (c_number_real(right) != 0) == decisive)) {
            return (c_number_t){.whole = decisive};
        }
        return (c_number_t){.whole = !decisive,
                            .unknown = left.unknown != NULL ? left.unknown : right.unknown};
    }
    const c_token_t *unknown = left.unknown != NULL ? left.unknown : right.unknown;
    const c_type_t type = left.type > right.type ? left.type : right.type;
    c_number_t result = c_convert(left, type);
    const c_number_t other = c_convert(right, type);
    if (c_is_any(mark, "<< >>")) {
        result = shift(mark, left, right);
    } else if (c_is_any(mark, "< <= > >= == !=")) {
        result = compare(mark, result, other);
    } else if (type >= C_FLOAT ? !operate_on_reals(*mark->text, &result.real, other.real)
                               : !operate_on_wholes(*mark->text, &result, other.whole)) {
        result = (c_number_t){.type = type, .unknown = mark};
    }
    result.unknown = unknown != NULL ? unknown : result.unknown;
    return c_convert(result, result.type);
}
