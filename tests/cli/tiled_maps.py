"""Makes random Tiled maps, in JSON and XML, for comparing the program with Tiled itself."""
import base64
import gzip
import json
import struct
import subprocess
import xml.etree.ElementTree as ET
import zlib

from PIL import Image

ORIENTATIONS = ["orthogonal", "isometric", "staggered", "hexagonal"]
ENCODINGS = ["csv", "", "zlib", "gzip", "zstd"]
ALIGNMENTS = ["unspecified", "topleft", "top", "topright", "left", "center", "right", "bottomleft", "bottom",
              "bottomright"]
TILES_ACROSS = 3


def pack_zstd(raw):
    """A frame of one raw block."""
    return struct.pack("<IBI", 0xFD2FB528, 0xA0, len(raw)) + struct.pack("<I", len(raw) << 3 | 1)[:3] + raw


def encode(values, encoding):
    if encoding == "csv":
        return values
    pack = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": pack_zstd}[encoding]
    return base64.b64encode(pack(struct.pack(f"<{len(values)}I", *values))).decode()


def make_tileset(rng, folder, number, grid):
    """Its tiles are noise with holes, so that any wrong place, flip or order shows."""
    width, height = rng.choice([grid, (grid[0] + 4, grid[1] + 10), (6, 8)])
    margin, spacing = rng.randrange(3), rng.randrange(3)
    size = [margin + TILES_ACROSS * (side + spacing) for side in (width, height)]
    sheet = Image.frombytes("RGB", size, rng.randbytes(3 * size[0] * size[1]))
    sheet.putalpha(Image.frombytes("L", size, rng.randbytes(size[0] * size[1])).point(lambda v: 255 * (v > 60)))
    sheet.save(folder / f"sheet{number}.png")
    return {"firstgid": 1 + number * TILES_ACROSS ** 2, "name": f"set{number}", "image": f"sheet{number}.png",
            "tilewidth": width, "tileheight": height, "margin": margin, "spacing": spacing,
            "objectalignment": rng.choice(ALIGNMENTS),
            "tileoffset": {"x": rng.choice([0, 0, -3, 5]), "y": rng.choice([0, 0, -4, 2])}}


def make_gid(rng, can_swap):
    return rng.randint(1, 2 * TILES_ACROSS ** 2) | rng.randrange(4) << 30 | (can_swap and rng.random() < 0.3) << 29


def make_tile_layer(rng, level):
    encoding = rng.choice(ENCODINGS)
    # On a hexagonal map that flip is a turn of 60 degrees, whose pixels depend on rounding.
    can_swap = level["orientation"] != "hexagonal"

    def make_block(width, height):
        values = [make_gid(rng, can_swap) if rng.random() < 0.7 else 0 for _ in range(width * height)]
        return {"width": width, "height": height, "data": encode(values, encoding)}

    layer = {"type": "tilelayer"} | ({} if encoding == "csv" else {"encoding": "base64", "compression": encoding})
    if not level["infinite"]:
        return layer | make_block(level["width"], level["height"])
    corners = rng.sample([(x, y) for x in (-16, -4, 0, 12) for y in (-8, 0, 20)], 3)
    chunks = [{"x": x, "y": y} | make_block(4, 4) for x, y in corners]
    return layer | {"width": level["width"], "height": level["height"], "chunks": chunks}


def make_object_layer(rng, level):
    objects = []
    for _ in range(rng.randint(1, 5)):
        gid = make_gid(rng, False)
        tileset = level["tilesets"][((gid & 0xFFFF) - 1) // TILES_ACROSS ** 2]
        scale = rng.choice([1, 1, 2])
        # Whole cells keep an isometric object on whole pixels.
        step = level["tileheight"] if level["orientation"] == "isometric" else 1
        objects.append({"gid": gid, "x": rng.randrange(0, 60, step), "y": rng.randrange(0, 60, step),
                        "width": scale * tileset["tilewidth"], "height": scale * tileset["tileheight"],
                        "rotation": rng.choice([0, 0, 90, 180]), "visible": rng.random() < 0.9})
    return {"type": "objectgroup", "draworder": rng.choice(["topdown", "index"]), "objects": objects}


def make_layer(rng, level, kind):
    if kind == "group":
        layer = {"type": "group", "layers": [make_layer(rng, level, rng.choice(["tiles", "objects"])) for _ in "ab"]}
    elif kind == "image":
        layer = {"type": "imagelayer", "image": "sheet0.png"}
    else:
        layer = (make_tile_layer if kind == "tiles" else make_object_layer)(rng, level)
    if rng.random() < 0.5:
        layer |= {"offsetx": rng.randint(-9, 9), "offsety": rng.randint(-9, 9)}
    return layer | {"name": kind, "visible": rng.random() < 0.9, "opacity": rng.choice([1, 1, 1, 0.5])}


def make_level(rng, folder, orientation):
    """A map as JSON values. Its sheets are written to the folder."""
    grid = (rng.choice([12, 16, 20]), rng.choice([8, 12, 16]))
    level = {"type": "map", "version": "1.8", "orientation": orientation, "tilewidth": grid[0], "tileheight": grid[1],
             "width": rng.randint(1, 7), "height": rng.randint(1, 7),
             # Tiled 1.8 moves an infinite isometric map out of its picture.
             "infinite": orientation != "isometric" and rng.random() < 0.3,
             "renderorder": rng.choice(["right-down", "right-up", "left-down", "left-up"]),
             "staggeraxis": rng.choice("xy"), "staggerindex": rng.choice(["odd", "even"]),
             "hexsidelength": rng.choice([2, 4, 6]) if orientation == "hexagonal" else 0,
             "tilesets": [make_tileset(rng, folder, number, grid) for number in range(2)]}
    kinds = ["tiles", *rng.choices(["tiles", "objects", "group", "image"], k=2)]
    return level | {"layers": [make_layer(rng, level, kind) for kind in kinds]}


def add_element(parent, tag, fields):
    """Adds what JSON holds in the fields in the way that XML holds it."""
    elsewhere = ("type", "image", "data", "encoding", "compression")
    plain = {key: str(int(value) if isinstance(value, bool) else value) for key, value in fields.items()
             if key not in elsewhere and not isinstance(value, (list, dict))}
    element = ET.SubElement(parent, "layer" if tag == "tilelayer" else tag, plain)
    if "tileoffset" in fields:
        add_element(element, "tileoffset", fields["tileoffset"])
    if "image" in fields:
        ET.SubElement(element, "image", source=fields["image"])
    if tag == "tilelayer":
        element = ET.SubElement(element, "data", encoding=fields.get("encoding", "csv"),
                                compression=fields.get("compression", ""))
    if "data" in fields:
        element.text = fields["data"] if isinstance(fields["data"], str) else ",".join(map(str, fields["data"]))
    for key in ("tilesets", "layers", "objects", "chunks"):
        for child in fields.get(key, []):
            add_element(element, child.get("type", key[:-1]), child)
    return element


def write_level(level, folder, as_xml):
    path = folder / ("map.tmx" if as_xml else "map.tmj")
    path.write_text(ET.tostring(add_element(ET.Element("file"), "map", level), "unicode") if as_xml
                    else json.dumps(level))
    return path


def rasterize(path, env):
    """Tiled's own picture of a map."""
    out = path.with_suffix(".tiled.png")
    subprocess.run(["tmxrasterizer", "--no-smoothing", path, out], env=env | {"QT_QPA_PLATFORM": "offscreen"},
                   check=True, capture_output=True, timeout=120)
    with Image.open(out) as picture:
        return picture.convert("RGBA")


def has_tiled_1_8(env):
    version = subprocess.check_output(["tiled", "--version"], env=env | {"QT_QPA_PLATFORM": "offscreen"},
                                      stderr=subprocess.DEVNULL, text=True)
    return " 1.8." in version


def keep_to_every_tiled(level):
    """Takes out what later versions draw otherwise than 1.8: image layers and offsets, which they give other bounds,
    odd sides, which they round, and a staggered map of one row or column."""
    def flatten(parent):
        parent["layers"] = [layer | {"offsetx": 0, "offsety": 0} for layer in parent["layers"]
                            if layer["type"] != "imagelayer"]
        for layer in parent["layers"]:
            if layer["type"] == "group":
                flatten(layer)
    flatten(level)
    if level["orientation"] != "orthogonal":
        level |= {side: level[side] // 2 * 2 for side in ("tilewidth", "tileheight", "hexsidelength")}
    if level["orientation"] in ("staggered", "hexagonal") and 1 in (level["width"], level["height"]):
        level["orientation"] = "orthogonal"


def make_uneven(rng, level):
    """Gives a level what only a text editor or a script writes: odd sides and negative sizes."""
    level["tilewidth"] += rng.randrange(2)
    level["tileheight"] += rng.randrange(2)
    level["hexsidelength"] += rng.randrange(2) if level["orientation"] == "hexagonal" else 0
    is_orthogonal = level["orientation"] == "orthogonal"
    level["layers"] = [layer for layer in level["layers"] if is_orthogonal or layer["type"] == "tilelayer"]
    for layer in level["layers"]:
        # Qt drops a row of pixels from a flipped tile that lands between two rows.
        if level["orientation"] == "isometric" and level["tileheight"] % 2:
            values = [make_gid(rng, False) & 0xFFFF for _ in range(level["width"] * level["height"])]
            layer |= {"encoding": "csv", "compression": "", "data": values}
        for thing in layer.get("objects", []):
            thing["width"] *= rng.choice([1, -1])
            thing["height"] *= rng.choice([1, -1])
    return level
