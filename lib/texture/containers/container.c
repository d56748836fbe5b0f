#include "texture/containers/container.h"

#include "base/path.h"
#include "base/text.h"

static const container_t *const containers[] = {
    &tex_container,
    &sprite_container,
    &tpl_container,
    &bin_container,
};

const container_t *container_at(size_t index) {
    return index < COUNT_OF(containers) ? containers[index] : NULL;
}

const container_t *container_for_path(const char *path) {
    const char *extension = path_extension(path);
    for (size_t i = 0; i < COUNT_OF(containers) && *extension != '\0'; i++) {
        if (text_equal_any_case(extension + 1, containers[i]->name)) {
            return containers[i];
        }
    }
    return NULL;
}

const char *container_extensions(arena_t *arena) {
    buffer_t names = {.arena = arena};
    for (size_t i = 0; i < COUNT_OF(containers); i++) {
        const char *joint = i + 1 < COUNT_OF(containers) ? ", " : " or ";
        buffer_format(&names, "%s.%s", i != 0 ? joint : "", containers[i]->name);
    }
    return buffer_text(&names);
}
