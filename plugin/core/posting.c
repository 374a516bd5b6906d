#include "plugin/core/posting.h"

#include "base/error.h"
#include "base/location.h"
#include "map/builtin.h"
#include "map/tag/cells.h"
#include "map/tag/markup.h"
#include "plugin/core/maps.h"
#include "plugin/core/outbox.h"
#include "plugin/core/request.h"
#include "plugin/core/table-sender.h"
#include "plugin/core/viewer.h"

#include <string.h>

#define WAY_OUT                                                                                                        \
  "use --tiles URL or a built-in set such as --tiles builtin:dungeon, or put the map on the web and post its URL"

static gboolean
is_shareable (const char *reference)
{
  g_autofree char *trimmed = reference != NULL ? g_strstrip (g_strdup (reference)) : NULL;
  return reference == NULL || tmap_location_is_url (trimmed) || tmap_location_is_builtin (trimmed);
}

static gboolean
post_text (TmapCore *core, TmapPlace place, const char *text, const char *name, const TmapPosting *posting,
           GError **error)
{
  g_autoptr (TmapTag) tag = tmap_tag_parse (text, strlen (text), NULL, NULL, error);
  if (tag == NULL)
    return FALSE;
  if (!is_shareable (tag->tiles) || !is_shareable (tag->defs) || !is_shareable (tag->src))
    return tmap_fail (error, TMAP_ERROR_INVALID, "the map needs a local file, which nobody else could get; " WAY_OUT);
  if (name != NULL)
    tmap_tag_set_name (tag, name);
  return tmap_maps_check_locations (tag, error)
         && tmap_table_sender_post (core->table_sender, place, tag, posting, error);
}

gboolean
tmap_posting_post_confirmed (TmapCore *core, TmapPlace place, const char *text, gboolean fog, GError **error)
{
  TmapPosting posting = { .fog = fog ? TMAP_FOG_WANTED : TMAP_FOG_AS_IT_IS, .is_confirmed = TRUE };
  return post_text (core, place, text, NULL, &posting, error);
}

static const char *
empty_to_null (const char *text)
{
  return *text != '\0' ? text : NULL;
}

/* The words are the name, the encoding and the option for fog, or empty; and the path. */
static void
answer_compose (TmapCore *core, const TmapRequest *request, const TmapMessage *reply)
{
  g_autoptr (GError) error = NULL;
  const char *name = empty_to_null (request->words[0]);
  TmapPosting posting = { .fog = *request->words[2] != '\0' ? TMAP_FOG_EVERYWHERE : TMAP_FOG_AS_IT_IS,
                          .path = request->words[3],
                          .is_named_by_it = name == NULL && reply != NULL && reply->name == NULL,
                          .encoding = empty_to_null (request->words[1]) };
  if (reply == NULL)
    tmap_fail (&error, TMAP_ERROR_IO, "the file was not read");
  else if (reply->outcome != TMAP_OUTCOME_DONE || reply->tag == NULL)
    tmap_fail (&error, TMAP_ERROR_INVALID, "%s", reply->text != NULL ? reply->text : "the viewer gave no reason");
  else
    {
      if (reply->text != NULL && *reply->text != '\0')
        tmap_core_say (core, request->place, "warning: %s", reply->text);
      post_text (core, request->place, reply->tag, name, &posting, &error);
    }
  if (error != NULL)
    tmap_core_say (core, request->place, "not posted: %s", error->message);
}

static gboolean
post_file (TmapCore *core, TmapPlace place, const char *path, const TmapPostOptions *options, GError **error)
{
  TmapMessage base = { .kind = TMAP_MESSAGE_COMPOSE, .path = path, .tiles = options->tiles, .fog = options->fog };
  g_autoptr (TmapMessage) message = tmap_request_dup_message (core, base, NULL, place);
  const char *words[] = { options->name != NULL ? options->name : "",
                          options->encoding != NULL ? options->encoding : "", options->fog ? "--fog" : "", path, NULL };
  return tmap_viewer_ask (core->viewer, message, &(TmapRequest){ answer_compose, place, .words = words }, error);
}

static gboolean
post_link (TmapCore *core, TmapPlace place, const char *url, const TmapPostOptions *options, GError **error)
{
  const char *const attributes[][2] = {
    { "src", url }, { "tiles", options->tiles }, { "defs", options->resources }, { "mapSize", options->bare_width }
  };
  g_autoptr (GString) text = g_string_new (TMAP_TAG_START);
  for (gsize i = 0; i < G_N_ELEMENTS (attributes); i++)
    if (attributes[i][1] != NULL)
      tmap_tag_markup_append_attribute (text, attributes[i][0], attributes[i][1]);
  g_string_append (text, "/>");
  TmapPosting posting = { .fog = options->fog ? TMAP_FOG_EVERYWHERE : TMAP_FOG_AS_IT_IS,
                          .encoding = options->encoding };
  return post_text (core, place, text->str, options->name, &posting, error);
}

gboolean
tmap_posting_post (TmapCore *core, TmapPlace place, const TmapPostOptions *options, GError **error)
{
  if (!tmap_outbox_check_place (core->outbox, place, error) || !tmap_location_check_typed (options->source, error)
      || (options->encoding != NULL && tmap_encoding_find (options->encoding, error) == NULL))
    return FALSE;
  g_autofree char *tiles = options->tiles != NULL ? tmap_builtin_or_location (options->tiles) : NULL;
  if (!is_shareable (tiles))
    return tmap_fail (error, TMAP_ERROR_USAGE, "--tiles names a local file, which nobody else could get; " WAY_OUT);

  TmapPostOptions resolved = *options;
  resolved.tiles = tiles;
  g_autofree char *source = tmap_location_from_user (options->source);
  if (tmap_location_is_builtin (source))
    return tmap_fail (error, TMAP_ERROR_USAGE, "%s is a tileset; expected a map's file or URL", source);
  if (!tmap_location_is_url (source) && (options->resources != NULL || options->bare_width != NULL))
    return tmap_fail (error, TMAP_ERROR_USAGE, "--resources and --bare-width are for a map's URL, not for a file");
  return (tmap_location_is_url (source) ? post_link : post_file) (core, place, source, &resolved, error);
}
