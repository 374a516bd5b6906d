#include "map/animation.h"

#include "map/autotile.h"

#define TICK_MS 100
#define NEVER (-1)

enum
{
  MODE_FORWARDS,
  MODE_BACKWARDS,
  MODE_PING_PONG,
  MODE_PONG_PING,
  MODE_RANDOM,
};

guint32
tmap_mix (guint32 x, guint32 y, guint32 n)
{
  guint32 hash = x * 0x9e3779b1u + y * 0x85ebca77u + n * 0xc2b2ae3du;
  hash = (hash ^ hash >> 16) * 0x7feb352du;
  hash = (hash ^ hash >> 15) * 0x846ca68bu;
  return hash ^ hash >> 16;
}

static gint64
divide_down (gint64 value, gint64 divisor)
{
  return value / divisor - (value % divisor < 0);
}

static gint64
wrap (gint64 value, gint64 length)
{
  gint64 rest = value % length;
  return rest < 0 ? rest + length : rest;
}

/* A product of positive numbers that stops at G_MAXINT64. */
static gint64
multiply (gint64 a, gint64 b)
{
  return a > G_MAXINT64 / b ? G_MAXINT64 : a * b;
}

static gint64
earlier (gint64 a_ms, gint64 b_ms)
{
  return a_ms == NEVER || b_ms == NEVER ? MAX (a_ms, b_ms) : MIN (a_ms, b_ms);
}

gboolean
tmap_strip_moves (TmapStrip strip)
{
  return strip.frames > 1 && strip.mode >= MODE_FORWARDS && strip.mode <= MODE_RANDOM;
}

static gint64
get_step (TmapStrip strip, gint64 time_ms)
{
  return divide_down (divide_down (time_ms, TICK_MS) + strip.offset, MAX (strip.speed, 1));
}

/* How many steps make one loop. Going there and back shows each end once. */
static gint64
count_steps (TmapStrip strip)
{
  return strip.mode == MODE_PING_PONG || strip.mode == MODE_PONG_PING ? 2 * (gint64) strip.frames - 2 : strip.frames;
}

int
tmap_strip_get_frame (TmapStrip strip, TmapCell cell, gint64 time_ms)
{
  if (!tmap_strip_moves (strip))
    return 0;
  gint64 step = get_step (strip, time_ms);
  if (strip.mode == MODE_RANDOM)
    return (int) (tmap_mix (cell.x, cell.y, (guint32) step) % (guint32) strip.frames);
  gint64 place = wrap (step, count_steps (strip));
  int frame = (int) (place < strip.frames ? place : count_steps (strip) - place);
  return strip.mode == MODE_BACKWARDS || strip.mode == MODE_PONG_PING ? strip.frames - 1 - frame : frame;
}

static gint64
get_strip_change (TmapStrip strip, gint64 time_ms)
{
  if (!tmap_strip_moves (strip))
    return NEVER;
  gint64 tick = (get_step (strip, time_ms) + 1) * MAX (strip.speed, 1) - strip.offset;
  return tick > G_MAXINT64 / TICK_MS ? NEVER : tick * TICK_MS;
}

static gint64
get_strip_period (TmapStrip strip)
{
  if (!tmap_strip_moves (strip))
    return 0;
  if (strip.mode == MODE_RANDOM)
    return G_MAXINT64;
  return multiply (count_steps (strip), MAX (strip.speed, 1) * TICK_MS);
}

/* The length of a loop of @frames, or 0 if one of them halts it. */
static gint64
measure_loop (const GArray *frames)
{
  gint64 loop_ms = 0;
  for (guint i = 0; i < frames->len; i++)
    {
      if (g_array_index (frames, TmapFrame, i).duration_ms == 0)
        return 0;
      loop_ms += g_array_index (frames, TmapFrame, i).duration_ms;
    }
  return loop_ms;
}

/* A frame lasts through its end, so the first one of the first loop is a millisecond longer than it is later. */
static const TmapFrame *
find_frame (const GArray *frames, gint64 time_ms, gint64 *left_ms)
{
  gint64 loop_ms = measure_loop (frames);
  gint64 rest_ms = loop_ms > 0 && time_ms > 0 ? (time_ms - 1) % loop_ms + 1 : MAX (time_ms, 0);
  const TmapFrame *frame = &g_array_index (frames, TmapFrame, 0);
  for (; frame->duration_ms > 0 && rest_ms > frame->duration_ms; frame++)
    rest_ms -= frame->duration_ms;
  *left_ms = frame->duration_ms > 0 ? frame->duration_ms - rest_ms + 1 : NEVER;
  return frame;
}

guint32
tmap_frames_get_number (const GArray *frames, gint64 time_ms)
{
  gint64 left_ms = 0;
  return find_frame (frames, time_ms, &left_ms)->number;
}

static gboolean
lists_moving_frames (const TmapTile *tile)
{
  return tile->frames != NULL && tile->frames->len > 1 && g_array_index (tile->frames, TmapFrame, 0).duration_ms > 0;
}

static guint
count_rules (const TmapTile *tile)
{
  return tile->rules != NULL ? tile->rules->len : 0;
}

gint64
tmap_tile_get_next_change (const TmapTile *tile, gint64 time_ms)
{
  if (tile == NULL)
    return NEVER;
  if (lists_moving_frames (tile))
    {
      gint64 left_ms = 0;
      find_frame (tile->frames, time_ms, &left_ms);
      return left_ms == NEVER || time_ms > G_MAXINT64 - left_ms ? NEVER : time_ms + left_ms;
    }
  gint64 change_ms = get_strip_change (tmap_autotile_get_strip (tile), time_ms);
  for (guint i = 0; i < count_rules (tile); i++)
    change_ms = earlier (change_ms, get_strip_change (g_array_index (tile->rules, TmapRule, i).strip, time_ms));
  return change_ms;
}

gint64
tmap_period_combine (gint64 a_ms, gint64 b_ms)
{
  if (a_ms == 0 || b_ms == 0 || a_ms == G_MAXINT64 || b_ms == G_MAXINT64)
    return MAX (a_ms, b_ms);
  gint64 divisor = a_ms, rest = b_ms;
  while (rest != 0)
    {
      gint64 next = divisor % rest;
      divisor = rest;
      rest = next;
    }
  return multiply (a_ms / divisor, b_ms);
}

gint64
tmap_tile_get_period (const TmapTile *tile)
{
  if (tile == NULL)
    return 0;
  if (lists_moving_frames (tile))
    {
      gint64 loop_ms = measure_loop (tile->frames);
      return loop_ms > 0 ? loop_ms : G_MAXINT64;
    }
  gint64 period_ms = get_strip_period (tmap_autotile_get_strip (tile));
  for (guint i = 0; i < count_rules (tile); i++)
    period_ms = tmap_period_combine (period_ms, get_strip_period (g_array_index (tile->rules, TmapRule, i).strip));
  return period_ms;
}
