"""Links as people paste them. Every server is on loopback and started here."""
import gzip
import zlib

from tests.cli.support import MEBI, SOURCE
from tests.cli.test_downloads import DownloadTest
from tests.e2e.harness.web import status


class PastedLinks(DownloadTest):
    PAGE = b"<!-- a page -->\n<!DOCTYPE html>\n<html><pre>#####\n#...#\n#####</pre></html>"

    def test_a_page_is_named_with_its_raw_link(self):
        url = self.web.add("/ann/maps/blob/main/a.png", self.PAGE)
        for message in (self.refusal(url, *self.allow), self.tilemap("info", url, *self.allow, status=1).stderr):
            self.assertIn("HTML page", message)
            self.assertIn(url.replace("blob", "raw"), message)

    def test_a_compressed_reply_is_read_within_the_limit(self):
        def serve(encoding, body):
            return self.web.add(f"/{encoding}{len(body)}", lambda request: request.answer(
                200, body, {"Content-Encoding": encoding, "Content-Length": len(body)}))
        self.assertIn("128 MiB", self.refusal(serve("gzip", gzip.compress(bytes(129 * MEBI), 1)), *self.allow))
        self.assertEqual(self.cached_files(), [])
        for encoding, pack in (("gzip", gzip.compress), ("deflate", zlib.compress)):
            self.assert_draws(self.tag(serve(encoding, pack(self.sheet))), *self.allow)

    def test_advice(self):
        expired = self.web.add("/attachments/1/2/a.png?ex=65a1&is=6590&hm=ab", status(404))
        self.assertIn("copy a new link", self.refusal(expired, *self.allow))
        self.assertIn("another host", self.refusal(self.web.add("/a.png", status(429)), *self.allow))

    def test_maps_within_maps_and_dungeons_by_link(self):
        for name in ("two.world", "base.tmx", "sheet.png", "donjon.tsv"):
            self.web.add(f"/{name}", (SOURCE / "tests/data/inputs" / name).read_bytes())
        self.assertEqual(self.render(self.web.url("two.world"), *self.allow, "--strict").size, (128, 32))
        self.assertEqual(self.render(self.web.url("donjon.tsv"), *self.allow, "--strict").size, (96, 80))
