/* What more than one adapter needs in order to translate. */
#pragma once

#include "plugin/core/core.h"

#define TMAP_PLUGIN_DESCRIPTION "Shows <tilemap> tags in chat as maps to play on"

typedef enum
{
  TMAP_PROXY_NONE,
  TMAP_PROXY_HTTP,
  TMAP_PROXY_SOCKS4,
  TMAP_PROXY_SOCKS5,
  TMAP_PROXY_OTHER,
} TmapProxyKind;

/* A client's proxy settings. Any string may be NULL. */
typedef struct
{
  TmapProxyKind kind;
  const char *host;
  int port;
  const char *user, *password;
} TmapProxy;

/* The answer to TmapHost.dup_proxy(). Settings that name no usable proxy give NULL, never a direct connection. */
char *tmap_adapter_dup_proxy_url (TmapProxy proxy);

/* Appends one row of a mosaic or a plan, as one word that ends in the window's own colours. */
void tmap_adapter_append_row (GString *out, const TmapPicture *picture, int row, TmapPen pen);

/* The words of @span. Those of the core cannot hold a line break or a formatting code. */
char *tmap_adapter_dup_span_text (const TmapSpan *span);

/* Whether @line is the sender's @text and nothing else, so that the client's original can be shown. */
gboolean tmap_adapter_is_unchanged (TmapShown line, const char *text);

/* The map id that follows @prefix in @word, or NULL. */
char *tmap_adapter_dup_id (const char *word, const char *prefix);

/* Offers each line of typed or pasted @text to tmap_core_input(). Returns the lines that are left to send, perhaps "",
 * or NULL if none was ours. Lines end in @separator. @dup_plain removes the client's markup from one, unless NULL. */
char *tmap_adapter_filter_input (TmapCore *core, TmapPlace place, const char *text, const char *separator,
                                 char *(*dup_plain) (const char *line));

/* The words that can complete the end of @input, or NULL unless it is one of our commands. */
GStrv tmap_adapter_list_completions (TmapCore *core, TmapPlace place, const char *input);

/* For a client that does not complete arguments itself: @input after the Tab key, or NULL if it is not ours. Where Tab
 * can add nothing, *@choices lists the words that fit; otherwise it is NULL. */
char *tmap_adapter_complete (TmapCore *core, TmapPlace place, const char *input, char **choices);

/* The commands and numerics that the core follows: changes of nick, arrivals, and refusals of a message. */
extern const char *const tmap_adapter_server_verbs[];

/* Tells the core of @raw, a line from an IRC server, if it is one of those. */
void tmap_adapter_follow_nick (TmapCore *core, const char *network, const char *raw);
