#include "plugin/tty/sensor.h"

#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* The answer starts as Alt+Shift+P does. For so long it is taken to be the answer. */
#define ANSWER_DUE_US (10 * G_TIME_SPAN_SECOND)
#define ALT_P_BYTES 2

void
tmap_sensor_init (TmapSensor *sensor)
{
  *sensor =
      (TmapSensor){ tmap_tty_from_name (""), .reader.is_done = TRUE, .tmux_fd = -1, .report = g_string_new (NULL) };
  if (!isatty (STDOUT_FILENO))
    sensor->tty = (TmapTty){ .bars_images = TRUE };
}

void
tmap_sensor_clear (TmapSensor *sensor)
{
  if (sensor->tmux_fd >= 0)
    close (sensor->tmux_fd);
  g_string_free (sensor->report, TRUE);
}

/* Stopping halfway would leave the terminal swallowing all that follows. */
void
tmap_sensor_write (const char *text, gsize length)
{
  /* Irssi's buffer may hold the rest of a sequence whose start has gone out. */
  if (length > 0)
    fflush (stdout);
  while (length > 0)
    {
      ssize_t n_written = write (STDOUT_FILENO, text, length);
      if (n_written < 0 && errno == EAGAIN)
        poll (&(struct pollfd){ STDOUT_FILENO, POLLOUT }, 1, -1);
      else if (n_written < 0 && errno != EINTR)
        return;
      text += MAX (n_written, 0);
      length -= MAX (n_written, 0);
    }
}

static gboolean
is_answer_due (const TmapSensor *sensor)
{
  return g_get_monotonic_time () - sensor->asked_us < ANSWER_DUE_US;
}

void
tmap_sensor_ask (TmapSensor *sensor)
{
  /* The reader picks out one answer at a time. */
  if (!isatty (STDOUT_FILENO) || (!sensor->reader.is_done && is_answer_due (sensor)))
    return;
  sensor->reader = (TmapTtyReader){ 0 };
  sensor->asked_us = g_get_monotonic_time ();
  tmap_sensor_write (TMAP_TTY_QUESTION, strlen (TMAP_TTY_QUESTION));
}

TmapKeyKind
tmap_sensor_take_key (TmapSensor *sensor, char byte)
{
  if (!tmap_tty_reader_feed (&sensor->reader, byte))
    return TMAP_KEY_TYPED;
  TmapTty named = tmap_tty_from_name (sensor->reader.name);
  if (sensor->reader.is_done && !(named.in_tmux && sensor->tty.in_tmux))
    sensor->tty = named;
  return sensor->reader.n_matched >= ALT_P_BYTES + (guint) !is_answer_due (sensor) ? TMAP_KEY_ANSWER
                                                                                   : TMAP_KEY_DOUBTFUL;
}

gboolean
tmap_sensor_ask_tmux (TmapSensor *sensor)
{
  g_auto (GStrv) command = sensor->tty.in_tmux && sensor->tmux_fd < 0 ? tmap_tty_dup_tmux_command () : NULL;
  g_string_truncate (sensor->report, command != NULL ? 0 : sensor->report->len);
  return command != NULL
         && g_spawn_async_with_pipes (NULL, command, NULL,
                                      G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL | G_SPAWN_CLOEXEC_PIPES, NULL,
                                      NULL, NULL, NULL, &sensor->tmux_fd, NULL, NULL);
}

gboolean
tmap_sensor_read_tmux (TmapSensor *sensor)
{
  char buffer[1024];
  ssize_t n_read = read (sensor->tmux_fd, buffer, sizeof buffer);
  g_string_append_len (sensor->report, buffer, MAX (n_read, 0));
  return n_read == 0 || (n_read < 0 && errno != EINTR);
}

void
tmap_sensor_end_tmux (TmapSensor *sensor)
{
  close (sensor->tmux_fd);
  sensor->tmux_fd = -1;
  if (sensor->tty.in_tmux)
    sensor->tty = tmap_tty_from_tmux (sensor->report->str);
}
