/* The subcommands of the program, and the options that they share. */
#pragma once

#include "base/shapes.h"

typedef enum
{
  TMAP_EXIT_DONE = 0,
  TMAP_EXIT_FAILED = 1,
  TMAP_EXIT_USAGE = 2,
  TMAP_EXIT_CONSENT = 3,
} TmapExit;

/* The options of every command that takes a map. */
typedef struct
{
  GStrv reading; /* as in map/options.h */
  GStrv hosts;
  gboolean strict;
} TmapMapOptions;

typedef struct
{
  const char *name;
  const char *usage;   /* what follows the name */
  const char *summary; /* NULL hides the command from the help */
  int min_operands, max_operands;
  gboolean takes_map;
  const GOptionEntry *entries;        /* its own options, or NULL */
  const GOptionEntry *shared_entries; /* more, or NULL */
  /* @operand is NULL if none was given. The error's code decides the exit status; FALSE with no error is a plain 1. */
  gboolean (*run) (const char *operand, const TmapMapOptions *options, GError **error);
} TmapCliCommand;

extern const TmapCliCommand tmap_cli_render;
extern const TmapCliCommand tmap_cli_info;
extern const TmapCliCommand tmap_cli_view;
extern const TmapCliCommand tmap_cli_show;
extern const TmapCliCommand tmap_cli_tag;
extern const TmapCliCommand tmap_cli_edit;
extern const TmapCliCommand tmap_cli_watch;
extern const TmapCliCommand tmap_cli_web;
extern const TmapCliCommand tmap_cli_tiles;
extern const TmapCliCommand tmap_cli_doctor;
extern const TmapCliCommand tmap_cli_serve;

#define TMAP_OPTION_MAX_TIME_MS (G_GINT64_CONSTANT (1) << 52)

/* These read an option's value, leave the result alone if @text is NULL, and fail with TMAP_ERROR_USAGE. */
gboolean tmap_option_parse_integer (const char *option, const char *text, gint64 min, gint64 max, gint64 *value,
                                    GError **error);
gboolean tmap_option_parse_scale (const char *text, double *scale, GError **error);
gboolean tmap_option_parse_crop (const char *text, TmapRect *crop, GError **error);

/* Prints "tilemap: " and one cleaned line on standard error. */
void tmap_cli_say (const char *format, ...) G_GNUC_PRINTF (1, 2);
