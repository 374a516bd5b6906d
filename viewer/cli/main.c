/* Chooses a subcommand, parses its options, and turns its error into an exit status. */
#include "base/error.h"
#include "config.h"
#include "map/options.h"
#include "viewer/cli/command.h"
#include "viewer/cli/complete.h"

#include <errno.h>
#include <libxml/parser.h>
#include <locale.h>
#include <malloc.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

static const TmapCliCommand *const commands[] = {
  &tmap_cli_render, &tmap_cli_info, &tmap_cli_view,  &tmap_cli_show,   &tmap_cli_tag,   &tmap_cli_edit,
  &tmap_cli_watch,  &tmap_cli_web,  &tmap_cli_tiles, &tmap_cli_doctor, &tmap_cli_serve, NULL,
};

static TmapMapOptions options;

/* Values are taken as file names, so that they arrive as typed whatever the locale. */
static const GOptionEntry map_entries[] = {
  { "allow-host", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options.hosts, "Consent to downloads from this host",
    "HOST[:PORT]" },
  { "strict", 0, 0, G_OPTION_ARG_NONE, &options.strict, "Make warnings fatal", NULL },
  G_OPTION_ENTRY_NULL,
};

static gboolean
take_reading_option (const char *name, const char *value, gpointer data, GError **error)
{
  return tmap_options_add_typed (&options.reading, tmap_option_find (name + strlen ("--")), value, error);
}

static GOptionEntry *
dup_map_entries (void)
{
  GArray *entries = g_array_new (FALSE, FALSE, sizeof (GOptionEntry));
  for (const TmapOption *option = tmap_options; option->name != NULL; option++)
    {
      GOptionEntry entry = { option->name,
                             0,
                             G_OPTION_FLAG_FILENAME,
                             G_OPTION_ARG_CALLBACK,
                             G_GNUC_EXTENSION (gpointer) take_reading_option,
                             option->help,
                             option->placeholder };
      g_array_append_val (entries, entry);
    }
  g_array_append_vals (entries, map_entries, G_N_ELEMENTS (map_entries));
  return (GOptionEntry *) (gpointer) g_array_free (entries, FALSE);
}

static void
print_help (FILE *stream)
{
  fputs ("Usage: tilemap COMMAND [OPTION...]\n\nDraws maps: <tilemap> tags, sketches, pictures, and the files of map "
         "editors "
         "and dungeon generators.\n\n",
         stream);
  for (gsize i = 0; commands[i] != NULL; i++)
    if (commands[i]->summary != NULL)
      {
        g_autofree char *call = g_strjoin (" ", commands[i]->name, commands[i]->usage, NULL);
        fprintf (stream, "  %-25s %s\n", call, commands[i]->summary);
      }
  fputs ("\nINPUT is a file, a URL or - for standard input. `tilemap COMMAND --help` lists a command's options.\n"
         "Exit status: 0 done, 1 failed, 2 wrong usage, 3 a download needs consent.\n",
         stream);
}

static gboolean
run_command (const TmapCliCommand *command, int argc, char **argv, GError **error)
{
  g_autofree char *name = g_strconcat ("tilemap ", command->name, NULL);
  g_autofree char *call = g_strjoin (" ", name, command->usage, NULL);
  g_autoptr (GOptionContext) context = g_option_context_new (command->usage);
  g_option_context_set_summary (context, command->summary);
  if (command->entries != NULL)
    g_option_context_add_main_entries (context, command->entries, NULL);
  if (command->shared_entries != NULL)
    g_option_context_add_main_entries (context, command->shared_entries, NULL);
  g_autofree GOptionEntry *for_maps = dup_map_entries ();
  if (command->takes_map)
    g_option_context_add_main_entries (context, for_maps, NULL);

  g_autoptr (GError) failure = NULL;
  /* GLib's help puts the options straight after the program's name. */
  g_set_prgname (name);
  gboolean is_parsed = g_option_context_parse (context, &argc, &argv, &failure);
  g_set_prgname ("tilemap");
  if (!is_parsed)
    return tmap_fail (error, TMAP_ERROR_USAGE, "%s; see `%s --help`", failure->message, name);
  int first = argc > 1 && g_str_equal (argv[1], "--") ? 2 : 1;
  int n_operands = argc - first;
  if (n_operands < command->min_operands || n_operands > command->max_operands)
    return tmap_fail (error, TMAP_ERROR_USAGE, "%s; expected: %s",
                      n_operands == 0 ? "the input is missing" : "too many arguments", call);
  return command->run (n_operands > 0 ? argv[first] : NULL, &options, error);
}

static gboolean
run (int argc, char **argv, GError **error)
{
  const char *word = argv[1];
  for (gsize i = 0; commands[i] != NULL; i++)
    if (g_str_equal (word, commands[i]->name))
      return run_command (commands[i], argc - 1, argv + 1, error);
    else if (g_str_equal (word, "help") && g_strcmp0 (argv[2], commands[i]->name) == 0)
      return run_command (commands[i], 2, (char *[]){ argv[2], (char[]){ "--help" }, NULL }, error);
  if (g_str_equal (word, "complete"))
    {
      g_autofree GOptionEntry *for_maps = dup_map_entries ();
      tmap_cli_complete (commands, for_maps, argv + 2);
      return TRUE;
    }
  if (g_str_equal (word, "--version"))
    return puts ("tilemap (" PACKAGE_NAME ") " PACKAGE_VERSION) >= 0;
  if (!g_strv_contains ((const char *[]){ "help", "--help", "-h", NULL }, word))
    return tmap_fail (error, TMAP_ERROR_USAGE, "'%s' is not a command; see `tilemap --help`", word);
  print_help (stdout);
  return TRUE;
}

static TmapExit
report (const GError *error)
{
  if (error == NULL)
    return TMAP_EXIT_FAILED;
  tmap_cli_say ("%s", error->message);
  if (g_error_matches (error, TMAP_ERROR, TMAP_ERROR_CONSENT)
      || g_error_matches (error, TMAP_ERROR, TMAP_ERROR_ADDRESS))
    return TMAP_EXIT_CONSENT;
  return g_error_matches (error, TMAP_ERROR, TMAP_ERROR_USAGE) ? TMAP_EXIT_USAGE : TMAP_EXIT_FAILED;
}

int
main (int argc, char **argv)
{
  setlocale (LC_CTYPE, "");
  g_set_prgname ("tilemap");
  /* Worker threads parse tags too, and libxml2 must first be started by the main one. */
  xmlInitParser ();
  /* A closed pipe or a full quota is an error to report, after tidying up. */
  signal (SIGPIPE, SIG_IGN);
  signal (SIGXFSZ, SIG_IGN);
#ifdef M_ARENA_MAX
  /* Each arena reserves 64 MiB, which many cores would multiply past a cap on address space. */
  mallopt (M_ARENA_MAX, 2);
#endif

  if (argc < 2)
    {
      print_help (stderr);
      return TMAP_EXIT_USAGE;
    }
  g_autoptr (GError) error = NULL;
  if (!run (argc, argv, &error))
    return report (error);
  if (fflush (stdout) == 0 && !ferror (stdout))
    return TMAP_EXIT_DONE;
  if (errno != EPIPE)
    tmap_cli_say ("cannot write the output: %s", g_strerror (errno));
  return TMAP_EXIT_FAILED;
}
