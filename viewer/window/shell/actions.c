#include "viewer/window/shell/actions.h"

#include "viewer/window/widgets.h"

typedef struct
{
  const char *heading;
  const TmapAction *row;
  gpointer data;
  GSimpleAction *action; /* NULL for a help row */
  gboolean replaced;
} Entry;

struct TmapActions
{
  GSimpleActionGroup *group;
  GtkAccelGroup *accelerators;
  GPtrArray *entries;
};

static void
entry_free (gpointer data)
{
  Entry *entry = data;
  g_clear_object (&entry->action);
  g_free (entry);
}

static Entry *
find_entry (const TmapActions *actions, const char *name)
{
  for (guint i = actions->entries->len; i-- > 0;)
    {
      Entry *entry = g_ptr_array_index (actions->entries, i);
      if (g_strcmp0 (entry->row->name, name) == 0)
        return entry;
    }
  return NULL;
}

static gboolean
is_in_force (const Entry *entry)
{
  return !entry->replaced && (entry->action == NULL || g_action_get_enabled (G_ACTION (entry->action)));
}

/* GTK tries accelerators before the focus, which would keep plain letters from every text field. */
static gboolean
on_key_press (GtkWindow *toplevel, GdkEventKey *event, gpointer data)
{
  if (!gtk_window_propagate_key_event (toplevel, event) && !gtk_window_activate_key (toplevel, event))
    gtk_bindings_activate_event (G_OBJECT (toplevel), event);
  return TRUE;
}

TmapActions *
tmap_actions_new (GtkWindow *toplevel)
{
  TmapActions *actions = g_new0 (TmapActions, 1);
  actions->group = g_simple_action_group_new ();
  actions->accelerators = gtk_accel_group_new ();
  actions->entries = g_ptr_array_new_with_free_func (entry_free);
  gtk_widget_insert_action_group (GTK_WIDGET (toplevel), "win", G_ACTION_GROUP (actions->group));
  gtk_window_add_accel_group (toplevel, actions->accelerators);
  g_signal_connect (toplevel, "key-press-event", G_CALLBACK (on_key_press), NULL);
  return actions;
}

void
tmap_actions_free (TmapActions *actions)
{
  g_object_unref (actions->accelerators);
  g_object_unref (actions->group);
  g_ptr_array_unref (actions->entries);
  g_free (actions);
}

static void
on_activate (GSimpleAction *action, GVariant *parameter, Entry *entry)
{
  entry->row->activate (entry->data);
}

static void
on_change_state (GSimpleAction *action, GVariant *state, Entry *entry)
{
  g_autoptr (GVariant) old = g_action_get_state (G_ACTION (action));
  if (g_variant_equal (old, state))
    return;
  g_simple_action_set_state (action, state);
  entry->row->toggle (g_variant_get_boolean (state), entry->data);
}

static GStrv
split_keys (const TmapAction *row)
{
  return g_strsplit (row->keys != NULL ? row->keys : "", " ", -1);
}

/* The latest entry in force that has this key, or NULL. */
static const Entry *
find_owner (const TmapActions *actions, guint key, GdkModifierType modifiers)
{
  for (guint i = actions->entries->len; i-- > 0;)
    {
      const Entry *entry = g_ptr_array_index (actions->entries, i);
      g_auto (GStrv) keys = split_keys (entry->row);
      for (char **each = keys; entry->action != NULL && is_in_force (entry) && *each != NULL; each++)
        {
          guint own_key;
          GdkModifierType own_modifiers;
          gtk_accelerator_parse (*each, &own_key, &own_modifiers);
          if (own_key == key && own_modifiers == modifiers)
            return entry;
        }
    }
  return NULL;
}

static gboolean
on_accelerator (GtkAccelGroup *group, GObject *toplevel, guint key, GdkModifierType modifiers, TmapActions *actions)
{
  const Entry *entry = find_owner (actions, key, modifiers);
  if (entry != NULL)
    g_action_activate (G_ACTION (entry->action), NULL);
  return entry != NULL;
}

static void
install (TmapActions *actions, Entry *entry)
{
  const TmapAction *row = entry->row;
  Entry *earlier = find_entry (actions, row->name);
  if (earlier != NULL)
    earlier->replaced = TRUE;

  gboolean is_switch = row->toggle != NULL;
  entry->action =
      g_simple_action_new_stateful (row->name, NULL, is_switch ? g_variant_new_boolean (row->starts_on) : NULL);
  if (is_switch)
    g_signal_connect (entry->action, "change-state", G_CALLBACK (on_change_state), entry);
  else
    g_signal_connect (entry->action, "activate", G_CALLBACK (on_activate), entry);
  g_action_map_add_action (G_ACTION_MAP (actions->group), G_ACTION (entry->action));

  g_auto (GStrv) keys = split_keys (row);
  for (char **each = keys; *each != NULL; each++)
    {
      guint key;
      GdkModifierType modifiers;
      gtk_accelerator_parse (*each, &key, &modifiers);
      gtk_accel_group_connect (actions->accelerators, key, modifiers, 0,
                               g_cclosure_new (G_CALLBACK (on_accelerator), actions, NULL));
    }
}

void
tmap_actions_add (TmapActions *actions, const char *heading, const TmapAction *rows, gsize n_rows, gpointer data)
{
  for (gsize i = 0; i < n_rows; i++)
    {
      Entry *entry = g_new (Entry, 1);
      *entry = (Entry){ .heading = heading, .row = &rows[i], .data = data };
      if (rows[i].name != NULL)
        install (actions, entry);
      g_ptr_array_add (actions->entries, entry);
    }
}

void
tmap_actions_set_enabled (TmapActions *actions, const char *name, gboolean enabled)
{
  g_simple_action_set_enabled (find_entry (actions, name)->action, enabled);
}

void
tmap_actions_set_on (TmapActions *actions, const char *name, gboolean on)
{
  g_action_change_state (G_ACTION (find_entry (actions, name)->action), g_variant_new_boolean (on));
}

gboolean
tmap_actions_is_on (TmapActions *actions, const char *name)
{
  g_autoptr (GVariant) state = g_action_get_state (G_ACTION (find_entry (actions, name)->action));
  return g_variant_get_boolean (state);
}

static GStrv
dup_free_keys (const TmapActions *actions, const Entry *entry)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) keys = split_keys (entry->row);
  for (char **each = keys; entry->action != NULL && *each != NULL; each++)
    {
      guint key;
      GdkModifierType modifiers;
      gtk_accelerator_parse (*each, &key, &modifiers);
      if (find_owner (actions, key, modifiers) == entry)
        g_strv_builder_add (builder, *each);
    }
  return g_strv_builder_end (builder);
}

char *
tmap_actions_dup_key_label (const char *accelerator)
{
  guint key;
  GdkModifierType modifiers;
  gtk_accelerator_parse (accelerator, &key, &modifiers);
  return gtk_accelerator_get_label (key, modifiers);
}

/* Worked out when asked for, because a later row may have taken the key. */
static gboolean
on_query_tooltip (GtkWidget *button, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip, TmapActions *actions)
{
  const Entry *entry = find_entry (actions, strchr (gtk_actionable_get_action_name (GTK_ACTIONABLE (button)), '.') + 1);
  g_autofree char *label = tmap_label_dup_plain (entry->row->label);
  g_auto (GStrv) keys = dup_free_keys (actions, entry);
  g_autofree char *key = keys[0] != NULL ? tmap_actions_dup_key_label (keys[0]) : NULL;
  g_autofree char *text = key != NULL ? g_strdup_printf ("%s (%s)", label, key) : g_strdup (label);
  gtk_tooltip_set_text (tooltip, text);
  return TRUE;
}

GtkWidget *
tmap_actions_new_button (TmapActions *actions, const char *name, const char *icon_name)
{
  const TmapAction *row = find_entry (actions, name)->row;
  g_autofree char *label = tmap_label_dup_plain (row->label);
  g_autofree char *action_name = g_strconcat ("win.", name, NULL);
  GtkWidget *button =
      g_object_new (row->toggle != NULL ? GTK_TYPE_TOGGLE_BUTTON : GTK_TYPE_BUTTON, "action-name", action_name,
                    "focus-on-click", FALSE, "has-tooltip", TRUE, "valign", GTK_ALIGN_CENTER, "visible", TRUE, NULL);
  if (icon_name != NULL)
    gtk_button_set_image (GTK_BUTTON (button), gtk_image_new_from_icon_name (icon_name, GTK_ICON_SIZE_BUTTON));
  else
    gtk_button_set_label (GTK_BUTTON (button), label);
  g_signal_connect (button, "query-tooltip", G_CALLBACK (on_query_tooltip), actions);
  return tmap_widget_set_name (button, label);
}

static void
clear_listed (gpointer data)
{
  g_strfreev (((TmapListedAction *) data)->keys);
}

static guint
find_place (const GArray *list, const char *heading)
{
  guint before_last = list->len;
  for (guint i = list->len; i-- > 0;)
    {
      const char *other = g_array_index (list, TmapListedAction, i).heading;
      if (g_str_equal (other, heading))
        return i + 1;
      if (g_str_equal (other, TMAP_LAST_HEADING))
        before_last = i;
    }
  return before_last;
}

GArray *
tmap_actions_list (TmapActions *actions)
{
  GArray *list = g_array_new (FALSE, FALSE, sizeof (TmapListedAction));
  g_array_set_clear_func (list, clear_listed);
  for (guint i = 0; i < actions->entries->len; i++)
    {
      const Entry *entry = g_ptr_array_index (actions->entries, i);
      if (!is_in_force (entry))
        continue;
      TmapListedAction listed = { entry->heading, entry->row, dup_free_keys (actions, entry) };
      g_array_insert_vals (list, find_place (list, entry->heading), &listed, 1);
    }
  return list;
}
