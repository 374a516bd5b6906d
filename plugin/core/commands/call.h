/* What a chat command is, and what it is given. A new one is a function and a row in one of this room's files. */
#pragma once

#include "plugin/core/commands/completion.h"
#include "plugin/core/commands/examples.h"
#include "plugin/core/healing/healer.h"
#include "plugin/core/posting/posting.h"
#include "plugin/core/sharing/guests.h"
#include "plugin/core/sharing/local-picture.h"
#include "plugin/core/views/views.h"

typedef struct TmapCall
{
  TmapClient *client;
  TmapStore *store;
  TmapJoiner *joiner;
  TmapOutbox *outbox;
  TmapSender *sender;
  TmapPosting *posting;
  TmapPreviews *previews;
  TmapViews *views;
  TmapExamples *examples;
  TmapHealer *healer;
  TmapShares *shares;
  TmapGuests *guests;
  TmapLocalPicture *picture;

  TmapPlace place;
  const char *verb; /* the command's name */
  char **words;     /* after the command's name; as many as its row allows, then NULL */
  guint n_words;
} TmapCall;

#define TMAP_ANY_WORDS G_MAXUINT

typedef struct
{
  const char *name;
  const char *usage;
  guint least, most;                                      /* words */
  gboolean (*run) (const TmapCall *call, GError **error); /* an error is printed as it is */
  TmapCompletion completes[2];                            /* the first word, and each later one */
  const char *help;
  const char *words; /* what TMAP_COMPLETE_WORDS offers, with spaces between */
} TmapCommand;

/* Each file's rows, up to one without a name. commands.c lists them in the order of the help. */
extern const TmapCommand tmap_switch_commands[], tmap_map_commands[], tmap_post_commands[], tmap_player_commands[],
    tmap_owner_commands[], tmap_share_commands[], tmap_setting_commands[];

/* The words from @first on as one text, for a name or a file that was typed without quotes; or NULL if there are none.
 */
static inline char *
tmap_call_dup_rest (const TmapCall *call, guint first)
{
  return first < call->n_words ? g_strjoinv (" ", call->words + first) : NULL;
}
