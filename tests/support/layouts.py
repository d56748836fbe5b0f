"""All of a .sprite or .tpl but its texels and colours, to compare one tool's files with another's."""
import struct


def wrapper_layout(data):
    """A DCA3 header less what describes the packed data (its size and margin), or None."""
    return (data[:8].hex(), data[12:16].hex()) if data[:3] == b"DCA" else None


def extension_offset(sprite):
    width, height, _, flags = struct.unpack_from(">HHBB", sprite)
    row_bytes = (width * (4 << (flags & 3)) + 7) // 8
    return (8 + row_bytes * height + 7) // 8 * 8


def extension(sprite):
    return sprite[extension_offset(sprite):][:128]


def sprite_layout(sprite):
    """The header, the extension, which holds every offset, and the size."""
    return sprite[:8].hex(), extension(sprite).hex(), len(sprite)


def tpl_layout(tpl):
    """Everything before the first texel. Not the size: gxtexconv pads 8-bit images too far."""
    (image,) = struct.unpack_from(">I", tpl, 12)
    (texels,) = struct.unpack_from(">I", tpl, image + 8)
    return tpl[:texels].hex()


def prerequisites(depfile):
    """Those of the first rule, whose names must have no spaces."""
    return depfile.replace("\\\n", " ").split("\n")[0].split()[1:]
