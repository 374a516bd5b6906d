/* Where each chat client loads plugins from, and which it accepts. Nothing here writes to a user's profile or starts a
 * client on it. */
#pragma once

#include <glib.h>

typedef struct
{
  const char *name;
  const char *id;          /* its program, and the end of its plugin's package name */
  const char *other_id;    /* another program that is this client, or NULL */
  const char *headers;     /* the package to build against */
  const char *plugin;      /* under an installation's library folder */
  const char *plugin_mark; /* matches in the plugin's file; group 1 is the interface that it was built for */
  const char *interface;   /* what the client calls the version that must match, or NULL if any plugin will do */
  const char *enabling;    /* how to make it load a plugin that is in place, or NULL if it loads them all */
  gboolean (*is_enabled) (void);
  char *(*dup_user_folder) (void);
  /* These two give NULL if @program does not tell. */
  char *(*dup_system_folder) (const char *program);
  char *(*dup_interface) (const char *program);
} TmapDoctorHost;

/* Ended by a row with no name. */
extern const TmapDoctorHost tmap_doctor_hosts[];

/* Group 1 of the first match of @pattern in the bytes of a file, or NULL. */
char *tmap_doctor_search_file (const char *path, const char *pattern);

/* What `@program --version` gives as its number, or NULL. */
char *tmap_doctor_dup_version (const char *program);
