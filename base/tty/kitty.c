#include "base/tty/kitty.h"

#include <string.h>

#define PLACEHOLDER 0x10eeee
#define PIECE_BYTES 4096
/* Clients may show the first 16 colours by other codes than their numbers. */
#define FIRST_COLOR 16
#define N_COLORS (256 - FIRST_COLOR)
#define N_TOP_BYTES 255

/* The combining marks that stand for 0, 1, 2 ..., as runs of code points. */
/* clang-format off */
static const struct { gunichar first, last; } marks[] = {
  { 0x0305, 0x0305 }, { 0x030d, 0x030e }, { 0x0310, 0x0310 }, { 0x0312, 0x0312 }, { 0x033d, 0x033f },
  { 0x0346, 0x0346 }, { 0x034a, 0x034c }, { 0x0350, 0x0352 }, { 0x0357, 0x0357 }, { 0x035b, 0x035b },
  { 0x0363, 0x036f }, { 0x0483, 0x0487 }, { 0x0592, 0x0595 }, { 0x0597, 0x0599 }, { 0x059c, 0x05a1 },
  { 0x05a8, 0x05a9 }, { 0x05ab, 0x05ac }, { 0x05af, 0x05af }, { 0x05c4, 0x05c4 }, { 0x0610, 0x0617 },
  { 0x0657, 0x065b }, { 0x065d, 0x065e }, { 0x06d6, 0x06dc }, { 0x06df, 0x06e2 }, { 0x06e4, 0x06e4 },
  { 0x06e7, 0x06e8 }, { 0x06eb, 0x06ec }, { 0x0730, 0x0730 }, { 0x0732, 0x0733 }, { 0x0735, 0x0736 },
  { 0x073a, 0x073a }, { 0x073d, 0x073d }, { 0x073f, 0x0741 }, { 0x0743, 0x0743 }, { 0x0745, 0x0745 },
  { 0x0747, 0x0747 }, { 0x0749, 0x074a }, { 0x07eb, 0x07f1 }, { 0x07f3, 0x07f3 }, { 0x0816, 0x0819 },
  { 0x081b, 0x0823 }, { 0x0825, 0x0827 }, { 0x0829, 0x082d }, { 0x0951, 0x0951 }, { 0x0953, 0x0954 },
  { 0x0f82, 0x0f83 }, { 0x0f86, 0x0f87 }, { 0x135d, 0x135f }, { 0x17dd, 0x17dd }, { 0x193a, 0x193a },
  { 0x1a17, 0x1a17 }, { 0x1a75, 0x1a7c }, { 0x1b6b, 0x1b6b }, { 0x1b6d, 0x1b73 }, { 0x1cd0, 0x1cd2 },
  { 0x1cda, 0x1cdb }, { 0x1ce0, 0x1ce0 }, { 0x1dc0, 0x1dc1 }, { 0x1dc3, 0x1dc9 }, { 0x1dcb, 0x1dcc },
  { 0x1dd1, 0x1de6 }, { 0x1dfe, 0x1dfe }, { 0x20d0, 0x20d1 }, { 0x20d4, 0x20d7 }, { 0x20db, 0x20dc },
  { 0x20e1, 0x20e1 }, { 0x20e7, 0x20e7 }, { 0x20e9, 0x20e9 }, { 0x20f0, 0x20f0 }, { 0x2cef, 0x2cf1 },
  { 0x2de0, 0x2dff }, { 0xa66f, 0xa66f }, { 0xa67c, 0xa67d }, { 0xa6f0, 0xa6f1 }, { 0xa8e0, 0xa8f1 },
  { 0xaab0, 0xaab0 }, { 0xaab2, 0xaab3 }, { 0xaab7, 0xaab8 }, { 0xaabe, 0xaabf }, { 0xaac1, 0xaac1 },
  { 0xfe20, 0xfe26 }, { 0x10a0f, 0x10a0f }, { 0x10a38, 0x10a38 }, { 0x1d185, 0x1d189 }, { 0x1d1aa, 0x1d1ad },
  { 0x1d242, 0x1d244 },
};
/* clang-format on */

static gunichar
get_mark (guint number)
{
  for (gsize i = 0; i < G_N_ELEMENTS (marks); i++)
    {
      guint length = marks[i].last - marks[i].first + 1;
      if (number < length)
        return marks[i].first + number;
      number -= length;
    }
  g_return_val_if_reached (marks[0].first);
}

/* The colour gives an id's low byte and a mark its top byte. The two between would need 24-bit colour. */
guint32
tmap_kitty_make_id (guint number)
{
  return (1 + number / N_COLORS % N_TOP_BYTES) << 24 | (FIRST_COLOR + number % N_COLORS);
}

int
tmap_kitty_get_color (TmapKittyImage image)
{
  return (int) (image.id & 0xff);
}

void
tmap_kitty_append_row (GString *out, TmapKittyImage image, int row)
{
  gunichar row_mark = get_mark (row), id_mark = get_mark (image.id >> 24);
  for (int column = 0; column < image.chars.width; column++)
    {
      g_string_append_unichar (out, PLACEHOLDER);
      g_string_append_unichar (out, row_mark);
      g_string_append_unichar (out, get_mark (column));
      g_string_append_unichar (out, id_mark);
    }
}

/* tmux would take a bare command for the pane's title. */
static void
append_command (GString *out, const char *keys, const char *data, gsize length, gboolean through_tmux)
{
  g_string_append (out, through_tmux ? "\033Ptmux;\033\033_G" : "\033_G");
  g_string_append_printf (out, "q=2,%s;%.*s", keys, (int) length, data);
  g_string_append (out, through_tmux ? "\033\033\\\033\\" : "\033\\");
}

void
tmap_kitty_append_send (GString *out, TmapKittyImage image, GBytes *png, gboolean through_tmux)
{
  g_autofree char *text = g_base64_encode (g_bytes_get_data (png, NULL), g_bytes_get_size (png));
  g_autofree char *first =
      g_strdup_printf ("a=T,U=1,f=100,i=%u,p=1,c=%d,r=%d,", image.id, image.chars.width, image.chars.height);
  for (gsize at = 0, length = strlen (text); at < length; at += PIECE_BYTES)
    {
      g_autofree char *keys = g_strdup_printf ("%sm=%d", at == 0 ? first : "", length - at > PIECE_BYTES);
      append_command (out, keys, text + at, MIN (length - at, PIECE_BYTES), through_tmux);
    }
}

void
tmap_kitty_append_delete (GString *out, TmapKittyImage image, gboolean through_tmux)
{
  g_autofree char *keys = g_strdup_printf ("a=d,d=I,i=%u", image.id);
  append_command (out, keys, "", 0, through_tmux);
}
