#include "base/link-advice.h"

#include "base/error.h"
#include "base/location.h"
#include "base/text.h"

#define SAMPLE_BYTES 2048
#define QUOTED_CHARS 300

static gboolean
matches (const char *pattern, const char *text)
{
  return g_regex_match_simple (pattern, text, G_REGEX_CASELESS | G_REGEX_RAW | G_REGEX_DOTALL, 0);
}

static gboolean
is_page (GBytes *bytes)
{
  gsize length = 0;
  const char *text = tmap_text_skip_bom (bytes, &length);
  g_autofree char *start = g_strndup (length > 0 ? text : "", MIN (length, SAMPLE_BYTES));
  return matches ("^(?>\\s+|<\\?xml.*?>|<!--.*?-->)*+<(!doctype\\s+html|html|head|body|title|meta|script)\\b", start);
}

/* The first that matches rewrites the link. Sites that people host themselves are told by their paths. */
static char *
dup_raw_link (const char *url)
{
  static const struct
  {
    const char *page, *raw;
  } sites[] = {
    { "^https?://(?:www\\.)?github\\.com/([^/]+/[^/]+)/blob/([^?#]+).*", "https://raw.githubusercontent.com/\\1/\\2" },
    { "^(https?://[^/]+/[^?#]+/)blob(/[^?#]+).*", "\\1raw\\2" },
    { "^(https?://[^/]+/[^/]+/[^/]+/)src(/(?:branch|tag|commit)/[^?#]+).*", "\\1raw\\2" },
    { "^https?://gist\\.github\\.com/([^/]+/[0-9a-f]+)/?(?:[?#].*)?$", "https://gist.githubusercontent.com/\\1/raw" },
    { "^https?://pastebin\\.com/(\\w+)$", "https://pastebin.com/raw/\\1" },
    { "^(https?://(?:www\\.)?dropbox\\.com/.*[?&])dl=0(.*)", "\\1raw=1\\2" },
    { "^https?://imgur\\.com/(\\w+)$", "https://i.imgur.com/\\1.png" },
  };
  for (gsize i = 0; i < G_N_ELEMENTS (sites); i++)
    {
      g_autoptr (GRegex) page = g_regex_new (sites[i].page, G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
      if (g_regex_match (page, url, 0, NULL))
        return g_regex_replace (page, url, -1, 0, sites[i].raw, 0, NULL);
    }
  return NULL;
}

gboolean
tmap_link_check_not_page (GBytes *bytes, const char *location, GError **error)
{
  if (!is_page (bytes))
    return TRUE;
  if (!tmap_location_is_url (location))
    return tmap_fail (error, TMAP_ERROR_INVALID,
                      "found an HTML page; download the file itself, rather than the page that shows it");
  g_autofree char *raw = dup_raw_link (location);
  g_autofree char *quoted = raw != NULL ? tmap_text_clean (raw, QUOTED_CHARS) : NULL;
  return tmap_fail (error, TMAP_ERROR_INVALID, "the link gives an HTML page, not the file itself; use %s%s",
                    quoted != NULL ? "the raw link, " : "the address of the page's raw or download link",
                    quoted != NULL ? quoted : "");
}

const char *
tmap_link_explain_status (const char *url, long status)
{
  static const struct
  {
    long status;
    const char *meaning;
  } meanings[] = {
    { 401, "a login is needed" },
    { 403, "access is forbidden" },
    { 404, "not found" },
    { 407, "the proxy wants a login" },
    { 410, "the file is gone" },
    { 429, "too many requests; wait a little and try again later, or put the file on another host" },
  };
  gboolean is_discord = matches ("^https?://([^/?#]+\\.)?discordapp\\.(com|net)[:/]", url)
                        || matches ("^https?://[^/]+/attachments/\\d+/\\d+/.*[?&]ex=", url);
  if (is_discord && (status == 403 || status == 404 || status == 410))
    return "Discord's links expire after a day; copy a new link from the message, or put the file on another host";
  for (gsize i = 0; i < G_N_ELEMENTS (meanings); i++)
    if (meanings[i].status == status)
      return meanings[i].meaning;
  return status >= 500 ? "a server error" : "expected 200";
}
