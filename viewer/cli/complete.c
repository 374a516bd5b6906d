#include "viewer/cli/complete.h"

#include "map/builtin.h"
#include "map/tag/cells.h"
#include "viewer/cli/format.h"

#include <stdio.h>
#include <string.h>

typedef struct
{
  const char *typed;
  const char *lead; /* what goes before each offer, such as "--enc=" */
  GString *lines;
} Offers;

static void
offer (const Offers *offers, const char *prefix, const char *name, const char *description)
{
  g_autofree char *word = g_strconcat (offers->lead, prefix, name, NULL);
  if (g_str_has_prefix (word, offers->typed))
    g_string_append_printf (offers->lines, "%s%s%s\n", word, description != NULL ? "\t" : "",
                            description != NULL ? description : "");
}

static void
offer_sets (const Offers *offers, const char *prefix)
{
  g_auto (GStrv) names = tmap_builtin_list ();
  for (char **name = names; *name != NULL; name++)
    offer (offers, prefix, *name, NULL);
}

/* Returns whether a file fits. */
static gboolean
offer_values (const Offers *offers, const GOptionEntry *entry)
{
  for (guint i = 0; g_str_equal (entry->long_name, "enc") && tmap_encoding_get (i) != NULL; i++)
    offer (offers, "", tmap_encoding_get (i)->name, NULL);
  g_auto (GStrv) formats = g_regex_split_simple (", | or ", TMAP_FORMAT_NAMES, 0, 0);
  for (char **format = formats; g_str_equal (entry->long_name, "format") && *format != NULL; format++)
    offer (offers, "", *format, NULL);
  /* Capitals stand for a value, and small letters are one. */
  if (g_ascii_islower (*entry->arg_description))
    offer (offers, "", entry->arg_description, NULL);
  if (g_str_equal (entry->long_name, "tiles") && offers->typed[strlen (offers->lead)] != '\0')
    offer_sets (offers, "builtin:");
  return g_str_equal (entry->arg_description, "FILE");
}

static GPtrArray *
list_entries (const TmapCliCommand *command, const GOptionEntry *map_entries)
{
  static const GOptionEntry help[] = { { "help", .description = "Show help options" }, G_OPTION_ENTRY_NULL };
  const GOptionEntry *const lists[] = { help, command->entries, command->shared_entries,
                                        command->takes_map ? map_entries : NULL };
  GPtrArray *entries = g_ptr_array_new ();
  for (gsize i = 0; i < G_N_ELEMENTS (lists); i++)
    for (const GOptionEntry *entry = lists[i]; entry != NULL && entry->long_name != NULL; entry++)
      if (!(entry->flags & G_OPTION_FLAG_HIDDEN))
        g_ptr_array_add (entries, (gpointer) entry);
  return entries;
}

/* Returns whether a file fits. */
static gboolean
offer_arguments (Offers offers, const TmapCliCommand *command, const GOptionEntry *map_entries, const char *previous)
{
  g_autoptr (GPtrArray) entries = list_entries (command, map_entries);
  for (guint i = 0; i < entries->len; i++)
    {
      const GOptionEntry *entry = entries->pdata[i];
      g_autofree char *name = g_strconcat ("--", entry->long_name, NULL), *lead = g_strconcat (name, "=", NULL);
      gboolean is_short = entry->short_name != 0 && g_str_equal (previous, ((char[]){ '-', entry->short_name, 0 }));
      if (entry->arg != G_OPTION_ARG_NONE && (is_short || g_str_equal (previous, name)))
        return offer_values (&offers, entry);
      if (entry->arg != G_OPTION_ARG_NONE && g_str_has_prefix (offers.typed, lead))
        return offer_values (&(Offers){ offers.typed, lead, offers.lines }, entry);
    }
  for (guint i = 0; *offers.typed == '-' && i < entries->len; i++)
    offer (&offers, "--", ((const GOptionEntry *) entries->pdata[i])->long_name,
           ((const GOptionEntry *) entries->pdata[i])->description);
  if (command == &tmap_cli_tiles)
    offer_sets (&offers, *offers.typed == 'b' ? "builtin:" : "");
  return *offers.typed != '-' && command != &tmap_cli_tiles && command->max_operands > 0;
}

void
tmap_cli_complete (const TmapCliCommand *const *commands, const GOptionEntry *map_entries, char **words)
{
  guint n_words = g_strv_length (words);
  g_autoptr (GString) lines = g_string_new (NULL);
  Offers offers = { n_words > 0 ? words[n_words - 1] : "", "", lines };
  gboolean takes_file = FALSE;
  for (; *commands != NULL; commands++)
    if (n_words <= 1 && (*commands)->summary != NULL)
      offer (&offers, "", (*commands)->name, (*commands)->summary);
    else if (n_words > 1 && g_str_equal (words[0], (*commands)->name))
      takes_file = offer_arguments (offers, *commands, map_entries, words[n_words - 2]);
  if (n_words <= 1)
    {
      offer (&offers, "--", "help", "List the commands");
      offer (&offers, "--", "version", "Print the version");
    }
  printf ("%s\n%s", takes_file ? "files" : "words", lines->str);
}
