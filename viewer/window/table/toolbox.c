#include "viewer/window/table/toolbox.h"

#include "viewer/window/table/looks.h"
#include "viewer/window/table/modes.h"
#include "viewer/window/table/tools.h"
#include "viewer/window/widgets.h"

typedef struct
{
  TmapTablePart *part;
  GtkWidget *bar, *undo, *owners_bar, *fog; /* made when first needed */
} Bars;

/* A button's action and its label. */
typedef const char *const Button[2];

static GtkWidget *
add_buttons (const TmapTablePart *part, GtkWidget *bar, const Button *buttons, gsize n_buttons)
{
  GtkWidget *row = tmap_widget_add_class (g_object_new (GTK_TYPE_BOX, "parent", bar, NULL), "linked");
  for (gsize i = 0; i < n_buttons; i++)
    gtk_container_add (GTK_CONTAINER (row), tmap_table_new_button (part, buttons[i][0], buttons[i][1]));
  return row;
}

static GtkWidget *
add_bar (const TmapTablePart *part)
{
  GtkWidget *bar = tmap_widget_add_class (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6), "tmap-toolbar");
  tmap_window_add_widget (part->window, TMAP_SLOT_TOP, tmap_widget_add_class (bar, "tmap-dense"));
  return bar;
}

static void
build (Bars *bars)
{
  static const Button tokens[] = { { "add-tokens", "Add tokens" },
                                   { "select-tokens", "Select" },
                                   { "ruler", "Ruler" } };
  static const Button areas[] = { { "area-circle", "Circle" },
                                  { "area-cone", "Cone" },
                                  { "area-line", "Line" },
                                  { "area-square", "Square" },
                                  { "clear-areas", "Clear" } };
  static const Button fog[] = { { "reveal-room", "Room" }, { "reveal", "Reveal" }, { "hide", "Hide" } };
  static const Button brush[] = { { "fog-brush", "With a brush" } }, sight[] = { { "sight", "Follow their sight" } };
  TmapTablePart *part = bars->part;
  bars->bar = add_bar (part);
  add_buttons (part, bars->bar, tokens, G_N_ELEMENTS (tokens));
  gtk_container_add (GTK_CONTAINER (add_buttons (part, bars->bar, areas, G_N_ELEMENTS (areas))),
                     tmap_table_area_colors_new (part));
  bars->undo = tmap_actions_new_button (part->actions, "take-back", "edit-undo-symbolic");
  gtk_box_pack_end (GTK_BOX (bars->bar), tmap_actions_new_button (part->actions, "turns", NULL), FALSE, FALSE, 0);
  gtk_box_pack_end (GTK_BOX (bars->bar), bars->undo, FALSE, FALSE, 0);

  bars->owners_bar = add_bar (part);
  bars->fog = g_object_new (GTK_TYPE_BOX, "parent", bars->owners_bar, "spacing", 6, NULL);
  gtk_container_add (GTK_CONTAINER (bars->fog), gtk_label_new ("Fog"));
  add_buttons (part, bars->fog, fog, G_N_ELEMENTS (fog));
  add_buttons (part, bars->fog, brush, 1);
  add_buttons (part, bars->fog, sight, 1);
  gtk_box_pack_end (GTK_BOX (bars->owners_bar), tmap_actions_new_button (part->actions, "players-view", NULL), FALSE,
                    FALSE, 0);
  gtk_widget_show_all (bars->bar);
  gtk_widget_show_all (bars->owners_bar);
}

static void
refresh (TmapTableEvent event, gpointer data)
{
  Bars *bars = data;
  if (bars->bar == NULL && bars->part->shows_bars)
    build (bars);
  if (bars->bar == NULL)
    return;
  gtk_widget_set_visible (bars->bar, bars->part->shows_bars);
  gtk_widget_set_visible (bars->undo, tmap_table_part_has (bars->part, TMAP_NEEDS_GAME));
  gtk_widget_set_visible (
      bars->owners_bar, bars->part->shows_bars && tmap_table_part_has (bars->part, TMAP_NEEDS_GAME | TMAP_NEEDS_OWNER));
  gtk_widget_set_visible (bars->fog, tmap_table_part_has (bars->part, TMAP_NEEDS_FOG));
}

static void
take_back (gpointer part)
{
  tmap_table_part_play (part, (TmapPlay){ TMAP_PLAY_UNDO });
}

static void
set_players_view (gboolean is_on, gpointer part)
{
  tmap_table_part_set_players_view (part, is_on);
}

static const TmapAction undoing = {
  .name = "take-back", .label = "Take back your last change", .keys = "<Control>z", .activate = take_back
};
static const TmapAction looking = {
  .name = "players-view", .label = "Pla_yers' view", .keys = "v", .in_menu = TRUE, .toggle = set_players_view
};

static const TmapPart hooks = { .free = g_free };

/* A later one gets a press first, and draws above. */
static void (*const tools[]) (TmapTablePart *part) = {
  tmap_modes_attach,       tmap_table_cells_attach, tmap_table_tokens_attach, tmap_table_palette_attach,
  tmap_table_areas_attach, tmap_table_turns_attach, tmap_table_pings_attach,  tmap_table_fog_attach,
};

TmapTablePart *
tmap_toolbox_attach (TmapWindow *window, TmapKeeperFunc keeper, gpointer data)
{
  Bars *bars = g_new0 (Bars, 1);
  TmapTablePart *part = bars->part = tmap_table_part_new (window, keeper, data);
  tmap_window_add_part (window, &hooks, bars);
  tmap_table_part_watch (part, refresh, bars);
  for (gsize i = 0; i < G_N_ELEMENTS (tools); i++)
    tools[i](part);
  tmap_table_part_offer (part, &undoing, 1, TMAP_NEEDS_GAME, part);
  tmap_table_part_offer (part, &looking, 1, TMAP_NEEDS_GAME | TMAP_NEEDS_OWNER, part);
  return part;
}

void
tmap_toolbox_show_bars (TmapTablePart *part, gboolean are_shown)
{
  Bars *bars = tmap_window_find_part (part->window, &hooks);
  bars->part->shows_bars = are_shown;
  refresh (TMAP_TABLE_SHOWN, bars);
}
