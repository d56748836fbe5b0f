#include <inttypes.h>
#include <stdio.h>

#include "loader/damage.h"

void check_that(bool holds, const char *claim, const char *file, uint32_t line) {
    if (!holds) {
        printf("%s:%" PRIu32 ": failed: %s\n", file, line, claim);
        exit(EXIT_FAILURE);
    }
}

int main(void) {
    TCase tests = {0};
    add_tests(&tests);
    printf("%" PRIu32 " passed, %s-endian, char is %s\n", tests.run_count,
           kiln_native_order() == KILN_BIG_ENDIAN ? "big" : "little",
           '\xFF' < 0 ? "signed" : "unsigned");
    return EXIT_SUCCESS;
}
