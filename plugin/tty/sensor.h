/* Keeps track of the terminal that a chat client runs in, without ever waiting for it. The terminal's answer arrives
 * among the user's keys, however late, and tmux's through a pipe. */
#pragma once

#include "base/tty/terminal.h"

typedef enum
{
  TMAP_KEY_TYPED,
  TMAP_KEY_DOUBTFUL, /* the user's, unless those that follow turn out to be the answer */
  TMAP_KEY_ANSWER,   /* keep it, and any doubtful ones before it, from the client */
} TmapKeyKind;

typedef struct
{
  TmapTty tty;
  TmapTtyReader reader;
  gint64 asked_us;
  int tmux_fd; /* -1 unless tmux is being asked */
  GString *report;
} TmapSensor;

void tmap_sensor_init (TmapSensor *sensor);
void tmap_sensor_clear (TmapSensor *sensor);

/* Writes to the terminal. Call it only between the client's own updates of the screen. */
void tmap_sensor_write (const char *text, gsize length);

/* Asks the terminal for its name. */
void tmap_sensor_ask (TmapSensor *sensor);
/* Takes a byte of the client's input. The last one of the answer may change .tty. */
TmapKeyKind tmap_sensor_take_key (TmapSensor *sensor, char byte);

/* Starts asking tmux, and returns TRUE if there is one to ask. Watch .tmux_fd then. */
gboolean tmap_sensor_ask_tmux (TmapSensor *sensor);
/* Call it when .tmux_fd is readable. Once it returns TRUE, stop watching and call the next. */
gboolean tmap_sensor_read_tmux (TmapSensor *sensor);
void tmap_sensor_end_tmux (TmapSensor *sensor);
