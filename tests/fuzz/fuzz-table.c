/* Plays each line of the input at one table: a tag or an update from the owner, or after a '>' an update from a player.
 * Whatever comes of it must be kept and sent again unchanged. */
#include "table/check.h"
#include "table/keep.h"
#include "table/lay.h"
#include "table/past.h"
#include "table/take.h"
#include "table/whole.h"

#include <stdint.h>
#include <string.h>

int LLVMFuzzerTestOneInput (const uint8_t *data, size_t size);

static void
take_entries (TmapTable *table, const TmapUpdate *check)
{
  g_auto (GStrv) entries = tmap_check_read (check, &(TmapDigest){ "" });
  for (GStrv entry = entries; entry != NULL && *entry != NULL; entry++)
    {
      g_autofree char *sender = NULL;
      g_auto (TmapUpdate) update = { 0 };
      if (tmap_entry_parse (*entry, &sender, &update) && !tmap_past_take (table, &update, sender))
        tmap_table_take_update (table, &update, sender, NULL);
    }
}

static void
play_line (TmapTable *table, const char *line)
{
  g_autoptr (TmapTag) tag = *line == '<' ? tmap_tag_parse (line, strlen (line), NULL, NULL, NULL) : NULL;
  g_auto (TmapUpdate) update = { 0 };
  if (tag != NULL)
    tmap_table_take_tag (table, tag, NULL);
  else if (tmap_update_parse (line + (*line == '>'), &update, NULL))
    {
      tmap_past_take (table, &update, *line == '>' ? "ann" : NULL);
      tmap_table_take_update (table, &update, *line == '>' ? "ann" : NULL, NULL);
      if (update.kind == TMAP_UPDATE_CHECK)
        take_entries (table, &update);
    }
}

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  g_autofree char *text = g_strndup ((const char *) data, size);
  g_auto (GStrv) lines = g_strsplit (text != NULL ? text : "", "\n", -1);
  g_autoptr (TmapTag) map = tmap_tag_new ("Crypt", "builtin:dungeon", (TmapSize){ 16, 16 }, (TmapSize){ 12, 8 }, 1);
  g_autoptr (TmapTable) table = tmap_table_new (map);
  for (char **line = lines; *line != NULL; line++)
    play_line (table, *line);

  g_autoptr (GKeyFile) file = g_key_file_new ();
  tmap_table_save (table, file);
  g_autoptr (TmapTable) kept = tmap_table_load (table->tag, file, NULL);
  g_assert (kept != NULL && tmap_table_count_updates (kept) == tmap_table_count_updates (table));
  g_assert (tmap_table_count_changes (kept) == tmap_table_count_changes (table));
  g_assert (g_str_equal (tmap_check_digest (kept).text, tmap_check_digest (table).text));
  g_autoptr (GPtrArray) reports = tmap_past_list_reports (kept, "ann");
  g_free (tmap_check_write (kept, TMAP_UPDATE_CHECK, "gm", reports, 368, &(guint){ 0 }));
  g_free (tmap_past_write_next (kept));
  tmap_overlay_unref (tmap_table_make_overlay (kept));
  g_autoptr (TmapTag) whole = tmap_whole_write (table, table->tag, table->covered);
  g_autoptr (TmapTable) sent = tmap_whole_read (whole, NULL);
  g_assert (sent != NULL && (sent->round == 0 || tmap_table_count_shown (sent) == tmap_table_count_shown (table)));
  return 0;
}
