#include "report.h"

#include "console.h"

static void print(const char *text) {
    for (; *text != '\0'; text++) {
        console_print(*text);
    }
}

void report(const char *word) {
    print(";");
    print(word);
}

void report_bytes(void) {
    print(",$");
}

void report_byte(uint32_t byte) {
    static const char digits[] = "0123456789abcdef";
    console_print(digits[byte >> 4 & 15]);
    console_print(digits[byte & 15]);
}

void report_number(uint32_t number) {
    print(",#");
    for (int32_t shift = 24; shift >= 0; shift -= 8) {
        report_byte(number >> shift);
    }
}

void report_float(float number) {
    const union {
        float real;
        uint32_t bits;
    } as = {number};
    report_number(as.bits);
}

void report_text(const char *text) {
    report_bytes();
    for (; *text != '\0'; text++) {
        report_byte((uint8_t)*text);
    }
}
