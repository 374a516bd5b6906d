/* Plays each line of the input as a command at one table under fog: the owner's, or after a '>' a player's, or after a
 * '!' a guest's. A receiver must take every line that comes of it, and the table must be kept and shown. If the
 * input starts with '@', the map is posted as a link, and has a thin wall with a door too. */
#include "map/formats/formats.h"
#include "map/formats/tag-map.h"
#include "table/keep.h"
#include "table/lay.h"
#include "table/rules/prepared.h"
#include "table/rules/rules.h"
#include "table/take.h"
#include "table/typing/typing.h"
#include "table/whole.h"

#include <stdint.h>
#include <string.h>

#define SKETCH "#########\n#...#..o#\n#...|...#\n##S###D##\n#.^.#...#\n#########\n"
#define LINK "<tilemap name='Inn' src='https://a.invalid/inn.dd2vtt'/>"

int LLVMFuzzerTestOneInput (const uint8_t *data, size_t size);

static void
play_line (TmapTable *table, const TmapTag *map, const TmapSite *site, const char *line)
{
  gboolean is_players = *line == '>', is_guests = *line == '!';
  g_auto (GStrv) words = g_strsplit (line + (is_players || is_guests), " ", -1);
  g_autoptr (TmapPlays) typed =
      *words != NULL ? tmap_plays_parse (words[0], (const char *const *) words + 1, NULL) : NULL;
  g_autoptr (GBytes) packed = typed != NULL ? tmap_plays_pack (typed) : g_bytes_new (line, strlen (line));
  g_autoptr (TmapPlays) plays = tmap_plays_unpack (packed);
  TmapPlayer player = {
    is_players ? "ann" : "gm", is_players ? "gm" : NULL, is_guests ? "cy" : NULL, is_players ? NULL : map, site,
    .line_bytes = 368
  };
  g_auto (TmapPlayed) played = { 0 };
  if (plays == NULL || !tmap_rules_play (table, plays, &player, &played, NULL))
    return;
  for (guint i = 0; i < played.lines->len; i++)
    {
      g_auto (TmapUpdate) update = { 0 };
      g_assert (tmap_update_parse (played.lines->pdata[i], &update, NULL));
      g_assert (tmap_table_take_update (table, &update, is_players ? "ann" : NULL, NULL) == TMAP_TAKEN_NEW);
    }
  g_assert (!tmap_table_is_out_of_date (table));
  if (!is_players)
    tmap_table_copy_private (table, played.table);
}

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  g_autoptr (GBytes) sketch = g_bytes_new_static (SKETCH, strlen (SKETCH));
  static TmapMap *drawn;
  if (drawn == NULL)
    drawn = tmap_formats_read (&(TmapFile){ sketch, NULL }, &(TmapReader){ 0 }, NULL);
  gboolean is_link = size > 0 && *data == '@';
  g_autoptr (TmapTag) map =
      is_link ? tmap_tag_parse (LINK, strlen (LINK), NULL, NULL, NULL) : tmap_tag_from_whole_map (drawn, NULL);
  g_autoptr (TmapSite) site = is_link ? tmap_site_from_map (drawn) : NULL;
  if (is_link)
    g_array_append_vals (site->walls, (TmapWall[]){ { { 6, 1 }, { 6, 2 } }, { { 6, 2 }, { 6, 3 }, TMAP_WALL_DOOR } },
                         2);
  g_autoptr (TmapTable) table = tmap_table_new (map);
  g_autofree guint8 *covered = tmap_whole_choose_fog (table, map, TMAP_FOG_EVERYWHERE);
  g_autoptr (TmapTag) posted = tmap_whole_write (table, map, covered);
  tmap_table_take_tag (table, posted, NULL);

  g_autofree char *text = g_strndup ((const char *) data, size);
  g_auto (GStrv) lines = g_strsplit (text != NULL ? text : "", "\n", -1);
  for (char **line = lines; *line != NULL; line++)
    play_line (table, map, site, *line);
  g_autoptr (GKeyFile) file = g_key_file_new ();
  tmap_table_save (table, file);
  g_autoptr (TmapTable) kept = tmap_table_load (table->tag, file, NULL), next = tmap_table_new (map);
  g_assert (kept != NULL && kept->hidden_details->len == table->hidden_details->len);
  tmap_overlay_unref (tmap_table_make_owners_overlay (kept, map));
  tmap_prepared_write (kept, map);
  tmap_prepared_lift_figures (map, NULL);
  tmap_prepared_start (next, map, (TmapStart){ .has_fog = TRUE }, NULL);
  return 0;
}
