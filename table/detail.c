#include "table/detail.h"

#include "base/error.h"
#include "base/text.h"
#include "map/figure.h"
#include "table/pack.h"
#include "table/values.h"

#include <string.h>

#define MOST_ROW_BYTES (2 * sizeof (TmapDetail))
/* Strangers cannot take the last of the room from the owner. */
#define OWNERS_ROOM (TMAP_MAX_DETAILS / 4)

/* Values. A check fails with an error past a limit, and with none for words that a later version may know. */

static gboolean
check_art (const char *value, GError **error)
{
  return g_str_equal (value, TMAP_FIGURE_DISC) || tmap_figure_find (value) != NULL;
}

static gboolean
check_conditions (const char *value, GError **error)
{
  g_auto (GStrv) words = g_strsplit (value, ", ", -1);
  if (g_strv_length (words) > TMAP_MAX_CONDITIONS)
    return tmap_fail (error, TMAP_ERROR_LIMIT, "a token has at most %d conditions", TMAP_MAX_CONDITIONS);
  for (GStrv word = words; *word != NULL; word++)
    if (g_utf8_strlen (*word, -1) > TMAP_MAX_CONDITION_CHARS)
      return tmap_fail (error, TMAP_ERROR_LIMIT, "the condition '%s' is longer than the limit of %d characters", *word,
                        TMAP_MAX_CONDITION_CHARS);
  return TRUE;
}

static gboolean
check_health (const char *value, GError **error)
{
  TmapHealth health;
  return tmap_health_parse (value, &health)
         && (MAX (health.now, health.most) <= TMAP_MAX_HEALTH
             || tmap_fail (error, TMAP_ERROR_LIMIT, "the health is %s; the limit is %d", value, TMAP_MAX_HEALTH));
}

static gboolean
check_area (const char *value, GError **error)
{
  TmapShape shape;
  return tmap_shape_parse (value, &shape)
         && (shape.size <= TMAP_MAX_AREA_CELLS
             || tmap_fail (error, TMAP_ERROR_LIMIT, "the area is larger than the limit of %d cells",
                           TMAP_MAX_AREA_CELLS));
}

static gboolean
check_label (const char *value, GError **error)
{
  return g_utf8_strlen (value, -1) <= TMAP_MAX_LABEL_CHARS
         || tmap_fail (error, TMAP_ERROR_LIMIT, "the label is longer than the limit of %d characters",
                       TMAP_MAX_LABEL_CHARS);
}

typedef struct
{
  const char *word;
  gboolean is_of_token;
  gboolean (*check) (const char *value, GError **error);
  guint most; /* on one table, or 0 */
  /* In words: .before, the subject, and then .between, the value and .after; or .gone. */
  const char *before, *between, *after, *gone;
} Verb;

static const Verb verbs[] = {
  { TMAP_DETAIL_ART, TRUE, check_art, 0, "", " is drawn as the ", "", " has its usual figure" },
  { TMAP_DETAIL_MARK, TRUE, check_conditions, 0, "", " is ", "", " has no conditions" },
  { TMAP_DETAIL_HEALTH, TRUE, check_health, 0, "", " has ", " health", " has no health bar" },
  { TMAP_DETAIL_PLAYER, TRUE, NULL, 0, "", " is played by ", "", " has no player" },
  { TMAP_DETAIL_AREA, FALSE, check_area, TMAP_MAX_AREAS, "area ", ": ", "", " is gone" },
  { TMAP_DETAIL_LABEL, FALSE, check_label, TMAP_MAX_LABELS, "the label at ", " says: ", "", " is gone" },
  { TMAP_DETAIL_DOOR, FALSE, NULL, TMAP_MAX_DOORS, "the door at ", " is ", "", " is as it was drawn" },
  { TMAP_DETAIL_TURN, FALSE, NULL, 0, "turn ", ": ", "", ": none" },
  { TMAP_DETAIL_NEXT, FALSE, NULL, 0, "next ", ": ", "", ": nobody's" },
};

static const Verb *
find_verb (const TmapDetail *detail)
{
  for (const Verb *verb = verbs; verb < verbs + G_N_ELEMENTS (verbs); verb++)
    if (g_str_equal (verb->word, detail->verb))
      return verb;
  return NULL;
}

TmapDetail
tmap_detail_make (const char *verb, const char *subject, TmapMark origin)
{
  TmapDetail detail = { .origin = origin };
  g_strlcpy (detail.verb, verb, sizeof detail.verb);
  g_strlcpy (detail.subject, subject, sizeof detail.subject);
  return detail;
}

static gboolean
set_value (TmapDetail *detail, const char *value, gboolean *is_newer, GError **error)
{
  g_autofree char *clean = g_strstrip (tmap_text_clean (value, 0));
  g_autofree char *quoted = tmap_text_quote (value);
  if (!g_str_equal (clean, value))
    return tmap_fail (error, TMAP_ERROR_INVALID, "found '%s' with codes or spaces round it; expected plain words",
                      quoted);
  const Verb *verb = find_verb (detail);
  g_autoptr (GError) failure = NULL;
  *is_newer = verb == NULL || (verb->check != NULL && *value != '\0' && !verb->check (value, &failure));
  if (failure != NULL)
    {
      g_propagate_error (error, g_steal_pointer (&failure));
      return FALSE;
    }
  if (strlen (value) > TMAP_MAX_DETAIL_BYTES)
    return tmap_fail (error, TMAP_ERROR_LIMIT, "'%s' is longer than the limit of %d bytes", quoted,
                      TMAP_MAX_DETAIL_BYTES);
  g_strlcpy (detail->value, value, sizeof detail->value);
  return TRUE;
}

gboolean
tmap_detail_set_value (TmapDetail *detail, const char *value, GError **error)
{
  return set_value (detail, value, &(gboolean){ FALSE }, error);
}

gboolean
tmap_detail_is_of_token (const TmapDetail *detail)
{
  const Verb *verb = find_verb (detail);
  return verb != NULL && verb->is_of_token;
}

/* Text. A colon in a subject is doubled. */

static void
append_words (const TmapDetail *detail, GString *text)
{
  g_autoptr (GString) subject = g_string_new (detail->subject);
  g_string_replace (subject, ":", "::", 0);
  g_string_append_printf (text, "%s %s%s%s", detail->verb, subject->str, *detail->value != '\0' ? ": " : " off",
                          detail->value);
}

void
tmap_detail_append (const TmapDetail *detail, GString *text)
{
  append_words (detail, text);
  tmap_counter_append (text, "change", detail->change, detail->origin);
}

gboolean
tmap_detail_parse (const char *text, TmapDetail *detail, gboolean *is_newer, GError **error)
{
  *detail = (TmapDetail){ 0 };
  g_autofree char *words = tmap_counter_cut (text, "change", &detail->change, &detail->origin);
  gsize length = words != NULL ? strspn (words, "abcdefghijklmnopqrstuvwxyz") : 0;
  if (length == 0 || length >= sizeof detail->verb || words[length] != ' ')
    return FALSE;
  g_strlcpy (detail->verb, words, length + 1);
  g_autoptr (GString) subject = g_string_new (NULL);
  const char *p = words + length + 1;
  while (*p != '\0' && !g_str_equal (p, " off") && !tmap_take_text (&p, ": "))
    g_string_append_c (subject, tmap_take_text (&p, "::") ? ':' : *p++);
  gboolean is_off = g_str_equal (p, " off");
  TmapToken named = { 0 };
  if (*p == '\0' || !tmap_token_set_name (&named, subject->str, NULL))
    return tmap_fail (error, TMAP_ERROR_INVALID, "the line is damaged; expected %s SUBJECT: VALUE (change N)",
                      detail->verb);
  g_strlcpy (detail->subject, named.name, sizeof detail->subject);
  return set_value (detail, is_off ? "" : p, is_newer, error);
}

char *
tmap_detail_describe (const TmapDetail *detail)
{
  const Verb *verb = find_verb (detail);
  GString *text = g_string_new (NULL);
  if (verb == NULL)
    append_words (detail, text);
  else if (*detail->value == '\0')
    g_string_printf (text, "%s%s%s", verb->before, detail->subject, verb->gone);
  else
    g_string_printf (text, "%s%s%s%s%s", verb->before, detail->subject, verb->between, detail->value, verb->after);
  return g_string_free (text, FALSE);
}

/* Lists */

static int
compare (gconstpointer first, gconstpointer second)
{
  const TmapDetail *a = first, *b = second;
  int order = strcmp (a->verb, b->verb);
  order = order != 0 ? order : tmap_token_compare_names (a->subject, b->subject);
  return order != 0 ? order : strcmp (a->origin.text, b->origin.text);
}

TmapDetail *
tmap_details_find (GArray *details, const TmapDetail *like)
{
  return tmap_sorted_find (details, like, compare);
}

const char *
tmap_details_get_value (GArray *details, const char *verb, const char *subject, TmapMark origin)
{
  TmapDetail like = tmap_detail_make (verb, subject, origin);
  const TmapDetail *found = tmap_details_find (details, &like);
  return found != NULL ? found->value : "";
}

GPtrArray *
tmap_details_list (const GArray *details, const char *verb)
{
  GPtrArray *found = g_ptr_array_new ();
  for (guint i = 0; i < details->len; i++)
    if (g_str_equal (tmap_details_get (details, i)->verb, verb) && *tmap_details_get (details, i)->value != '\0')
      g_ptr_array_add (found, tmap_details_get (details, i));
  return found;
}

gboolean
tmap_details_check_room (GArray *details, const TmapDetail *detail, GError **error)
{
  const TmapDetail *known = tmap_details_find (details, detail);
  guint most = TMAP_MAX_DETAILS - (detail->by_owner ? 0 : OWNERS_ROOM);
  if (known == NULL && details->len >= most)
    return tmap_fail (error, TMAP_ERROR_LIMIT, "the table has had its limit of %u details since the owner's last sync",
                      most);
  const Verb *verb = find_verb (detail);
  if (verb == NULL || verb->most == 0 || *detail->value == '\0' || (known != NULL && *known->value != '\0'))
    return TRUE;
  g_autoptr (GPtrArray) alike = tmap_details_list (details, verb->word);
  return alike->len < verb->most
         || tmap_fail (error, TMAP_ERROR_LIMIT, "the table has its limit of %u %ss", verb->most, verb->word);
}

void
tmap_details_put (GArray *details, const TmapDetail *detail)
{
  tmap_sorted_put (details, detail, compare);
}

char *
tmap_details_pack (const GArray *details)
{
  g_autoptr (GString) text = g_string_new (NULL);
  for (guint i = 0; i < details->len; i++)
    {
      g_string_append_c (text, tmap_details_get (details, i)->by_owner ? '!' : '=');
      tmap_detail_append (tmap_details_get (details, i), text);
      g_string_append_c (text, '\n');
    }
  return details->len > 0 ? tmap_pack (text->str, text->len) : NULL;
}

gboolean
tmap_details_unpack (GArray *details, const char *packed, GError **error)
{
  g_auto (GStrv) rows = tmap_unpack_rows (packed, TMAP_MAX_DETAILS, MOST_ROW_BYTES, "details", error);
  for (GStrv row = rows; row != NULL && *row != NULL; row++)
    {
      TmapDetail detail;
      if (**row == '\0' || !tmap_detail_parse (*row + 1, &detail, &(gboolean){ FALSE }, NULL))
        return tmap_fail (error, TMAP_ERROR_INVALID, "one of the table's details is damaged or past a limit");
      detail.by_owner = **row == '!';
      tmap_details_put (details, &detail);
    }
  return rows != NULL;
}
