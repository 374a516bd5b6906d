#include "plugin/core/commands/completion.h"

#include "base/location.h"
#include "base/text.h"
#include "chat/place.h"
#include "map/builtin.h"
#include "map/figure.h"
#include "plugin/core/commands/examples.h"
#include "plugin/core/maps/choice.h"
#include "plugin/core/store/table-record.h"
#include "table/cast.h"

#include <string.h>

#define MOST_IDS 20
#define MOST_FILES 200

void
tmap_completion_offer (GStrvBuilder *found, const char *partial, const char *word)
{
  if (g_ascii_strncasecmp (word, partial, strlen (partial)) == 0)
    g_strv_builder_add (found, word);
}

void
tmap_completion_offer_all (GStrvBuilder *found, const char *partial, const char *prefix, GStrv words)
{
  for (GStrv word = words; *word != NULL; word++)
    {
      g_autofree char *whole = g_strconcat (prefix, *word, NULL);
      tmap_completion_offer (found, partial, whole);
    }
  g_strfreev (words);
}

static void
offer_ids (GStrvBuilder *found, const char *partial, TmapStore *store, TmapPlace place)
{
  g_autoptr (GPtrArray) records = tmap_store_list (store);
  for (guint i = 0, n_found = 0; i < records->len && n_found < MOST_IDS; i++)
    {
      const TmapRecord *record = records->pdata[i];
      if (*partial != '\0' ? g_str_has_prefix (record->id, partial) : tmap_place_equal (record->key.place, place))
        {
          g_strv_builder_add (found, record->id);
          n_found++;
        }
    }
}

static void
offer_files (GStrvBuilder *found, const char *partial)
{
  const char *slash = strrchr (partial, '/'), *stem = slash != NULL ? slash + 1 : partial;
  g_autofree char *typed_folder = g_strndup (partial, stem - partial);
  g_autofree char *folder = tmap_location_from_user (*typed_folder != '\0' ? typed_folder : ".");
  g_autoptr (GDir) entries = tmap_location_is_path (folder) ? g_dir_open (folder, 0, NULL) : NULL;
  guint n_found = 0;
  for (const char *name = NULL; entries != NULL && n_found < MOST_FILES && (name = g_dir_read_name (entries)) != NULL;)
    {
      g_autofree char *clean = g_str_has_prefix (name, stem) ? tmap_text_clean (name, 0) : NULL;
      if (g_strcmp0 (clean, name) != 0 || (*name == '.' && *stem != '.'))
        continue;
      g_autofree char *path = g_build_filename (folder, name, NULL);
      g_autofree char *word = g_strconcat (typed_folder, name, g_file_test (path, G_FILE_TEST_IS_DIR) ? "/" : "", NULL);
      g_strv_builder_add (found, word);
      n_found++;
    }
}

static void
offer_tokens (GStrvBuilder *found, const char *partial, TmapStore *store, TmapPlace place)
{
  const TmapRecord *record = tmap_choice_find_table (store, place, NULL, NULL);
  g_autoptr (TmapTable) table = record != NULL ? tmap_record_dup_table (record, NULL) : NULL;
  g_autoptr (GPtrArray) tokens = table != NULL ? tmap_cast_list (table, TRUE) : g_ptr_array_new ();
  for (guint i = 0; i < tokens->len; i++)
    tmap_completion_offer (found, partial, ((const TmapToken *) tokens->pdata[i])->name);
}

/* Only once a letter is typed, because a map is seldom named. */
static void
offer_maps (GStrvBuilder *found, const char *partial, TmapStore *store, TmapPlace place)
{
  g_autoptr (GPtrArray) records = tmap_store_list (store);
  for (guint i = 0; *partial != '\0' && i < records->len; i++)
    if (tmap_place_equal (((const TmapRecord *) records->pdata[i])->key.place, place))
      tmap_completion_offer (found, partial, ((const TmapRecord *) records->pdata[i])->key.name);
}

void
tmap_completion_add (const TmapSettings *settings, TmapStore *store, TmapPlace place, TmapCompletion kinds,
                     const char *partial, GStrvBuilder *found)
{
  if (kinds & TMAP_COMPLETE_ID)
    offer_ids (found, partial, store, place);
  for (const TmapOption *option = tmap_options; (kinds & TMAP_COMPLETE_READING) && option->name != NULL; option++)
    tmap_completion_offer_all (found, partial, "--", g_strsplit (option->name, " ", 1));
  if (kinds & TMAP_COMPLETE_TILESET)
    tmap_completion_offer_all (found, partial, TMAP_BUILTIN_PREFIX, tmap_builtin_list ());
  if (kinds & TMAP_COMPLETE_FILE)
    offer_files (found, partial);
  if (kinds & TMAP_COMPLETE_EXAMPLE)
    tmap_completion_offer_all (found, partial, "", tmap_examples_list ());
  if (kinds & TMAP_COMPLETE_TOKEN)
    offer_tokens (found, partial, store, place);
  if (kinds & TMAP_COMPLETE_MAP)
    offer_maps (found, partial, store, place);
  if (kinds & TMAP_COMPLETE_FIGURE)
    tmap_completion_offer_all (found, partial, "", tmap_figure_list ());
  if (kinds & TMAP_COMPLETE_CONDITION)
    tmap_completion_offer_all (found, partial, *partial == '-' ? "-" : "+", tmap_condition_list ());
  if (kinds & TMAP_COMPLETE_COLOR)
    {
      tmap_completion_offer (found, partial, "off");
      tmap_completion_offer_all (found, partial, "", tmap_token_list_colors ());
    }
  if (kinds & TMAP_COMPLETE_HOST)
    tmap_completion_offer_all (found, partial, "", tmap_settings_dup_trusted (settings));
  for (TmapSetting i = 0; (kinds & TMAP_COMPLETE_SETTING) != 0 && i < TMAP_N_SETTINGS; i++)
    tmap_completion_offer (found, partial, tmap_setting_infos[i].key);
}
