/* The web module: the shared maps, and what each address gives.
 *
 *   KEY                   the page
 *   KEY.json?have=MARK    its state, as soon as that has another mark
 *   KEY.MARK.png          its picture, or KEY.MARK.jpeg
 *   KEY.move?token&x&y    a guest's move, by POST
 */
#include "viewer/web-module.h"

#include "base/keys.h"
#include "base/limits.h"
#include "viewer/web/assets.h"
#include "viewer/web/press.h"
#include "viewer/web/server.h"

#include <microhttpd.h>
#include <string.h>

#define GONE "This map is not shared, or not any more."

typedef struct
{
  gint64 second;
  guint n_requests; /* in that second */
} Rate;

typedef struct
{
  char *key;
  Rate rate; /* its own, so that a flood by someone without the link leaves the page alone */
  char *guest_secret;
  TmapPress *press;
  TmapEdition *edition; /* NULL until the first is drawn */
  GQueue followers;     /* the visits that wait for the next */
} Share;

static struct
{
  char *address, *url;
  guint16 port;
  TmapWebOwner owner;
  GHashTable *shares; /* by key */
  GQueue movers;      /* the visit whose move the owner has, if any */
  guint32 move_number;
  Rate rate; /* of all that is not for a shared map */
} site;

/* Answers */

static void
send_text (TmapVisit *visit, const char *type, const char *text)
{
  g_autoptr (GBytes) body = g_bytes_new (text, strlen (text));
  tmap_visit_reply (visit, (TmapReply){ MHD_HTTP_OK, type, body });
}

static void
send_picture (TmapVisit *visit, const TmapEdition *edition, gboolean is_marked)
{
  g_autofree char *type = g_strconcat ("image/", edition->poster.type, NULL);
  tmap_visit_reply (visit, (TmapReply){ MHD_HTTP_OK, type, edition->poster.file, is_marked });
}

static void
send_page (TmapVisit *visit, const Share *share)
{
  const TmapEdition *edition = share->edition;
  g_autofree char *head =
      edition == NULL ? g_strdup ("<title>Map</title>")
                      : g_markup_printf_escaped ("<title>%s</title>\n<meta property=\"og:title\" content=\"%s\">\n"
                                                 "<meta property=\"og:description\" content=\"%s\">\n"
                                                 "<meta property=\"og:image\" content=\"%s%s.%s.%s\">",
                                                 edition->name, edition->name, edition->summary, site.url, share->key,
                                                 edition->mark, edition->poster.type);
  g_autoptr (GString) page = g_string_new (tmap_page_html);
  g_string_replace (page, "<title></title>", head, 1);
  send_text (visit, "text/html; charset=utf-8", page->str);
}

static void
send_state (TmapVisit *visit, Share *share)
{
  if (share->edition == NULL || g_strcmp0 (tmap_visit_get_argument (visit, "have"), share->edition->mark) == 0)
    tmap_visit_wait (visit, &share->followers, MHD_HTTP_NO_CONTENT);
  else
    tmap_visit_reply (visit, (TmapReply){ MHD_HTTP_OK, "application/json", share->edition->json });
}

static double
get_number (TmapVisit *visit, const char *name)
{
  const char *text = tmap_visit_get_argument (visit, name);
  return text != NULL ? g_ascii_strtod (text, NULL) : -1;
}

/* The pass comes in a header of our own, which a browser lets no other site send. */
static void
take_move (TmapVisit *visit, const Share *share)
{
  const char *pass = tmap_visit_get_header (visit, "Tilemap-Pass");
  g_autofree char *nick =
      pass != NULL && share->guest_secret != NULL ? tmap_pass_dup_nick (share->guest_secret, pass) : NULL;
  TmapGuestMove move = { share->key, nick, tmap_visit_get_argument (visit, "token") };
  if (nick == NULL)
    tmap_visit_say (visit, MHD_HTTP_FORBIDDEN,
                    "This link cannot move tokens. Type !join in the channel for a new one.");
  else if (move.token == NULL || !g_utf8_validate (move.token, -1, NULL)
           || !tmap_edition_find_cell (share->edition, (TmapPoint){ get_number (visit, "x"), get_number (visit, "y") },
                                       &move.cell))
    tmap_visit_say (visit, MHD_HTTP_BAD_REQUEST, "That is outside the map.");
  else if (site.movers.head != NULL)
    tmap_visit_say (visit, MHD_HTTP_TOO_MANY_REQUESTS, "Another move was just being made. Try again.");
  else
    {
      tmap_visit_wait (visit, &site.movers, MHD_HTTP_GATEWAY_TIMEOUT);
      site.move_number = site.owner.move (&move);
    }
}

static void
answer (guint32 number, const char *refusal)
{
  if (site.movers.head != NULL && number == site.move_number)
    tmap_visit_say (site.movers.head->data, refusal != NULL ? MHD_HTTP_CONFLICT : MHD_HTTP_OK,
                    refusal != NULL ? refusal : "");
}

static gboolean
take_request (Rate *rate)
{
  gint64 second = g_get_monotonic_time () / G_USEC_PER_SEC;
  *rate = (Rate){ second, second == rate->second ? rate->n_requests + 1 : 1 };
  return rate->n_requests <= TMAP_MAX_WEB_REQUESTS_A_SECOND;
}

static void
send_asset (TmapVisit *visit, const char *name)
{
  static const struct
  {
    const char *name, *type, *text;
  } assets[] = {
    { "page.css", "text/css", tmap_page_css },
    { "page.js", "text/javascript", tmap_page_js },
    { "view.js", "text/javascript", tmap_view_js },
  };
  gsize i = 0;
  while (i < G_N_ELEMENTS (assets) && !g_str_equal (name, assets[i].name))
    i++;
  if (i < G_N_ELEMENTS (assets))
    send_text (visit, assets[i].type, assets[i].text);
  else
    tmap_visit_say (visit, MHD_HTTP_NOT_FOUND, GONE);
}

static void
route (TmapVisit *visit, const char *name, gboolean is_post)
{
  g_autofree char *key = g_strndup (name, TMAP_KEY_CHARS);
  const char *rest = name + strlen (key);
  Share *share = g_hash_table_lookup (site.shares, key);
  const TmapEdition *edition = share != NULL ? share->edition : NULL;
  if (!take_request (share != NULL ? &share->rate : &site.rate))
    tmap_visit_say (visit, MHD_HTTP_TOO_MANY_REQUESTS, "There are too many requests. Try again in a moment.");
  else if (share == NULL)
    send_asset (visit, name);
  else if (!is_post && *rest == '\0')
    send_page (visit, share);
  else if (!is_post && g_str_equal (rest, ".json"))
    send_state (visit, share);
  else if (edition != NULL && !is_post && (g_str_has_suffix (rest, ".png") || g_str_has_suffix (rest, ".jpeg")))
    send_picture (visit, edition, g_str_has_prefix (rest + 1, edition->mark));
  else if (edition != NULL && is_post && g_str_equal (rest, ".move"))
    take_move (visit, share);
  else
    tmap_visit_say (visit, MHD_HTTP_NOT_FOUND, GONE);
}

/* Shares */

static void
take_edition (TmapEdition *edition, const TmapLoadStatus *failure, gpointer data)
{
  Share *share = data;
  gboolean is_news = edition != NULL && (share->edition == NULL || !g_str_equal (edition->mark, share->edition->mark));
  if (edition != NULL)
    {
      g_clear_pointer (&share->edition, tmap_edition_free);
      share->edition = edition;
    }
  while (is_news && share->followers.head != NULL)
    tmap_visit_reply (share->followers.head->data, (TmapReply){ MHD_HTTP_OK, "application/json", edition->json });
  site.owner.shown (share->key, failure);
}

static void
free_share (gpointer data)
{
  Share *share = data;
  while (share->followers.head != NULL)
    tmap_visit_say (share->followers.head->data, MHD_HTTP_NOT_FOUND, GONE);
  tmap_press_free (share->press);
  g_clear_pointer (&share->edition, tmap_edition_free);
  g_free (share->guest_secret);
  g_free (share->key);
  g_free (share);
}

static void
show (const TmapSharedMap *map)
{
  Share *share = g_hash_table_lookup (site.shares, map->key);
  if (share == NULL)
    {
      share = g_new (Share, 1);
      *share = (Share){ .key = g_strdup (map->key), .press = tmap_press_new (take_edition, share) };
      g_hash_table_insert (site.shares, share->key, share);
    }
  g_free (share->guest_secret);
  share->guest_secret = g_strdup (map->guest_secret);
  tmap_press_run (share->press, map);
}

static void
stop (void)
{
  tmap_server_stop ();
  g_clear_pointer (&site.address, g_free);
}

static void
withdraw (const char *key)
{
  if (site.shares != NULL && g_hash_table_remove (site.shares, key) && g_hash_table_size (site.shares) == 0)
    stop ();
}

static const char *
start (const char *address, const char *url, const TmapWebOwner *owner, GError **error)
{
  if (site.shares == NULL)
    site.shares = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, free_share);
  site.owner = *owner;
  if (g_strcmp0 (address, site.address) != 0)
    {
      stop ();
      if ((site.port = tmap_server_start (address, route, error)) == 0)
        return NULL;
      site.address = g_strdup (address);
    }
  g_free (site.url);
  site.url = url != NULL
                 ? g_strconcat (url, g_str_has_suffix (url, "/") ? "" : "/", NULL)
                 : g_strdup_printf ("http://%.*s:%u/", (int) (strrchr (address, ':') - address), address, site.port);
  return site.url;
}

const TmapWebModule tmap_module_web = { .listen = start, .show = show, .withdraw = withdraw, .answer = answer };
