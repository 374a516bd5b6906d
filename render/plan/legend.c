#include "render/plan/legend.h"

#include "map/cell-name.h"
#include "render/plan/marks.h"

#define GAP_COLUMNS 2
#define NEXT_TURNS 2

typedef struct
{
  TmapChip chip; /* may have no letters */
  char *text;
} Entry;

static void
clear_entry (gpointer entry)
{
  g_free (((Entry *) entry)->text);
}

static void
add (GArray *entries, TmapChip chip, char *text)
{
  Entry entry = { chip, g_utf8_normalize (text, -1, G_NORMALIZE_NFC) };
  g_array_append_val (entries, entry);
  g_free (text);
}

static void
add_crop (GArray *entries, const TmapPage *page)
{
  TmapRect cells = page->cells, all = tmap_site_get_bounds (page->site);
  if (cells.width == all.width && cells.height == all.height)
    return;
  g_autofree char *first = tmap_cell_dup_name ((TmapCell){ cells.x, cells.y });
  g_autofree char *last = tmap_cell_dup_name ((TmapCell){ cells.x + cells.width - 1, cells.y + cells.height - 1 });
  add (entries, (TmapChip){ "" }, g_strdup_printf ("cropped to %s-%s of %dx%d", first, last, all.width, all.height));
}

static void
add_turn (GArray *entries, const TmapOverlay *overlay)
{
  const GArray *turns = overlay->turns;
  for (guint i = 0; i < turns->len; i++)
    {
      if (!g_array_index (turns, TmapTurn, i).is_up)
        continue;
      GString *text = g_string_new (NULL);
      g_string_printf (text, "round %d: %s is up", overlay->round, g_array_index (turns, TmapTurn, i).name);
      for (guint next = 1; next <= MIN (NEXT_TURNS, turns->len - 1); next++)
        g_string_append_printf (text, next == 1 ? ", then %s" : ", %s",
                                g_array_index (turns, TmapTurn, (i + next) % turns->len).name);
      add (entries, (TmapChip){ "" }, g_string_free (text, FALSE));
    }
}

/* Whether the plan fails to show where @piece is. */
static gboolean
is_lost (const TmapPage *page, const TmapPiece *piece)
{
  for (guint i = 0; i < page->overlay->pieces->len; i++)
    {
      const TmapPiece *other = tmap_overlay_get_piece (page->overlay, i);
      if (other != piece
          && !tmap_rect_is_empty (tmap_rect_intersect (tmap_piece_get_cells (other), tmap_piece_get_cells (piece))))
        return TRUE;
    }
  return !tmap_rect_contains (page->cells, piece->cell);
}

/* Empty if there is nothing to say but its name. */
static GString *
describe_piece (const TmapPage *page, const TmapPiece *piece)
{
  GString *state = g_string_new (NULL);
  g_autofree char *cell = tmap_cell_dup_name (piece->cell);
  if (is_lost (page, piece))
    g_string_append_printf (state, " at %s", cell);
  if (piece->max_health > 0 && piece->shows_numbers)
    g_string_append_printf (state, " %d/%d", piece->health, piece->max_health);
  else if (piece->max_health > 0)
    g_string_append_printf (state, " %.0f%%", 100.0 * piece->health / piece->max_health);
  for (int i = 0; i < piece->n_conditions; i++)
    g_string_append_printf (state, i == 0 ? " %s" : ", %s", piece->conditions[i]);
  if (piece->is_hidden)
    g_string_append (state, " (hidden)");
  return state;
}

static void
add_pieces (GArray *entries, const TmapPage *page, gboolean with_state)
{
  for (guint i = 0; i < page->overlay->pieces->len; i++)
    {
      const TmapPiece *piece = tmap_overlay_get_piece (page->overlay, i);
      g_autoptr (GString) state = describe_piece (page, piece);
      if ((state->len > 0) == with_state)
        add (entries, tmap_marks_get_chip (piece), g_strconcat (piece->name, state->str, NULL));
    }
}

static void
add_shapes (GArray *entries, const GArray *shapes)
{
  static const char *const kinds[] = { [TMAP_SHAPE_CIRCLE] = "circle",
                                       [TMAP_SHAPE_CONE] = "cone",
                                       [TMAP_SHAPE_LINE] = "line",
                                       [TMAP_SHAPE_SQUARE] = "square" };
  for (guint i = 0; i < shapes->len; i++)
    {
      const TmapShape *shape = &g_array_index (shapes, TmapShape, i);
      gint32 color = (gint32) (shape->color & 0xffffff);
      g_autofree char *cell = tmap_cell_dup_name (shape->from);
      add (entries, (TmapChip){ TMAP_MARKS_AREA, tmap_page_choose_ink (color), color },
           g_strdup_printf ("%s %.0fft at %s", kinds[shape->kind], shape->size * TMAP_FEET_A_CELL, cell));
    }
}

static void
add_labels (GArray *entries, const GPtrArray *labels)
{
  for (guint i = 0; i < labels->len; i++)
    {
      const TmapLabel *label = labels->pdata[i];
      g_autofree char *cell = tmap_cell_dup_name (label->cell);
      add (entries, (TmapChip){ "" },
           g_strdup_printf ("%s “%s”%s", cell, label->text, label->is_hidden ? " (hidden)" : ""));
    }
}

/* Sets the first @n_entries, each on a row of its own if @is_list, and breaks rows between words. What falls below
 * @blocks is only counted. Returns the room that it takes. */
static TmapSize
typeset (const GArray *entries, guint n_entries, gboolean is_list, TmapBlocks *blocks)
{
  int width = blocks->size.width, x = 0, y = 0;
  TmapSize used = { 0 };
  for (guint i = 0; i < n_entries; i++)
    {
      const Entry *entry = &g_array_index (entries, Entry, i);
      int lead = *entry->chip.letters != '\0' ? TMAP_PLAN_CELL_COLUMNS + 1 : 0;
      if (x > 0 && (is_list || x + lead + tmap_blocks_measure_text (entry->text) > width))
        x = 0, y++;
      tmap_blocks_write (blocks, x, y, entry->chip.letters, entry->chip.ink, entry->chip.paper);
      x += lead;
      g_auto (GStrv) words = g_strsplit (entry->text, " ", -1);
      for (char **word = words; *word != NULL; word++)
        {
          int n_columns = tmap_blocks_measure_text (*word);
          if (word > words && x + n_columns > width)
            x = lead, y++;
          tmap_blocks_write (blocks, x, y, *word, TMAP_BLOCK_CLEAR, TMAP_BLOCK_CLEAR);
          x += n_columns + 1;
          used = (TmapSize){ MAX (used.width, MIN (x - 1, width)), y + 1 };
        }
      x += GAP_COLUMNS - 1;
    }
  return used;
}

TmapBlocks *
tmap_legend_draw (const TmapPage *page, const GPtrArray *labels, TmapSize room, int n_rows)
{
  g_autoptr (GArray) entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  g_array_set_clear_func (entries, clear_entry);
  add_crop (entries, page);
  add_turn (entries, page->overlay);
  add_pieces (entries, page, TRUE);
  add_shapes (entries, page->overlay->shapes);
  add_labels (entries, labels);
  guint n_needed = entries->len;
  add_pieces (entries, page, FALSE);

  g_autoptr (TmapBlocks) trial = tmap_blocks_new_blank ((TmapSize){ room.width, 0 });
  n_rows = MIN (MAX (n_rows, typeset (entries, n_needed, FALSE, trial).height), room.height);
  gboolean is_list = typeset (entries, entries->len, TRUE, trial).height <= n_rows;
  TmapSize used = typeset (entries, entries->len, is_list, trial);
  TmapBlocks *blocks = tmap_blocks_new_blank ((TmapSize){ used.height > n_rows ? room.width : used.width, n_rows });
  typeset (entries, entries->len, is_list, blocks);
  if (used.height > n_rows && n_rows > 0)
    {
      int end = room.width;
      while (end > 0 && tmap_blocks_get (blocks, end - 1, n_rows - 1)->letter == ' ')
        end--;
      tmap_blocks_write (blocks, MIN (end + 1, room.width - 1), n_rows - 1, "…", TMAP_BLOCK_CLEAR, TMAP_BLOCK_CLEAR);
    }
  return blocks;
}
