#include "base/settings-text.h"

#include "base/error.h"

#include <string.h>

#define FILLERS "-_ \t"

typedef struct
{
  TmapIniKey *keys;
  gsize n_keys;
  TmapIniStranger *stranger;
  GString *out;
  int line;
  const char *heading; /* the one that the text is under */
  const char *written; /* the one that .out is under, or NULL */
} Tidier;

gboolean
tmap_ini_names_match (const char *a, const char *b)
{
  for (;; a++, b++)
    {
      a += strspn (a, FILLERS);
      b += strspn (b, FILLERS);
      if (*a == '\0' || g_ascii_tolower (*a) != g_ascii_tolower (*b))
        return *a == '\0' && *b == '\0';
    }
}

static void
write_heading (Tidier *tidier, const char *heading)
{
  if (g_strcmp0 (heading, tidier->written) != 0)
    g_string_append_printf (tidier->out, "[%s]\n", heading);
  tidier->written = heading;
}

static void
take_heading (Tidier *tidier, char *line)
{
  *strchr (line, ']') = '\0';
  tidier->heading = g_strstrip (line + 1);
  for (gsize i = 0; i < tidier->n_keys; i++)
    if (tmap_ini_names_match (tidier->heading, tidier->keys[i].group))
      tidier->heading = tidier->keys[i].group;
  write_heading (tidier, tidier->heading);
}

static TmapIniKey *
find_key (const Tidier *tidier, const char *name)
{
  for (TmapIniKey *key = tidier->keys; key < tidier->keys + tidier->n_keys; key++)
    if (tmap_ini_names_match (name, key->key) && (key->is_movable || g_str_equal (key->group, tidier->heading)))
      return key;
  return NULL;
}

static void
take_value (Tidier *tidier, TmapIniKey *key, char *value)
{
  key->line = tidier->line;
  write_heading (tidier, key->group);
  char *remark = key->is_word ? strpbrk (value, "#;") : NULL;
  if (remark != NULL)
    {
      g_string_append_printf (tidier->out, "#%s\n", remark + 1);
      *remark = '\0';
    }
  if (key->is_movable)
    {
      gsize length = strlen (g_strstrip (value));
      if (length >= 2 && strchr ("\"'", *value) != NULL && value[length - 1] == *value)
        {
          value[length - 1] = '\0';
          value++;
        }
    }
  g_string_append_printf (tidier->out, "%s=%s\n", key->key, value);
}

static gboolean
take_pair (Tidier *tidier, char *line)
{
  const char *const separators[] = { "=:", " \t" };
  for (gsize i = 0; i < G_N_ELEMENTS (separators); i++)
    {
      gsize length = strcspn (line, separators[i]);
      g_autofree char *name = g_strndup (line, length);
      TmapIniKey *key = line[length] != '\0' ? find_key (tidier, name) : NULL;
      if (key != NULL)
        {
          take_value (tidier, key, line + length + 1);
          return TRUE;
        }
    }
  if (strchr (line, '=') == NULL)
    return FALSE;
  if (tidier->stranger->line == 0)
    *tidier->stranger = (TmapIniStranger){ tidier->line, g_strstrip (g_strndup (line, strcspn (line, "=:"))) };
  write_heading (tidier, tidier->heading);
  g_string_append_printf (tidier->out, "%s\n", line);
  return TRUE;
}

char *
tmap_ini_tidy (const char *text, TmapIniKey *keys, gsize n_keys, TmapIniStranger *stranger, GError **error)
{
  g_autoptr (GString) out = g_string_new (NULL);
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  Tidier tidier = { keys, n_keys, stranger, out, .heading = keys[0].group };
  for (tidier.line = 1; lines[tidier.line - 1] != NULL; tidier.line++)
    {
      char *line = g_strchug (lines[tidier.line - 1]);
      if (g_str_has_suffix (line, "\r"))
        line[strlen (line) - 1] = '\0';
      if (*line == '\0')
        g_string_append (out, lines[tidier.line] != NULL ? "\n" : "");
      else if (*line == '#' || *line == ';')
        g_string_append_printf (out, "#%s\n", line + 1);
      else if (*line == '[' && strchr (line, ']') != NULL)
        take_heading (&tidier, line);
      else if (!take_pair (&tidier, line))
        return tmap_fail_null (error, TMAP_ERROR_INVALID, "line %d is not NAME=VALUE", tidier.line);
    }
  return g_string_free (g_steal_pointer (&out), FALSE);
}
