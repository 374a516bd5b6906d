#include "plugin/hexchat/palette.h"

#include <stdlib.h>
#include <string.h>

/* Colours 16 to 31 start as copies of these. */
static const guint32 default_colours[] = {
  0xd3d7cf, 0x2e3436, 0x3465a4, 0x4e9a06, 0xcc0000, 0x8f3902, 0x5c3566, 0xce5c00,
  0xc4a000, 0x73d216, 0x11a879, 0x58a19d, 0x57799e, 0xa04265, 0x555753, 0x888a85,
};

/* ZoiteChat reads HexChat's keys where it finds none of its own. It stores a dark set too, and never shows it. */
static const char *const keys[] = { "color_", "theme.mode.light.token.mirc_" };

/* Reads what follows a key, such as "3 = 4e4e 9a9a 0606". */
static void
read_colour (guint32 *palette, const char *text)
{
  char *rest = NULL;
  gulong number = strtoul (text, &rest, 10);
  rest += strspn (rest, " =");
  guint32 colour = 0;
  for (int channel = 0; channel < 3; channel++)
    colour = colour << 8 | (strtoul (rest, &rest, 16) >> 8 & 0xff);
  if (number < TMAP_HEXCHAT_N_COLOURS)
    palette[number] = colour;
}

void
tmap_hexchat_read_palette (guint32 palette[TMAP_HEXCHAT_N_COLOURS], const char *text)
{
  for (gsize i = 0; i < TMAP_HEXCHAT_N_COLOURS; i++)
    palette[i] = default_colours[i % G_N_ELEMENTS (default_colours)];
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  for (gsize i = 0; i < G_N_ELEMENTS (keys); i++)
    for (char **line = lines; *line != NULL; line++)
      if (g_str_has_prefix (*line, keys[i]))
        read_colour (palette, *line + strlen (keys[i]));
}
