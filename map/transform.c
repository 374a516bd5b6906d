#include "map/transform.h"

#include "map/cells.h"
#include "map/directions.h"

static const TmapOrientation upright = { "", 0 };
static const TmapOrientation turn_90 = { "turned 90°", TMAP_FLIP_DIAGONAL | TMAP_FLIP_X };
static const TmapOrientation turn_180 = { "turned 180°", TMAP_FLIP_X | TMAP_FLIP_Y };
static const TmapOrientation turn_270 = { "turned 270°", TMAP_FLIP_DIAGONAL | TMAP_FLIP_Y };
static const TmapOrientation mirror = { "mirrored left to right", TMAP_FLIP_X };
static const TmapOrientation mirror_90 = { "mirrored and turned 90°", TMAP_FLIP_DIAGONAL | TMAP_FLIP_X | TMAP_FLIP_Y };
static const TmapOrientation mirror_180 = { "mirrored top to bottom", TMAP_FLIP_Y };
static const TmapOrientation mirror_270 = { "mirrored and turned 270°", TMAP_FLIP_DIAGONAL };

static const struct
{
  const char *name;
  const TmapOrientation *orientations[TMAP_MAX_ORIENTATIONS + 1];
} transforms[] = {
  [TMAP_TRANSFORM_FIXED] = { "fixed", { &upright } },
  [TMAP_TRANSFORM_ROTATED] = { "rotated", { &upright, &turn_90, &turn_180, &turn_270 } },
  [TMAP_TRANSFORM_MIRROR_X] = { "mirror_x", { &upright, &mirror } },
  [TMAP_TRANSFORM_MIRROR_Y] = { "mirror_y", { &upright, &mirror_180 } },
  [TMAP_TRANSFORM_MIRROR_XY] = { "mirror_xy", { &upright, &turn_180, &mirror, &mirror_180 } },
  [TMAP_TRANSFORM_ROTATED_MIRROR] = { "rotated_mirror",
                                      { &upright, &mirror, &turn_90, &mirror_90, &turn_180, &mirror_180, &turn_270,
                                        &mirror_270 } },
};

gboolean
tmap_transform_parse (const char *name, TmapTransform *transform)
{
  for (guint i = 0; i < G_N_ELEMENTS (transforms); i++)
    if (g_str_equal (name, transforms[i].name))
      {
        *transform = i;
        return TRUE;
      }
  return FALSE;
}

const TmapOrientation *const *
tmap_transform_get_orientations (TmapTransform transform)
{
  return transforms[transform].orientations;
}

guint8
tmap_orientation_apply (const TmapOrientation *orientation, guint8 mask)
{
  guint8 moved = 0;
  for (int direction = 0; direction < TMAP_N_DIRECTIONS; direction++)
    {
      if ((mask & 1 << direction) == 0)
        continue;
      TmapCell step = tmap_direction_get_step (direction);
      if (orientation->flips & TMAP_FLIP_DIAGONAL)
        step = (TmapCell){ step.y, step.x };
      moved |= tmap_direction_get_bit (orientation->flips & TMAP_FLIP_X ? -step.x : step.x,
                                       orientation->flips & TMAP_FLIP_Y ? -step.y : step.y);
    }
  return moved;
}
