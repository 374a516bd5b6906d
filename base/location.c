#include "base/location.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"

#include <arpa/inet.h>
#include <string.h>

#define QUOTED_CHARS 80
#define URI_FLAGS (G_URI_FLAGS_ENCODED | G_URI_FLAGS_PARSE_RELAXED)

static gboolean
has_prefix (const char *text, const char *prefix)
{
  return text != NULL && g_ascii_strncasecmp (text, prefix, strlen (prefix)) == 0;
}

gboolean
tmap_location_is_url (const char *location)
{
  return has_prefix (location, "http://") || has_prefix (location, "https://");
}

gboolean
tmap_location_is_builtin (const char *location)
{
  return has_prefix (location, TMAP_BUILTIN_PREFIX);
}

gboolean
tmap_location_is_path (const char *location)
{
  return location != NULL && location[0] == '/';
}

static gpointer
refuse (const char *reference, const char *reason, GError **error)
{
  g_autofree char *quoted = tmap_text_clean (reference, QUOTED_CHARS);
  return tmap_fail_null (error, TMAP_ERROR_INVALID, "'%s' %s", quoted, reason);
}

/* People write spaces and accents in URLs as they do in file names. */
static char *
escape_url (const char *url)
{
  return g_uri_escape_string (
      url, G_URI_RESERVED_CHARS_GENERIC_DELIMITERS G_URI_RESERVED_CHARS_SUBCOMPONENT_DELIMITERS "%", FALSE);
}

static char *
resolve_on_disk (const char *base, const char *reference, GError **error)
{
  if (has_prefix (reference, "file:"))
    return g_filename_from_uri (reference, NULL, error);
  g_autofree char *folder = g_path_get_dirname (base);
  return g_canonicalize_filename (reference, folder);
}

char *
tmap_location_resolve (const char *base, const char *reference, GError **error)
{
  g_autofree char *trimmed = g_strstrip (g_strdup (reference));
  if (*trimmed == '\0')
    return tmap_fail_null (error, TMAP_ERROR_INVALID, "a file's location is empty");
  if (tmap_location_is_builtin (trimmed))
    return g_ascii_strdown (trimmed, -1);
  if (tmap_location_is_url (trimmed))
    return escape_url (trimmed);

  g_strdelimit (trimmed, "\\", '/');
  const char *scheme = g_uri_peek_scheme (trimmed);
  gboolean is_foreign = scheme != NULL && strlen (scheme) > 1 && strstr (trimmed, "://") != NULL;
  if (tmap_location_is_path (base) && (!is_foreign || has_prefix (trimmed, "file:")))
    return resolve_on_disk (base, trimmed, error);
  if (is_foreign && !has_prefix (trimmed, "file:"))
    return refuse (trimmed, "cannot be downloaded: only http and https can", error);
  if (scheme != NULL || !tmap_location_is_url (base))
    return refuse (
        trimmed,
        "is a local file, which a map from chat or the web may not use; expected an http or https URL or builtin:NAME",
        error);

  g_autofree char *escaped = escape_url (trimmed);
  /* GLib's relaxed parser ends a host at ';' and then trips over the path that is left. */
  if (g_str_has_prefix (escaped, "//"))
    return g_strconcat (g_uri_peek_scheme (base), ":", escaped, NULL);
  char *url = g_uri_resolve_relative (base, escaped, URI_FLAGS, NULL);
  return url != NULL ? url : refuse (trimmed, "is not a valid link", error);
}

char *
tmap_location_dup_reference (const char *base, const char *location)
{
  if (!tmap_location_is_path (location))
    return g_strdup (location);
  gsize shared = 0;
  for (gsize i = 0; base[i] != '\0' && base[i] == location[i]; i++)
    if (base[i] == '/')
      shared = i + 1;
  /* Without a folder in front, a name with a colon could be read as a scheme. */
  GString *reference = g_string_new (strchr (location + shared, ':') != NULL ? "./" : "");
  for (const char *slash = base + shared; (slash = strchr (slash, '/')) != NULL; slash++)
    g_string_append (reference, "../");
  return g_string_free (g_string_append (reference, location + shared), FALSE);
}

char *
tmap_location_from_user (const char *text)
{
  if (tmap_location_is_url (text) || tmap_location_is_builtin (text))
    return tmap_location_resolve (NULL, text, NULL);
  /* A file manager gives a file that is dragged or copied as a file: URL. */
  g_autofree char *dragged = g_filename_from_uri (text, NULL, NULL);
  if (dragged != NULL)
    return g_canonicalize_filename (dragged, NULL);
  if (g_str_has_prefix (text, "~/"))
    return g_canonicalize_filename (text + 2, g_get_home_dir ());
  return g_canonicalize_filename (text, NULL);
}

gboolean
tmap_location_check_typed (const char *text, GError **error)
{
  g_autofree char *scheme = g_uri_parse_scheme (text);
  g_autofree char *path = g_filename_from_uri (text, NULL, NULL);
  return scheme == NULL || path != NULL || !g_str_has_prefix (text + strlen (scheme), "://")
         || tmap_location_is_url (text)
         || tmap_fail (error, TMAP_ERROR_INVALID,
                       "found a URL with the scheme %s; expected http, https or a file's path", scheme);
}

char *
tmap_location_dup_whole_name (const char *location)
{
  gboolean is_url = tmap_location_is_url (location);
  g_autofree char *path = g_strndup (location, strcspn (location, is_url ? "?#" : ""));
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *unescaped = is_url ? g_uri_unescape_string (name, NULL) : NULL;
  return g_strdup (unescaped != NULL ? unescaped : name);
}

char *
tmap_location_dup_name (const char *location)
{
  g_autofree char *name = tmap_location_dup_whole_name (location);
  return tmap_text_clean (name, QUOTED_CHARS);
}

/* The host as libcurl will read it, so that consent is asked for the address that a connection would go to. */
static char *
normalise_host (const char *host)
{
  char text[INET6_ADDRSTRLEN];
  struct in6_addr v6;
  struct in_addr v4;
  if (inet_pton (AF_INET6, host, &v6) == 1)
    return g_strdup_printf ("[%s]", inet_ntop (AF_INET6, &v6, text, sizeof text));
  for (const char *p = host; *p != '\0'; p++)
    if (!g_ascii_isalnum (*p) && strchr ("-._", *p) == NULL)
      return NULL;
  if (inet_aton (host, &v4) != 0)
    return g_strdup (inet_ntop (AF_INET, &v4, text, sizeof text));
  return *host != '\0' ? g_ascii_strdown (host, -1) : NULL;
}

static char *
split_url (const char *url, int *port, GError **error)
{
  g_autofree char *user = NULL;
  g_autofree char *host = NULL;
  if (!tmap_location_is_url (url))
    return refuse (url, "cannot be downloaded: only http and https can", error);
  if (!g_uri_split (url, G_URI_FLAGS_ENCODED | G_URI_FLAGS_NON_DNS, NULL, &user, &host, port, NULL, NULL, NULL, NULL)
      || host == NULL || *port == 0)
    return refuse (url, "is not a valid link", error);
  if (user != NULL)
    return tmap_fail_null (error, TMAP_ERROR_INVALID,
                           "a link holds a user name or password; expected one without credentials");
  if (strlen (host) > TMAP_MAX_HOST_BYTES)
    return tmap_fail_null (error, TMAP_ERROR_INVALID, "a host's name has %zu bytes; the limit is %d", strlen (host),
                           TMAP_MAX_HOST_BYTES);
  char *normal = normalise_host (host);
  return normal != NULL ? normal
                        : refuse (host, "is not a host: expected ASCII letters, digits, dots and hyphens", error);
}

char *
tmap_location_dup_origin (const char *url, GError **error)
{
  int port = -1;
  g_autofree char *host = split_url (url, &port, error);
  if (host == NULL)
    return NULL;
  return g_strdup_printf ("%s:%d", host, port > 0 ? port : has_prefix (url, "https") ? 443 : 80);
}

char *
tmap_origin_dup_label (const char *origin)
{
  if (g_str_has_suffix (origin, ":80") || g_str_has_suffix (origin, ":443"))
    return g_strndup (origin, strrchr (origin, ':') - origin);
  return g_strdup (origin);
}

char *
tmap_origin_parse_pattern (const char *text, GError **error)
{
  gboolean is_bare_v6 = strchr (text, ':') != NULL && g_hostname_is_ip_address (text);
  g_autofree char *url = tmap_location_is_url (text) ? g_strdup (text)
                         : is_bare_v6                ? g_strconcat ("http://[", text, "]", NULL)
                                                     : g_strconcat ("http://", text, NULL);
  int port = -1;
  g_autofree char *host =
      strstr (text, "://") == NULL || tmap_location_is_url (text) ? split_url (url, &port, NULL) : NULL;
  if (host == NULL)
    return refuse (text, "is not a host: expected HOST or HOST:PORT", error);
  return port > 0 ? g_strdup_printf ("%s:%d", host, port) : g_steal_pointer (&host);
}

gboolean
tmap_origin_matches (const char *origin, const char *const *patterns)
{
  g_autofree char *label = tmap_origin_dup_label (origin);
  return patterns != NULL && (g_strv_contains (patterns, origin) || g_strv_contains (patterns, label));
}

gboolean
tmap_location_names_picture (const char *file_name)
{
  return g_regex_match_simple ("\\.(png|jpe?g|webp|gif|bmp)$", file_name, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}
