#include "viewer/window/table/table.h"

#include "table/keep.h"
#include "viewer/window/table/looks.h"
#include "viewer/window/table/toolbox.h"
#include "viewer/window/widgets.h"

#include <string.h>

typedef struct
{
  TmapTablePart *part;
  guint32 serial;
  GtkWidget *warning; /* made when first needed */
} Game;

static void
send_plays (const TmapPlays *plays, gpointer data)
{
  Game *game = data;
  g_autoptr (GBytes) packed = tmap_plays_pack (plays);
  tmap_window_request (game->part->window, &(TmapMessage){ TMAP_MESSAGE_PLAY, ++game->serial, .play = { packed } });
}

static void
show_warning (Game *game, const TmapChatMap *chat)
{
  gboolean is_out_of_date = game->part->table != NULL && tmap_table_is_out_of_date (game->part->table);
  if (game->warning == NULL && is_out_of_date)
    {
      game->warning = tmap_widget_add_class (
          tmap_paragraph_new (chat->own ? "This table is out of date. Type \\tilemap sync to give everyone yours."
                                        : "This table is out of date. Type \\tilemap sync to ask its owner for it."),
          "tmap-toolbar");
      tmap_window_add_widget (game->part->window, TMAP_SLOT_TOP, game->warning);
    }
  if (game->warning != NULL)
    gtk_widget_set_visible (game->warning, is_out_of_date);
}

static void
take_table (Game *game, const TmapChatMap *chat)
{
  TmapTable *table = chat->table != NULL ? tmap_table_decode (chat->tag, chat->table, NULL) : NULL;
  TmapTag *secret = chat->secret != NULL && table != NULL
                        ? tmap_tag_parse (chat->secret, strlen (chat->secret), NULL, NULL, NULL)
                        : NULL;
  gboolean begins = table != NULL && game->part->table == NULL;
  tmap_table_part_show (game->part, table, secret,
                        TMAP_NEEDS_GAME | (chat->own ? TMAP_NEEDS_OWNER : 0) | (secret != NULL ? TMAP_NEEDS_FOG : 0));
  if (begins)
    tmap_actions_set_on (game->part->actions, "table-tools", TRUE);
  show_warning (game, chat);
}

static gboolean
on_update (const TmapWindowContent *content, gpointer game)
{
  take_table (game, content->chat);
  return FALSE;
}

static void
on_reply (const TmapMessage *reply, gpointer data)
{
  Game *game = data;
  if (reply->kind == TMAP_MESSAGE_FAILED)
    tmap_table_part_refuse (game->part, reply->failed.reason);
  else if (reply->kind == TMAP_MESSAGE_DONE)
    tmap_window_notify (game->part->window, reply->done.warning);
}

static void
show_tools (gboolean is_on, gpointer data)
{
  tmap_toolbox_show_bars (((Game *) data)->part, is_on);
}

static const TmapAction action = {
  .name = "table-tools", .label = "Tools for a game", .keys = "F7", .in_menu = TRUE, .toggle = show_tools
};

static const TmapPart hooks = { .update = on_update, .reply = on_reply, .free = g_free };

void
tmap_table_attach (TmapWindow *window)
{
  Game *game = g_new0 (Game, 1);
  game->part = tmap_toolbox_attach (window, send_plays, game);
  tmap_window_add_part (window, &hooks, game);
  tmap_actions_add (game->part->actions, "Table", &action, 1, game);
  tmap_window_add_widget (window, TMAP_SLOT_HEADER_START, tmap_table_new_button (game->part, "table-tools", "Play"));
  tmap_table_part_set_active (game->part, TRUE);
  take_table (game, tmap_window_get_chat (window));
}
