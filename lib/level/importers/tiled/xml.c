/* Tiled's XML in the shape of its JSON.
 *
 * Attributes become members of the same name, as text, which json.h's getters take for numbers too.
 * Three things stay as XML has them, to save memory or keep types: CSV data and a polygon's points
 * are one text each, and the members of a class are its `properties`.
 */
#include <string.h>

#include "level/importers/tiled/tiled.h"
#include "syntax/xml.h"

typedef struct rule rule_t;

/* Adds what `element` means to `parent`. */
typedef void convert_t(intake_t *intake, const xml_element_t *element, const rule_t *rule,
                       json_t *parent);

struct rule {
    const char *element;
    const char *parent_element; /* NULL for any */
    convert_t *convert;         /* NULL for what only the editor has a use for */
    const char *key;
    const char *type; /* that a layer has in JSON */
};

static void add_children(intake_t *intake, const xml_element_t *element, json_t *object);

static place_t place_of(const xml_element_t *element, const json_t *in_file) {
    return (place_t){json_place(in_file).file, element->line, element->column, NULL};
}

static bool has_text(const xml_element_t *element) {
    return element->text[strspn(element->text, " \t\r\n")] != '\0';
}

static bool is_free(intake_t *intake, const xml_element_t *element, const json_t *object,
                    const char *key) {
    return json_member(object, key) == NULL ||
           job_error(intake->job, place_of(element, object),
                     "<%s> gives '%s' a second time; remove one of them", element->name, key);
}

static void add_text(intake_t *intake, const xml_element_t *element, json_t *object,
                     const char *key, const char *text) {
    if (text != NULL && is_free(intake, element, object, key)) {
        json_add_string(intake->arena, object, key, place_of(element, object), text);
    }
}

/* The array of that name, made if need be; NULL after an error. */
static json_t *array_in(intake_t *intake, const xml_element_t *element, json_t *object,
                        const char *key) {
    json_t *array = json_member_to_extend(object, key);
    if (json_kind(array) == JSON_ARRAY) {
        return array;
    }
    return is_free(intake, element, object, key)
               ? json_add_array(intake->arena, object, key, place_of(element, object))
               : NULL;
}

static void fill(intake_t *intake, const xml_element_t *element, json_t *object) {
    const place_t place = place_of(element, object);
    for (uint32_t i = 0; i < element->attribute_count; i++) {
        const xml_attribute_t *attribute = &element->attributes[i];
        if (*attribute->value != '\0' && !text_starts_with(attribute->name, "xmlns") &&
            !text_starts_with(attribute->name, "xsi:")) {
            json_add_string(intake->arena, object, attribute->name, place, attribute->value);
        }
    }
    add_children(intake, element, object);
}

static json_t *new_item(intake_t *intake, const xml_element_t *element, const rule_t *rule,
                        json_t *parent) {
    json_t *array = array_in(intake, element, parent, rule->key);
    if (array == NULL) {
        return NULL;
    }
    json_t *item = json_add_object(intake->arena, array, NULL, place_of(element, parent));
    add_text(intake, element, item, "type", rule->type);
    fill(intake, element, item);
    return item;
}

static void as_item(intake_t *intake, const xml_element_t *element, const rule_t *rule,
                    json_t *parent) {
    new_item(intake, element, rule, parent);
}

static void as_member(intake_t *intake, const xml_element_t *element, const rule_t *rule,
                      json_t *parent) {
    if (is_free(intake, element, parent, rule->key)) {
        fill(intake, element,
             json_add_object(intake->arena, parent, rule->key, place_of(element, parent)));
    }
}

static void as_wrapper(intake_t *intake, const xml_element_t *element, const rule_t *rule,
                       json_t *parent) {
    (void)rule;
    add_children(intake, element, parent);
}

static void as_flag(intake_t *intake, const xml_element_t *element, const rule_t *rule,
                    json_t *parent) {
    add_text(intake, element, parent, rule->key, "true");
}

static void as_points(intake_t *intake, const xml_element_t *element, const rule_t *rule,
                      json_t *parent) {
    const char *points = xml_attribute(element, "points");
    add_text(intake, element, parent, rule->key, points != NULL ? points : "");
}

static void as_text(intake_t *intake, const xml_element_t *element, const rule_t *rule,
                    json_t *parent) {
    as_member(intake, element, rule, parent);
    json_t *text = json_member_to_extend(parent, rule->key);
    if (json_kind(text) == JSON_OBJECT) {
        add_text(intake, element, text, "text", element->text);
    }
}

/* A string of several lines is the element's text, and not its `value`. */
static void as_property(intake_t *intake, const xml_element_t *element, const rule_t *rule,
                        json_t *parent) {
    json_t *property = new_item(intake, element, rule, parent);
    const char *type = xml_attribute(element, "type");
    const bool is_string = type == NULL || text_equal(type, "string");
    if (property != NULL &&
        (has_text(element) || (is_string && json_member(property, "value") == NULL))) {
        add_text(intake, element, property, "value", element->text);
    }
}

static void as_image(intake_t *intake, const xml_element_t *element, const rule_t *rule,
                     json_t *parent) {
    const bool is_embedded = element->first_child != NULL;
    add_text(intake, element, parent, rule->key,
             is_embedded ? "data:" : xml_attribute(element, "source"));
    add_text(intake, element, parent, "imagewidth", xml_attribute(element, "width"));
    add_text(intake, element, parent, "imageheight", xml_attribute(element, "height"));
    add_text(intake, element, parent, "transparentcolor", xml_attribute(element, "trans"));
}

static void as_cell(intake_t *intake, const xml_element_t *element, const rule_t *rule,
                    json_t *parent) {
    json_t *cells = array_in(intake, element, parent, rule->key);
    const char *gid = xml_attribute(element, "gid");
    if (cells != NULL) {
        json_add_string(intake->arena, cells, NULL, place_of(element, parent),
                        gid != NULL ? gid : "0");
    }
}

static void add_encoded_cells(intake_t *intake, const xml_element_t *element, json_t *object) {
    if (has_text(element)) {
        add_text(intake, element, object, "data", element->text);
    }
}

static void as_data(intake_t *intake, const xml_element_t *element, const rule_t *rule,
                    json_t *parent) {
    (void)rule;
    add_text(intake, element, parent, "encoding", xml_attribute(element, "encoding"));
    add_text(intake, element, parent, "compression", xml_attribute(element, "compression"));
    add_children(intake, element, parent);
    add_encoded_cells(intake, element, parent);
}

static void as_chunk(intake_t *intake, const xml_element_t *element, const rule_t *rule,
                     json_t *parent) {
    json_t *chunk = new_item(intake, element, rule, parent);
    if (chunk != NULL) {
        add_encoded_cells(intake, element, chunk);
    }
}

/* The first rule that fits applies. */
static const rule_t rules[] = {
    {"tile", "data", as_cell, "data", NULL},
    {"tile", "chunk", as_cell, "data", NULL},
    {"tile", NULL, as_item, "tiles", NULL},
    {"properties", NULL, as_wrapper, NULL, NULL},
    {"property", "properties", as_property, "properties", NULL},
    {"item", NULL, as_property, "value", NULL},
    {"object", "template", as_member, "object", NULL},
    {"object", NULL, as_item, "objects", NULL},
    {"tileset", "template", as_member, "tileset", NULL},
    {"tileset", NULL, as_item, "tilesets", NULL},
    {"objectgroup", "tile", as_member, "objectgroup", NULL},
    {"objectgroup", NULL, as_item, "layers", "objectgroup"},
    {"layer", NULL, as_item, "layers", "tilelayer"},
    {"imagelayer", NULL, as_item, "layers", "imagelayer"},
    {"group", NULL, as_item, "layers", "group"},
    {"data", NULL, as_data, NULL, NULL},
    {"chunk", "data", as_chunk, "chunks", NULL},
    {"image", NULL, as_image, "image", NULL},
    {"ellipse", NULL, as_flag, "ellipse", NULL},
    {"capsule", NULL, as_flag, "capsule", NULL},
    {"point", NULL, as_flag, "point", NULL},
    {"polygon", NULL, as_points, "polygon", NULL},
    {"polyline", NULL, as_points, "polyline", NULL},
    {"text", NULL, as_text, "text", NULL},
    {"animation", NULL, as_wrapper, NULL, NULL},
    {"frame", "animation", as_item, "animation", NULL},
    {"tileoffset", NULL, as_member, "tileoffset", NULL},
    {"grid", NULL, as_member, "grid", NULL},
    {"terraintypes", NULL, as_wrapper, NULL, NULL},
    {"terrain", NULL, as_item, "terrains", NULL},
    {"wangsets", NULL, as_wrapper, NULL, NULL},
    {"wangset", NULL, as_item, "wangsets", NULL},
    {"wangcolor", NULL, as_item, "colors", NULL},
    {"wangcornercolor", NULL, NULL, NULL, NULL},
    {"wangedgecolor", NULL, NULL, NULL, NULL},
    {"wangtile", NULL, NULL, NULL, NULL},
    {"transformations", NULL, NULL, NULL, NULL},
    {"editorsettings", NULL, NULL, NULL, NULL},
};

static const rule_t *rule_for(const xml_element_t *element, const xml_element_t *parent) {
    for (const rule_t *rule = rules; rule < rules + COUNT_OF(rules); rule++) {
        if (text_equal(rule->element, element->name) &&
            (rule->parent_element == NULL || text_equal(rule->parent_element, parent->name))) {
            return rule;
        }
    }
    return NULL;
}

static void add_children(intake_t *intake, const xml_element_t *element, json_t *object) {
    for (const xml_element_t *child = element->first_child; child != NULL; child = child->next) {
        const rule_t *rule = rule_for(child, element);
        if (rule == NULL) {
            intake_warn_unknown(intake, place_of(child, object), child->name,
                                text_format(intake->arena, "<%.40s>", element->name));
        } else if (rule->convert != NULL) {
            rule->convert(intake, child, rule, object);
        }
    }
}

/* Counted in the text, since the two trees take 1 KiB an object. */
static size_t count_objects(const char *text) {
    size_t count = 0;
    for (const char *at = strchr(text, '<'); at != NULL; at = strchr(at + 1, '<')) {
        count += text_starts_with(at, "<object ");
    }
    return count;
}

const json_t *tiled_from_xml(intake_t *intake, const char *path, bytes_t text) {
    if (!level_allows_entities(intake->job, count_objects((const char *)text.data),
                               IN_FILE(path))) {
        return NULL;
    }
    const size_t errors_before = intake->job->error_count;
    const xml_element_t *element = xml_parse(intake->job, path, text);
    if (element == NULL) {
        return NULL;
    }
    const place_t place = {path, element->line, element->column, NULL};
    json_t *root = json_new_root(intake->arena, place);
    json_add_string(intake->arena, root, "type", place, element->name);
    if (tiled_kind(root) == NULL || text_equal(element->name, "world")) {
        job_error(intake->job, place, "the XML starts with <%.40s>, and so is not Tiled's",
                  element->name);
        return NULL;
    }
    fill(intake, element, root);
    return intake->job->error_count == errors_before ? root : NULL;
}
