/* Save as PNG, which runs in a thread on a snapshot of the scene, and Copy picture. */
#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"
#include "render/export/export.h"
#include "viewer/window/parts/parts.h"
#include "viewer/window/widgets.h"

#include <math.h>

#define POLL_MS 50
#define SLOW_SAVE_POLLS 6
#define WHOLE 1000

typedef struct
{
  GThread *thread;
  TmapScene *scene;
  char *path;
  gint64 time_ms;
  GError *error;
  int thousandths, is_cancelled, is_done; /* atomic */
  guint timer, n_polls;
} Job;

typedef struct
{
  TmapWindow *window;
  TmapCanvas *canvas;
  GtkFileChooserNative *dialog;
  GtkWidget *bar, *progress; /* made when first needed */
  Job *job;
} Picture;

/* A paused map gives the frame that is shown; a playing one its first, as everywhere else. */
static gint64
choose_time (const Picture *picture)
{
  return tmap_actions_is_on (tmap_window_get_actions (picture->window), "pause")
             ? tmap_canvas_get_time (picture->canvas)
             : 0;
}

static gboolean
report_progress (double fraction, gpointer data)
{
  Job *job = data;
  g_atomic_int_set (&job->thousandths, (int) (fraction * WHOLE));
  return !g_atomic_int_get (&job->is_cancelled);
}

static gpointer
run_job (gpointer data)
{
  Job *job = data;
  TmapExport options = { .format = TMAP_EXPORT_PNG, .time_ms = job->time_ms, .progress = report_progress, .data = job };
  tmap_export_to_file (job->scene, &options, job->path, &job->error);
  g_atomic_int_set (&job->is_done, TRUE);
  return NULL;
}

/* Cancels it if it is still running. */
static void
job_free (Job *job)
{
  g_atomic_int_set (&job->is_cancelled, TRUE);
  g_thread_join (job->thread);
  g_source_remove (job->timer);
  tmap_scene_unref (job->scene);
  g_clear_error (&job->error);
  g_free (job->path);
  g_free (job);
}

static void
cancel_job (Picture *picture)
{
  if (picture->job != NULL)
    g_atomic_int_set (&picture->job->is_cancelled, TRUE);
}

static void
show_progress (Picture *picture)
{
  if (picture->bar == NULL)
    {
      picture->bar = tmap_widget_add_class (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 12), "tmap-toolbar");
      g_object_new (GTK_TYPE_LABEL, "label", "Saving the picture", "parent", picture->bar, NULL);
      picture->progress = g_object_new (GTK_TYPE_PROGRESS_BAR, "hexpand", TRUE, "valign", GTK_ALIGN_CENTER, "parent",
                                        picture->bar, NULL);
      tmap_widget_set_name (picture->progress, "Saving the picture");
      GtkWidget *cancel = g_object_new (GTK_TYPE_BUTTON, "label", "_Cancel", "use-underline", TRUE, "focus-on-click",
                                        FALSE, "parent", picture->bar, NULL);
      g_signal_connect_swapped (cancel, "clicked", G_CALLBACK (cancel_job), picture);
      tmap_window_add_widget (picture->window, TMAP_SLOT_TOP, picture->bar);
    }
  gtk_progress_bar_set_fraction (GTK_PROGRESS_BAR (picture->progress),
                                 (double) g_atomic_int_get (&picture->job->thousandths) / WHOLE);
  gtk_widget_show_all (picture->bar);
}

static void
enable_actions (gpointer data)
{
  Picture *picture = data;
  gboolean has_picture = tmap_canvas_get_viewport (picture->canvas)->picture.width > 0;
  tmap_actions_set_enabled (tmap_window_get_actions (picture->window), "save-png", has_picture && picture->job == NULL);
  tmap_actions_set_enabled (tmap_window_get_actions (picture->window), "copy-picture", has_picture);
}

static gboolean
poll_job (gpointer data)
{
  Picture *picture = data;
  Job *job = picture->job;
  if (!g_atomic_int_get (&job->is_done))
    {
      if (++job->n_polls >= SLOW_SAVE_POLLS)
        show_progress (picture);
      return G_SOURCE_CONTINUE;
    }
  g_autofree char *name = g_filename_display_basename (job->path);
  g_autofree char *done = g_strdup_printf ("Saved %s", name);
  if (job->error == NULL || job->error->code == TMAP_ERROR_CANCELLED)
    tmap_window_notify (picture->window, job->error == NULL ? done : "Nothing was saved");
  else
    tmap_window_show_error (picture->window, "The picture was not saved", job->error);
  if (picture->bar != NULL)
    gtk_widget_hide (picture->bar);
  g_clear_pointer (&picture->job, job_free);
  enable_actions (picture);
  return G_SOURCE_REMOVE;
}

static void
on_file_chosen (GtkFileChooser *chooser, int response, Picture *picture)
{
  char *path = response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_filename (chooser) : NULL;
  if (path == NULL)
    return;
  g_autoptr (GError) error = NULL;
  if (!tmap_feed_check_spares (tmap_window_get_feed (picture->window), path, &error))
    {
      tmap_window_show_error (picture->window, "The picture was not saved", error);
      g_free (path);
      return;
    }
  Job *job = picture->job = g_new (Job, 1);
  *job = (Job){ .scene = tmap_scene_snapshot (tmap_canvas_get_scene (picture->canvas)),
                .path = path,
                .time_ms = choose_time (picture),
                .timer = g_timeout_add (POLL_MS, poll_job, picture) };
  job->thread = g_thread_new ("export", run_job, job);
  enable_actions (picture);
}

static void
save (gpointer data)
{
  Picture *picture = data;
  g_autofree char *name = tmap_window_dup_name (picture->window);
  g_autofree char *file_name = tmap_text_to_file_name (name, ".png");
  g_clear_object (&picture->dialog);
  picture->dialog = tmap_file_dialog_new (tmap_window_get_toplevel (picture->window), "Save as PNG", file_name);
  g_signal_connect (picture->dialog, "response", G_CALLBACK (on_file_chosen), picture);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (picture->dialog));
}

static void
copy (gpointer data)
{
  Picture *picture = data;
  TmapBox box = tmap_canvas_get_viewport (picture->canvas)->picture;
  double scale = fmin (TMAP_MAX_COPIED_SIDE_PX / fmax (box.width, box.height), 1);
  TmapRect area = { 0, 0, (int) fmax (round (box.width * scale), 1), (int) fmax (round (box.height * scale), 1) };
  g_autoptr (cairo_surface_t) image = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, area.width, area.height);
  TmapView view = { .scale = scale, .time_ms = choose_time (picture), .average = TRUE };
  g_autoptr (GdkPixbuf) pixels = NULL;
  if (cairo_surface_status (image) == CAIRO_STATUS_SUCCESS)
    {
      /* A snapshot holds none of the cells that the owner of a table has covered. */
      TmapScene *shown = tmap_canvas_get_scene (picture->canvas);
      g_autoptr (TmapScene) scene =
          tmap_scene_get_map (shown)->overlay != NULL ? tmap_scene_snapshot (shown) : tmap_scene_ref (shown);
      tmap_scene_draw (scene, &view, image, area);
      pixels = gdk_pixbuf_get_from_surface (image, 0, 0, area.width, area.height);
    }
  if (pixels == NULL)
    {
      tmap_window_notify (picture->window, "There is not enough memory to copy the picture");
      return;
    }
  gtk_clipboard_set_image (gtk_clipboard_get (GDK_SELECTION_CLIPBOARD), pixels);
  g_autofree char *reduced = g_strdup_printf ("Picture copied, reduced to %d × %d pixels", area.width, area.height);
  tmap_window_notify (picture->window, scale < 1 ? reduced : "Picture copied");
}

static void
picture_free (gpointer data)
{
  Picture *picture = data;
  g_clear_pointer (&picture->job, job_free);
  g_clear_object (&picture->dialog);
  g_free (picture);
}

static const TmapAction actions[] = {
  { .name = "save-png", .label = "_Save as PNG…", .keys = "<Control>s", .in_menu = TRUE, .activate = save },
  { .name = "copy-picture", .label = "_Copy picture", .keys = "<Control>c", .in_menu = TRUE, .activate = copy },
};

static const TmapPart part = { .scene_replaced = enable_actions, .free = picture_free };

void
tmap_picture_attach (TmapWindow *window)
{
  Picture *picture = g_new (Picture, 1);
  *picture = (Picture){ .window = window, .canvas = tmap_window_get_canvas (window) };
  tmap_window_add_part (window, &part, picture);
  tmap_actions_add (tmap_window_get_actions (window), "Picture", actions, G_N_ELEMENTS (actions), picture);
  enable_actions (picture);
}
