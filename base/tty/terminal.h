/* Which terminal the user is at, and whether it shows pictures by Unicode placeholders. The environment cannot tell:
 * SSH drops most of it, and tmux keeps that of an earlier terminal. So the terminal is asked for its name, and tmux for
 * the name of the one beyond it. */
#pragma once

#include "base/shapes.h"

#define TMAP_TTY_QUESTION "\033[>0q"
#define TMAP_TTY_NAME_BYTES 64

typedef struct
{
  gboolean shows_images; /* it is known to */
  gboolean bars_images;  /* it is known that none can get through, whatever the terminal */
  gboolean in_tmux;
  gboolean may_hide;     /* tmux drops what a pane sends while it is out of sight */
  gboolean is_hidden;    /* what is sent now may be lost, because tmux's pane is out of sight */
  guint viewers;         /* changes when another terminal attaches to tmux, which then lacks the images */
  TmapSize character_px; /* as tmux knows it, which may tell its panes an older one; or 0 */
  const char *advice;    /* static: what would give pictures, or more reliable ones; or NULL */
} TmapTty;

/* @name is the answer to TMAP_TTY_QUESTION, or "" for none. If the result is .in_tmux, ask tmux next. */
TmapTty tmap_tty_from_name (const char *name);

/* The command that asks the tmux in which this process runs, or NULL if it runs in none on this machine. */
GStrv tmap_tty_dup_tmux_command (void);
/* From what that printed, which may be nothing. */
TmapTty tmap_tty_from_tmux (const char *report);

/* Picks the answer to TMAP_TTY_QUESTION out of the user's keys. Starts as all zeros. */
typedef struct
{
  guint n_matched; /* bytes of the answer's start */
  gboolean is_ending, is_done;
  char name[TMAP_TTY_NAME_BYTES];
} TmapTtyReader;

/* Whether @byte is, or may yet turn out to be, part of the answer. */
gboolean tmap_tty_reader_feed (TmapTtyReader *reader, char byte);

/* For a program that does not read the keyboard otherwise: asks, and waits for the answers. With no terminal on
 * standard output it goes by the environment. Sets *@has_sixels, unless that is NULL. */
TmapTty tmap_tty_ask (gboolean *has_sixels);

/* The terminal on standard output, in characters; 80 by 24 if there is none. *@character_px is 8 by 16 if unknown. */
TmapSize tmap_tty_measure (TmapTty tty, TmapSize *character_px);
