/* Attributes, with a fallback for those that are missing or of another type. */
#ifndef LEVEL_SCENERY_ATTRIBUTES_H
#define LEVEL_SCENERY_ATTRIBUTES_H

#include "level/model.h"

double attribute_number(const level_settings_t *attributes, const char *name, double fallback);
double attribute_item(const level_settings_t *attributes, const char *name, size_t item,
                      double fallback);
uint32_t attribute_colour(const level_settings_t *attributes, const char *name, uint32_t fallback);
const char *attribute_text(const level_settings_t *attributes, const char *name); /* or "" */
bool attribute_is(const level_settings_t *attributes, const char *name, const char *text);

#endif
