/* tilemap web */
#include "base/keys.h"
#include "base/module.h"
#include "viewer/cli/input.h"
#include "viewer/web-module.h"

#include <stdio.h>

static char *address, *url;

static const GOptionEntry entries[] = {
  { "listen", 0, 0, G_OPTION_ARG_FILENAME, &address, "Where to listen (default: a free port of 127.0.0.1)",
    "ADDRESS:PORT" },
  { "url", 0, 0, G_OPTION_ARG_FILENAME, &url, "The public address, if a proxy is in front", "URL" },
  G_OPTION_ENTRY_NULL,
};

static void
report (const char *key, const TmapLoadStatus *failure)
{
  g_autofree char *message = failure != NULL ? tmap_load_status_dup_message (*failure) : NULL;
  if (message != NULL)
    tmap_cli_say ("the page keeps the last picture: %s", message);
}

static gboolean
run (const char *operand, const TmapMapOptions *options, GError **error)
{
  g_autoptr (TmapLoad) load = tmap_input_load (operand, options, TMAP_FINENESS_LEAST, error);
  const TmapWebModule *web = load != NULL ? tmap_module_load ("web", error) : NULL;
  const char *base =
      web != NULL ? web->listen (address != NULL ? address : "127.0.0.1:0", url, &(TmapWebOwner){ report }, error)
                  : NULL;
  if (base == NULL)
    return FALSE;
  g_autofree char *key = tmap_key_new ();
  web->show (&(TmapSharedMap){ key, *tmap_load_get_source (load) });
  printf ("%s%s\n", base, key);
  if (fflush (stdout) != 0)
    return FALSE;
  for (;;)
    g_main_context_iteration (NULL, TRUE);
}

const TmapCliCommand tmap_cli_web = {
  .name = "web",
  .usage = "INPUT",
  .summary = "Serve the map as a page that follows its file",
  .min_operands = 1,
  .max_operands = 1,
  .takes_map = TRUE,
  .entries = entries,
  .run = run,
};
