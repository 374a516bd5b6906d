#include "viewer/serve/pages.h"

#include "base/module.h"
#include "viewer/web-module.h"

/* The windows number their requests from 1. */
#define FIRST_SERIAL 0x80000000u

typedef struct
{
  char *id, *link;
  GArray *unanswered; /* the serials of the requests that the next revision will answer */
} Page;

static const TmapWebModule *web;
static GHashTable *pages; /* by key */
static TmapSendFunc send_message;

static void
answer_all (Page *page, TmapMessage reply)
{
  for (guint i = 0; i < page->unanswered->len; i++)
    tmap_request_reply (&(TmapMessage){ .serial = g_array_index (page->unanswered, guint32, i) }, reply, send_message);
  g_array_set_size (page->unanswered, 0);
}

static void
free_page (gpointer data)
{
  g_autofree Page *page = data;
  answer_all (page, tmap_message_fail (TMAP_FAILURE_OTHER, "it was withdrawn"));
  g_array_unref (page->unanswered);
  g_free (page->id);
  g_free (page->link);
}

static void
on_shown (const char *key, const TmapLoadStatus *failure)
{
  Page *page = g_hash_table_lookup (pages, key);
  g_autofree char *reason = failure != NULL ? tmap_load_status_dup_message (*failure) : NULL;
  answer_all (page, failure != NULL ? tmap_request_explain (*failure, reason)
                                    : (TmapMessage){ TMAP_MESSAGE_LINK, .link.url = page->link });
}

static guint32
on_move (const TmapGuestMove *move)
{
  static guint32 n_moves;
  const Page *page = g_hash_table_lookup (pages, move->key);
  TmapMessage request = { TMAP_MESSAGE_GUEST_MOVE, .serial = FIRST_SERIAL | n_moves++,
                          .guest_move = { page->id, move->nick, move->token, move->cell } };
  send_message (&request);
  return request.serial;
}

static void
share (const TmapMessage *message)
{
  const TmapShareRequest *asked = &message->share;
  g_autoptr (GError) error = NULL;
  web = tmap_module_load ("web", &error);
  const char *base =
      web != NULL ? web->listen (asked->listen, asked->url, &(TmapWebOwner){ on_shown, on_move }, &error) : NULL;
  if (base == NULL)
    {
      tmap_request_reply (message, tmap_message_fail (TMAP_FAILURE_OTHER, error->message), send_message);
      return;
    }
  Page *page = g_hash_table_lookup (pages, asked->key);
  if (page == NULL)
    {
      page = g_new (Page, 1);
      *page = (Page){ g_strdup (asked->map.id), NULL, g_array_new (FALSE, FALSE, sizeof (guint32)) };
      g_hash_table_insert (pages, g_strdup (asked->key), page);
    }
  g_free (page->link);
  page->link = g_strconcat (base, asked->key, NULL);
  g_array_append_val (page->unanswered, message->serial);
  g_autoptr (TmapSource) source = tmap_request_dup_source (&asked->map);
  web->show (
      &(TmapSharedMap){ asked->key, *source, asked->map.name, asked->map.tag, asked->map.table, asked->guest_secret });
}

gboolean
tmap_pages_handle (const TmapMessage *message, TmapSendFunc send)
{
  send_message = send;
  if (pages == NULL)
    pages = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_page);
  if (message->kind == TMAP_MESSAGE_SHARE)
    share (message);
  else if (message->kind == TMAP_MESSAGE_UNSHARE && g_hash_table_remove (pages, message->unshare.key))
    web->withdraw (message->unshare.key);
  else if (message->answers >= FIRST_SERIAL && web != NULL)
    web->answer (message->answers, message->kind == TMAP_MESSAGE_FAILED ? message->failed.reason : NULL);
  else
    return message->kind == TMAP_MESSAGE_UNSHARE;
  return TRUE;
}
