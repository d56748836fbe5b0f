"""Pictures built byte by byte from their specifications, in forms that PIL does not write."""
import io
import struct
import zlib

import numpy as np

PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
GREY, RGB, INDEXED, GREY_ALPHA, RGBA = 0, 2, 3, 4, 6
ADAM7 = [(0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2), (0, 1, 1, 2)]


def noise(*shape, below=256, seed=1):
    return np.random.RandomState(seed).randint(0, below, shape)


def octets(values):
    return np.asarray(values, np.uint8).tobytes()


def saved(image, kind, **options):
    """A PIL image as the bytes of a file."""
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def packed(samples, depth):
    samples = np.asarray(samples).ravel()
    if depth == 16:
        return samples.astype(">u2").tobytes()
    return np.packbits(np.unpackbits(samples.astype(np.uint8)[:, None], axis=1)[:, 8 - depth :]).tobytes()


def chunk(name, contents):
    return struct.pack(">I", len(contents)) + name + contents + struct.pack(">I", zlib.crc32(name + contents))


def png_filtered(kind, row, above, step):
    out = bytearray([kind])
    for at, value in enumerate(row):
        a, b, c = row[at - step] if at >= step else 0, above[at], above[at - step] if at >= step else 0
        paeth = min((a, b, c), key=lambda neighbour: abs(a + b - c - neighbour))
        out.append((value - (0, a, b, (a + b) // 2, paeth)[kind]) % 256)
    return out


def png_rows(samples, depth=8, interlaced=False):
    """The rows of a (height, width, channels) array, under each filter in turn."""
    out, step = bytearray(), (samples.shape[2] * depth + 7) // 8
    for x, y, x_step, y_step in ADAM7 if interlaced else [(0, 0, 1, 1)]:
        rows = [packed(row, depth) for row in samples[y::y_step, x::x_step] if row.size]
        for number, row in enumerate(rows):
            out += png_filtered((number + x + 4) % 5, row, rows[number - 1] if number else bytes(len(row)), step)
    return bytes(out)


def png_of(width, height, depth, kind, chunks, interlaced=False):
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, depth, kind, 0, 0, interlaced))
    return PNG_SIGNATURE + header + chunks + chunk(b"IEND", b"")


def png(samples, kind, depth=8, interlaced=False, before=b"", split=1 << 20):
    stream = zlib.compress(png_rows(samples, depth, interlaced))
    data = b"".join(chunk(b"IDAT", stream[at : at + split]) for at in range(0, len(stream), split))
    return png_of(samples.shape[1], samples.shape[0], depth, kind, before + data, interlaced)


def apng(width, height, kind, frames, before=b"", stand_in=None, promised=None):
    """Each frame is (samples, x, y, disposal, blend), and is shown for 1/30 s."""
    chunks = before + chunk(b"acTL", struct.pack(">II", promised or len(frames), 0))
    if stand_in is not None:
        chunks += chunk(b"IDAT", zlib.compress(png_rows(stand_in)))
    sequence = iter(range(2 * len(frames)))
    for number, (samples, x, y, disposal, blend) in enumerate(frames):
        size = samples.shape[1::-1]
        chunks += chunk(b"fcTL", struct.pack(">5I2H2B", next(sequence), *size, x, y, 1, 30, disposal, blend))
        stream = zlib.compress(png_rows(samples))
        if number == 0 and stand_in is None:
            chunks += chunk(b"IDAT", stream)
        else:
            chunks += chunk(b"fdAT", struct.pack(">I", next(sequence)) + stream)
    return png_of(width, height, 8, kind, chunks)


def gif_table(colours):
    """The flags that announce a table of 2^n colours, and its bytes."""
    return (0, b"") if colours is None else (0x80 | len(colours).bit_length() - 2, octets(colours))


def gif_frame(indices, x=0, y=0, colours=None, interlaced=False, transparent=None, disposal=0, delay=0):
    rows = np.asarray(indices)
    if interlaced:
        rows = np.concatenate([rows[0::8], rows[4::8], rows[2::4], rows[1::2]])
    # A clear code before each pixel keeps every code at nine bits.
    codes = [code for index in rows.ravel().tolist() for code in (256, index)] + [257]
    data = sum(code << 9 * at for at, code in enumerate(codes)).to_bytes(len(codes) * 9 // 8 + 1, "little")
    blocks = b"".join(bytes([len(data[at : at + 255])]) + data[at : at + 255] for at in range(0, len(data), 255))
    flags, table = gif_table(colours)
    control = struct.pack("<BHBB", disposal << 2 | (transparent is not None), delay, transparent or 0, 0)
    descriptor = struct.pack("<4HB", x, y, rows.shape[1], rows.shape[0], flags | interlaced << 6)
    return b"\x21\xf9\x04" + control + b"," + descriptor + table + b"\x08" + blocks + b"\0"


def gif(width, height, colours, *frames):
    flags, table = gif_table(colours)
    return b"GIF89a" + struct.pack("<HHBBB", width, height, flags, 0, 0) + table + b"".join(frames) + b";"


def bmp_rows(rows):
    return b"".join(row + bytes(-len(row) % 4) for row in rows)


def bmp(width, height, depth, pixels, colours=(), storage=0, masks=(), header_size=40, gap=0):
    if header_size == 12:
        header = struct.pack("<I4H", 12, width, height, 1, depth)
    else:
        header = struct.pack("<IiiHH6I", header_size, width, height, 1, depth, storage, 0, 0, 0, len(colours), 0)
        header = (header + struct.pack(f"<{len(masks)}I", *masks)).ljust(header_size, b"\0")
    header += b"".join(octets(colour[::-1]) + bytes(header_size != 12) for colour in colours) + bytes(gap)
    return b"BM" + struct.pack("<III", 14 + len(header) + len(pixels), 0, 14 + len(header)) + header + pixels


def tga(width, height, kind, depth, pixels, descriptor=0x20, colours=(), first=0):
    entries = (first, len(colours), 24 if len(colours) else 0)
    header = struct.pack("<3B2HB4H2B", 2, len(colours) != 0, kind, *entries, 0, 0, width, height, depth, descriptor)
    return header + b"id" + b"".join(octets(colour[::-1]) for colour in colours) + pixels


def qoi(width, height, codes):
    return b"qoif" + struct.pack(">IIBB", width, height, 4, 0) + codes + bytes(7) + b"\1"
