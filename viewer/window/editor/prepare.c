/* Preparing a game: the table's tools play on a table that is kept in the document, so it is saved, undone and posted
 * with the map. */
#include "table/project.h"
#include "table/rules/prepared.h"
#include "viewer/window/editor/pieces.h"
#include "viewer/window/table/toolbox.h"

typedef struct
{
  TmapEditor *editor;
  TmapTablePart *part;
  GtkWidget *side;
  char *shown; /* the attribute that the part's table was read from */
} Preparing;

static void
play (const TmapPlays *plays, gpointer data)
{
  Preparing *preparing = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (TmapTag) map = tmap_tag_copy (tmap_editor_get_tag (preparing->editor));
  g_autoptr (TmapTable) table = tmap_prepared_read (map, &error);
  if (table == NULL || !tmap_prepared_play (&table, map, plays, NULL, &error))
    {
      tmap_table_part_refuse (preparing->part, error->message);
      return;
    }
  tmap_prepared_write (table, map);
  tmap_editor_replace (preparing->editor, map);
}

static void
on_editor_event (TmapEditorEvent event, gpointer data)
{
  Preparing *preparing = data;
  const TmapTag *map = tmap_editor_get_tag (preparing->editor);
  const char *kept = tmap_tag_get_extra (map, TMAP_TAG_PREPARED);
  /* A map with nothing prepared costs a stroke nothing. */
  if (event != TMAP_EDITOR_CHANGED || (kept == NULL && preparing->shown == NULL))
    return;
  g_autoptr (GError) error = NULL;
  TmapTable *table = tmap_prepared_read (map, &error);
  if (table == NULL && g_strcmp0 (kept, preparing->shown) != 0)
    tmap_window_notify (preparing->editor->window, error->message);
  g_free (preparing->shown);
  preparing->shown = g_strdup (kept);
  tmap_table_part_show (preparing->part, table, NULL, TMAP_NEEDS_OWNER);
}

static void
set_preparing (gboolean is_on, gpointer data)
{
  Preparing *preparing = data;
  TmapEditor *editor = preparing->editor;
  tmap_editor_settle (editor);
  tmap_editor_select (editor, (TmapRect){ 0 });
  gtk_widget_set_visible (preparing->side, !is_on);
  tmap_table_part_set_active (preparing->part, is_on);
  tmap_toolbox_show_bars (preparing->part, is_on);
  tmap_canvas_set_cursor (editor->canvas, NULL);
  gtk_widget_grab_focus (tmap_canvas_get_widget (editor->canvas));
}

static void
free_preparing (gpointer data)
{
  g_free (((Preparing *) data)->shown);
  g_free (data);
}

static const TmapPart hooks = { .free = free_preparing };

static const TmapAction action = {
  .name = "prepare", .label = "Prepare a game", .keys = "F7", .in_menu = TRUE, .toggle = set_preparing
};

void
tmap_prepare_attach (TmapEditor *editor, GtkWidget *side)
{
  Preparing *preparing = g_new (Preparing, 1);
  *preparing = (Preparing){ editor, tmap_toolbox_attach (editor->window, play, preparing), side };
  tmap_window_add_part (editor->window, &hooks, preparing);
  tmap_editor_watch (editor, on_editor_event, preparing);
  tmap_actions_add (editor->actions, "Edit", &action, 1, preparing);
  tmap_table_part_show (preparing->part, NULL, NULL, TMAP_NEEDS_OWNER);
  GtkWidget *button = tmap_actions_new_button (editor->actions, "prepare", NULL);
  gtk_button_set_label (GTK_BUTTON (button), "Prepare");
  tmap_window_add_widget (editor->window, TMAP_SLOT_HEADER_START, button);
}
