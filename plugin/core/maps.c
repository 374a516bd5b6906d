#include "plugin/core/maps.h"

#include "base/error.h"
#include "base/location.h"
#include "chat/place.h"
#include "map/builtin.h"
#include "plugin/core/consent.h"
#include "plugin/core/ids.h"
#include "plugin/core/label.h"
#include "plugin/core/previews.h"
#include "plugin/core/tables.h"
#include "plugin/core/windows.h"

#include <string.h>

typedef struct
{
  TmapStore *store;
  const TmapLine *line;
} Lookup;

static gboolean
check_location (const char *reference, GError **error)
{
  if (reference == NULL)
    return TRUE;
  g_autofree char *location = tmap_location_resolve (NULL, reference, error);
  if (location == NULL)
    return FALSE;
  if (tmap_location_is_builtin (location))
    {
      g_autoptr (GBytes) bytes = tmap_builtin_read (location, error);
      return bytes != NULL;
    }
  g_autofree char *origin = tmap_location_dup_origin (location, error);
  return origin != NULL;
}

gboolean
tmap_maps_check_locations (const TmapTag *tag, GError **error)
{
  return check_location (tag->src, error) && check_location (tag->tiles, error) && check_location (tag->defs, error);
}

static TmapMapKey
get_key (const TmapLine *line, const char *name)
{
  return (TmapMapKey){ line->place, line->sender, name, line->own };
}

static const TmapTag *
look_up (const char *name, gpointer data)
{
  const Lookup *lookup = data;
  const TmapRecord *record = tmap_store_find (lookup->store, get_key (lookup->line, name));
  return record != NULL ? record->tag : NULL;
}

static gboolean
names_same_files (const TmapTag *a, const TmapTag *b)
{
  return g_strcmp0 (a->src, b->src) == 0 && g_strcmp0 (a->tiles, b->tiles) == 0 && g_strcmp0 (a->defs, b->defs) == 0;
}

static TmapRecord *
store_tag (TmapCore *core, const TmapLine *line, const char *text, gsize length, gboolean *is_new, GString *notes,
           GError **error)
{
  g_autoptr (TmapLock) lock = tmap_store_lock (core->store);
  g_autoptr (TmapTag) tag = tmap_tag_parse (text, length, look_up, &(Lookup){ core->store, line }, error);
  if (tag == NULL || !tmap_maps_check_locations (tag, error))
    return NULL;
  TmapRecord *earlier = tmap_store_find (core->store, get_key (line, tag->name));
  if (earlier != NULL && !names_same_files (earlier->tag, tag))
    tmap_consent_forget_files (core, earlier);
  return tmap_tables_take_tag (core->tables, line, tag, is_new, notes, error);
}

gboolean
tmap_maps_take_tag (TmapCore *core, const TmapLine *line, const char *text, gsize length, TmapSpans *shown,
                    GError **error)
{
  /* A bouncer plays the user's lines back as if they were anybody's. */
  g_autofree char *nick = core->host->dup_nick (core->client, line->place);
  TmapLine known = *line;
  known.own = line->own || (nick != NULL && tmap_nick_equal (nick, line->sender));

  gboolean is_new = FALSE;
  g_autoptr (GString) notes = g_string_new (NULL);
  TmapRecord *record = store_tag (core, &known, text, length, &is_new, notes, error);
  if (record == NULL)
    return FALSE;
  tmap_core_set_last_place (core, line->place);
  tmap_label_add (core, line->place, record, shown);
  if (notes->len > 0)
    tmap_spans_add_note (shown, "%s", notes->str);
  tmap_windows_update (core, record);
  if (is_new || !record->session.has_picture)
    tmap_previews_offer (core->previews, record);
  return TRUE;
}

static char *
dup_latest_id (TmapCore *core, TmapPlace place, const char *name)
{
  g_autofree char *folded = name != NULL ? g_utf8_casefold (name, -1) : NULL;
  g_autoptr (GPtrArray) records = tmap_store_list (core->store);
  for (guint i = 0; i < records->len; i++)
    {
      const TmapRecord *record = records->pdata[i];
      if (!tmap_place_equal (record->key.place, place))
        continue;
      g_autofree char *clean = g_utf8_make_valid (record->key.name, -1);
      g_autofree char *candidate = g_utf8_casefold (clean, -1);
      if (folded == NULL || g_str_equal (folded, candidate))
        return g_strdup (record->id);
    }
  return NULL;
}

TmapRecord *
tmap_maps_choose (TmapCore *core, TmapPlace place, const char *typed, GError **error)
{
  if (typed == NULL)
    {
      g_autofree char *latest = dup_latest_id (core, place, NULL);
      if (latest == NULL)
        return tmap_fail_null (error, TMAP_ERROR_USAGE,
                               "there is no map in this conversation yet; \\tilemap list shows the others");
      return tmap_store_get (core->store, latest, error);
    }

  /* An id may be pasted as some clients show it. It comes before a name, which a stranger can choose to look like one.
   */
  const char *colon = strstr (typed, "tilemap:");
  g_autofree char *id = g_ascii_strdown (colon != NULL ? colon + strlen ("tilemap:") : typed, -1);
  g_autofree char *valid = g_utf8_make_valid (typed, -1);
  g_autofree char *named = tmap_id_is_valid (id) ? NULL : dup_latest_id (core, place, valid);
  return tmap_store_get (core->store, named != NULL ? named : id, error);
}
