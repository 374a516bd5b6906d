#include "base/tty/blocks.h"

#define LARGEST_RGB 0xffffff

TmapBlocks *
tmap_blocks_new_blank (TmapSize size)
{
  gsize n_blocks = (gsize) size.width * size.height;
  TmapBlocks *blocks = g_new (TmapBlocks, 1);
  *blocks = (TmapBlocks){ size, g_new (TmapBlock, n_blocks) };
  for (gsize i = 0; i < n_blocks; i++)
    blocks->data[i] = (TmapBlock){ ' ', TMAP_BLOCK_CLEAR, TMAP_BLOCK_CLEAR };
  return blocks;
}

void
tmap_blocks_free (TmapBlocks *blocks)
{
  g_free (blocks->data);
  g_free (blocks);
}

static int
measure_letter (gunichar letter)
{
  if (!g_unichar_validate (letter) || !g_unichar_isprint (letter) || g_unichar_iszerowidth (letter))
    return 0;
  /* Some private characters are commands to a terminal, and the separators are line breaks to a toolkit. */
  GUnicodeType type = g_unichar_type (letter);
  if (type == G_UNICODE_PRIVATE_USE || type == G_UNICODE_LINE_SEPARATOR || type == G_UNICODE_PARAGRAPH_SEPARATOR)
    return 0;
  return g_unichar_iswide (letter) ? 2 : 1;
}

int
tmap_blocks_measure_text (const char *text)
{
  int n_columns = 0;
  for (; *text != '\0'; text = g_utf8_next_char (text))
    n_columns += measure_letter (g_utf8_get_char (text));
  return n_columns;
}

/* Half of a wide letter cannot stay. */
static void
put (TmapBlocks *blocks, int x, int y, TmapBlock block)
{
  TmapBlock *at = tmap_blocks_get (blocks, x, y);
  if (at->letter == TMAP_BLOCK_TAKEN)
    at[-1].letter = ' ';
  else if (x + 1 < blocks->size.width && at[1].letter == TMAP_BLOCK_TAKEN)
    at[1].letter = ' ';
  *at = block;
}

void
tmap_blocks_write (TmapBlocks *blocks, int x, int y, const char *text, gint32 ink, gint32 paper)
{
  if (x < 0 || y < 0 || y >= blocks->size.height)
    return;
  for (; *text != '\0'; text = g_utf8_next_char (text))
    {
      gunichar letter = g_utf8_get_char (text);
      int n_columns = measure_letter (letter);
      if (x + n_columns > blocks->size.width)
        return;
      for (int i = 0; i < n_columns; i++)
        put (blocks, x++, y, (TmapBlock){ i == 0 ? letter : TMAP_BLOCK_TAKEN, ink, paper });
    }
}

GBytes *
tmap_blocks_pack (const TmapBlocks *blocks)
{
  return g_bytes_new (blocks->data, sizeof (TmapBlock) * blocks->size.width * blocks->size.height);
}

static gboolean
is_color (gint32 color)
{
  return color >= TMAP_BLOCK_CLEAR && color <= LARGEST_RGB;
}

TmapBlocks *
tmap_blocks_unpack (GBytes *bytes, TmapSize size)
{
  gsize n_blocks = g_bytes_get_size (bytes) / sizeof (TmapBlock);
  if (size.width < 1 || size.height < 1 || (guint64) size.width * (guint64) size.height != n_blocks)
    return NULL;
  g_autoptr (TmapBlocks) blocks = g_new (TmapBlocks, 1);
  *blocks = (TmapBlocks){ size, g_memdup2 (g_bytes_get_data (bytes, NULL), n_blocks * sizeof (TmapBlock)) };
  for (const TmapBlock *block = blocks->data; block < blocks->data + n_blocks; block++)
    if (!is_color (block->ink) || !is_color (block->paper)
        || (block->letter != TMAP_BLOCK_TAKEN && measure_letter (block->letter) == 0))
      return NULL;
  return g_steal_pointer (&blocks);
}

void
tmap_blocks_append_row (GString *out, const TmapBlock *row, int n_blocks, TmapPen pen, const char *space)
{
  gint32 ink = TMAP_BLOCK_CLEAR, paper = TMAP_BLOCK_CLEAR;
  for (const TmapBlock *block = row; block < row + n_blocks; block++)
    {
      if (block->ink != ink || block->paper != paper)
        pen (out, block->ink, block->paper);
      ink = block->ink;
      paper = block->paper;
      if (block->letter == ' ')
        g_string_append (out, space);
      else if (block->letter != TMAP_BLOCK_TAKEN)
        g_string_append_unichar (out, block->letter);
    }
  pen (out, TMAP_BLOCK_CLEAR, TMAP_BLOCK_CLEAR);
}
