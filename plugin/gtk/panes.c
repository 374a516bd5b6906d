#include "plugin/gtk/panes.h"

#include "chat/place.h"

#define MARGIN_PX 4
#define TITLE_PX 28
#define SHARE_OF_HEIGHT 0.62

typedef struct
{
  TmapCore *core;
  TmapPlace place;
  gconstpointer tab;
  char *title, *id;
  TmapGtkPicture picture;
  gboolean is_folded;
  TmapSize fitted_px; /* the room as last told */

  /* While it is docked. The layout keeps the picture from setting the window's least width. */
  GtkWidget *text, *column, *expander, *layout, *holder;
  guint refitting;
} Pane;

/* The nearest column of widgets that holds @text. */
static GtkWidget *
find_column (GtkWidget *text)
{
  GtkWidget *widget = text;
  while (
      widget != NULL
      && !(GTK_IS_BOX (widget) && gtk_orientable_get_orientation (GTK_ORIENTABLE (widget)) == GTK_ORIENTATION_VERTICAL))
    widget = gtk_widget_get_parent (widget);
  return widget;
}

static TmapSize
measure (GtkWidget *widget)
{
  GtkAllocation area;
  gtk_widget_get_allocation (widget, &area);
  return (TmapSize){ area.width, area.height };
}

TmapSize
tmap_panes_measure_room (GtkWidget *text, TmapSize character_px)
{
  GtkWidget *column = find_column (text);
  if (column == NULL)
    return (TmapSize){ 0 };
  TmapSize size = measure (column);
  return (TmapSize){ MAX ((size.width - 2 * MARGIN_PX) / character_px.width, 1),
                     MAX ((int) (size.height * SHARE_OF_HEIGHT - TITLE_PX) / character_px.height, 1) };
}

int
tmap_panes_measure_height (GtkWidget *text)
{
  GtkWidget *column = find_column (text);
  return measure (column != NULL ? column : text).height;
}

static void
fill (Pane *pane)
{
  gtk_label_set_text (GTK_LABEL (gtk_expander_get_label_widget (GTK_EXPANDER (pane->expander))), pane->title);
  tmap_gtk_picture_show (&pane->picture, pane->holder);
  GtkRequisition size;
#if GTK_MAJOR_VERSION >= 3
  gtk_widget_get_preferred_size (pane->holder, NULL, &size);
#else
  gtk_widget_size_request (pane->holder, &size);
#endif
  gtk_layout_move (GTK_LAYOUT (pane->layout), pane->holder, MAX (measure (pane->column).width - size.width, 0) / 2, 0);
  gtk_widget_set_size_request (pane->layout, 1, size.height + MARGIN_PX);
}

static gboolean
refit (gpointer data)
{
  Pane *pane = data;
  pane->refitting = 0;
  tmap_core_refit_pin (pane->core, pane->place);
  return G_SOURCE_REMOVE;
}

static void
on_allocate (Pane *pane)
{
  TmapSize size = measure (pane->column);
  if (!tmap_size_equal (size, pane->fitted_px) && pane->fitted_px.width > 0 && pane->refitting == 0)
    pane->refitting = g_idle_add (refit, pane);
  pane->fitted_px = size;
}

static gboolean
on_press (GtkWidget *holder, const GdkEventButton *event, Pane *pane)
{
  if (event->type == GDK_BUTTON_PRESS && event->button == 1)
    tmap_core_click (pane->core, pane->place, pane->id);
  return TRUE;
}

static void
on_destroy (Pane *pane)
{
  pane->is_folded = !gtk_expander_get_expanded (GTK_EXPANDER (pane->expander));
  g_signal_handlers_disconnect_by_data (pane->column, pane);
  g_signal_handlers_disconnect_by_data (pane->expander, pane);
  g_clear_handle_id (&pane->refitting, g_source_remove);
  pane->text = pane->column = pane->expander = pane->layout = pane->holder = NULL;
}

static void
build (Pane *pane)
{
  GtkWidget *title = g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, "xalign", 0.0, NULL);
  pane->expander = g_object_new (GTK_TYPE_EXPANDER, "label-widget", title, "label-fill", TRUE, "expanded",
                                 !pane->is_folded, "can-focus", FALSE, NULL);
  gtk_widget_set_tooltip_text (title, "Click to fold. \\tilemap pin off takes it away.");
  pane->layout = gtk_layout_new (NULL, NULL);
  pane->holder = gtk_event_box_new ();
  gtk_layout_put (GTK_LAYOUT (pane->layout), pane->holder, 0, 0);
  gtk_container_add (GTK_CONTAINER (pane->expander), pane->layout);
  gtk_box_pack_start (GTK_BOX (pane->column), pane->expander, FALSE, FALSE, 0);
  gtk_box_reorder_child (GTK_BOX (pane->column), pane->expander, 0);
  gtk_widget_show_all (pane->expander);

  g_signal_connect (pane->holder, "button-press-event", G_CALLBACK (on_press), pane);
  g_signal_connect_swapped (pane->expander, "destroy", G_CALLBACK (on_destroy), pane);
  g_signal_connect_swapped (pane->column, "size-allocate", G_CALLBACK (on_allocate), pane);
}

static void
dock (Pane *pane, GtkWidget *text)
{
  if (text == pane->text)
    return;
  if (pane->expander != NULL)
    gtk_widget_destroy (pane->expander);
  pane->column = find_column (text);
  if (pane->column == NULL)
    return;
  pane->text = text;
  build (pane);
  fill (pane);
  on_allocate (pane);
}

void
tmap_panes_dock (TmapPanes *panes, gconstpointer tab, GtkWidget *text)
{
  for (GSList *item = panes->panes; item != NULL; item = item->next)
    {
      Pane *pane = item->data;
      if (pane->tab == tab || pane->text == text)
        dock (pane, pane->tab == tab ? text : NULL);
    }
}

static void
empty (Pane *pane)
{
  tmap_gtk_picture_clear (&pane->picture);
  g_free (pane->title);
  g_free (pane->id);
}

static void
remove_pane (TmapPanes *panes, Pane *pane)
{
  panes->panes = g_slist_remove (panes->panes, pane);
  dock (pane, NULL);
  empty (pane);
  tmap_place_clear (&pane->place);
  g_free (pane);
}

static int
compare_place (gconstpointer pane, gconstpointer place)
{
  return !tmap_place_equal (((const Pane *) pane)->place, *(const TmapPlace *) place);
}

void
tmap_panes_show (TmapPanes *panes, TmapPlace place, gconstpointer tab, const char *title, const TmapPicture *picture,
                 const guint32 *palette)
{
  GSList *item = g_slist_find_custom (panes->panes, &place, compare_place);
  if (picture == NULL)
    {
      if (item != NULL)
        remove_pane (panes, item->data);
      return;
    }
  if (item == NULL)
    item = panes->panes =
        g_slist_prepend (panes->panes, g_memdup2 (&(Pane){ panes->core, tmap_place_copy (place), tab }, sizeof (Pane)));

  Pane *pane = item->data;
  empty (pane);
  pane->title = g_strdup (title);
  pane->id = g_strdup (picture->id);
  tmap_gtk_picture_init (&pane->picture, picture, palette);
  if (pane->expander != NULL)
    fill (pane);
}

void
tmap_panes_close (TmapPanes *panes, gconstpointer tab)
{
  for (GSList *item = panes->panes, *next; item != NULL; item = next)
    {
      next = item->next;
      const Pane *pane = item->data;
      if (pane->tab != tab)
        continue;
      TmapPlace place = tmap_place_copy (pane->place);
      tmap_core_unpin (panes->core, place);
      tmap_place_clear (&place);
    }
}
