#include "viewer/window/editor/editor.h"
#include "table/rules/prepared.h"

#include "base/error.h"
#include "base/files.h"
#include "base/location.h"
#include "base/text.h"
#include "map/builtin.h"
#include "map/formats/tag-map.h"
#include "map/formats/tag-secrets.h"
#include "viewer/window/editor/forms.h"
#include "viewer/window/shell/feed.h"

#define NEW_MAP_TILES "builtin:terrain"
#define NEW_MAP_SIZE ((TmapSize){ 24, 16 })
#define NEW_MAP_LAYERS 2
#define FIRST_TILE 1
#define NOT_KEPT G_MAXUINT

typedef struct
{
  TmapEditorFunc func;
  gpointer data;
} Watcher;

void
tmap_editor_watch (TmapEditor *editor, TmapEditorFunc func, gpointer data)
{
  g_array_append_vals (editor->watchers, &(Watcher){ func, data }, 1);
}

static void
tell (TmapEditor *editor, TmapEditorEvent event)
{
  for (guint i = 0; i < editor->watchers->len; i++)
    g_array_index (editor->watchers, Watcher, i).func (event, g_array_index (editor->watchers, Watcher, i).data);
}

/* Showing the document. */

static void
show_change (TmapEditor *editor, const TmapChange *change)
{
  TmapMap *map = tmap_canvas_get_map (editor->canvas);
  if (map == NULL)
    return;
  TmapRect before = map->grid.cells;
  tmap_edit_apply (editor->edit, change, map);
  if (change->whole)
    tmap_canvas_map_changed (editor->canvas);
  if (before.width != map->grid.cells.width || before.height != map->grid.cells.height)
    tmap_canvas_fit (editor->canvas);
  for (guint layer = 0; layer < map->layers->len; layer++)
    if (!tmap_rect_is_empty (change->cells[layer]))
      tmap_canvas_cells_changed (editor->canvas, layer, change->cells[layer]);
}

void
tmap_editor_show (TmapEditor *editor)
{
  TmapChange change = tmap_edit_take_change (editor->edit);
  show_change (editor, &change);
}

static void
load_tiles (TmapEditor *editor)
{
  const TmapTag *tag = tmap_editor_get_tag (editor);
  gboolean is_first = editor->loaded == NULL;
  if (!is_first && tmap_tag_has_same_tiles (editor->loaded, tag))
    return;
  tmap_tag_free (editor->loaded);
  editor->loaded = tmap_tag_copy (tag);
  g_autofree char *text = tmap_tag_write_quickly (tag, NULL, NULL);
  g_autoptr (GBytes) bytes = g_bytes_new (text, text != NULL ? strlen (text) : 0);
  TmapFeed *feed = tmap_window_get_feed (editor->window);
  const TmapSource *last = tmap_feed_get_source (feed);
  /* Every location in the document is resolved, so any path in it is one that the user opened or chose. */
  tmap_feed_start (feed, &(TmapSource){ .bytes = bytes,
                                        .location = tmap_tag_check_postable (tag, NULL) ? NULL : "/",
                                        .stand_ins = (is_first ? editor->input : last)->stand_ins,
                                        .policy = last->policy });
}

gboolean
tmap_editor_has_changes (const TmapEditor *editor)
{
  return tmap_edit_get_state (editor->edit) != editor->kept_state
         || g_strcmp0 (tmap_editor_get_tag (editor)->name, editor->kept_name) != 0;
}

static void
show_title (TmapEditor *editor)
{
  const TmapChatMap *chat = tmap_window_get_chat (editor->window);
  g_autofree char *what = editor->path != NULL ? tmap_location_dup_name (editor->path)
                          : chat != NULL && chat->sender != NULL && !chat->own && !tmap_editor_is_new (editor)
                              ? g_strdup_printf ("your copy of the map from %s", chat->sender)
                              : g_strdup (tmap_editor_is_new (editor) ? "a new map" : "the map");
  g_autofree char *subtitle =
      g_strconcat ("Editing ", what, tmap_editor_has_changes (editor) ? " (changed)" : "", NULL);
  tmap_window_set_title (editor->window, tmap_editor_get_tag (editor)->name, subtitle);
}

static void
announce (TmapEditor *editor)
{
  const TmapTag *tag = tmap_editor_get_tag (editor);
  editor->layer = MIN (editor->layer, tag->n_layers - 1);
  tmap_editor_show (editor);
  load_tiles (editor);
  tmap_editor_select (editor, tmap_rect_intersect (editor->selection, tmap_tag_get_bounds (tag)));
  show_title (editor);
  tmap_actions_set_enabled (editor->actions, "undo", tmap_edit_can_undo (editor->edit));
  tmap_actions_set_enabled (editor->actions, "redo", tmap_edit_can_redo (editor->edit));
  tell (editor, TMAP_EDITOR_CHANGED);
}

/* Changing it. */

void
tmap_editor_settle (TmapEditor *editor)
{
  tell (editor, TMAP_EDITOR_SETTLING);
}

void
tmap_editor_commit (TmapEditor *editor)
{
  if (tmap_edit_finish (editor->edit))
    announce (editor);
  else
    tmap_editor_show (editor);
}

void
tmap_editor_replace (TmapEditor *editor, const TmapTag *tag)
{
  tmap_editor_settle (editor);
  tmap_edit_replace (editor->edit, tag);
  tmap_editor_commit (editor);
}

void
tmap_editor_restore (TmapEditor *editor, const TmapTag *tag, const char *path)
{
  tmap_editor_settle (editor);
  tmap_edit_free (editor->edit);
  editor->edit = tmap_edit_new (tag);
  editor->kept_state = NOT_KEPT;
  g_free (editor->path);
  editor->path = g_strdup (path);
  show_change (editor, &(TmapChange){ .whole = TRUE });
  announce (editor);
}

void
tmap_editor_rename (TmapEditor *editor, const char *name)
{
  tmap_edit_set_name (editor->edit, name);
  announce (editor);
}

void
tmap_editor_choose (TmapEditor *editor, int layer, guint16 tile)
{
  editor->layer = CLAMP (layer, 0, tmap_editor_get_tag (editor)->n_layers - 1);
  editor->tile = tile;
  tell (editor, TMAP_EDITOR_CHOSEN);
}

void
tmap_editor_select (TmapEditor *editor, TmapRect cells)
{
  if (memcmp (&cells, &editor->selection, sizeof cells) == 0)
    return;
  editor->selection = cells;
  tmap_canvas_redraw_overlays (editor->canvas);
}

static void
note_kept (TmapEditor *editor, const char *path)
{
  char *copy = g_strdup (path);
  g_free (editor->path);
  editor->path = copy;
  editor->kept_state = tmap_edit_get_state (editor->edit);
  g_free (editor->kept_name);
  editor->kept_name = g_strdup (tmap_editor_get_tag (editor)->name);
}

void
tmap_editor_mark_kept (TmapEditor *editor, const char *path)
{
  note_kept (editor, path);
  announce (editor);
}

static void
undo (gpointer data)
{
  TmapEditor *editor = data;
  tmap_editor_settle (editor);
  tmap_edit_undo (editor->edit);
  announce (editor);
}

static void
redo (gpointer data)
{
  TmapEditor *editor = data;
  tmap_editor_settle (editor);
  tmap_edit_redo (editor->edit);
  announce (editor);
}

static const TmapAction history_actions[] = {
  { .name = "undo", .label = "Undo", .keys = "<Control>z", .activate = undo },
  { .name = "redo", .label = "Redo", .keys = "<Control>y <Control><Shift>z", .activate = redo },
};

/* Opening. */

/* Takes @original. */
static void
begin (TmapEditor *editor, TmapTag *original)
{
  editor->original = original;
  editor->edit = tmap_edit_new (original);
  note_kept (editor, editor->original_path);
  show_change (editor, &(TmapChange){ .whole = TRUE });

  tmap_actions_add (editor->actions, "Edit", history_actions, G_N_ELEMENTS (history_actions), editor);
  GtkWidget *history = tmap_form_new_linked_row ();
  gtk_container_add (GTK_CONTAINER (history), tmap_actions_new_button (editor->actions, "undo", "edit-undo-symbolic"));
  gtk_container_add (GTK_CONTAINER (history), tmap_actions_new_button (editor->actions, "redo", "edit-redo-symbolic"));
  tmap_window_add_widget (editor->window, TMAP_SLOT_HEADER_START, history);
  editor->add_pieces (editor);
  announce (editor);
  gtk_widget_grab_focus (tmap_canvas_get_widget (editor->canvas));
}

/* The tag in the input, if saving over that file would lose nothing else. */
static TmapTag *
read_lone_tag (const TmapSource *input)
{
  g_autoptr (GBytes) bytes =
      tmap_location_is_path (input->location) && tmap_options_get (input->options, "tiles") == NULL
          ? tmap_files_read (input->location, NULL)
          : NULL;
  if (bytes == NULL)
    return NULL;
  gsize length = 0, tag_length = 0;
  const char *text = tmap_text_skip_bom (bytes, &length);
  const char *start = tmap_tag_find (text, length, &tag_length);
  if (start == NULL || text + strspn (text, " \t\r\n") != start
      || start + tag_length + strspn (start + tag_length, " \t\r\n") != text + length)
    return NULL;
  g_autoptr (TmapTag) tag = tmap_tag_parse (start, tag_length, NULL, NULL, NULL);
  return tag != NULL && tag->src == NULL ? g_steal_pointer (&tag) : NULL;
}

static void
on_load_changed (gpointer data)
{
  TmapEditor *editor = data;
  const TmapMap *map = tmap_canvas_get_map (editor->canvas);
  if (editor->edit != NULL || editor->is_refused || map == NULL)
    return;
  g_autoptr (GError) error = NULL;
  TmapTag *tag = tmap_tag_from_map (map, &error);
  if (tag != NULL)
    {
      tmap_tag_restore_secrets (tag, map);
      if (map->secrets != NULL)
        tmap_prepared_add_notes (tag, map->secrets->labels);
      g_autoptr (TmapTag) lone = read_lone_tag (editor->input);
      editor->original_path = lone != NULL ? g_strdup (editor->input->location) : NULL;
      if (lone != NULL)
        {
          g_clear_pointer (&tag->extra, g_hash_table_unref);
          tag->extra = g_steal_pointer (&lone->extra);
        }
      begin (editor, tag);
    }
  else if (!g_error_matches (error, TMAP_ERROR, TMAP_ERROR_PENDING))
    {
      editor->is_refused = TRUE;
      g_autofree char *text = g_strdup_printf ("This map can be viewed but not edited: %s.", error->message);
      tmap_form_add_bar (editor->window, GTK_MESSAGE_WARNING, text);
    }
}

static void
on_scene_replaced (gpointer data)
{
  TmapEditor *editor = data;
  if (editor->edit != NULL)
    show_change (editor, &(TmapChange){ .whole = TRUE });
}

static gboolean
keep_own_copy (G_GNUC_UNUSED const TmapWindowContent *content, G_GNUC_UNUSED gpointer data)
{
  return TRUE;
}

static void
free_editor (gpointer data)
{
  TmapEditor *editor = data;
  tmap_edit_free (editor->edit);
  tmap_source_free (editor->input);
  tmap_tag_free (editor->original);
  tmap_tag_free (editor->loaded);
  g_array_unref (editor->watchers);
  g_free (editor->path);
  g_free (editor->new_name);
  g_free (editor->original_path);
  g_free (editor->kept_name);
  g_free (editor);
}

static const TmapPart part = {
  .scene_replaced = on_scene_replaced,
  .load_changed = on_load_changed,
  .update = keep_own_copy,
  .free = free_editor,
};

void
tmap_editor_attach (TmapWindow *window, const TmapWindowContent *content, void (*add_pieces) (TmapEditor *editor))
{
  TmapEditor *editor = g_new (TmapEditor, 1);
  *editor = (TmapEditor){ .window = window,
                          .canvas = tmap_window_get_canvas (window),
                          .actions = tmap_window_get_actions (window),
                          .tile = FIRST_TILE,
                          .add_pieces = add_pieces,
                          .input = tmap_source_dup (&content->source),
                          .new_name = content->name != NULL && *content->name != '\0' ? g_strdup (content->name) : NULL,
                          .watchers = g_array_new (FALSE, FALSE, sizeof (Watcher)) };
  tmap_window_add_part (window, &part, editor);

  const char *tiles = tmap_options_get (content->source.options, "tiles");
  if (tmap_editor_is_new (editor))
    begin (editor,
           tmap_tag_new (content->name, tiles != NULL ? tiles : NEW_MAP_TILES,
                         (TmapSize){ TMAP_BUILTIN_TILE_PX, TMAP_BUILTIN_TILE_PX }, NEW_MAP_SIZE, NEW_MAP_LAYERS));
  else
    {
      /* The document names the real sheet, not a file that stands in for it here. */
      TmapSource source = content->source;
      source.stand_ins = NULL;
      tmap_feed_start (tmap_window_get_feed (window), &source);
    }
}
