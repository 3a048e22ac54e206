"""Draw resources/icons: `python scripts/make_icons.py`. Lengths are 32nds of the icon's side."""

import math
import struct
import zlib
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parents[1] / "resources" / "icons"

Colour = tuple[float, ...]
PURPLE, CYAN, YELLOW = (0xB0, 0x7C, 0xF7), (0x2F, 0xD0, 0xE8), (0xF7, 0xCF, 0x3C)
WHITE, BLACK = (255, 255, 255), (0, 0, 0)
TOP, BOTTOM = (0x2A, 0x30, 0x4C), (0x10, 0x13, 0x20)

# The centre of each block: the yellow one is about to fill the gap.
BLOCKS = {
    (9, 16): PURPLE,
    (9, 23): PURPLE,
    (16, 23): PURPLE,
    (23, 23): CYAN,
    (23, 16): CYAN,
    (16, 9): YELLOW,
}
HALF_BLOCK, BEVEL = 3.3, 0.85


def blend(a: Colour, b: Colour, share: float) -> Colour:
    return tuple(p + (q - p) * share for p, q in zip(a, b, strict=True))


def outside(x: float, y: float, half: float, radius: float) -> float:
    """The distance from a rounded square about the origin; negative within it."""
    dx, dy = abs(x) - half + radius, abs(y) - half + radius
    return math.hypot(max(dx, 0), max(dy, 0)) + min(max(dx, dy), 0) - radius


def block(x: float, y: float, colour: Colour) -> Colour:
    """Lit from the top left."""
    if max(abs(x), abs(y)) < HALF_BLOCK - BEVEL:
        return blend(colour, WHITE, 0.08 - 0.03 * y)
    if abs(y) >= abs(x):
        return blend(colour, WHITE, 0.55) if y < 0 else blend(colour, BLACK, 0.36)
    return blend(colour, WHITE, 0.3) if x < 0 else blend(colour, BLACK, 0.2)


def colour_at(x: float, y: float) -> Colour | None:
    edge = outside(x - 16, y - 16, 15, 6.5)
    if edge > 0:
        return None
    for (cx, cy), colour in BLOCKS.items():
        if abs(x - cx) < HALF_BLOCK and outside(x - cx, y - cy, HALF_BLOCK, 0.7) <= 0:
            return block(x - cx, y - cy, colour)
    ground = blend(TOP, BOTTOM, y / 32)
    if -0.35 < (ghost := outside(x - 16, y - 16, HALF_BLOCK - 0.3, 0.6)) <= 0:
        return blend(ground, YELLOW, 0.55)
    if ghost <= 0:
        return blend(ground, YELLOW, 0.1)
    return blend(ground, WHITE, 0.12) if edge > -0.3 else ground


def pixel(column: int, row: int, size: int) -> bytes:
    """RGBA, averaged over a grid of points to smooth the edges."""
    grid = 6 if size <= 64 else 3
    offsets = [(index + 0.5) / grid for index in range(grid)]
    points = [((column + a) * 32 / size, (row + b) * 32 / size) for a in offsets for b in offsets]
    hits = [colour for point in points if (colour := colour_at(*point))]
    if not hits:
        return bytes(4)
    channels = (round(math.fsum(values) / len(hits)) for values in zip(*hits, strict=True))
    return bytes((*channels, 255 * len(hits) // len(points)))


@cache
def png(size: int) -> bytes:
    rows = (b"\0" + b"".join(pixel(x, y, size) for x in range(size)) for y in range(size))
    chunks = (
        b"IHDR" + struct.pack(">2I5B", size, size, 8, 6, 0, 0, 0),
        b"IDAT" + zlib.compress(b"".join(rows), 9),
        b"IEND",
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in chunks
    )


def ico(sizes: tuple[int, ...]) -> bytes:
    header, images = struct.pack("<3H", 0, 1, len(sizes)), b""
    for size in sizes:
        offset = 6 + 16 * len(sizes) + len(images)
        header += struct.pack("<4B2H2I", *[size % 256] * 2, 0, 0, 1, 32, len(png(size)), offset)
        images += png(size)
    return header + images


def icns(sizes: dict[bytes, int]) -> bytes:
    def part(kind: bytes, body: bytes) -> bytes:
        return kind + struct.pack(">I", len(body) + 8) + body

    return part(b"icns", b"".join(part(kind, png(size)) for kind, size in sizes.items()))


def main() -> None:
    FOLDER.mkdir(parents=True, exist_ok=True)
    for size in (32, 64, 256):
        (FOLDER / f"blocks-{size}.png").write_bytes(png(size))
    (FOLDER / "blocks.ico").write_bytes(ico((16, 32, 48, 64, 256)))
    mac_sizes = {b"ic11": 32, b"ic12": 64, b"ic07": 128, b"ic08": 256, b"ic09": 512}
    (FOLDER / "blocks.icns").write_bytes(icns(mac_sizes))


if __name__ == "__main__":
    main()
