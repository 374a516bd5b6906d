/* tilemap doctor */
#include "base/files.h"
#include "base/module.h"
#include "base/settings.h"
#include "base/tty/terminal.h"
#include "config.h"
#include "render/images/samples.h"
#include "viewer/cli/clients.h"
#include "viewer/cli/command.h"
#include "viewer/cli/findings.h"
#include "viewer/desktop.h"

#include <unistd.h>

#define REINSTALL "install chat-tilemap again"

static gboolean lists_plugins;

static const GOptionEntry entries[] = {
  { "list-plugins", 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_NONE, &lists_plugins },
  G_OPTION_ENTRY_NULL,
};

/* With no @fault, the topic is as @fine says. */
static void
judge (const char *topic, const char *fine, TmapFinding finding, const char *fault, const char *fix)
{
  tmap_doctor_say (fault != NULL ? finding : TMAP_FINDING_OK, topic, "%s", fault != NULL ? fault : fine);
  if (fault != NULL)
    TMAP_DOCTOR_ADVISE ("%s", fix);
}

static const void *
check_module (const char *name, const char *topic, const char *fine, TmapFinding finding, const char *fix)
{
  g_autoptr (GError) error = NULL;
  const void *module = tmap_module_load (name, &error);
  judge (topic, fine, finding, error != NULL ? error->message : NULL, fix);
  return module;
}

static void
check_window (void)
{
  const char *wayland = g_getenv ("WAYLAND_DISPLAY");
  const char *display = wayland != NULL && *wayland != '\0' ? wayland : g_getenv ("DISPLAY");
  gboolean has_display = display != NULL && *display != '\0';
  const TmapWindowModule *windows =
      check_module ("window", "window", "the map window and the editor are installed",
                    has_display ? TMAP_FINDING_PROBLEM : TMAP_FINDING_NOTE,
                    "install the package chat-tilemap-window, or build with libgtk-3-dev");
  if (!has_display)
    judge ("display", NULL, TMAP_FINDING_NOTE, "there is none, so everything works but windows",
           "for windows, start the client from a desktop or through `ssh -X`");
  else if (windows == NULL)
    tmap_doctor_say (TMAP_FINDING_NOTE, "display", "%s is set, but cannot be tried without the window", display);
  else if (windows->init (NULL))
    tmap_doctor_say (TMAP_FINDING_OK, "display", "%s opens", display);
  else
    {
      tmap_doctor_say (TMAP_FINDING_PROBLEM, "display", "%s does not open", display);
      TMAP_DOCTOR_ADVISE ("set DISPLAY and XAUTHORITY as your desktop does, or unset DISPLAY and WAYLAND_DISPLAY");
    }
}

static void
check_decoder (void)
{
  gboolean confined = TRUE;
  g_autoptr (GError) error = NULL;
  g_autofree char *types = tmap_image_samples_try (&confined, &error);
  judge ("images", types, TMAP_FINDING_PROBLEM, error != NULL ? error->message : NULL, REINSTALL);
  if (error == NULL)
    judge ("confinement", "the decoder can open no file and no socket", TMAP_FINDING_PROBLEM,
           confined ? NULL : "the kernel does not confine the image decoder",
           "use a kernel or container that allows seccomp filters; until then trust only hosts you know");
}

/* The clients with windows say theirs to \tilemap, since it depends on what their widgets turn out to be. */
static void
check_previews (const TmapSettings *settings)
{
  TmapStyle style = tmap_settings_get_int (settings, TMAP_SETTING_PREVIEW_STYLE);
  const char *name = tmap_settings_get_text (settings, TMAP_SETTING_PREVIEW_STYLE);
  if (style > TMAP_STYLE_PICTURE)
    {
      tmap_doctor_say (TMAP_FINDING_NOTE, "previews", "preview-style is %s, so no client shows pictures", name);
      TMAP_DOCTOR_ADVISE ("type \\tilemap set preview-style auto in a chat client");
      return;
    }
  TmapTty tty = tmap_tty_ask (NULL);
  gboolean is_image = tty.shows_images || (style == TMAP_STYLE_PICTURE && !tty.bars_images);
  tmap_doctor_say (tty.advice != NULL ? TMAP_FINDING_NOTE : TMAP_FINDING_OK, "previews",
                   "preview-style is %s: in this terminal WeeChat and Irssi show %s", name,
                   is_image ? "pictures" : "plans");
  if (tty.advice != NULL)
    TMAP_DOCTOR_ADVISE ("%s", tty.advice);
}

static void
check_settings (void)
{
  g_autoptr (TmapSettings) settings = tmap_settings_new (NULL);
  g_autoptr (GError) error = NULL;
  if (!tmap_settings_reload (settings, &error))
    judge ("settings", NULL, TMAP_FINDING_PROBLEM, error->message,
           "correct that file, or move it away to start with the defaults");
  else
    judge ("settings", "maps in chat are on", TMAP_FINDING_NOTE,
           tmap_settings_get_int (settings, TMAP_SETTING_ENABLED) ? NULL : "maps in chat are off",
           "type \\tilemap on in a chat client");
  check_previews (settings);
}

/* A folder that is not there yet will be made in the nearest one that is. */
static void
check_folder (char *(*dup_folder) (void) )
{
  g_autofree char *folder = dup_folder (), *nearest = g_strdup (folder);
  while (access (nearest, F_OK) != 0 && !g_str_equal (nearest, "."))
    {
      g_autofree char *child = g_steal_pointer (&nearest);
      nearest = g_path_get_dirname (child);
    }
  if (g_file_test (nearest, G_FILE_TEST_IS_DIR) && access (nearest, W_OK | X_OK) == 0)
    return;
  tmap_doctor_say (TMAP_FINDING_PROBLEM, "folders", "nothing can be saved in %s", folder);
  TMAP_DOCTOR_ADVISE ("make %s a folder that you can write to", nearest);
}

static gboolean
run (const char *operand, const TmapMapOptions *options, GError **error)
{
  if (lists_plugins)
    {
      tmap_clients_list ();
      return TRUE;
    }
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  tmap_doctor_say (TMAP_FINDING_OK, "tilemap", PACKAGE_VERSION ", %s", program != NULL ? program : "");
  tmap_clients_check ();
  check_window ();
  check_decoder ();
  check_module ("http", "downloads", "libcurl loads", TMAP_FINDING_PROBLEM, REINSTALL);
  check_module ("upload", "uploads", "libcurl loads", TMAP_FINDING_PROBLEM, REINSTALL);
  check_module ("web", "live pages", "libmicrohttpd loads", TMAP_FINDING_PROBLEM, REINSTALL);
  check_module ("terminal", "terminal", "Chafa loads, to draw in a terminal", TMAP_FINDING_PROBLEM, REINSTALL);
  check_module ("text", "text", "Pango loads, to draw text on maps", TMAP_FINDING_PROBLEM, REINSTALL);
  check_module ("jpeg", "battle maps", "libjpeg loads, to share painted maps", TMAP_FINDING_PROBLEM, REINSTALL);
  check_module ("webp", "animations", "libwebp loads, to write animations", TMAP_FINDING_PROBLEM, REINSTALL);
  check_settings ();
  check_folder (tmap_files_dup_config_folder);
  check_folder (tmap_files_dup_state_folder);
  check_folder (tmap_files_dup_cache_folder);
  return tmap_doctor_sum_up ();
}

const TmapCliCommand tmap_cli_doctor = {
  .name = "doctor",
  .usage = "",
  .summary = "Check the installation, and say how to fix what is wrong",
  .entries = entries,
  .run = run,
};
