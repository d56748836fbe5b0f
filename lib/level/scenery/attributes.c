#include "level/scenery/attributes.h"

#include "base/text.h"

double attribute_number(const level_settings_t *attributes, const char *name, double fallback) {
    const level_setting_t *found = level_find_setting(attributes, name);
    const kiln_type type = found != NULL ? found->value.type : KILN_TYPE_NONE;
    if (type == KILN_TYPE_BOOL) {
        return found->value.as.truth;
    }
    return type == KILN_TYPE_INT || type == KILN_TYPE_FLOAT ? found->value.as.number : fallback;
}

double attribute_item(const level_settings_t *attributes, const char *name, size_t item,
                      double fallback) {
    const level_setting_t *first = level_find_setting(attributes, name);
    if (first == NULL || item >= attributes->count - (size_t)(first - attributes->items)) {
        return fallback;
    }
    return attribute_number(&(level_settings_t){(level_setting_t *)first + item, 1, 1}, name,
                            fallback);
}

uint32_t attribute_colour(const level_settings_t *attributes, const char *name, uint32_t fallback) {
    const level_setting_t *found = level_find_setting(attributes, name);
    return found != NULL && found->value.type == KILN_TYPE_COLOUR ? found->value.as.colour
                                                                  : fallback;
}

const char *attribute_text(const level_settings_t *attributes, const char *name) {
    const level_setting_t *found = level_find_setting(attributes, name);
    const bool is_text = found != NULL && found->value.type == KILN_TYPE_STRING;
    return is_text && found->value.as.text != NULL ? found->value.as.text : "";
}

bool attribute_is(const level_settings_t *attributes, const char *name, const char *text) {
    return text_equal(attribute_text(attributes, name), text);
}
