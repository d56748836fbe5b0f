#include "base/warnings.h"

const warning_info_t *warning_info(warning_t warning) {
#define WARNING_INFO(id, area, name, meaning) {area, name, meaning},
    static const warning_info_t warnings[] = {WARNINGS(WARNING_INFO)};
    return &warnings[warning];
}
