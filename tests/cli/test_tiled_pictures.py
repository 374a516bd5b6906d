"""Generated maps look as Tiled draws them. TILEMAP_SEEDS=N tries more of them."""
import os
import random

from PIL import ImageChops

from tests.cli.support import ProgramTest
from tests.cli.tiled_maps import (ORIENTATIONS, has_tiled_1_8, keep_to_every_tiled, make_level, make_uneven, rasterize,
                                  write_level)

N_SEEDS = int(os.environ.get("TILEMAP_SEEDS", 40))
BLENDING_ERROR = 3


class TiledPictures(ProgramTest):
    def test_generated_maps_match_tmxrasterizer(self):
        self.compare(N_SEEDS, lambda rng, level: level)

    def test_odd_sides_and_negative_sizes_match_it_too(self):
        self.compare(N_SEEDS // 2, make_uneven)

    def compare(self, n_seeds, change):
        is_1_8 = has_tiled_1_8(self.env)
        for seed in range(n_seeds):
            orientation = ORIENTATIONS[seed % len(ORIENTATIONS)]
            with self.subTest(seed=seed, orientation=orientation):
                rng = random.Random(seed)
                level = change(rng, make_level(rng, self.folder, orientation))
                if not is_1_8:
                    keep_to_every_tiled(level)
                path = write_level(level, self.folder, as_xml=seed // len(ORIENTATIONS) % 2)
                ours, theirs = self.render(path, "--strict"), rasterize(path, self.env)
                self.assertEqual(ours.size, theirs.size)
                difference = ImageChops.difference(ours.convert("RGBa"), theirs.convert("RGBa"))
                self.assertLessEqual(max(high for _, high in difference.getextrema()), BLENDING_ERROR)
