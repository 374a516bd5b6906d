#include "table/rights.h"

#include "base/error.h"

gboolean
tmap_table_check_mover (const TmapToken *token, const char *nick, GError **error)
{
  gboolean is_free = token->is_off || *token->holder == '\0';
  if (nick == NULL || tmap_token_is_held_by (token, nick)
      || (is_free && g_str_equal (token->origin.text, tmap_mark_from_nick (nick).text)))
    return TRUE;
  if (*token->origin.text == '\0')
    return tmap_fail (error, TMAP_ERROR_INVALID, "only the table's owner can move %s", token->name);
  return tmap_fail (error, TMAP_ERROR_INVALID, "only %s and the table's owner can move %s",
                    *token->holder != '\0' ? token->holder : "whoever placed it", token->name);
}

gboolean
tmap_table_check_changer (const TmapTable *table, const TmapDetail *detail, const char *nick, GError **error)
{
  const TmapToken *token = tmap_table_find_subject (table, detail);
  if (token != NULL)
    return tmap_table_check_mover (token, nick, error);
  gboolean may = nick == NULL || g_str_equal (detail->origin.text, TMAP_ORIGIN_ANYONE.text)
                 || g_str_equal (detail->origin.text, tmap_mark_from_nick (nick).text);
  /* Whoever holds a token of that origin is the same person under another nick. */
  for (guint i = 0; !may && *detail->origin.text != '\0' && i < table->tokens->len; i++)
    may = g_str_equal (tmap_table_get_token (table, i)->origin.text, detail->origin.text)
          && tmap_token_is_held_by (tmap_table_get_token (table, i), nick);
  return may
         || tmap_fail (error, TMAP_ERROR_INVALID, "only %sthe table's owner can change %s %s",
                       *detail->origin.text != '\0' ? "whoever placed it and " : "", detail->verb, detail->subject);
}
