"""Writes a grey picture whose row N uses filter N."""

import struct
import sys
import zlib

ROWS = [[10, 200, 30], [90, 7, 250], [0, 255, 128], [33, 66, 99], [201, 5, 77]]

data = bytearray()
for method, (row, above) in enumerate(zip(ROWS, [[0, 0, 0], *ROWS])):
    data.append(method)
    for value, left, up, corner in zip(row, [0, *row], above, [0, *above]):
        paeth = min(left, up, corner, key=lambda v: abs(left + up - corner - v))
        data.append((value - [0, left, up, (left + up) // 2, paeth][method]) % 256)

header = struct.pack(">IIBBBBB", 3, 5, 8, 0, 0, 0, 0)
with open(sys.argv[1], "wb") as file:
    file.write(b"\x89PNG\r\n\x1a\n")
    for body in (b"IHDR" + header, b"IDAT" + zlib.compress(data), b"IEND"):
        file.write(struct.pack(">I", len(body) - 4) + body)
        file.write(struct.pack(">I", zlib.crc32(body)))
