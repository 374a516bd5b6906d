#include "render/box.h"

TmapBox
tmap_box_union (TmapBox a, TmapBox b)
{
  if (tmap_box_is_empty (a) || tmap_box_is_empty (b))
    return tmap_box_is_empty (b) ? a : b;
  double x = MIN (a.x, b.x), y = MIN (a.y, b.y);
  return (TmapBox){ x, y, MAX (a.x + a.width, b.x + b.width) - x, MAX (a.y + a.height, b.y + b.height) - y };
}

TmapBox
tmap_box_transform (TmapBox box, const cairo_matrix_t *matrix)
{
  TmapPoint corners[4];
  for (int i = 0; i < 4; i++)
    {
      corners[i] = (TmapPoint){ box.x + (i & 1) * box.width, box.y + (i >> 1) * box.height };
      cairo_matrix_transform_point (matrix, &corners[i].x, &corners[i].y);
    }
  return tmap_box_around (corners, G_N_ELEMENTS (corners));
}

TmapBox
tmap_box_fit (TmapSize shape, TmapBox room)
{
  double scale = MIN (room.width / shape.width, room.height / shape.height);
  double width = shape.width * scale, height = shape.height * scale;
  return (TmapBox){ room.x + (room.width - width) / 2, room.y + (room.height - height) / 2, width, height };
}
