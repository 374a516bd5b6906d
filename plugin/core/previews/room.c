#include "plugin/core/previews/room.h"

/* The label and a line of talk stay in sight. */
#define SPARED_ROWS 2
#define LARGEST_SIDE 250

/* In characters. */
static const TmapSize unknown_sight = { 100, 30 };
/* An image's room until the user chooses one: a map of 32 by 32 cells keeps every pixel. */
static const TmapSize image_fill = { 64, 16 }, image_most = { 120, 36 };
/* Likewise for a plan: 24 rows of 48 cells, or fewer cells with the legend beside them. */
static const TmapSize plan_most = { 100, 25 };

static const TmapSize usual_character_px = { 8, 16 }, mosaic_character_px = { 1, 2 };

static int
limit_to (int value, int room)
{
  return room > 0 ? MIN (value, room) : value;
}

static TmapSize
measure_sight (const TmapDisplay *display)
{
  return (TmapSize){ display->columns, display->rows > 0 ? MAX (display->rows - SPARED_ROWS, 1) : 0 };
}

static int
get_setting (const TmapSettings *settings, TmapSetting setting, int until_chosen)
{
  return until_chosen > 0 && !tmap_settings_is_chosen (settings, setting) ? until_chosen
                                                                          : tmap_settings_get_int (settings, setting);
}

static TmapSize
measure_preview (const TmapSettings *settings, const TmapDisplay *display, TmapSize until_chosen)
{
  TmapSize sight = measure_sight (display);
  return (TmapSize){ limit_to (get_setting (settings, TMAP_SETTING_PREVIEW_COLUMNS, until_chosen.width), sight.width),
                     limit_to (get_setting (settings, TMAP_SETTING_PREVIEW_ROWS, until_chosen.height), sight.height) };
}

static TmapSize
measure_whole (const TmapDisplay *display, TmapRoomKind kind)
{
  if (kind == TMAP_ROOM_PIN && display->pin_room.width > 0)
    return display->pin_room;
  TmapSize sight = measure_sight (display);
  int rows = sight.height > 0 ? sight.height : unknown_sight.height;
  return (TmapSize){ sight.width > 0 ? sight.width : unknown_sight.width,
                     kind == TMAP_ROOM_PIN ? (rows + 1) / 2 : rows };
}

static TmapSize
to_pixels (TmapSize characters, TmapSize character_px)
{
  return (TmapSize){ MIN (characters.width, LARGEST_SIDE) * character_px.width,
                     MIN (characters.height, LARGEST_SIDE) * character_px.height };
}

TmapRoom
tmap_room_measure (const TmapSettings *settings, const TmapDisplay *display, TmapRoomKind kind, gboolean is_image,
                   int most_rows)
{
  TmapSize fill, most;
  if (kind != TMAP_ROOM_PREVIEW)
    fill = most = measure_whole (display, kind);
  else if (is_image)
    {
      fill = measure_preview (settings, display, image_fill);
      most = measure_preview (settings, display, image_most);
    }
  else
    {
      most = measure_preview (settings, display, (TmapSize){ 0 });
      most.height = limit_to (most.height, display->max_rows);
      fill = most;
    }
  /* A terminal's pin cannot be folded, so it is enlarged less. */
  if (kind == TMAP_ROOM_PIN && is_image && display->pads)
    fill.height -= fill.height / 4;
  TmapSize plan = kind != TMAP_ROOM_PREVIEW ? most : measure_preview (settings, display, plan_most);
  most.height = limit_to (most.height, most_rows);
  plan.height = limit_to (plan.height, most_rows);
  TmapSize character_px = !is_image                          ? mosaic_character_px
                          : display->character_px.height > 0 ? display->character_px
                                                             : usual_character_px;
  return (TmapRoom){ to_pixels (fill, character_px), to_pixels (most, character_px),
                     to_pixels (plan, (TmapSize){ 1, 1 }) };
}
