#!/usr/bin/env python3
"""Writes this sample's tiles.png and knot.glb beside itself, and the textured workload's noise.png."""
import json
import struct
import zlib
from collections.abc import Callable
from math import cos, hypot, sin, tau
from pathlib import Path

Vector = list[float]


def png(side: int, color_at: Callable[[int, int], list[int]]) -> bytes:
    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    rows = b"".join(b"\0" + bytes(c for x in range(side) for c in color_at(x, y)) for y in range(side))
    header = struct.pack(">IIBBBBB", side, side, 8, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows, 9)) + chunk(b"IEND", b"")


def tile_color(x: int, y: int) -> list[int]:
    """Two by two tiles in 128 texels, with soft joints."""
    light, dark, joint = (226, 216, 200), (176, 184, 190), (140, 136, 134)
    tile = light if (x // 64 + y // 64) % 2 == 0 else dark
    from_edge = min(min(v % 64, 63 - v % 64) for v in (x, y))
    weight = min(from_edge / 3, 1)
    return [round(j + (t - j) * weight) for t, j in zip(tile, joint)]


def noise_color(x: int, y: int) -> list[int]:
    """Waves that repeat every 256 texels, in 32 shades so that the file is small."""
    def channel(seed: int) -> int:
        waves = sum(sin(tau * ((n * seed % 7 - 3) * x + (n * n + seed) % 9 * y) / 256 + n) for n in range(1, 7))
        return 128 + 8 * round(2.5 * waves)

    return [channel(seed) for seed in (2, 3, 5)]


def unit(v: Vector) -> Vector:
    return [c / hypot(*v) for c in v]


def cross(a: Vector, b: Vector) -> Vector:
    return [a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3] for i in range(3)]


def knot(steps: int = 120, sides: int = 12, thickness: float = 0.17) -> tuple[list[Vector], list[int]]:
    """A tube around a trefoil: for each vertex its position, normal and texture coordinates."""
    def centre(t: float) -> Vector:
        radius = 0.62 + 0.27 * cos(3 * t)
        return [radius * sin(2 * t), -radius * cos(2 * t), 0.3 * sin(3 * t)]

    vertices: list[Vector] = []
    indices: list[int] = []
    for i in range(steps + 1):
        t = tau * (i % steps) / steps
        along = unit([b - a for a, b in zip(centre(t - 1e-4), centre(t + 1e-4))])
        across = unit(cross(along, [0, 0, 1]))
        up = cross(along, across)
        for j in range(sides + 1):
            angle = tau * (j % sides) / sides
            normal = [a * cos(angle) + u * sin(angle) for a, u in zip(across, up)]
            vertices.append([c + thickness * n for c, n in zip(centre(t), normal)] + normal + [i / steps, j / sides])
            if i < steps and j < sides:
                here, ahead = i * (sides + 1) + j, (i + 1) * (sides + 1) + j
                indices += [here, here + 1, ahead + 1, here, ahead + 1, ahead]
    return vertices, indices


def glb(vertices: list[Vector], indices: list[int]) -> bytes:
    vertex_bytes = b"".join(struct.pack("<8f", *v) for v in vertices)
    index_bytes = struct.pack(f"<{len(indices)}H", *indices)
    axes = list(zip(*struct.iter_unpack("<8f", vertex_bytes)))[:3]
    floats = {"bufferView": 0, "componentType": 5126, "count": len(vertices)}
    text = json.dumps({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"name": "knot", "mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "NORMAL": 1, "TEXCOORD_0": 2}, "indices": 3}]}],
        "accessors": [
            {**floats, "type": "VEC3", "min": [min(a) for a in axes], "max": [max(a) for a in axes]},
            {**floats, "type": "VEC3", "byteOffset": 12},
            {**floats, "type": "VEC2", "byteOffset": 24},
            {"bufferView": 1, "componentType": 5123, "count": len(indices), "type": "SCALAR"},
        ],
        "bufferViews": [
            {"buffer": 0, "byteLength": len(vertex_bytes), "byteStride": 32},
            {"buffer": 0, "byteOffset": len(vertex_bytes), "byteLength": len(index_bytes)},
        ],
        "buffers": [{"byteLength": len(vertex_bytes + index_bytes)}],
    }).encode()
    chunks = [(b"JSON", text + b" " * (-len(text) % 4)), (b"BIN\0", vertex_bytes + index_bytes)]
    body = b"".join(struct.pack("<I", len(data)) + kind + data for kind, data in chunks)
    return b"glTF" + struct.pack("<II", 2, 12 + len(body)) + body


folder = Path(__file__).parent
(folder / "tiles.png").write_bytes(png(128, tile_color))
(folder / "knot.glb").write_bytes(glb(*knot()))
(folder.parent / "workloads/textured/noise.png").write_bytes(png(256, noise_color))
