/* tilemap doctor */
#include "viewer/cli/doctor.h"

#include "base/files.h"
#include "base/module.h"
#include "base/settings.h"
#include "base/text.h"
#include "config.h"
#include "render/images/decode.h"
#include "viewer/cli/command.h"
#include "viewer/desktop.h"

#include <stdio.h>
#include <unistd.h>

#define REINSTALL "install chat-tilemap again"

static void
print_row (const char *word, const char *topic, const char *lead, const char *text)
{
  g_autofree char *clean = tmap_text_clean (text, 0);
  printf ("%-8s %-12s %s%s\n", word, topic, lead, clean);
}

void
tmap_doctor_find (TmapDoctor *doctor, TmapVerdict verdict, const char *topic, const char *format, ...)
{
  static const char *const words[] = {
    [TMAP_VERDICT_OK] = "ok",
    [TMAP_VERDICT_NOTE] = "note",
    [TMAP_VERDICT_PROBLEM] = "PROBLEM",
  };
  va_list arguments;
  va_start (arguments, format);
  g_autofree char *text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  print_row (words[verdict], topic, "", text);
  doctor->n_problems += verdict == TMAP_VERDICT_PROBLEM;
}

void
tmap_doctor_advise (const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  g_autofree char *text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  print_row ("", "", "Fix: ", text);
}

static const char *
get_display (void)
{
  static const char *const names[] = { "WAYLAND_DISPLAY", "DISPLAY" };
  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    if (g_getenv (names[i]) != NULL && *g_getenv (names[i]) != '\0')
      return g_getenv (names[i]);
  return NULL;
}

static void
check_window (TmapDoctor *doctor)
{
  const char *display = get_display ();
  g_autoptr (GError) error = NULL;
  const TmapWindowModule *windows = tmap_module_load ("window", &error);
  if (windows != NULL)
    tmap_doctor_find (doctor, TMAP_VERDICT_OK, "window", "the map window and the editor are installed");
  else
    {
      tmap_doctor_find (doctor, display != NULL ? TMAP_VERDICT_PROBLEM : TMAP_VERDICT_NOTE, "window", "%s",
                        error->message);
      tmap_doctor_advise ("install the package chat-tilemap-window, or build with libgtk-3-dev");
    }

  if (display == NULL)
    {
      tmap_doctor_find (doctor, TMAP_VERDICT_NOTE, "display", "there is none, so everything works but windows");
      tmap_doctor_advise ("for windows, start the client from a desktop or through `ssh -X`");
    }
  else if (windows == NULL)
    tmap_doctor_find (doctor, TMAP_VERDICT_NOTE, "display", "%s is set, but cannot be tried without the window",
                      display);
  else if (windows->init (NULL))
    tmap_doctor_find (doctor, TMAP_VERDICT_OK, "display", "%s opens", display);
  else
    {
      tmap_doctor_find (doctor, TMAP_VERDICT_PROBLEM, "display", "%s does not open", display);
      tmap_doctor_advise ("set DISPLAY and XAUTHORITY as your desktop does, or unset DISPLAY and WAYLAND_DISPLAY");
    }
}

static void
check_modules (TmapDoctor *doctor)
{
  static const struct
  {
    const char *name, *topic, *use;
  } modules[] = {
    { .name = "http", .topic = "downloads", .use = "libcurl loads" },
    { .name = "terminal", .topic = "terminal", .use = "Chafa loads, to draw in a terminal" },
    { .name = "text", .topic = "text", .use = "Pango loads, to draw text on maps" },
    { .name = "webp", .topic = "animations", .use = "libwebp loads, to write animations" },
  };
  for (gsize i = 0; i < G_N_ELEMENTS (modules); i++)
    {
      g_autoptr (GError) error = NULL;
      if (tmap_module_load (modules[i].name, &error) != NULL)
        tmap_doctor_find (doctor, TMAP_VERDICT_OK, modules[i].topic, "%s", modules[i].use);
      else
        {
          tmap_doctor_find (doctor, TMAP_VERDICT_PROBLEM, modules[i].topic, "%s", error->message);
          tmap_doctor_advise (REINSTALL);
        }
    }
}

static void
check_confinement (TmapDoctor *doctor, gboolean confined)
{
  if (confined)
    {
      tmap_doctor_find (doctor, TMAP_VERDICT_OK, "confinement", "the decoder can open no file and no socket");
      return;
    }
  tmap_doctor_find (doctor, TMAP_VERDICT_PROBLEM, "confinement", "the kernel does not confine the image decoder");
  tmap_doctor_advise ("use a kernel or container that allows seccomp filters; until then trust only hosts you know");
}

static void
check_decoder (TmapDoctor *doctor)
{
  g_autofree char *decoder = tmap_module_dup_path ("tilemap-decode");
  if (access (decoder, X_OK) != 0)
    {
      tmap_doctor_find (doctor, TMAP_VERDICT_PROBLEM, "images", "the decoder %s is missing", decoder);
      tmap_doctor_advise (REINSTALL);
      return;
    }
  gboolean confined = TRUE;
  g_autoptr (GString) working = g_string_new (NULL);
  g_auto (GStrv) types = tmap_image_header_list_types ();
  for (GStrv type = types; *type != NULL; type++)
    {
      g_autoptr (GError) error = NULL;
      if (tmap_decode_probe (*type, &confined, &error))
        g_string_append_printf (working, "%s%s", working->len > 0 ? ", " : "", *type);
      else
        {
          tmap_doctor_find (doctor, TMAP_VERDICT_PROBLEM, "images", "%s", error->message);
          tmap_doctor_advise ("install gdk-pixbuf's loader for %s", *type);
        }
    }
  if (working->len == 0)
    return;
  tmap_doctor_find (doctor, TMAP_VERDICT_OK, "images", "%s", working->str);
  check_confinement (doctor, confined);
}

static void
check_settings (TmapDoctor *doctor)
{
  g_autoptr (TmapSettings) settings = tmap_settings_new (NULL);
  g_autoptr (GError) error = NULL;
  if (!tmap_settings_reload (settings, &error))
    {
      tmap_doctor_find (doctor, TMAP_VERDICT_PROBLEM, "settings", "%s", error->message);
      tmap_doctor_advise ("correct that file, or move it away to start with the defaults");
    }
  else if (tmap_settings_get_int (settings, TMAP_SETTING_ENABLED))
    tmap_doctor_find (doctor, TMAP_VERDICT_OK, "settings", "maps in chat are on");
  else
    {
      tmap_doctor_find (doctor, TMAP_VERDICT_NOTE, "settings", "maps in chat are off");
      tmap_doctor_advise ("type \\tilemap on in a chat client");
    }
}

/* A folder that is not there yet will be made in the nearest one that is. */
static void
check_folder (TmapDoctor *doctor, const char *folder)
{
  g_autofree char *nearest = g_strdup (folder);
  while (access (nearest, F_OK) != 0 && !g_str_equal (nearest, "."))
    {
      g_autofree char *child = g_steal_pointer (&nearest);
      nearest = g_path_get_dirname (child);
    }
  if (g_file_test (nearest, G_FILE_TEST_IS_DIR) && access (nearest, W_OK | X_OK) == 0)
    return;
  tmap_doctor_find (doctor, TMAP_VERDICT_PROBLEM, "folders", "nothing can be saved in %s", folder);
  tmap_doctor_advise ("make %s a folder that you can write to", nearest);
}

static void
check_folders (TmapDoctor *doctor)
{
  static char *(*const folders[]) (void) = { tmap_files_dup_config_folder, tmap_files_dup_state_folder,
                                             tmap_files_dup_cache_folder };
  for (gsize i = 0; i < G_N_ELEMENTS (folders); i++)
    {
      g_autofree char *folder = folders[i]();
      check_folder (doctor, folder);
    }
}

static gboolean
run (const char *operand, const TmapMapOptions *options, GError **error)
{
  TmapDoctor doctor = { 0 };
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  tmap_doctor_find (&doctor, TMAP_VERDICT_OK, "tilemap", PACKAGE_VERSION ", %s", program != NULL ? program : "");
  tmap_doctor_check_clients (&doctor);
  check_window (&doctor);
  check_decoder (&doctor);
  check_modules (&doctor);
  check_settings (&doctor);
  check_folders (&doctor);
  if (doctor.n_problems == 0)
    puts ("\nNo problems.");
  else
    printf ("\n%u problem%s.\n", doctor.n_problems, doctor.n_problems == 1 ? "" : "s");
  return doctor.n_problems == 0;
}

const TmapCliCommand tmap_cli_doctor = {
  .name = "doctor",
  .usage = "",
  .summary = "Check the installation, and say how to fix what is wrong",
  .run = run,
};
