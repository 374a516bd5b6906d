#include "plugin/core/maps/consent.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/location.h"

static void
add_origin (GPtrArray *origins, const char *origin)
{
  if (g_ptr_array_find_with_equal_func (origins, origin, g_str_equal, NULL))
    return;
  if (origins->len == TMAP_MAX_MAP_HOSTS)
    g_ptr_array_remove_index (origins, 0);
  g_ptr_array_add (origins, g_strdup (origin));
}

GStrv
tmap_consent_dup_allowed (const TmapSettings *settings, const TmapRecord *record)
{
  g_auto (GStrv) trusted = tmap_settings_dup_trusted (settings);
  g_autoptr (GStrvBuilder) allowed = g_strv_builder_new ();
  g_strv_builder_addv (allowed, (const char **) trusted);
  for (guint i = 0; record != NULL && i < record->session.allowed->len; i++)
    g_strv_builder_add (allowed, record->session.allowed->pdata[i]);
  return g_strv_builder_end (allowed);
}

/* Where @reference would be downloaded from, or NULL. */
static char *
dup_origin (const char *reference, GStrv stand_ins)
{
  g_autofree char *location = reference != NULL ? tmap_location_resolve (NULL, reference, NULL) : NULL;
  const char *used = location;
  for (; location != NULL && stand_ins[0] != NULL && stand_ins[1] != NULL; stand_ins += 2)
    if (g_str_equal (stand_ins[0], location))
      used = stand_ins[1];
  return tmap_location_is_url (used) ? tmap_location_dup_origin (used, NULL) : NULL;
}

static GPtrArray *
list_missing (const TmapSettings *settings, const TmapRecord *record)
{
  g_auto (GStrv) stand_ins = tmap_settings_dup_stand_ins (settings);
  g_auto (GStrv) allowed = tmap_consent_dup_allowed (settings, record);
  GPtrArray *origins = g_ptr_array_new_with_free_func (g_free);
  const char *references[] = { record->tag->src, record->tag->tiles, record->tag->defs };
  for (gsize i = 0; i < G_N_ELEMENTS (references); i++)
    {
      g_autofree char *origin = dup_origin (references[i], stand_ins);
      if (origin != NULL)
        add_origin (origins, origin);
    }
  for (guint i = 0; i < record->session.reported->len; i++)
    add_origin (origins, record->session.reported->pdata[i]);
  for (guint i = origins->len; i-- > 0;)
    if (tmap_origin_matches (origins->pdata[i], (const char *const *) allowed))
      g_ptr_array_remove_index (origins, i);
  return origins;
}

char *
tmap_consent_dup_missing (const TmapSettings *settings, const TmapRecord *record)
{
  g_autoptr (GPtrArray) origins = list_missing (settings, record);
  g_autoptr (GString) hosts = g_string_new (NULL);
  for (guint i = 0; i < origins->len; i++)
    {
      g_autofree char *host = tmap_origin_dup_label (origins->pdata[i]);
      g_string_append_printf (hosts, "%s%s", i == 0 ? "" : i + 1 < origins->len ? ", " : " and ", host);
    }
  return origins->len > 0 ? g_strdup (hosts->str) : NULL;
}

void
tmap_consent_forget_files (const TmapSettings *settings, TmapRecord *record)
{
  if (record->session.first_asked == NULL)
    record->session.first_asked = tmap_consent_dup_missing (settings, record);
  g_ptr_array_set_size (record->session.reported, 0);
  g_clear_pointer (&record->session.linked_sheet, g_free);
}

gboolean
tmap_consent_check_unchanged (const TmapSettings *settings, TmapRecord *record, GError **error)
{
  g_autofree char *first = g_steal_pointer (&record->session.first_asked);
  g_autofree char *now = tmap_consent_dup_missing (settings, record);
  return first == NULL || now == NULL || g_str_equal (first, now)
         || tmap_fail (error, TMAP_ERROR_CONSENT,
                       "map %s has changed: it now needs %s, not %s. To allow that, type \\tilemap allow %s again",
                       record->id, now, first, record->id);
}

void
tmap_consent_allow (TmapRecord *record, const char *origin)
{
  add_origin (record->session.allowed, origin);
}

void
tmap_consent_allow_missing (const TmapSettings *settings, TmapRecord *record)
{
  g_autoptr (GPtrArray) origins = list_missing (settings, record);
  for (guint i = 0; i < origins->len; i++)
    tmap_consent_allow (record, origins->pdata[i]);
}

gboolean
tmap_consent_revoke (TmapStore *store, const char *pattern)
{
  g_autoptr (GPtrArray) records = tmap_store_peek_all (store);
  gboolean found = FALSE;
  for (guint i = 0; i < records->len; i++)
    {
      GPtrArray *allowed = ((TmapRecord *) records->pdata[i])->session.allowed;
      for (guint j = allowed->len; j-- > 0;)
        if (tmap_origin_matches (allowed->pdata[j], (const char *[]){ pattern, NULL }))
          {
            g_ptr_array_remove_index (allowed, j);
            found = TRUE;
          }
    }
  return found;
}

void
tmap_consent_change_sheet (TmapStore *store, TmapRecord *record)
{
  if (record != NULL)
    {
      record->session.awaits_consent = TRUE;
      record->session.told_failure = 0;
    }
  tmap_store_announce (store, (TmapNews){ TMAP_NEWS_CONSENT });
}

char *
tmap_consent_explain (TmapRecord *record, const TmapFailedAnswer *failure)
{
  gboolean is_local = failure->cause == TMAP_FAILURE_NEEDS_TRUST;
  if (failure->origin == NULL || (failure->cause != TMAP_FAILURE_NEEDS_CONSENT && !is_local))
    return g_strdup (failure->reason);

  g_autofree char *host = tmap_origin_dup_label (failure->origin);
  if (is_local)
    return g_strdup_printf ("%s is a local address; to use it all the same: \\tilemap trust %s", host, host);
  add_origin (record->session.reported, failure->origin);
  return g_strdup_printf ("it needs a download from %s, which would see your address; to allow it: \\tilemap allow %s",
                          host, record->id);
}
