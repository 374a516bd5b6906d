/* People in one channel, each with a real core and a store of their own, on connections that can go wrong in every way.
 * One clock, which the test moves, drives them all. Each connection keeps the order of its lines. */
#pragma once

#include "plugin/core/core.h"
#include "table/table.h"

#define WORLD_PLACE ((TmapPlace){ "net", "#maps" })
#define WORLD_SIZE 6

typedef struct World World;

typedef struct
{
  World *world;
  TmapCore *core;
  char *folder;
  const char *nick;
  const char *account, *address; /* as the others' clients know them, or NULL */
  GString *screen;

  gboolean is_connected;
  gboolean is_cut_off; /* the connection is dead, and the client has not noticed */
  gboolean is_muted;   /* the server refuses their lines */
  gboolean has_echo;   /* the client shows their lines only when the server sends them back */
  gboolean is_bridged; /* they are on another network, which the nick "bridge" joins to this one */
  int lag_ms;          /* each way, at most */
  /* The next line that holds this is lost on its way from, or to, this person. */
  const char *lose_sent, *lose_received;

  gint64 timer_ms, up_ms, down_ms;
} Person;

typedef struct
{
  Person *person;
  gint64 time_ms;
  char *text;
} Sent;

struct World
{
  Person people[WORLD_SIZE]; /* called gm, ann, bob, cy, dee and eve */
  GArray *sent;              /* of Sent: all that was handed to the clients */
  gint64 now_ms;
  GRand *random;
  int loss_percent, repeat_percent; /* on each connection, each way */
  GQueue events;
  const struct Event *arriving; /* while a client takes it */
  GPtrArray *log;               /* what the server has passed on, as pairs of a nick and a text */
};

/* Everyone is connected, and has the usual settings but for previews. */
World *world_new (guint32 seed);
void world_free (World *world);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (World, world_free)

void world_run (World *world, int duration_ms);

/* Types "\tilemap" and the rest, and returns what that showed at once, lent until more is shown. */
const char *world_type (Person *person, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Posts @map as the editor does. */
void world_post (Person *person, const TmapTag *map, gboolean fog);

/* A line from someone who has no core. */
void world_say (World *world, const char *nick, const char *text);

/* A line from the server to all who are connected, such as ":ann!u@h JOIN #maps". */
void world_announce (World *world, const char *format, ...) G_GNUC_PRINTF (2, 3);

void world_disconnect (Person *person);
void world_connect (Person *person, const char *nick);
void world_rename (Person *person, const char *nick);
void world_restart (Person *person);

/* Gives @person the channel's last @n_lines again, as a bouncer does. */
void world_play_back (Person *person, guint n_lines);

/* The table in play, or NULL. */
TmapTable *world_dup_table (Person *person);

/* All of that table that players see, as text to compare. */
char *world_describe (Person *person);

/* The first person whose table is not the owner's, or is out of date; or NULL. */
Person *world_find_odd (World *world);

/* How many of the lines since @first that @person (NULL: anybody) sent hold @text. */
guint world_count_sent (const World *world, guint first, const Person *person, const char *text);
