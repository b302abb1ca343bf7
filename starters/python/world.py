"""Prints the land around a world's spawn point: python3 world.py [SEED]"""

import ctypes as c
import sys
from pathlib import Path

LIBRARY = "windows/terrella.dll" if sys.platform == "win32" else "linux/libterrella.so"
WIDTH, DEPTH, LAND = 48, 12, 0


def fields(kind, names):
    return [(name, kind) for name in names.split()]


class Config(c.Structure):
    # It carries its size, so it may end before the header's does.
    _fields_ = [("size", c.c_uint32), ("radius", c.c_uint8)] + fields(
        c.c_uint32,
        "edits edited_chunks saved_chunks record_bytes generator_bytes update_bytes autosave_ms unload_delay_ms",
    )


class Blueprint(c.Structure):
    _fields_ = [("opaque", c.c_void_p * 4)]


class Place(c.Structure):
    _fields_ = fields(c.c_int32, "x z")


class Tile(c.Structure):
    _fields_ = (
        fields(c.c_uint16, "top feature")
        + fields(c.c_uint8, "height water terrain biome edited resident")
        + fields(c.c_uint16, "ground object")
        + fields(c.c_uint8, "floor blocked house")
    )


terrella = c.CDLL(str(Path(__file__).resolve().parents[2] / "lib" / LIBRARY))
terrella.terrella_status_text.restype = terrella.terrella_version_text.restype = c.c_char_p
terrella.terrella_world_bytes.restype = c.c_size_t


def call(name, *arguments):
    status = getattr(terrella, "terrella_" + name)(*arguments)
    if status:
        raise RuntimeError(terrella.terrella_status_text(status).decode())


seed, blueprint, config = c.c_int64(), Blueprint(), Config(size=c.sizeof(Config))
call("seed_from_text", (sys.argv[1] if len(sys.argv) > 1 else "hello world").encode(), c.byref(seed))
call("blueprint_preset", b"planet", c.byref(blueprint))
call("config_handheld_into", 2, c.byref(config))

# The world lives in this array, so keep it for as long as the world.
memory = (c.c_uint64 * (terrella.terrella_world_bytes(c.byref(config)) // 8 + 1))()
world, spawn, tiles = c.c_void_p(), Place(), (Tile * WIDTH)()
call("world_new", memory, c.c_size_t(c.sizeof(memory)), c.byref(config), seed, c.byref(blueprint), c.byref(world))
call("world_spawn", world, c.byref(spawn))
call("world_load_around", world, spawn.x, spawn.z)

print(f"Terrella {terrella.terrella_version_text().decode()}: the spawn is at {spawn.x},{spawn.z}")
for z in range(spawn.z - DEPTH // 2, spawn.z + DEPTH // 2):
    call("world_tiles", world, spawn.x - WIDTH // 2, z, WIDTH, 1, tiles, c.c_size_t(WIDTH))
    print("".join("~" if tile.terrain != LAND else "#" if tile.blocked else str(tile.floor % 10) for tile in tiles))
