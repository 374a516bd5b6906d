#include "viewer/cli/doctor-hosts.h"

#include <ftw.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define CLIENT_PATIENCE_S 10
#define WEECHAT_API "(20\\d{6}-\\d\\d)\\x00"
/* A path under a library folder, as a whole string in a program. */
#define LIBRARY_PATH(end) "\\x00((?:/[ -.0-~]+)*/lib[ -~]*/" end ")/?\\x00"

static char *
search (const char *text, gsize length, const char *pattern)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  if (text == NULL || !g_regex_match_full (regex, text, (gssize) length, 0, 0, &match, NULL))
    return NULL;
  return g_match_info_fetch (match, 1);
}

char *
tmap_doctor_search_file (const char *path, const char *pattern)
{
  g_autoptr (GMappedFile) file =
      g_file_test (path, G_FILE_TEST_IS_REGULAR) ? g_mapped_file_new (path, FALSE, NULL) : NULL;
  return file != NULL ? search (g_mapped_file_get_contents (file), g_mapped_file_get_length (file), pattern) : NULL;
}

static char *
dup_home_path (const char *path)
{
  return g_build_filename (g_get_home_dir (), path, NULL);
}

static gboolean
home_file_matches (const char *name, const char *pattern)
{
  g_autofree char *path = dup_home_path (name);
  g_autofree char *found = tmap_doctor_search_file (path, pattern);
  return found != NULL;
}

/* A home folder that is removed with all it holds. */
typedef char ScratchHome;

static int
remove_entry (const char *path, const struct stat *status, int type, struct FTW *walk)
{
  return remove (path);
}

static void
scratch_home_free (ScratchHome *home)
{
  nftw (home, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
  g_free (home);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ScratchHome, scratch_home_free)

static ScratchHome *
scratch_home_new (void)
{
  return g_dir_make_tmp ("tilemap-doctor-XXXXXX", NULL);
}

/* Away from the user's terminal, and not for ever. */
static void
prepare_child (gpointer data)
{
  setsid ();
  alarm (CLIENT_PATIENCE_S);
}

/* Returns what the client prints. It sees neither the user's profile nor their display. */
static char *
run_client (const ScratchHome *home, const char *const *arguments)
{
  g_autofree char *home_entry = g_strconcat ("HOME=", home, NULL);
  g_autofree char *path_entry = g_strconcat ("PATH=", g_getenv ("PATH"), NULL);
  char *environment[] = { home_entry, path_entry, "TERM=xterm", NULL };
  char *output = NULL;
  if (home != NULL)
    g_spawn_sync (home, (char **) arguments, environment, G_SPAWN_STDERR_TO_DEV_NULL, prepare_child, NULL, &output,
                  NULL, NULL, NULL);
  return output;
}

static char *
search_version (const char *program, const char *pattern)
{
  g_autoptr (ScratchHome) home = scratch_home_new ();
  g_autofree char *output = run_client (home, (const char *[]){ program, "--version", NULL });
  return output != NULL ? search (output, strlen (output), pattern) : NULL;
}

char *
tmap_doctor_dup_version (const char *program)
{
  return search_version (program, "(\\d+\\.[\\w.+-]+)");
}

static char *
dup_hexchat_user_folder (void)
{
  return g_build_filename (g_get_user_config_dir (), "hexchat", "addons", NULL);
}

static char *
dup_hexchat_system_folder (const char *program)
{
  const char *chosen = g_getenv ("HEXCHAT_LIBDIR");
  return chosen != NULL && *chosen != '\0' ? g_strdup (chosen)
                                           : tmap_doctor_search_file (program, LIBRARY_PATH ("hexchat/plugins"));
}

static char *
dup_zoitechat_user_folder (void)
{
  return g_build_filename (g_get_user_config_dir (), "zoitechat", "addons", NULL);
}

static char *
dup_zoitechat_system_folder (const char *program)
{
  return tmap_doctor_search_file (program, LIBRARY_PATH ("zoitechat/plugins"));
}

/* WEECHAT_HOME is one folder, or four of which the second holds data. An old profile counts if there is no new. */
static char *
dup_weechat_user_folder (void)
{
  const char *chosen = g_getenv ("WEECHAT_HOME");
  if (chosen != NULL && *chosen != '\0')
    {
      g_auto (GStrv) folders = g_strsplit (chosen, ":", -1);
      const char *data = folders[folders[1] != NULL];
      return *data == '~' ? g_build_filename (g_get_home_dir (), data + 1, "plugins", NULL)
                          : g_build_filename (data, "plugins", NULL);
    }
  g_autofree char *old_profile = dup_home_path (".weechat/weechat.conf");
  g_autofree char *new_profile = g_build_filename (g_get_user_config_dir (), "weechat", "weechat.conf", NULL);
  if (access (old_profile, F_OK) == 0 && access (new_profile, F_OK) != 0)
    return dup_home_path (".weechat/plugins");
  return g_build_filename (g_get_user_data_dir (), "weechat", "plugins", NULL);
}

static char *
dup_weechat_system_folder (const char *program)
{
  g_autofree char *folder = tmap_doctor_search_file (program, LIBRARY_PATH ("weechat"));
  return folder != NULL ? g_build_filename (folder, "plugins", NULL) : NULL;
}

static char *
dup_weechat_api (const char *program)
{
  return tmap_doctor_search_file (program, WEECHAT_API);
}

static char *
dup_pidgin_user_folder (void)
{
  return dup_home_path (".purple/plugins");
}

static char *
dup_pidgin_system_folder (const char *program)
{
  return tmap_doctor_search_file (program, LIBRARY_PATH ("pidgin"));
}

static char *
dup_pidgin_series (const char *program)
{
  return search_version (program, "(\\d+\\.\\d+)");
}

static gboolean
is_enabled_in_pidgin (void)
{
  return home_file_matches (".purple/prefs.xml", "(<item value=.[^<>]*/tilemap\\.so)");
}

static char *
dup_irssi_user_folder (void)
{
  return dup_home_path (".irssi/modules");
}

static char *
dup_irssi_system_folder (const char *program)
{
  return tmap_doctor_search_file (program, LIBRARY_PATH ("irssi/modules"));
}

/* Only a running Irssi knows its number. This one has no server, saves a file named after the number, and quits. */
static char *
dup_irssi_abi (const char *program)
{
  g_autoptr (ScratchHome) home = scratch_home_new ();
  if (home == NULL)
    return NULL;
  g_autofree char *startup = g_build_filename (home, "startup", NULL);
  g_file_set_contents (startup, "eval save abi-$abiversion\nquit\n", -1, NULL);
  g_free (run_client (home, (const char *[]){ program, "--noconnect", "--home", home, NULL }));
  g_autoptr (GDir) folder = g_dir_open (home, 0, NULL);
  for (const char *name; folder != NULL && (name = g_dir_read_name (folder)) != NULL;)
    if (g_str_has_prefix (name, "abi-"))
      return search (name, strlen (name), "(\\d+)");
  return NULL;
}

static gboolean
is_enabled_in_irssi (void)
{
  return home_file_matches (".irssi/startup", "(?i)^\\s*/?(load\\s+\\S*tilemap)")
         || home_file_matches (".irssi/config", "(autoload_modules\\s*=\\s*\"[^\"]*\\btilemap\\b)");
}

const TmapDoctorHost tmap_doctor_hosts[] = {
  {
      .name = "HexChat",
      .id = "hexchat",
      .headers = "hexchat-dev",
      .plugin = "hexchat/plugins/tilemap.so",
      .plugin_mark = "(hexchat_plugin_init)",
      .dup_user_folder = dup_hexchat_user_folder,
      .dup_system_folder = dup_hexchat_system_folder,
  },
  {
      .name = "ZoiteChat",
      .id = "zoitechat",
      .headers = "ZoiteChat's headers",
      .plugin = "zoitechat/plugins/tilemap.so",
      .plugin_mark = "(zoitechat_plugin_init)",
      .dup_user_folder = dup_zoitechat_user_folder,
      .dup_system_folder = dup_zoitechat_system_folder,
  },
  {
      .name = "WeeChat",
      .id = "weechat",
      .other_id = "weechat-headless",
      .headers = "weechat-dev",
      .plugin = "weechat/plugins/tilemap.so",
      .plugin_mark = WEECHAT_API,
      .interface = "API",
      .dup_user_folder = dup_weechat_user_folder,
      .dup_system_folder = dup_weechat_system_folder,
      .dup_interface = dup_weechat_api,
  },
  {
      .name = "Pidgin",
      .id = "pidgin",
      .headers = "pidgin-dev",
      .plugin = "pidgin/tilemap.so",
      .plugin_mark = "built for Pidgin (\\d+\\.\\d+)",
      .interface = "series",
      .enabling = "in Pidgin, tick Tilemap under Tools > Plugins",
      .is_enabled = is_enabled_in_pidgin,
      .dup_user_folder = dup_pidgin_user_folder,
      .dup_system_folder = dup_pidgin_system_folder,
      .dup_interface = dup_pidgin_series,
  },
  {
      .name = "Irssi",
      .id = "irssi",
      .headers = "irssi-dev",
      .plugin = "irssi/modules/libtilemap.so",
      .plugin_mark = "built for Irssi ABI (\\d+)",
      .interface = "ABI",
      .enabling = "add the line `load tilemap` to ~/.irssi/startup",
      .is_enabled = is_enabled_in_irssi,
      .dup_user_folder = dup_irssi_user_folder,
      .dup_system_folder = dup_irssi_system_folder,
      .dup_interface = dup_irssi_abi,
  },
  { .name = NULL },
};
