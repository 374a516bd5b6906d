"""Tiled maps just under and just past each limit, with 1 GiB of address space."""
import base64
import json
import zlib

from tests.cli.support import MEBI, ProgramTest, cap_memory


def xml_map(body, side=1, extra=""):
    return f'<map width="{side}" height="{side}" tilewidth="8" tileheight="8" {extra}>{body}</map>'


def json_map(members):
    return f'{{"width":1,"height":1,"tilewidth":8,"tileheight":8,{members}}}'


def packed_layer(n_cells):
    data = base64.b64encode(zlib.compress(bytes(4 * n_cells), 1)).decode()
    return f'<layer><data encoding="base64" compression="zlib">{data}</data></layer>'


def chunk_map(chunks):
    return xml_map(f'<layer><data encoding="csv">{chunks}</data></layer>', extra='infinite="1"')


def collection_map(n_images):
    tiles = "".join(f'<tile id="{n}"><image source="{n}.png"/></tile>' for n in range(n_images))
    return xml_map(f'<tileset firstgid="1">{tiles}</tileset>')


class TiledLimits(ProgramTest):
    def accept(self, text):
        done = self.tilemap("info", self.write("map", text), "--json", preexec_fn=cap_memory)
        self.assertEqual(json.loads(done.stdout)["format"], "tiled")

    def refuse(self, text, words):
        self.assertIn(words, self.tilemap("info", self.write("map", text), status=1, preexec_fn=cap_memory).stderr)

    def test_cells_over_all_layers(self):
        layer = packed_layer(2048 * 2048)
        self.accept(xml_map(4 * layer, side=2048))
        self.refuse(xml_map(f"{4 * layer}<group>{layer}</group>", side=2048), "16777216")
        self.refuse(xml_map("", side=2_000_000_000), "16777216")
        self.refuse(chunk_map('<chunk width="65536" height="65536">1</chunk>'), "16777216")

    def test_scattered_cells_count_as_their_blocks(self):
        chunks = [f'<chunk x="{16 * n}" width="1" height="1">1</chunk>' for n in range(65537)]
        self.accept(chunk_map("".join(chunks[1:])))
        self.refuse(chunk_map("".join(chunks)), "16777216")

    def test_a_large_layer_of_numbers(self):
        numbers = "10," * (2048 * 2048 - 1) + "10"
        self.accept(xml_map(f'<layer><data encoding="csv">{numbers}</data></layer>', side=2048))
        self.accept(json_map(f'"layers":[{{"width":2048,"height":2048,"data":[{numbers}]}}]'))

    def test_data_that_inflates_too_far(self):
        self.refuse(xml_map(packed_layer(8 * MEBI), side=11), "121 cells")

    def test_nesting(self):
        self.accept(xml_map("<group>" * 63 + "</group>" * 63))
        self.refuse(xml_map("<group>" * 64 + "</group>" * 64), "limit of 64")
        self.accept(json_map('"layers":[],"x":' + "[" * 63 + "]" * 63))
        self.refuse(json_map('"layers":[],"x":' + "[" * 64 + "]" * 64), "limit of 64")
        self.refuse(json_map('"layers":' + "[" * MEBI), "limit of 64")

    def test_referenced_files(self):
        self.accept(collection_map(2048))
        self.refuse(collection_map(2049), "2048")
        objects = "".join(f'<object template="{n}.tx"/>' for n in range(2049))
        self.refuse(xml_map(f"<objectgroup>{objects}</objectgroup>"), "2048")

    def test_many_small_things(self):
        self.refuse(xml_map("<objectgroup>" + "<object/>" * MEBI + "</objectgroup>"), "1048576")
        self.refuse(json_map('"layers":[' + "{}," * 3 * MEBI + "{}]"), "10485760")
        self.refuse(xml_map('<tileset firstgid="1"/>' * 4097), "4096")

    def test_a_large_template_used_often(self):
        self.write("big.tx", f'<template><object><polygon points="{"1,1 " * 10000}"/></object></template>')
        self.refuse(xml_map("<objectgroup>" + '<object template="big.tx"/>' * 100000 + "</objectgroup>"), "1048576")

    def test_xml_that_would_take_quadratic_time(self):
        self.refuse(xml_map("<x " + " ".join(f'a{n}=""' for n in range(500000)) + "/>"), "limit of 64")
        self.refuse(xml_map("".join(f"<x{n}/>" for n in range(500000))), "16384")
        self.refuse(xml_map("<!--" + "x" * 11 * MEBI + "-->"), "9437184")
        entities = "".join(f'<!ENTITY e{n} "">' for n in range(100000))
        self.refuse(f"<!DOCTYPE map [{entities}]>" + xml_map(""), "65536")
