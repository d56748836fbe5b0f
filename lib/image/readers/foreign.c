/* Files that people pass for pictures and that we do not read, so that the error can name them. */
#include "image/readers/reader.h"

#define EXPORT ", which Kiln does not read; export it as PNG"

typedef struct foreign_kind {
    size_t offset;
    const char *magic;
    const char *description; /* follows "this is" */
} foreign_kind_t;

static const foreign_kind_t kinds[] = {
    {0, "version https://git-lfs",
     "a Git LFS pointer, and not the picture itself; fetch that with `git lfs pull`"},
    {1, "PNG",
     "a PNG that was copied as text, which changed its bytes; put `*.png binary` in "
     ".gitattributes, and then restore it from the original"},
    {8, "WEBP", "a WebP picture" EXPORT ", for instance with `dwebp IN -o OUT.png`"},
    {4, "\xE0\xA5", "an Aseprite file of an unknown colour depth" EXPORT},
    {0, "ASEF", "an Adobe swatch file, and no picture; for a palette, save it as a GIMP .gpl"},
    {0, "8BPS", "a Photoshop document (PSD)" EXPORT},
    {0, "gimp xcf", "a GIMP document (XCF)" EXPORT},
    {0, "PDN3", "a Paint.NET document" EXPORT},
    {0, "II*", "a TIFF picture" EXPORT},
    {4, "ftypavi", "an AVIF picture" EXPORT},
    {4, "ftyp", "a HEIF picture or a video" EXPORT},
    {4, "JXL ", "a JPEG XL picture" EXPORT},
    {0, "\xFF\x0A", "a JPEG XL picture" EXPORT},
    {4, "jP  ", "a JPEG 2000 picture" EXPORT},
    {0, "DDS ", "a DDS texture" EXPORT},
    {1, "KTX", "a KTX texture" EXPORT},
    {0, "v/1\x01", "an OpenEXR picture" EXPORT},
    {0, "#?R", "a Radiance HDR picture" EXPORT},
    {8, "ILBM", "an IFF ILBM picture" EXPORT},
    {0, "\x0A\x05\x01", "a PCX picture" EXPORT},
    {0, "%PDF", "a PDF document" EXPORT},
    {0, "<svg", "an SVG drawing" EXPORT},
    {0, "<?xml", "XML, such as an SVG drawing or a Tiled tile set; name a PNG instead"},
    {0, "<!", "a web page; download the picture itself"},
    {0, "<html", "a web page; download the picture itself"},
    {0, "PK\x03\x04", "a ZIP archive, such as a Krita or OpenRaster document" EXPORT},
    {0, "\x1F\x8B", "a gzip archive; unpack it first"},
    {0, "KILN", "a file that Kiln wrote; `kilndump --png` turns a texture back into a picture"},
};

const char *picture_foreign_kind(bytes_t file) {
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (bytes_hold(file, kinds[i].offset, kinds[i].magic)) {
            return kinds[i].description;
        }
    }
    if (bytes_hold(file, 0, "MM") && bytes_hold(file, 3, "*")) {
        return "a TIFF picture" EXPORT;
    }
    if (file.size > 2 && file.data[0] == 'P' && file.data[1] >= '1' && file.data[1] <= '7' &&
        file.data[2] <= ' ') {
        return "a Netpbm picture (PBM, PGM, PPM or PAM)" EXPORT;
    }
    return NULL;
}

bool reading_refuse_foreign(const reading_t *reading) {
    const place_t place = IN_FILE(reading->picture->path);
    if (reading->file.size == 0) {
        return job_error(reading->job, place,
                         "the file is empty; a save or a download failed, or is not over yet");
    }
    const char *kind = picture_foreign_kind(reading->file);
    return job_error(
        reading->job, place, "this is %s",
        kind != NULL ? kind
                     : "not a PNG, GIF, JPEG, BMP, TGA, QOI or Aseprite picture; export it as PNG");
}
