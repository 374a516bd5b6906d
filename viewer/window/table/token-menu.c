#include "viewer/window/table/token-menu.h"

#include "map/figure.h"
#include "table/cast.h"
#include "viewer/window/table/looks.h"
#include "viewer/window/table/menus.h"

#define NUMBER_COLUMNS 10
#define MOST_QUICK_CHANGE 40
#define FIGURE_COLUMNS 9

/* What a menu asks for in words, and the play that is made of the answer. */
typedef struct
{
  const char *label, *words;
  TmapPlayKind kind;
} Question;

static const Question name_question = { "Name…", "Its name", TMAP_PLAY_RENAME };
static const Question health_question = { "Other…", "Its health, such as 40/59, or a change, such as -7",
                                          TMAP_PLAY_HEALTH };
static const Question condition_question = { "Other…", "Any word", TMAP_PLAY_MARK };
static const Question player_question = { "Someone else…", "The nick of its player", TMAP_PLAY_GIVE };

typedef struct
{
  TmapTablePart *part;
  const Question *question;
} Asking;

static void
take_answer (TmapTablePart *part, const char *text, gpointer kind)
{
  if (*text != '\0')
    tmap_table_part_play_on_selection (part, (TmapPlay){ GPOINTER_TO_INT (kind), .text = text });
}

static void
ask (gpointer data)
{
  const Asking *asking = data;
  g_autoptr (GPtrArray) pieces = tmap_table_part_list_selected (asking->part);
  const TmapPiece *piece = pieces->len > 0 ? pieces->pdata[0] : NULL;
  if (piece != NULL)
    tmap_table_ask (asking->part, tmap_piece_get_cells (piece), asking->question->words,
                    asking->question == &name_question ? piece->name : "", take_answer,
                    GINT_TO_POINTER (asking->question->kind));
}

static void
add_question (TmapTablePart *part, GtkWidget *menu, const Question *question)
{
  Asking *asking = g_memdup2 (&(Asking){ part, question }, sizeof (Asking));
  GtkWidget *item = tmap_table_menu_add_call (menu, (TmapItemLook){ question->label, .is_wide = TRUE }, ask, asking);
  g_object_set_data_full (G_OBJECT (item), "asking", asking, g_free);
}

static void
add_changes (GtkWidget *menu, const char *label, char sign)
{
  GtkWidget *numbers = tmap_table_menu_add_submenu (menu, label, NUMBER_COLUMNS);
  for (int i = 1; i <= MOST_QUICK_CHANGE; i++)
    {
      g_autofree char *text = g_strdup_printf ("%c%d", sign, i);
      tmap_table_menu_add_play (numbers, (TmapItemLook){ text + 1 }, (TmapPlay){ TMAP_PLAY_HEALTH, .text = text });
    }
}

static const TmapPiece *
find_public (const TmapOverlay *overlay, const TmapPiece *piece)
{
  overlay = overlay->players != NULL ? overlay->players : overlay;
  for (guint i = 0; i < overlay->pieces->len; i++)
    if (g_str_equal (tmap_overlay_get_piece (overlay, i)->name, piece->name)
        && tmap_rect_contains (tmap_piece_get_cells (tmap_overlay_get_piece (overlay, i)), piece->cell))
      return tmap_overlay_get_piece (overlay, i);
  return NULL;
}

static void
add_secrecy (const TmapTablePart *part, GtkWidget *menu, const TmapPiece *piece)
{
  static const char *const labels[] = {
    [TMAP_SECRECY_HIDDEN] = "Nothing", [TMAP_SECRECY_SHOWN] = "The numbers", [TMAP_SECRECY_BAR] = "Only the bar"
  };
  const TmapPiece *told = find_public (part->overlay, piece);
  TmapSecrecy now = told == NULL            ? TMAP_SECRECY_AS_IT_IS
                    : told->max_health == 0 ? TMAP_SECRECY_HIDDEN
                    : told->shows_numbers   ? TMAP_SECRECY_SHOWN
                                            : TMAP_SECRECY_BAR;
  menu = tmap_table_menu_add_submenu (menu, "Health that players see", 1);
  for (TmapSecrecy secrecy = TMAP_SECRECY_HIDDEN; secrecy <= TMAP_SECRECY_BAR; secrecy++)
    tmap_table_menu_add_play (menu, (TmapItemLook){ labels[secrecy], .is_check = TRUE, .is_checked = secrecy == now },
                              (TmapPlay){ TMAP_PLAY_HEALTH, .secrecy = secrecy });
}

static void
add_health (TmapTablePart *part, GtkWidget *menu, const GPtrArray *pieces)
{
  gboolean all_have = TRUE, are_monsters = tmap_table_part_has (part, TMAP_NEEDS_OWNER);
  for (guint i = 0; i < pieces->len; i++)
    {
      const TmapPiece *piece = pieces->pdata[i];
      all_have &= piece->max_health > 0;
      are_monsters &= *tmap_table_part_get_origin (part, piece) == '\0' && piece->max_health == 0;
    }
  if (all_have)
    {
      add_changes (menu, "Damage", '-');
      add_changes (menu, "Heal", '+');
    }
  /* Numbers that have been sent cannot be kept back afterwards, so a monster starts with only its bar. */
  GtkWidget *numbers = tmap_table_menu_add_submenu (menu, "Full health", NUMBER_COLUMNS);
  for (int most = 1; most <= 260; most += most < 60 ? 1 : most < 110 ? 5 : 15)
    {
      g_autofree char *label = g_strdup_printf ("%d", most), *text = g_strdup_printf ("%d/%d", most, most);
      tmap_table_menu_add_play (numbers, (TmapItemLook){ label },
                                (TmapPlay){ TMAP_PLAY_HEALTH, .text = text,
                                            .secrecy = are_monsters ? TMAP_SECRECY_BAR : TMAP_SECRECY_AS_IT_IS });
    }
  add_question (part, numbers, &health_question);
  if (all_have)
    tmap_table_menu_add_play (numbers, (TmapItemLook){ "None", .is_wide = TRUE },
                              (TmapPlay){ TMAP_PLAY_HEALTH, .text = "off" });
  if (all_have && tmap_table_part_has (part, TMAP_NEEDS_OWNER))
    add_secrecy (part, menu, pieces->pdata[0]);
}

static void
add_condition (GtkWidget *menu, const GPtrArray *pieces, const char *label, const char *word)
{
  gboolean all_have = TRUE;
  for (guint i = 0; i < pieces->len; i++)
    all_have &= tmap_piece_has_condition (pieces->pdata[i], word);
  g_autofree char *text = g_strconcat (all_have ? "-" : "+", word, NULL);
  const TmapDataFigure *icon = label == word ? tmap_condition_find (word) : NULL;
  tmap_table_menu_add_play (menu,
                            (TmapItemLook){ label, icon != NULL ? tmap_figure_image_new (icon, 2) : NULL,
                                            .is_check = TRUE, .is_checked = all_have },
                            (TmapPlay){ TMAP_PLAY_MARK, .text = text });
}

static void
add_conditions (TmapTablePart *part, GtkWidget *menu, const GPtrArray *pieces)
{
  GtkWidget *words = tmap_table_menu_add_submenu (menu, "Conditions", 2);
  g_auto (GStrv) usual = tmap_condition_list ();
  for (char **word = usual; *word != NULL; word++)
    if (!g_str_equal (*word, TMAP_CONDITION_DEAD))
      add_condition (words, pieces, *word, *word);
  const TmapPiece *first = pieces->pdata[0];
  for (int i = 0; i < first->n_conditions; i++)
    if (!g_strv_contains ((const char *const *) usual, first->conditions[i]))
      add_condition (words, pieces, first->conditions[i], first->conditions[i]);
  add_question (part, words, &condition_question);
  add_condition (menu, pieces, "Dead", TMAP_CONDITION_DEAD);
}

static void
add_looks (GtkWidget *menu, const TmapPiece *first)
{
  GtkWidget *figures = tmap_table_menu_add_submenu (menu, "Figure", FIGURE_COLUMNS);
  for (const TmapDataFigure *figure = tmap_data_figures; figure->name != NULL; figure++)
    tmap_table_menu_add_play (figures,
                              (TmapItemLook){ figure->name, tmap_figure_image_new (figure, 2), .is_picture = TRUE },
                              (TmapPlay){ TMAP_PLAY_TOKEN, .figure = figure->name });
  tmap_table_menu_add_play (figures, (TmapItemLook){ "Its initials", .is_wide = TRUE },
                            (TmapPlay){ TMAP_PLAY_TOKEN, .figure = TMAP_FIGURE_DISC });

  GtkWidget *colors = tmap_table_menu_add_submenu (menu, "Colour", 2);
  g_auto (GStrv) names = tmap_token_list_colors ();
  for (char **name = names; *name != NULL; name++)
    if (!g_str_equal (*name, "gray"))
      tmap_table_menu_add_play (colors, (TmapItemLook){ *name, tmap_color_image_new (*name) },
                                (TmapPlay){ TMAP_PLAY_TOKEN, .color = *name });

  GtkWidget *sizes = tmap_table_menu_add_submenu (menu, "Size", 1);
  for (int side = 1; side <= TMAP_MAX_TOKEN_SIDE_CELLS; side++)
    {
      g_autofree char *label = g_strdup_printf ("%d × %d", side, side);
      tmap_table_menu_add_play (sizes, (TmapItemLook){ label, .is_check = TRUE, .is_checked = side == first->side },
                                (TmapPlay){ TMAP_PLAY_TOKEN, .side = side });
    }
}

static void
add_players (TmapTablePart *part, GtkWidget *menu)
{
  menu = tmap_table_menu_add_submenu (menu, "Give to", 1);
  g_autoptr (GPtrArray) tokens = tmap_cast_list (part->table, TRUE);
  g_autoptr (GHashTable) listed = g_hash_table_new (g_str_hash, g_str_equal);
  for (guint i = 0; i < tokens->len; i++)
    {
      const char *nick = tmap_cast_get_player (part->table, tokens->pdata[i]);
      if (nick != NULL && g_hash_table_add (listed, (gpointer) nick))
        tmap_table_menu_add_play (menu, (TmapItemLook){ nick }, (TmapPlay){ TMAP_PLAY_GIVE, .text = nick });
    }
  add_question (part, menu, &player_question);
}

void
tmap_token_menu_fill (TmapTablePart *part, GtkWidget *menu)
{
  g_autoptr (GPtrArray) pieces = tmap_table_part_list_selected (part);
  const TmapPiece *first = pieces->pdata[0];
  g_autofree char *heading =
      pieces->len == 1 ? tmap_piece_dup_summary (first) : g_strdup_printf ("%u tokens", pieces->len);
  tmap_table_menu_add_heading (menu, heading);
  add_health (part, menu, pieces);
  add_conditions (part, menu, pieces);
  if (tmap_table_part_has (part, TMAP_NEEDS_OWNER))
    tmap_table_menu_add_play (
        menu, (TmapItemLook){ "Hidden from the players", .is_check = TRUE, .is_checked = first->is_hidden },
        (TmapPlay){ TMAP_PLAY_TOKEN, .secrecy = first->is_hidden ? TMAP_SECRECY_SHOWN : TMAP_SECRECY_HIDDEN });
  tmap_table_menu_add_line (menu);
  if (pieces->len == 1)
    add_question (part, menu, &name_question);
  add_looks (menu, first);
  if (tmap_table_part_has (part, TMAP_NEEDS_OWNER))
    add_players (part, menu);
  tmap_table_menu_add_play (menu, (TmapItemLook){ "Remove" }, (TmapPlay){ TMAP_PLAY_REMOVE });
}
