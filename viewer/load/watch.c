#include "viewer/load/watch.h"

#include <gio/gio.h>
#include <stdlib.h>

#define QUIET_MS 120

typedef struct
{
  TmapWatch *watch;
  char *path;
  GPtrArray *monitors;
} Watched;

struct TmapWatch
{
  TmapWatchFunc saved;
  gpointer data;
  GHashTable *watched; /* path to Watched */
  GHashTable *changed; /* a set of paths */
  guint timer;
};

static gboolean
on_quiet (gpointer data)
{
  TmapWatch *watch = data;
  watch->timer = 0;
  g_auto (GStrv) paths = (GStrv) g_hash_table_get_keys_as_array (watch->changed, NULL);
  g_hash_table_steal_all (watch->changed);
  watch->saved ((const char *const *) paths, watch->data);
  return G_SOURCE_REMOVE;
}

static void
on_changed (GFileMonitor *monitor, GFile *file, GFile *other, GFileMonitorEvent event, Watched *watched)
{
  TmapWatch *watch = watched->watch;
  g_hash_table_add (watch->changed, g_strdup (watched->path));
  g_clear_handle_id (&watch->timer, g_source_remove);
  watch->timer = g_timeout_add (QUIET_MS, on_quiet, watch);
}

static void
add_monitor (Watched *watched, const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  GFileMonitor *monitor = g_file_monitor_file (file, G_FILE_MONITOR_NONE, NULL, NULL);
  if (monitor == NULL)
    return;
  g_signal_connect (monitor, "changed", G_CALLBACK (on_changed), watched);
  g_ptr_array_add (watched->monitors, monitor);
}

static void
drop_monitor (gpointer monitor)
{
  g_file_monitor_cancel (monitor);
  g_object_unref (monitor);
}

static void
watched_free (gpointer data)
{
  Watched *watched = data;
  g_ptr_array_unref (watched->monitors);
  g_free (watched->path);
  g_free (watched);
}

void
tmap_watch_add (TmapWatch *watch, const char *const *paths)
{
  for (; *paths != NULL; paths++)
    {
      if (g_hash_table_contains (watch->watched, *paths))
        continue;
      Watched *watched = g_new (Watched, 1);
      *watched = (Watched){ watch, g_strdup (*paths), g_ptr_array_new_with_free_func (drop_monitor) };
      g_hash_table_insert (watch->watched, watched->path, watched);
      add_monitor (watched, *paths);
      /* Saving through a symbolic link changes nothing in the link's own folder. */
      g_autofree char *target = realpath (*paths, NULL);
      if (target != NULL && !g_str_equal (target, *paths))
        add_monitor (watched, target);
    }
}

static gboolean
is_unwanted (gpointer path, gpointer watched, gpointer paths)
{
  return paths == NULL || !g_strv_contains (paths, path);
}

void
tmap_watch_keep (TmapWatch *watch, const char *const *paths)
{
  g_hash_table_foreach_remove (watch->watched, is_unwanted, (gpointer) paths);
}

TmapWatch *
tmap_watch_new (TmapWatchFunc saved, gpointer data)
{
  TmapWatch *watch = g_new (TmapWatch, 1);
  *watch = (TmapWatch){ .saved = saved,
                        .data = data,
                        .watched = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, watched_free),
                        .changed = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL) };
  return watch;
}

void
tmap_watch_free (TmapWatch *watch)
{
  g_clear_handle_id (&watch->timer, g_source_remove);
  g_hash_table_unref (watch->watched);
  g_hash_table_unref (watch->changed);
  g_free (watch);
}
