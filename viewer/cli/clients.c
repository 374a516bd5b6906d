#include "viewer/cli/clients.h"

#include "viewer/cli/findings.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define WEECHAT_API "(20\\d{6}-\\d\\d)\\x00"

/* Runs the client $0 with the script $1, away from the user's profile, display and terminal, and not for ever. */
static const char in_a_scratch_home[] =
    "export PATH=$PATH:/usr/bin:/bin TERM=xterm HOME; HOME=$(mktemp -d) && cd || exit;"
    "setsid -w timeout -s KILL 10 sh -c \"\\\"\\$0\\\" --version; $1\" \"$0\"; rm -r \"$HOME\"";

typedef struct
{
  const char *name;
  const char *id, *other_id; /* its programs; the first also names its packages */
  const char *plugin;        /* under a library folder */
  const char *user_folder;   /* under the home folder if it starts with a dot, or else under the one for settings */
  const char *variable;      /* of the environment, that replaces the system's folder */
  const char *mark;          /* matches in the plugin's file; group 1 is the interface that it was built for */
  const char *interface;     /* what it calls the version that must match, or NULL if any plugin will do */
  const char *own_interface; /* matches in what --version and .script print; if NULL, .mark does in its program */
  const char *script;
  const char *loading;       /* what makes it load a plugin that has just been installed */
  const char *enabling;      /* what makes it load one at every start, or NULL if it loads them all */
  const char *enabled[2][2]; /* a file under the home folder, and what matches in it once that is done */
} Client;

static const Client clients[] = {
  { "HexChat", "hexchat", NULL, "hexchat/plugins/tilemap.so", "hexchat/addons", "HEXCHAT_LIBDIR",
    .mark = "(hexchat_plugin_init)", .loading = "restart it" },
  { "ZoiteChat", "zoitechat", NULL, "zoitechat/plugins/tilemap.so", "zoitechat/addons", "ZOITECHAT_LIBDIR",
    .mark = "(zoitechat_plugin_init)", .loading = "restart it" },
  { "WeeChat", "weechat", "weechat-headless", "weechat/plugins/tilemap.so", .mark = WEECHAT_API, .interface = "API",
    .loading = "restart it, or type /plugin load tilemap" },
  { "Pidgin", "pidgin", NULL, "pidgin/tilemap.so", ".purple/plugins", .mark = "built for Pidgin (\\d+\\.\\d+)",
    .interface = "series", .own_interface = "(\\d+\\.\\d+)", .loading = "tick Tilemap under Tools > Plugins, once",
    .enabling = "in Pidgin, tick Tilemap under Tools > Plugins",
    .enabled = { { ".purple/prefs.xml", "(<item value=.[^<>]*/tilemap\\.so)" } } },
  /* Only a running Irssi knows its number. This one has no server, saves a file named after the number, and quits. */
  { "Irssi", "irssi", NULL, "irssi/modules/libtilemap.so", ".irssi/modules", .mark = "built for Irssi ABI (\\d+)",
    .interface = "ABI", .own_interface = "^abi-(\\d+)",
    .script = "printf 'eval save abi-$abiversion\\nquit\\n' >startup; \"$0\" --noconnect --home ~ >screen; ls",
    .loading = "restart it, or type /load tilemap", .enabling = "add the line `load tilemap` to ~/.irssi/startup",
    .enabled = { { ".irssi/startup", "(?i)^\\s*/?(load\\s+\\S*tilemap)" },
                 { ".irssi/config", "(autoload_modules\\s*=\\s*\"[^\"]*\\btilemap\\b)" } } },
};

static gboolean
exists (const char *path)
{
  return path != NULL && access (path, F_OK) == 0;
}

/* These two give group 1 of the match in which it is longest, or NULL. Debian's Pidgin also names a shorter folder than
 * its own, for old plugins. */
static char *
search (const char *text, gssize length, const char *pattern)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  char *longest = NULL;
  for (gboolean has_more = text && g_regex_match_full (regex, text, length, 0, 0, &match, NULL); has_more;
       has_more = g_match_info_next (match, NULL))
    {
      g_autofree char *found = g_match_info_fetch (match, 1);
      if (longest == NULL || strlen (found) > strlen (longest))
        {
          g_free (longest);
          longest = g_steal_pointer (&found);
        }
    }
  return longest;
}

static char *
search_file (const char *path, const char *pattern)
{
  g_autoptr (GMappedFile) file = g_file_test (path, G_FILE_TEST_IS_REGULAR) ? g_mapped_file_new (path, 0, NULL) : NULL;
  return file ? search (g_mapped_file_get_contents (file), (gssize) g_mapped_file_get_length (file), pattern) : NULL;
}

/* WEECHAT_HOME is one folder, or four of which the second holds data. An old profile counts if there is no new. */
static char *
dup_weechat_folder (void)
{
  g_auto (GStrv) chosen = g_strsplit (g_getenv ("WEECHAT_HOME") != NULL ? g_getenv ("WEECHAT_HOME") : "", ":", -1);
  const char *data = chosen[0] != NULL ? chosen[chosen[1] != NULL] : NULL;
  if (data != NULL)
    return g_build_filename (*data == '~' ? g_get_home_dir () : "", data + (*data == '~'), "plugins", NULL);
  g_autofree char *old = g_build_filename (g_get_home_dir (), ".weechat/weechat.conf", NULL);
  g_autofree char *new = g_build_filename (g_get_user_config_dir (), "weechat/weechat.conf", NULL);
  return exists (old) && !exists (new) ? g_build_filename (g_get_home_dir (), ".weechat/plugins", NULL)
                                       : g_build_filename (g_get_user_data_dir (), "weechat/plugins", NULL);
}

static char *
dup_user_path (const Client *client)
{
  const char *own = client->user_folder;
  g_autofree char *folder =
      own == NULL ? dup_weechat_folder ()
                  : g_build_filename (*own == '.' ? g_get_home_dir () : g_get_user_config_dir (), own, NULL);
  return g_strconcat (folder, strrchr (client->plugin, '/'), NULL);
}

/* The client's program holds its own library folder as a string. NULL if it does not. */
static char *
dup_system_path (const Client *client, const char *program)
{
  const char *chosen = client->variable != NULL ? g_getenv (client->variable) : NULL;
  if (chosen != NULL && *chosen != '\0')
    return g_strconcat (chosen, strrchr (client->plugin, '/'), NULL);
  g_autofree char *pattern =
      g_strconcat ("\\x00((?:/[ -.0-~]+)*/lib[ -~]*)/", client->id, "(?:/plugins|/modules)?/?\\x00", NULL);
  g_autofree char *folder = search_file (program, pattern);
  return folder != NULL ? g_build_filename (folder, client->plugin, NULL) : NULL;
}

static gboolean
is_enabled (const Client *client)
{
  for (gsize i = 0; i < G_N_ELEMENTS (client->enabled) && client->enabled[i][0] != NULL; i++)
    {
      g_autofree char *path = g_build_filename (g_get_home_dir (), client->enabled[i][0], NULL);
      g_autofree char *found = search_file (path, client->enabled[i][1]);
      if (found != NULL)
        return TRUE;
    }
  return client->enabling == NULL;
}

static void
advise_installing (const Client *client, const char *user_path)
{
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *lib = g_canonicalize_filename ("../../lib", program != NULL ? program : "/");
  g_autofree char *beside = g_build_filename (lib, client->plugin, NULL);
  g_autofree char *own = exists (beside) ? g_strdup (beside) : g_build_filename (LIBDIR, client->plugin, NULL);
  g_autofree char *folder = g_path_get_dirname (user_path), *to = g_shell_quote (folder), *from = g_shell_quote (own);
  if (exists (own))
    TMAP_DOCTOR_ADVISE ("mkdir -p %s && ln -sf %s %s", to, from, to);
  else
    TMAP_DOCTOR_ADVISE ("install the package chat-tilemap-%s, or build with %s-dev and run `make install-user`",
                        client->id, client->id);
}

#define FIND(finding, format, ...)                                                                                     \
  tmap_doctor_say (TMAP_FINDING_##finding, client->name, "%s: " format, version, __VA_ARGS__)

static void
check_plugin (const Client *client, const char *version, const char *wanted, const char *path)
{
  g_autofree char *built_for = search_file (path, client->mark);
  if (built_for == NULL)
    {
      FIND (PROBLEM, "%s is damaged, unreadable or not this client's plugin", path);
      TMAP_DOCTOR_ADVISE ("remove it and install the plugin again");
    }
  else if (wanted != NULL && !g_str_equal (wanted, built_for))
    {
      FIND (PROBLEM, "%s was built for %s %s, but the client has %s", path, client->interface, built_for, wanted);
      TMAP_DOCTOR_ADVISE ("install %s-dev %s, then run `make clean` and build and install again", client->id, version);
    }
  else if (!is_enabled (client))
    {
      FIND (NOTE, "%s is in place, but not enabled", path);
      TMAP_DOCTOR_ADVISE ("%s", client->enabling);
    }
  else if (wanted != NULL)
    FIND (OK, "%s is in place and matches (%s %s)", path, client->interface, wanted);
  else if (client->interface != NULL)
    FIND (NOTE, "%s is in place, built for %s %s; the client does not tell its own", path, client->interface,
          built_for);
  else
    FIND (OK, "%s is in place and suits any version", path);
}

/* Returns whether there is a plugin, sound or not, where the client looks. */
static gboolean
check_client (const Client *client, const char *program)
{
  g_autofree char *output = NULL, *path_entry = g_strconcat ("PATH=", g_getenv ("PATH"), NULL);
  g_spawn_sync (NULL, (char **) (const char *[]){ "/bin/sh", "-c", in_a_scratch_home, program, client->script, NULL },
                (char *[]){ path_entry, NULL }, G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL, &output, NULL, NULL, NULL);
  g_autofree char *number = search (output, -1, "(\\d+\\.[\\w.+-]+)");
  const char *version = number != NULL ? number : "unknown version";
  g_autofree char *wanted = client->own_interface != NULL ? search (output, -1, client->own_interface)
                            : client->interface != NULL   ? search_file (program, client->mark)
                                                          : NULL;
  g_autofree char *own = dup_user_path (client), *shared = dup_system_path (client, program);
  g_autofree char *target = g_file_read_link (own, NULL);
  if (target != NULL && !exists (own))
    {
      FIND (PROBLEM, "%s is a link to %s, which is gone", own, target);
      if (exists (shared))
        TMAP_DOCTOR_ADVISE ("remove the link; %s will do", shared);
    }
  else if (exists (own) && exists (shared) && client->enabling == NULL)
    {
      FIND (PROBLEM, "it would load both %s and %s", own, shared);
      TMAP_DOCTOR_ADVISE ("remove one; `make uninstall-user` removes the first");
    }
  else if (exists (own) || exists (shared))
    check_plugin (client, version, wanted, exists (own) ? own : shared);
  else
    FIND (NOTE, "no plugin at %s%s%s", own, shared != NULL ? " or " : "", shared != NULL ? shared : "");
  if (!exists (own) && !exists (shared))
    advise_installing (client, own);
  return target != NULL || exists (own) || exists (shared);
}

void
tmap_clients_check (void)
{
  guint n_clients = 0, n_plugins = 0;
  g_autoptr (GString) absent = g_string_new (NULL);
  for (const Client *client = clients; client < clients + G_N_ELEMENTS (clients); client++)
    {
      g_autofree char *found = g_find_program_in_path (client->id);
      if (found == NULL && client->other_id != NULL)
        found = g_find_program_in_path (client->other_id);
      g_autofree char *program = found != NULL ? g_canonicalize_filename (found, NULL) : NULL;
      n_clients += program != NULL;
      if (program != NULL)
        n_plugins += check_client (client, program);
      else
        g_string_append_printf (absent, "%s%s", absent->len > 0 ? ", " : "", client->name);
    }
  if (absent->len > 0)
    tmap_doctor_say (TMAP_FINDING_NOTE, "clients", "not on the PATH: %s", absent->str);
  if (n_clients == 0)
    TMAP_DOCTOR_ADVISE ("install one of them to see maps in chat");
  else if (n_plugins == 0)
    {
      tmap_doctor_say (TMAP_FINDING_PROBLEM, "clients", "none has the plugin");
      TMAP_DOCTOR_ADVISE ("follow the fix for the one you use, or run `make install-user` for them all");
    }
}

void
tmap_clients_list (void)
{
  for (const Client *client = clients; client < clients + G_N_ELEMENTS (clients); client++)
    {
      g_autofree char *path = dup_user_path (client);
      printf ("%s%c%s%c%s%c%s%c", client->name, 0, client->plugin, 0, path, 0, client->loading, 0);
    }
}
