/* Textures: Kiln's .tex, libdragon's .sprite and the GX's .tpl. The JSON is described by
 * schemas/kilndump-texture.schema.json. */
#include "base/kiln_file.h"
#include "base/path.h"
#include "base/text.h"
#include "dump/dump.h"
#include "dump/sprite_shape.h"
#include "image/png_write.h"
#include "syntax/json_writer.h"
#include "texture/containers/dca.h"
#include "texture/containers/sprite.h"
#include "texture/containers/tpl.h"
#include "texture/preview.h"
#include "texture/two_planes.h"

static const char *platform_name(kiln_format format) {
    static const char *const names[] = {
        [KILN_PLATFORM_N64] = "n64", [KILN_PLATFORM_GX] = "gx", [KILN_PLATFORM_PC] = "pc"};
    return names[KILN_FORMAT_PLATFORM(format)];
}

static void put_shape(json_writer_t *json, const kiln_surface *surface) {
    json_put_string(json, "format", format_of(surface->format)->name);
    json_put_integer(json, "width", surface->width);
    json_put_integer(json, "height", surface->height);
    if (surface->palette != NULL) {
        json_put_string(json, "palette_format", format_of(surface->palette_format)->name);
    }
}

static json_writer_t begin_json(const dump_t *dump, const char *container,
                                const kiln_surface *first) {
    json_writer_t json = {.out = dump->out};
    json_begin_object(&json, NULL, JSON_LINES);
    json_put_string(&json, "kind", "texture");
    json_put_string(&json, "container", container);
    json_put_string(&json, "platform", platform_name(first->format));
    put_shape(&json, first);
    return json;
}

static void put_palette(json_writer_t *json, const char *key, const kiln_surface *surface) {
    const size_t entry_bytes = format_bits(format_of(surface->palette_format)) / 8;
    json_begin_array(json, key, JSON_FLAT);
    for (size_t i = 0; i < surface->palette_entries; i++) {
        const kiln_surface entry = {.format = surface->palette_format,
                                    .width = 1,
                                    .height = 1,
                                    .texels = surface->palette + i * entry_bytes};
        uint8_t rgba[4];
        kiln_decode_surface(&entry, rgba, sizeof rgba);
        json_put_string(
            json, NULL,
            text_format(json->out->arena, "#%02x%02x%02x%02x", rgba[0], rgba[1], rgba[2], rgba[3]));
    }
    json_end_array(json);
}

static void describe_surface(buffer_t *out, const kiln_surface *surface) {
    buffer_format(out, "%s, %ux%u", format_of(surface->format)->name, surface->width,
                  surface->height);
    if (surface->palette != NULL) {
        buffer_format(out, ", palette of %u %s entries", surface->palette_entries,
                      format_of(surface->palette_format)->name);
    }
}

static void write_png(job_t *job, const dump_t *dump, const image_t *image) {
    job_output(job, dump->settings->png, png_write(&job->arena, image), 0);
}

static void put_level(json_writer_t *json, const kiln_mip *level, bool is_n64) {
    json_begin_object(json, NULL, JSON_FLAT);
    json_put_integer(json, "width", level->width);
    json_put_integer(json, "height", level->height);
    json_put_integer(json, "offset", level->offset);
    json_put_integer(json, "bytes", level->bytes);
    json_put_integer(json, "row_bytes", level->row_bytes);
    if (is_n64) {
        json_put_integer(json, "n64_line", level->n64_line);
        json_put_integer(json, "n64_tmem", level->n64_tmem);
        json_put_integer(json, "n64_dxt", level->n64_dxt);
        json_put_integer(json, "n64_block", level->n64_block);
    }
    json_end_object(json);
}

static void put_tiles(json_writer_t *json, const kiln_texture *opened) {
    json_begin_array(json, "tiles", JSON_LINES);
    for (uint32_t i = 0; i < opened->tile_count; i++) {
        json_begin_object(json, NULL, JSON_FLAT);
        if (opened->palettes != NULL) {
            json_put_integer(json, "palette", opened->tiles[i].palette);
        }
        if (opened->format == KILN_N64_CI4) {
            json_put_integer(json, "bank", kiln_n64_bank(opened, i));
        }
        json_put_integer(json, "delay_ms", opened->tiles[i].delay_ms);
        json_end_object(json);
    }
    json_end_array(json);
}

static void tex_as_json(const dump_t *dump, const kiln_texture *opened, const texture_t *texture) {
    kiln_surface surface = texture_surface(texture, 0, 0);
    json_writer_t json = begin_json(dump, "tex", &surface);
    json_put_string(&json, "byte_order", dump->byte_order == KILN_BIG_ENDIAN ? "big" : "little");
    json_put_integer(&json, "tile_bytes", texture->tile_bytes);
    json_put_integer(&json, "texels_offset", opened->info->texels_offset);
    json_begin_object(&json, "source", JSON_FLAT);
    json_put_integer(&json, "width", texture->source.width);
    json_put_integer(&json, "height", texture->source.height);
    json_put_integer(&json, "columns", texture->source.columns);
    json_put_integer(&json, "margin", texture->source.margin);
    json_put_integer(&json, "spacing", texture->source.spacing);
    json_end_object(&json);
    json_begin_array(&json, "levels", JSON_LINES);
    for (uint32_t i = 0; i < texture->level_count; i++) {
        put_level(&json, &texture->levels[i],
                  KILN_FORMAT_PLATFORM(opened->format) == KILN_PLATFORM_N64);
    }
    json_end_array(&json);
    put_tiles(&json, opened);
    json_begin_array(&json, "palettes", JSON_LINES);
    for (size_t i = 0; i < texture->palette_count; i++) {
        surface.palette = texture->palettes + i * texture->palette_bytes;
        put_palette(&json, NULL, &surface);
    }
    json_end_array(&json);
    json_end_object(&json);
}

static void describe_tex(buffer_t *out, const texture_t *texture) {
    const kiln_surface surface = texture_surface(texture, 0, 0);
    buffer_format(out, "texture for %s: ", platform_name(surface.format));
    describe_surface(out, &surface);
    buffer_format(out, "\n  tiles: %u of %u bytes, from a %ux%u source\n", texture->tile_count,
                  texture->tile_bytes, texture->source.width, texture->source.height);
    if (texture->palettes != NULL) {
        buffer_format(out, "  palettes: %u, with up to %u entries in use\n", texture->palette_count,
                      texture->palette_colours);
    }
    uint64_t duration = 0;
    for (uint32_t i = 0; i < texture->tile_count; i++) {
        duration += texture->tiles[i].delay_ms;
    }
    if (duration != 0) {
        buffer_format(out, "  animation: %.3f s\n", (double)duration / 1000);
    }
    for (uint32_t i = 0; i < texture->level_count; i++) {
        const kiln_mip *level = &texture->levels[i];
        buffer_format(out, "  level %u: %ux%u, %u bytes", i, level->width, level->height,
                      level->bytes);
        if (KILN_FORMAT_PLATFORM(surface.format) == KILN_PLATFORM_N64) {
            buffer_add_text(out, level->n64_block != 0 ? ", LOAD_BLOCK" : ", LOAD_TILE");
        }
        buffer_add_text(out, "\n");
    }
}

static void dump_tex(job_t *job, const dump_t *dump) {
    kiln_texture opened;
    if (!kiln_file_check(job, dump->path,
                         kiln_texture_open(&opened, dump->file.data, dump->file.size))) {
        return;
    }
    const texture_t texture = texture_from_loader(dump->path, &opened);
    image_t image;
    if (dump->settings->png != NULL && preview_texture(job, &texture, &image)) {
        write_png(job, dump, &image);
    }
    if (dump->settings->json) {
        tex_as_json(dump, &opened, &texture);
    } else {
        describe_tex(dump->out, &texture);
    }
}

/* An indexed sprite may leave its palette to the game, and then there is nothing to show. */
static void show_surfaces(job_t *job, const dump_t *dump, const kiln_surface *surfaces,
                          size_t count) {
    image_t image;
    if (dump->settings->png == NULL) {
        return;
    }
    if (KILN_FORMAT_IS_INDEXED(surfaces->format) && surfaces->palette == NULL) {
        job_error(job, IN_FILE(dump->path), "it has indices but no palette to show them with");
    } else if (preview_surfaces(job, dump->path, surfaces, count, &image)) {
        write_png(job, dump, &image);
    }
}

static void sprite_as_json(const dump_t *dump, const sprite_file_t *sprite) {
    json_writer_t json = begin_json(dump, "sprite", sprite->levels);
    json_put_integer(&json, "version", sprite->version);
    json_put_bool(&json, "compressed", sprite->compressed);
    json_put_bool(&json, "fits_tmem", sprite->fits_tmem);
    if (sprite->planes != PLANES_NONE) {
        json_put_string(&json, "planes", two_planes_name(sprite->planes));
    }
    json_put_integer(&json, "tiles_across", sprite->across);
    json_put_integer(&json, "tiles_down", sprite->down);
    json_begin_array(&json, "levels", JSON_LINES);
    for (uint32_t i = 0; i < sprite->level_count; i++) {
        json_begin_object(&json, NULL, JSON_FLAT);
        put_shape(&json, &sprite->levels[i]);
        json_end_object(&json);
    }
    json_end_array(&json);
    if (sprite->detail.texels != NULL) {
        json_begin_object(&json, "detail", JSON_FLAT);
        put_shape(&json, &sprite->detail);
        json_end_object(&json);
    }
    json_begin_array(&json, "palettes", JSON_LINES);
    if (sprite->levels->palette != NULL) {
        put_palette(&json, NULL, sprite->levels);
    }
    json_end_array(&json);
    json_end_object(&json);
}

static void describe_sprite(buffer_t *out, const sprite_file_t *sprite) {
    buffer_format(out, "sprite of version %u%s: %u by %u tiles, %s\n", sprite->version,
                  sprite->compressed ? ", compressed" : "", sprite->across, sprite->down,
                  sprite->fits_tmem ? "fits TMEM whole" : "drawn in pieces");
    if (sprite->planes != PLANES_NONE) {
        buffer_format(out, "  two planes: %s\n", two_planes_name(sprite->planes));
    }
    for (uint32_t i = 0; i < sprite->level_count; i++) {
        buffer_format(out, "  level %u: ", i);
        describe_surface(out, &sprite->levels[i]);
        buffer_add_text(out, "\n");
    }
    if (sprite->detail.texels != NULL) {
        buffer_add_text(out, "  detail: ");
        describe_surface(out, &sprite->detail);
        buffer_add_text(out, "\n");
    }
}

static void dump_sprite(job_t *job, const dump_t *dump) {
    sprite_file_t sprite;
    if (!sprite_read(job, dump->path, dump->file, &sprite)) {
        return;
    }
    if (sprite.planes == PLANES_NONE) {
        show_surfaces(job, dump, sprite.levels, 1);
    } else if (dump->settings->png != NULL) {
        const kiln_surface *second =
            sprite.planes == PLANES_SHQ ? &sprite.levels[1] : &sprite.detail;
        const planes_t planes =
            two_planes_decode(&job->arena, sprite.planes, sprite.levels, second, sprite.blend);
        const image_t image =
            planes_show(&job->arena, &planes, image_size(&planes.grey), &sprite.sampler);
        write_png(job, dump, &image);
    }
    if (dump->settings->json) {
        sprite_as_json(dump, &sprite);
    } else {
        describe_sprite(dump->out, &sprite);
    }
}

static void put_sampling(json_writer_t *json, const tpl_sampling_t *sampling) {
    json_put_integer(json, "wrap_s", sampling->wrap_s);
    json_put_integer(json, "wrap_t", sampling->wrap_t);
    json_put_integer(json, "minify", sampling->minify);
    json_put_integer(json, "magnify", sampling->magnify);
    json_put_float(json, "lod_bias", sampling->lod_bias);
    json_put_integer(json, "min_lod", sampling->min_lod);
    json_put_integer(json, "max_lod", sampling->max_lod);
}

static void tpl_as_json(const dump_t *dump, const tpl_file_t *tpl) {
    json_writer_t json = begin_json(dump, "tpl", tpl->surfaces);
    json_begin_array(&json, "images", JSON_LINES);
    for (uint32_t i = 0; i < tpl->count; i++) {
        json_begin_object(&json, NULL, JSON_FLAT);
        put_shape(&json, &tpl->surfaces[i]);
        put_sampling(&json, &tpl->samplings[i]);
        if (tpl->surfaces[i].palette != NULL) {
            put_palette(&json, "palette", &tpl->surfaces[i]);
        }
        json_end_object(&json);
    }
    json_end_array(&json);
    json_end_object(&json);
}

static void describe_tpl(buffer_t *out, const tpl_file_t *tpl) {
    buffer_format(out, "tpl of %u image%s\n", tpl->count, tpl->count != 1 ? "s" : "");
    for (uint32_t i = 0; i < tpl->count; i++) {
        const tpl_sampling_t *sampling = &tpl->samplings[i];
        buffer_format(out, "  image %u: ", i);
        describe_surface(out, &tpl->surfaces[i]);
        buffer_format(out, ", levels %d to %d\n", sampling->min_lod, sampling->max_lod);
    }
}

static void dump_tpl(job_t *job, const dump_t *dump) {
    tpl_file_t tpl;
    if (!tpl_read(job, dump->path, dump->file, &tpl)) {
        return;
    }
    show_surfaces(job, dump, tpl.surfaces, tpl.count);
    if (dump->settings->json) {
        tpl_as_json(dump, &tpl);
    } else {
        describe_tpl(dump->out, &tpl);
    }
}

/* The name counts too, so that a damaged sprite gets a sprite's errors. */
static bool is_sprite(const char *path, bytes_t file) {
    return path_has_extension(path, ".sprite") || dca_recognised(file) ||
           sprite_shape_recognised(file);
}

static bool is_tpl(const char *path, bytes_t file) {
    (void)path;
    return tpl_recognised(file);
}

const dumper_t texture_dumper = {"a texture", KILN_KIND_TEXTURE, NULL, DUMP_PNG, dump_tex};
const dumper_t tpl_dumper = {"a .tpl", 0, is_tpl, DUMP_PNG, dump_tpl};
const dumper_t sprite_dumper = {"a .sprite", 0, is_sprite, DUMP_PNG, dump_sprite};
