#include "plugin/core/sharing/local-picture.h"

#include "base/error.h"
#include "base/location.h"
#include "chat/place.h"
#include "map/options.h"
#include "plugin/core/viewer/request.h"

/* A post, as the words of a request. Absent ones are empty. */
enum
{
  WORD_URL,
  WORD_PATH,
  WORD_NAME,
  WORD_FOG,
  WORD_READING, /* and all that follow */
};

static const char *
get_url (const TmapLocalPicture *picture)
{
  return tmap_settings_get_text (picture->posting->sender->client->settings, TMAP_SETTING_UPLOAD_URL);
}

gboolean
tmap_local_picture_suits (const TmapLocalPicture *picture, const TmapPostOptions *options)
{
  return *get_url (picture) != '\0' && !tmap_location_is_url (options->source)
         && tmap_location_names_picture (options->source);
}

gboolean
tmap_local_picture_offer (TmapLocalPicture *picture, TmapPlace place, const TmapPostOptions *options, GError **error)
{
  TmapSender *sender = picture->posting->sender;
  g_autofree char *path = tmap_location_from_user (options->source);
  if (!tmap_outbox_check_place (sender->outbox, place, error))
    return FALSE;
  if (!g_file_test (path, G_FILE_TEST_IS_REGULAR))
    return tmap_fail (error, TMAP_ERROR_IO, "there is no file %s", path);
  g_autoptr (GStrvBuilder) words = g_strv_builder_new ();
  g_strv_builder_add_many (words, get_url (picture), path, options->name != NULL ? options->name : "",
                           options->fog ? "--fog" : "", NULL);
  if (options->reading != NULL)
    g_strv_builder_addv (words, (const char **) options->reading);
  tmap_local_picture_drop (picture);
  picture->place = tmap_place_copy (place);
  picture->words = g_strv_builder_end (words);
  g_autofree char *host = NULL;
  g_uri_split_network (get_url (picture), G_URI_FLAGS_ENCODED, NULL, &host, NULL, NULL);
  tmap_client_say (sender->client, place,
                   "%s will be uploaded to %s, where anyone with its link can get all of it%s. "
                   "Type \\tilemap confirm, or \\tilemap cancel",
                   path, host, options->fog ? ", fog or no fog" : "");
  return TRUE;
}

gboolean
tmap_local_picture_waits (const TmapLocalPicture *picture, TmapPlace place)
{
  return picture->words != NULL && tmap_place_equal (picture->place, place);
}

static void
post_link (const TmapRequest *request, const TmapMessage *reply)
{
  TmapPosting *posting = request->data;
  const char *const *words = request->words;
  if (reply == NULL || reply->kind == TMAP_MESSAGE_FAILED)
    {
      tmap_client_say (posting->sender->client, request->place, "not posted: %s",
                       reply != NULL ? reply->failed.reason : "the upload was cut short");
      return;
    }
  g_auto (GStrv) reading = g_strdupv ((GStrv) words + WORD_READING);
  if (reply->link.grid != NULL && tmap_options_get (words + WORD_READING, "grid") == NULL)
    tmap_options_add (&reading, tmap_option_find ("grid"), reply->link.grid);
  /* Under fog a file's name could give the game away. */
  g_autofree char *name = *words[WORD_NAME] != '\0'  ? g_strdup (words[WORD_NAME])
                          : *words[WORD_FOG] != '\0' ? g_strdup ("Map")
                                                     : tmap_tag_dup_link_name (words[WORD_PATH]);
  TmapPostOptions options = {
    .source = reply->link.url, .name = name, .reading = (const char *const *) reading, .fog = *words[WORD_FOG] != '\0'
  };
  g_autoptr (GError) error = NULL;
  if (!tmap_posting_post (posting, request->place, &options, &error))
    tmap_client_say (posting->sender->client, request->place, "uploaded to %s, but not posted: %s", reply->link.url,
                     error->message);
}

gboolean
tmap_local_picture_confirm (TmapLocalPicture *picture, GError **error)
{
  TmapPosting *posting = picture->posting;
  const char *const *words = (const char *const *) picture->words;
  g_auto (TmapDescription) nothing = tmap_request_describe (posting->sender->client, NULL, picture->place, FALSE);
  gboolean is_asked = tmap_viewer_ask (
      posting->viewer, &(TmapMessage){ TMAP_MESSAGE_UPLOAD, .upload = { nothing, words[WORD_URL], words[WORD_PATH] } },
      &(TmapRequest){ post_link, posting, picture->place, .expects = TMAP_MESSAGE_LINK, .words = words }, error);
  tmap_local_picture_drop (picture);
  return is_asked;
}

gboolean
tmap_local_picture_drop (TmapLocalPicture *picture)
{
  g_auto (GStrv) words = g_steal_pointer (&picture->words);
  tmap_place_clear (&picture->place);
  return words != NULL;
}
