#include "pack/embed.h"

#include <string.h>

#include "base/c_name.h"
#include "base/own_file.h"
#include "base/path.h"
#include "kiln_core.h"

#define BYTES_A_LINE 24

bool embed_is_source(const char *output) {
    return path_has_extension(output, ".c") || path_has_extension(output, ".s");
}

bool embed_is_other_code(const char *output) {
    static const char *const extensions[] = {".h", ".hpp", ".cpp", ".cc", ".asm", ".o"};
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        if (path_has_extension(output, extensions[i])) {
            return true;
        }
    }
    return false;
}

const char *embed_symbol(job_t *job, const char *given, const char *output) {
    arena_t *arena = &job->arena;
    if (given == NULL) {
        return c_name_from(arena, text_format(arena, "%s pak", path_stem(arena, output)),
                           C_NAME_OBJECT, "kiln");
    }
    /* C++ keeps names with two underscores in a row for itself. */
    if (!c_name_is_valid(given, C_NAME_OBJECT) || strstr(given, "__") != NULL) {
        job_usage_error(job,
                        "--symbol takes a C name of letters, digits and single underscores that "
                        "starts with a letter and is no keyword, not '%s'",
                        given);
        return NULL;
    }
    return given;
}

/* By hand, because a call to printf for each byte would take seconds for a cartridge's worth. */
static void add_numbers(buffer_t *out, bytes_t bytes, const char *line_start,
                        const char *line_end) {
    buffer_reserve(out, bytes.size * 5);
    for (size_t start = 0; start < bytes.size; start += BYTES_A_LINE) {
        uint8_t line[BYTES_A_LINE * 4];
        size_t length = 0;
        for (size_t i = start; i < bytes.size && i < start + BYTES_A_LINE; i++) {
            const uint8_t value = bytes.data[i];
            if (value >= 100) {
                line[length++] = (uint8_t)('0' + value / 100);
            }
            if (value >= 10) {
                line[length++] = (uint8_t)('0' + value / 10 % 10);
            }
            line[length++] = (uint8_t)('0' + value % 10);
            line[length++] = ',';
        }
        buffer_add_text(out, line_start);
        buffer_add(out, line, length - 1);
        buffer_add_text(out, line_end);
    }
}

/* An array of known size, and no variable for the size: MIPS compilers reach a small variable
 * through the global pointer, from where one in .rodata is out of range. */
static void add_declaration(buffer_t *out, const char *symbol, size_t size) {
    buffer_format(out,
                  "#include <stdint.h>\n\n"
                  "#ifdef __cplusplus\nextern \"C\" {\n#endif\n\n"
                  "/* For kiln_pack_open(&pack, %s, sizeof %s). */\n"
                  "extern const uint8_t %s[%zu];\n\n"
                  "#ifdef __cplusplus\n}\n#endif\n\n",
                  symbol, symbol, symbol, size);
}

static void add_c(buffer_t *out, const char *symbol, bytes_t pack) {
    add_declaration(out, symbol, pack.size);
    buffer_format(out,
                  "#ifdef _MSC_VER\n__declspec(align(%d))\n"
                  "#else\n__attribute__((aligned(%d)))\n#endif\n"
                  "const uint8_t %s[%zu] = {\n",
                  KILN_ALIGNMENT, KILN_ALIGNMENT, symbol, pack.size);
    add_numbers(out, pack, "", ",\n");
    buffer_add_text(out, "};\n");
}

static void add_assembly(buffer_t *out, const char *symbol, bytes_t pack) {
    buffer_format(out,
                  "\t.section .rodata.%s,\"a\",%%progbits\n\t.balign %d\n\t.global %s\n"
                  "\t.type %s,%%object\n\t.size %s,%zu\n%s:\n",
                  symbol, KILN_ALIGNMENT, symbol, symbol, symbol, pack.size, symbol);
    add_numbers(out, pack, "\t.byte ", "\n");
    buffer_add_text(out, "\t.section .note.GNU-stack,\"\",%progbits\n");
}

void embed_output(job_t *job, const char *output, const char *symbol, bytes_t pack) {
    buffer_t source = {.arena = &job->arena};
    buffer_add_text(&source, OWN_FILE_KILNPAK);
    (path_has_extension(output, ".c") ? add_c : add_assembly)(&source, symbol, pack);
    job_output(job, output, buffer_bytes(&source), 0);

    buffer_t header = {.arena = &job->arena};
    buffer_format(&header, OWN_FILE_KILNPAK "#ifndef KILNPAK_%s_H\n#define KILNPAK_%s_H\n\n",
                  symbol, symbol);
    add_declaration(&header, symbol, pack.size);
    buffer_add_text(&header, "#endif\n");
    job_output(job, path_with_extension(&job->arena, output, ".h"), buffer_bytes(&header),
               OUTPUT_COMPANION | OUTPUT_UNNAMED | OUTPUT_KEEP_IF_SAME);
}
