"""Generated maps look as Tiled draws them. TILEMAP_SEEDS=N tries more of them."""
import os
import random

from PIL import ImageChops

from tests.cli.support import ProgramTest
from tests.cli.tiled_maps import ORIENTATIONS, make_level, rasterize, write_level

N_SEEDS = int(os.environ.get("TILEMAP_SEEDS", 40))
BLENDING_ERROR = 3


class TiledPictures(ProgramTest):
    def test_generated_maps_match_tmxrasterizer(self):
        for seed in range(N_SEEDS):
            orientation = ORIENTATIONS[seed % len(ORIENTATIONS)]
            with self.subTest(seed=seed, orientation=orientation):
                level = make_level(random.Random(seed), self.folder, orientation)
                path = write_level(level, self.folder, as_xml=seed // len(ORIENTATIONS) % 2)
                ours, theirs = self.render(path, "--strict"), rasterize(path, self.env)
                self.assertEqual(ours.size, theirs.size)
                difference = ImageChops.difference(ours.convert("RGBa"), theirs.convert("RGBa"))
                self.assertLessEqual(max(high for _, high in difference.getextrema()), BLENDING_ERROR)
