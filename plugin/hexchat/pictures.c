/* Previews as rows of half blocks in the theme's colours. */
#include "plugin/hexchat/adapter.h"

#include <stdlib.h>
#include <string.h>

#define HIDDEN "\010"
#define MAX_ROWS 8
#define COLUMNS 48

/* Colours 16 to 31 start as copies of these. */
static const guint32 default_colours[] = {
  0xd3d7cf, 0x2e3436, 0x3465a4, 0x4e9a06, 0xcc0000, 0x8f3902, 0x5c3566, 0xce5c00,
  0xc4a000, 0x73d216, 0x11a879, 0x58a19d, 0x57799e, 0xa04265, 0x555753, 0x888a85,
};

/* Not part of the plugin interface, so it may be missing. It is the one way to print that leaves alone the log, the
 * tab's colour and the scrollback, which is replayed without colours. */
void fe_print_text (hexchat_context *tab, char *text, time_t stamp, gboolean no_activity) __attribute__ ((weak));

/* Reads a line such as "color_3 = 4e4e 9a9a 0606". */
static void
read_colour (guint32 *palette, const char *line)
{
  if (!g_str_has_prefix (line, "color_"))
    return;
  char *rest = NULL;
  gulong number = strtoul (line + strlen ("color_"), &rest, 10);
  rest += strspn (rest, " =");
  guint32 colour = 0;
  for (int channel = 0; channel < 3; channel++)
    colour = colour << 8 | (strtoul (rest, &rest, 16) >> 8 & 0xff);
  if (number < TMAP_HEXCHAT_N_COLOURS)
    palette[number] = colour;
}

/* HexChat writes the file whenever its settings are changed, and does not say so. */
static void
read_palette (TmapHexchat *self)
{
  for (gsize i = 0; i < G_N_ELEMENTS (self->palette); i++)
    self->palette[i] = default_colours[i % G_N_ELEMENTS (default_colours)];
  g_autofree char *path = g_build_filename (hexchat_get_info (self->ph, "configdir"), "colors.conf", NULL);
  g_autofree char *text = NULL;
  if (!g_file_get_contents (path, &text, NULL, NULL))
    return;
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  for (char **line = lines; *line != NULL; line++)
    read_colour (self->palette, *line);
}

TmapDisplay
tmap_hexchat_get_display (gpointer client, TmapPlace place)
{
  TmapHexchat *self = client;
  read_palette (self);
  return (TmapDisplay){
    .kind = TMAP_PICTURE_BLOCKS_PALETTE,
    .columns = COLUMNS,
    .max_rows = MAX_ROWS,
    .palette = self->palette,
    .n_palette = TMAP_HEXCHAT_N_COLOURS,
    .clickable = self->click_hook != 0,
  };
}

static void
pen (GString *out, gint32 foreground, gint32 background)
{
  if (background == TMAP_BLOCK_CLEAR)
    g_string_append_c (out, '\003');
  if (foreground != TMAP_BLOCK_CLEAR)
    g_string_append_printf (out, "\003%02d", foreground);
  if (background != TMAP_BLOCK_CLEAR)
    g_string_append_printf (out, ",%02d", background);
}

void
tmap_hexchat_show_picture (gpointer client, TmapPlace place, const TmapPicture *picture)
{
  TmapHexchat *self = client;
  hexchat_context *former = tmap_hexchat_enter (self, place);
  g_autoptr (GString) text = g_string_new (NULL);
  for (int row = 0; row < picture->size.height; row++)
    {
      /* Hidden text is part of the clicked word, so the whole row is a link. */
      g_string_printf (text, HIDDEN TMAP_HEXCHAT_LINK "%s" HIDDEN, picture->id);
      tmap_adapter_append_row (text, picture, row, pen);
      if (fe_print_text != NULL)
        fe_print_text (hexchat_get_context (self->ph), text->str, 0, TRUE);
      else
        hexchat_print (self->ph, text->str);
    }
  hexchat_set_context (self->ph, former);
}
