/* Writes a tag, and cuts it into chat lines. */
#include "map/tag/tag.h"

#include "base/error.h"
#include "base/limits.h"
#include "map/tag/cells.h"
#include "map/tag/markup.h"

#include <string.h>

/* How far a cut moves back to find a good place. A line much shorter than the next is taken to have lost a space. */
#define CUT_REACH_BYTES 15

static void
append_text (GString *text, const char *name, const char *value)
{
  if (value != NULL)
    tmap_tag_markup_append_attribute (text, name, value);
}

static void
append_size (GString *text, const char *name, TmapSize size)
{
  if (size.width > 0)
    g_string_append_printf (text, " %s='%d,%d'", name, size.width, size.height);
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return strcmp (a, b);
}

static void
append_extra (GString *text, GHashTable *extra)
{
  g_autoptr (GList) names = extra != NULL ? g_list_sort (g_hash_table_get_keys (extra), compare_names) : NULL;
  for (const GList *name = names; name != NULL; name = name->next)
    append_text (text, name->data, g_hash_table_lookup (extra, name->data));
}

static char *
write_tag (const TmapTag *tag, const char *encoding, TmapEffort effort, GError **error)
{
  const TmapEncoding *used = NULL;
  g_autofree char *content = NULL;
  if (tag->src == NULL
      && (content = tmap_encoding_encode (encoding, tag->cells, tmap_tag_count_cells (tag), effort, &used, error))
             == NULL)
    return NULL;

  g_autoptr (GString) text = g_string_new (TMAP_TAG_START);
  append_text (text, "name", tag->name);
  append_text (text, "src", tag->src);
  append_text (text, "tiles", tag->tiles);
  append_text (text, "defs", tag->defs);
  append_size (text, "tileSize", tag->tile_px);
  append_size (text, "mapSize", tag->size);
  if (tag->n_layers > 1)
    g_string_append_printf (text, " layers='%d'", tag->n_layers);
  append_extra (text, tag->extra);
  if (content != NULL)
    g_string_append_printf (text, " enc='%s'>%s" TMAP_TAG_END, used->name, content);
  else
    g_string_append (text, "/>");
  if (text->len > TMAP_MAX_TAG_BYTES)
    return tmap_fail_null (error, TMAP_ERROR_LIMIT, "the tag would be %zu bytes, which is past the limit of %d MiB",
                           text->len, TMAP_MAX_TAG_BYTES / TMAP_MEBI);
  return g_string_free (g_steal_pointer (&text), FALSE);
}

char *
tmap_tag_write (const TmapTag *tag, const char *encoding, GError **error)
{
  return write_tag (tag, encoding, TMAP_EFFORT_SHORTEST, error);
}

char *
tmap_tag_write_quickly (const TmapTag *tag, const char *encoding, GError **error)
{
  return write_tag (tag, encoding, TMAP_EFFORT_QUICK, error);
}

static gboolean
is_inside_character (const char *cut)
{
  return (*cut & 0xc0) == 0x80;
}

/* Clients take '/' and '\' for commands, and receivers take '[' for a bouncer's time stamp. */
static gboolean
is_good_cut (const char *cut)
{
  return cut[-1] != ' ' && strchr (" /\\[", *cut) == NULL && !is_inside_character (cut);
}

/* The opening quote of the value that @cut is inside, or NULL. The writer uses single quotes and escapes '>'. */
static const char *
find_open_quote (const char *text, const char *cut)
{
  const char *quote = NULL;
  for (const char *p = text; p < cut && *p != '>'; p++)
    if (*p == '\'')
      quote = quote == NULL ? p : NULL;
  return quote;
}

static const char *
choose_cut (const char *text, const char *start, const char *end, gsize line_bytes)
{
  const char *longest = start + line_bytes, *cut = longest;
  if (end - cut < (gssize) strlen (TMAP_TAG_END) && g_str_has_suffix (start + 1, TMAP_TAG_END))
    cut = end - strlen (TMAP_TAG_END);
  while (cut > start + 1 && longest - cut < CUT_REACH_BYTES && !is_good_cut (cut))
    cut--;
  if (!is_good_cut (cut))
    for (cut = longest; cut > start + 1 && (is_inside_character (cut) || *cut == ' ' || cut[-1] == ' ');)
      cut--;

  /* A receiver may take a cut inside a value for a lost space, so a value that fits a line stays whole. */
  const char *open = find_open_quote (text, cut), *close = open != NULL ? strchr (open + 1, '\'') : NULL;
  return close != NULL && open > start && (gsize) (close - open) + 3 < line_bytes ? open : cut;
}

GStrv
tmap_tag_cut (const char *text, gsize line_bytes)
{
  g_return_val_if_fail (line_bytes > 0, NULL);
  g_autoptr (GStrvBuilder) lines = g_strv_builder_new ();
  for (const char *start = text, *end = text + strlen (text), *cut; start < end; start = cut)
    {
      cut = (gsize) (end - start) <= line_bytes ? end : choose_cut (text, start, end, line_bytes);
      g_autofree char *line = g_strndup (start, cut - start);
      g_strv_builder_add (lines, line);
    }
  return g_strv_builder_end (lines);
}
