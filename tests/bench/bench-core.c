/* What the plugin costs a chat client. */
#include "base/limits.h"
#include "map/tag/tag.h"
#include "plugin/core/core.h"
#include "plugin/core/viewer/child.h"
#include "tests/bench/bench.h"

#include <ftw.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>

#define TALK                                                                                                           \
  "I open the door at b2 and peer in; is the torch still lit? If hp < 5 I would rather go back for the cleric"
#define PLACE ((TmapPlace){ "net", "#maps" })
#define SIDE 32
#define FLOOD_SENDERS 50
#define PATIENCE_MS 20000

typedef struct
{
  TmapCore *core;
  char *program, *map_path;
  TmapTag *tag;
  GRegex *regex;
  int fd;
  guint n_maps;
  gboolean has_picture;
} Client;

static void
print (gpointer client, TmapPlace place, TmapShown line)
{
  for (guint i = 0; i < line.n_spans; i++)
    if (g_str_has_prefix (line.spans[i].text, " has no preview"))
      g_error ("the map%s", line.spans[i].text);
}

static TmapDisplay
get_display (gpointer client, TmapPlace place)
{
  return (TmapDisplay){ .kind = TMAP_PICTURE_BLOCKS_256, .clickable = TRUE, .replaces = TRUE };
}

static void
show_picture (gpointer client, TmapPlace place, const TmapPicture *picture)
{
  ((Client *) client)->has_picture = TRUE;
}

static char *
dup_nothing (gpointer client, TmapPlace place)
{
  return NULL;
}

static void
set_timer (gpointer client, int delay_ms)
{
}

static void
watch_fd (gpointer client, int fd)
{
  ((Client *) client)->fd = fd;
}

static int
start_viewer (gpointer client, GPid *pid, GError **error)
{
  return tmap_child_start (((Client *) client)->program, pid, error);
}

static const TmapHost host = {
  .print = print,
  .get_display = get_display,
  .show_picture = show_picture,
  .dup_proxy = dup_nothing,
  .dup_nick = dup_nothing,
  .set_timer = set_timer,
  .watch_fd = watch_fd,
  .start_viewer = start_viewer,
};

static void
receive_talk (gpointer data)
{
  TmapShown shown;
  tmap_core_receive (((Client *) data)->core, &(TmapLine){ PLACE, "ann", TALK }, &shown);
}

static void
match_talk (gpointer data)
{
  g_regex_match (((Client *) data)->regex, TALK, 0, NULL);
}

/* Each post differs from the last, so that nothing can be remembered. */
static void
preview_map (gpointer data)
{
  Client *client = data;
  client->tag->cells[0] = (client->tag->cells[0] + 1) % 16;
  g_autofree char *text = tmap_tag_write (client->tag, NULL, NULL);
  TmapShown shown;
  client->has_picture = FALSE;
  tmap_core_receive (client->core, &(TmapLine){ PLACE, "ann", text }, &shown);
  tmap_core_on_timer (client->core);
  while (!client->has_picture)
    {
      if (poll (&(struct pollfd){ client->fd, POLLIN }, 1, PATIENCE_MS) <= 0)
        g_error ("no preview came from %s", client->program);
      tmap_core_on_readable (client->core);
    }
}

static void
store_map (gpointer data)
{
  Client *client = data;
  g_autofree char *sender = g_strdup_printf ("nick%u", client->n_maps % FLOOD_SENDERS);
  g_autofree char *text = g_strdup_printf (
      "<tilemap name='%u' tiles='builtin:terrain' mapSize='2,2' enc='hex_4'>0123</tilemap>", client->n_maps++);
  TmapShown shown;
  tmap_core_receive (client->core, &(TmapLine){ PLACE, sender, text }, &shown);
}

static void
write_file (gpointer data)
{
  g_file_set_contents (((Client *) data)->map_path, TALK, -1, NULL);
}

static void
render_map (gpointer data)
{
  Client *client = data;
  char *arguments[] = { client->program, "render", client->map_path, "-o", "-", NULL };
  g_spawn_sync (NULL, arguments, NULL, G_SPAWN_STDOUT_TO_DEV_NULL, NULL, NULL, NULL, NULL, NULL, NULL);
}

static int
remove_entry (const char *path, const struct stat *status, int type, struct FTW *position)
{
  return remove (path);
}

TMAP_BENCH (core)
{
  g_autofree char *folder = g_dir_make_tmp ("tilemap-bench-XXXXXX", NULL);
  g_setenv ("XDG_CONFIG_HOME", folder, TRUE);
  g_setenv ("XDG_STATE_HOME", folder, TRUE);
  if (!g_str_equal (g_get_user_config_dir (), folder) || !g_str_equal (g_get_user_state_dir (), folder))
    g_error ("the user's own folders are already in use; run this benchmark alone");

  g_autofree char *self = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *program = g_canonicalize_filename ("../../bin/tilemap", self);
  g_autofree char *map_path = g_build_filename (folder, "map.tilemap", NULL);
  g_autoptr (GRegex) regex = g_regex_new ("<tilemap", G_REGEX_CASELESS | G_REGEX_OPTIMIZE, 0, NULL);
  g_autoptr (TmapTag) tag = tmap_tag_new ("Yard", "builtin:terrain", (TmapSize){ 16, 16 }, (TmapSize){ SIDE, SIDE }, 1);
  for (int i = 0; i < SIDE * SIDE; i++)
    tag->cells[i] = (i % SIDE / 3 + i / SIDE / 2) % 16;
  g_autofree char *text = tmap_tag_write (tag, NULL, NULL);
  g_file_set_contents (map_path, text, -1, NULL);

  Client client = { .program = program, .map_path = map_path, .tag = tag, .regex = regex, .fd = -1 };
  client.core = tmap_core_new (&host, &client);
  tmap_core_command (client.core, PLACE, "on");
  tmap_bench_compare ((TmapBenchWork){ "a chat line with no tag", receive_talk, &client },
                      (TmapBenchWork){ "a regular expression for the tag", match_talk, &client }, "under 1 µs");
  preview_map (&client);
  tmap_bench_compare ((TmapBenchWork){ "a 32x32 map from line to preview", preview_map, &client },
                      (TmapBenchWork){ "running tilemap render", render_map, &client }, "under 20 ms");
  while (client.n_maps < TMAP_MAX_STORED_MAPS)
    store_map (&client);
  tmap_bench_compare ((TmapBenchWork){ "a new map into a full store", store_map, &client },
                      (TmapBenchWork){ "g_file_set_contents", write_file, &client }, "under 1 ms");
  tmap_core_free (client.core);
  nftw (folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}
