/* Several people in one channel, each with a core and a store of their own. The server puts their lines in one order,
 * but each sees their own at once. */
#pragma once

#include "table/table.h"
#include "tests/unit/plugin/core/fake.h"

#define PARTY_SIZE 5
/* Long enough for one line to be sent. */
#define PARTY_TICK_MS 100

typedef struct
{
  Fake *fake;
  char *folder;
  guint n_relayed; /* of the lines that they have sent */
  guint n_read;    /* of the channel's lines */
} Member;

typedef struct
{
  guint member;
  const char *nick;
  char *text;
} Said;

typedef struct
{
  Member members[PARTY_SIZE]; /* called gm, ann, bob, cy and dee */
  GArray *log;                /* of Said */
} Party;

Party *party_new (void);
void party_free (Party *party);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Party, party_free)

void party_restart (Member *member);

/* Posts @tag as if it were read from the file @path, and returns what was shown. */
const char *party_post (Member *member, const TmapTag *tag, const char *path, const char *options);

/* Passes one line to the server, or one from it. FALSE if there is none. */
gboolean party_relay (Party *party, guint member);
gboolean party_read (Party *party, guint member);

/* Until every line has been sent and read. */
void party_settle (Party *party);

/* Types "\tilemap @command", settles, and returns what the command itself showed, lent until the next. */
const char *party_do (Party *party, guint member, const char *command);

void party_rename (Party *party, guint member, const char *nick);

/* The table of the latest map, or NULL. */
TmapTable *party_dup_table (Member *member);

/* Its cells, fog and tokens as text, to compare. */
char *party_describe (Member *member);

/* A map of two layers, with tiles that @seed chooses. */
TmapTag *party_make_map (TmapSize size, guint32 seed);
