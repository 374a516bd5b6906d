/* The part of `tilemap doctor` that looks at each chat client and its plugin. */
#include "viewer/cli/doctor-hosts.h"
#include "viewer/cli/doctor.h"

#include <string.h>
#include <unistd.h>

typedef struct
{
  TmapDoctor *doctor;
  const TmapDoctorHost *host;
  const char *program;
  const char *version;
  const char *user_path; /* where the plugin would be for this user */
} Client;

static void find (const Client *client, TmapVerdict verdict, const char *format, ...) G_GNUC_PRINTF (3, 4);

static void
find (const Client *client, TmapVerdict verdict, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  g_autofree char *text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  tmap_doctor_find (client->doctor, verdict, client->host->name, "%s: %s", client->version, text);
}

static gboolean
exists (const char *path)
{
  return path != NULL && access (path, F_OK) == 0;
}

/* The plugin that was installed with this program, or NULL. */
static char *
dup_own_plugin (const TmapDoctorHost *host)
{
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *beside = program != NULL ? g_canonicalize_filename ("../../lib", program) : g_strdup (LIBDIR);
  g_autofree char *path = g_build_filename (beside, host->plugin, NULL);
  g_autofree char *configured = g_build_filename (LIBDIR, host->plugin, NULL);
  return g_strdup (exists (path) ? path : exists (configured) ? configured : NULL);
}

static void
advise_installing (const Client *client)
{
  g_autofree char *own = dup_own_plugin (client->host);
  if (own == NULL)
    {
      tmap_doctor_advise ("install the package chat-tilemap-%s, or build with %s and run `make install-user`",
                          client->host->id, client->host->headers);
      return;
    }
  g_autofree char *folder = g_path_get_dirname (client->user_path);
  g_autofree char *quoted_folder = g_shell_quote (folder);
  g_autofree char *quoted_own = g_shell_quote (own);
  tmap_doctor_advise ("mkdir -p %s && ln -sf %s %s", quoted_folder, quoted_own, quoted_folder);
}

static void
check_plugin (const Client *client, const char *path)
{
  const TmapDoctorHost *host = client->host;
  g_autofree char *built_for = tmap_doctor_search_file (path, host->plugin_mark);
  if (built_for == NULL)
    {
      find (client, TMAP_VERDICT_PROBLEM, "%s is damaged, unreadable or not this client's plugin", path);
      tmap_doctor_advise ("remove it and install the plugin again");
      return;
    }
  g_autofree char *wanted = host->interface != NULL ? host->dup_interface (client->program) : NULL;
  if (wanted != NULL && !g_str_equal (wanted, built_for))
    {
      find (client, TMAP_VERDICT_PROBLEM, "%s was built for %s %s, but the client has %s", path, host->interface,
            built_for, wanted);
      tmap_doctor_advise ("install %s %s, then run `make clean` and build and install again", host->headers,
                          client->version);
    }
  else if (host->is_enabled != NULL && !host->is_enabled ())
    {
      find (client, TMAP_VERDICT_NOTE, "%s is in place, but not enabled", path);
      tmap_doctor_advise ("%s", host->enabling);
    }
  else if (wanted != NULL)
    find (client, TMAP_VERDICT_OK, "%s is in place and matches (%s %s)", path, host->interface, wanted);
  else if (host->interface != NULL)
    find (client, TMAP_VERDICT_NOTE, "%s is in place, built for %s %s; %s does not tell its own", path, host->interface,
          built_for, client->program);
  else
    find (client, TMAP_VERDICT_OK, "%s is in place and suits any version", path);
}

/* Returns whether there is a plugin, sound or not, where the client looks. */
static gboolean
check_client (TmapDoctor *doctor, const TmapDoctorHost *host, const char *program)
{
  const char *file_name = strrchr (host->plugin, '/') + 1;
  g_autofree char *version = tmap_doctor_dup_version (program);
  g_autofree char *user_folder = host->dup_user_folder ();
  g_autofree char *system_folder = host->dup_system_folder (program);
  g_autofree char *user_path = g_build_filename (user_folder, file_name, NULL);
  g_autofree char *system_path = system_folder != NULL ? g_build_filename (system_folder, file_name, NULL) : NULL;
  Client client = { doctor, host, program, version != NULL ? version : "unknown version", user_path };

  g_autofree char *target = g_file_read_link (user_path, NULL);
  if (target != NULL && !exists (user_path))
    {
      find (&client, TMAP_VERDICT_PROBLEM, "%s is a link to %s, which is gone", user_path, target);
      if (exists (system_path))
        tmap_doctor_advise ("remove the link; %s will do", system_path);
      else
        advise_installing (&client);
    }
  else if (exists (user_path) && exists (system_path) && host->is_enabled == NULL)
    {
      find (&client, TMAP_VERDICT_PROBLEM, "it would load both %s and %s", user_path, system_path);
      tmap_doctor_advise ("remove one; `make uninstall-user` removes the first");
    }
  else if (exists (user_path) || exists (system_path))
    check_plugin (&client, exists (user_path) ? user_path : system_path);
  else
    {
      find (&client, TMAP_VERDICT_NOTE, "no plugin in %s%s%s", user_folder, system_folder != NULL ? " or " : "",
            system_folder != NULL ? system_folder : "");
      advise_installing (&client);
      return FALSE;
    }
  return TRUE;
}

static char *
find_program (const TmapDoctorHost *host)
{
  g_autofree char *program = g_find_program_in_path (host->id);
  if (program == NULL && host->other_id != NULL)
    program = g_find_program_in_path (host->other_id);
  return program != NULL ? g_canonicalize_filename (program, NULL) : NULL;
}

void
tmap_doctor_check_clients (TmapDoctor *doctor)
{
  guint n_clients = 0, n_plugins = 0;
  g_autoptr (GString) absent = g_string_new (NULL);
  for (const TmapDoctorHost *host = tmap_doctor_hosts; host->name != NULL; host++)
    {
      g_autofree char *program = find_program (host);
      if (program == NULL)
        g_string_append_printf (absent, "%s%s", absent->len > 0 ? ", " : "", host->name);
      else
        {
          n_clients++;
          n_plugins += check_client (doctor, host, program);
        }
    }
  if (absent->len > 0)
    tmap_doctor_find (doctor, TMAP_VERDICT_NOTE, "clients", "not on the PATH: %s", absent->str);
  if (n_clients == 0)
    tmap_doctor_advise ("install one of them to see maps in chat");
  else if (n_plugins == 0)
    {
      tmap_doctor_find (doctor, TMAP_VERDICT_PROBLEM, "clients", "none has the plugin");
      tmap_doctor_advise ("follow the fix for the one you use, or run `make install-user` for them all");
    }
}
