#include "viewer/cli/prompt.h"

#include "base/location.h"
#include "base/settings.h"
#include "viewer/cli/command.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

static void
remember (const char *origin)
{
  g_autoptr (TmapSettings) settings = tmap_settings_new (NULL);
  g_autoptr (GError) error = NULL;
  if (!tmap_settings_trust (settings, origin, FALSE, &error))
    tmap_cli_say ("%s", error->message);
}

/* Standard input may be the map or a stream of strangers' text, and then it must never answer. */
static int
open_terminal (void)
{
  if (!isatty (STDERR_FILENO))
    return -1;
  return isatty (STDIN_FILENO) ? dup (STDIN_FILENO) : open ("/dev/tty", O_RDONLY | O_CLOEXEC);
}

static gboolean
ask (const char *origin)
{
  int fd = open_terminal ();
  if (fd < 0)
    return FALSE;
  g_autofree char *host = tmap_origin_dup_label (origin);
  fprintf (stderr,
           "This map needs a download from %s, which will see your address.\n"
           "Download? y: once, a: always for this host, n: no [y/a/N] ",
           host);
  char answer[64] = "";
  if (read (fd, answer, sizeof answer - 1) <= 0)
    fputc ('\n', stderr);
  close (fd);

  g_autofree char *word = g_strstrip (g_ascii_strdown (answer, -1));
  gboolean always = g_str_equal (word, "a") || g_str_equal (word, "always");
  if (always)
    remember (origin);
  return always || g_str_equal (word, "y") || g_str_equal (word, "yes");
}

gboolean
tmap_prompt_for_consent (const char *origin)
{
  static GHashTable *answers;
  if (answers == NULL)
    answers = g_hash_table_new (g_str_hash, g_str_equal);
  if (!g_hash_table_contains (answers, origin))
    g_hash_table_insert (answers, g_strdup (origin), GINT_TO_POINTER (ask (origin)));
  return GPOINTER_TO_INT (g_hash_table_lookup (answers, origin));
}

void
tmap_prompt_take_request (TmapWindow *window, const TmapMessage *message, gpointer data)
{
  if (message->kind == TMAP_MESSAGE_CONSENT && message->consent.always)
    remember (message->consent.origin);
}
