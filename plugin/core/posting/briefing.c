#include "plugin/core/posting/briefing.h"

#include "map/cell-name.h"
#include "map/site.h"
#include "table/project.h"

TmapHiddenCount
tmap_briefing_count_hidden (const TmapTable *table)
{
  g_autoptr (GPtrArray) notes = tmap_details_list (table->hidden_details, TMAP_DETAIL_LABEL);
  return (TmapHiddenCount){ table->hidden_tokens->len, notes->len };
}

static void
append_count (GString *text, int count, const char *noun)
{
  if (count > 0)
    g_string_append_printf (text, "%s%d hidden %s%s", text->len > 0 ? " and " : "", count, noun, count > 1 ? "s" : "");
}

void
tmap_briefing_tell_hidden (TmapClient *client, TmapPlace place, const TmapTable *table, TmapHiddenCount before)
{
  TmapHiddenCount now = tmap_briefing_count_hidden (table);
  g_autoptr (GString) things = g_string_new (NULL);
  append_count (things, (int) now.n_tokens - (int) before.n_tokens, "token");
  append_count (things, (int) now.n_notes - (int) before.n_notes, "note");
  if (things->len > 0)
    tmap_client_say (client, place, "'%s' has %s, which \\tilemap tokens and \\tilemap view show you", table->tag->name,
                     things->str);
}

static char *
dup_entrance (const TmapTag *map)
{
  g_autoptr (TmapSite) site = tmap_site_from_tag (map);
  for (int i = 0; site != NULL && i < map->size.width * map->size.height; i++)
    {
      TmapCell cell = { i % map->size.width, i / map->size.width };
      if (tmap_site_get_role (site, cell) == TMAP_TILE_STAIRS_UP)
        return tmap_cell_dup_name (cell);
    }
  return NULL;
}

void
tmap_briefing_tell_start (TmapClient *client, TmapPlace place, const TmapTag *map)
{
  g_autofree char *entrance = dup_entrance (map);
  g_autofree char *first = entrance != NULL ? g_strdup_printf ("from %s begins at the stairs up", entrance)
                                            : g_strdup ("a1:d4 uncovers a part");
  tmap_client_say (client, place, "\\tilemap view shows all of '%s' to you alone, and \\tilemap reveal %s", map->name,
                   first);
}

void
tmap_briefing_tell_left_out (TmapClient *client, TmapPlace place, const TmapTag *whole, const TmapTag *posted)
{
  g_autoptr (GArray) all = tmap_table_list_secrets (NULL, whole), sent = tmap_table_list_secrets (NULL, posted);
  if (all->len > sent->len)
    tmap_client_say (client, place, "'%s' goes without its secret doors and traps (%u); --fog keeps them for you",
                     posted->name, all->len - sent->len);
}
