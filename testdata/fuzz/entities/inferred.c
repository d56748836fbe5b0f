#define MORE(T) T(ENTITY_TYPE_VOID, void)
#define ENTITY_TYPES(TYPE) \
    TYPE(ENTITY_TYPE_GATE, gate) MORE(TYPE)
#define FLAG(key) json_bool(json_value_for_key(s, (key)))
ENTITY_DEFINE(union { struct { int count; } gate; };);
EDITOR_SIZE(8, 16);
static float number(json_t *s, char *key) { return json_number(json_value_for_key(s, key)); }
static void settings(entity_t *self, json_t *s) {
    json_t *count = json_value_for_key(s, "count");
    self->gate.count = count ? json_number(count) : (int)number(s, "rate") + FLAG("open");
    self->size.x = json_value_for_key(json_value_for_key(s, "size"), "x")->number;
    entities_from_json_names(json_value_for_key(s, "target"));
    entity_by_name(json_string(json_value_at(json_value_for_key(s, "keys"), 0)));
}
entity_vtab_t entity_vtab_gate = {.settings = settings};
