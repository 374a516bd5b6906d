/* The bar above the map that asks for consent, shows a download's progress, or says why loading failed. It never takes
 * the focus and has no default button, so no key meant for something else can answer it. */
#include "base/error.h"
#include "base/location.h"
#include "base/text.h"
#include "viewer/window/parts/parts.h"
#include "viewer/window/shell/feed.h"
#include "viewer/window/widgets.h"

#define SLOW_DOWNLOAD_MS 400
#define SWITCH_PAUSE_US G_USEC_PER_SEC
#define MAX_SENDER_CHARS 40
#define MAX_REASON_CHARS 300
#define MAX_LINES 6

typedef enum
{
  BUTTON_ONCE = 1,
  BUTTON_ALWAYS,
  BUTTON_NO,
  BUTTON_CANCEL,
  BUTTON_RETRY,
  BUTTON_FILE,
  BUTTON_HIDE,
  N_BUTTONS
} Button;

#define WITH(button) (1u << (button))

static const char *const button_labels[N_BUTTONS] = {
  [BUTTON_ONCE] = "Download _once",
  [BUTTON_ALWAYS] = "_Always for this host",
  [BUTTON_NO] = "_No",
  [BUTTON_CANCEL] = "_Cancel",
  [BUTTON_RETRY] = "_Retry",
  [BUTTON_FILE] = "Use a local _file…",
  [BUTTON_HIDE] = "_Hide",
};

/* What the bar says. */
typedef struct
{
  GtkMessageType type;
  char *heading, *detail;
  char *command; /* for the user to type, or NULL */
  guint buttons;
  const char *reminder; /* labels the way back, once the bar has been put away */
} Notice;

typedef struct
{
  TmapWindow *window;
  TmapFeed *feed;
  GtkWidget *widget, *heading, *detail, *command, *progress, *reminder; /* made when first needed */
  GtkWidget *buttons[N_BUTTONS];
  char *dismissed; /* the heading of the notice that was put away */
  char *asked;     /* the origin of the latest question, until it is answered */
  gint64 deaf_until_us;
  guint slow_timer;
  gboolean is_slow;
  GtkFileChooserNative *chooser;
  char *replaced; /* the location that the chooser finds a stand-in for */
} Bar;

static void refresh (gpointer data);

static void
notice_clear (Notice *notice)
{
  g_free (notice->heading);
  g_free (notice->detail);
  g_free (notice->command);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Notice, notice_clear)

static Notice
word_question (const Bar *bar, const TmapLoadStatus *status)
{
  const TmapChatMap *chat = tmap_window_get_chat (bar->window);
  g_autofree char *host = tmap_origin_dup_label (status->origin);
  g_autofree char *sender =
      chat != NULL && chat->sender != NULL ? tmap_text_clean (chat->sender, MAX_SENDER_CHARS) : NULL;
  g_autofree char *whose = sender != NULL ? g_strdup_printf ("The map from %s", sender) : g_strdup ("This map");
  return (Notice){
    .type = GTK_MESSAGE_QUESTION,
    .heading = g_strdup_printf ("Download from %s?", host),
    .detail = g_strdup_printf ("%s needs %s from there. That host will see your IP address.", whose,
                               status->is_sheet ? "its tiles" : "a file"),
    .buttons = WITH (BUTTON_ONCE) | WITH (BUTTON_ALWAYS) | WITH (BUTTON_NO),
    .reminder = "_Download…",
  };
}

static Notice
word_progress (const TmapLoadStatus *status)
{
  g_autofree char *host = status->origin != NULL ? tmap_origin_dup_label (status->origin) : g_strdup ("the web");
  g_autofree char *received = g_format_size (status->received_bytes);
  g_autofree char *total = g_format_size (status->total_bytes);
  return (Notice){
    .type = GTK_MESSAGE_INFO,
    .heading = g_strdup_printf ("Downloading from %s", host),
    .detail = status->total_bytes > 0 ? g_strdup_printf ("%s of %s", received, total) : g_strdup (received),
    .buttons = WITH (BUTTON_CANCEL),
  };
}

static Notice
word_failure (const Bar *bar, const TmapLoadStatus *status)
{
  Notice notice = { .type = GTK_MESSAGE_WARNING, .buttons = WITH (BUTTON_HIDE), .reminder = "_Details…" };
  if (status->is_sheet && status->location != NULL)
    notice.buttons |= WITH (BUTTON_FILE);
  if (status->error->code == TMAP_ERROR_ADDRESS && status->origin != NULL)
    {
      gboolean is_from_chat = tmap_window_get_chat (bar->window) != NULL;
      notice.heading = g_strdup_printf ("%s is a local address", status->origin);
      notice.detail = g_strdup_printf ("Nothing was downloaded. If you trust it, %s:",
                                       is_from_chat ? "type this in the chat" : "add this option");
      notice.command = g_strconcat (is_from_chat ? "\\tilemap trust " : "--allow-host ", status->origin, NULL);
      return notice;
    }

  g_autofree char *name = status->location != NULL ? tmap_location_dup_name (status->location) : g_strdup ("the map");
  if (status->error->code == TMAP_ERROR_CANCELLED)
    notice.heading = g_strdup ("The download was cancelled");
  else if (tmap_feed_is_stale (bar->feed))
    notice.heading = g_strdup ("Showing the last good picture");
  else
    notice.heading = g_strdup_printf ("Could not load %s", name);
  notice.detail = status->error->code == TMAP_ERROR_CANCELLED
                      ? g_strdup_printf ("Still missing: %s", name)
                      : tmap_text_clean (status->error->message, MAX_REASON_CHARS);
  notice.buttons |= WITH (BUTTON_RETRY);
  return notice;
}

/* With no heading if there is nothing to say. */
static Notice
word_status (const Bar *bar, const TmapLoadStatus *status)
{
  if (status->state == TMAP_LOAD_NEEDS_CONSENT)
    return word_question (bar, status);
  if (status->state == TMAP_LOAD_BUSY)
    return bar->is_slow ? word_progress (status) : (Notice){ 0 };
  return status->error != NULL ? word_failure (bar, status) : (Notice){ 0 };
}

/* A repost can put another host under a click that is already on its way. */
static void
note_question (Bar *bar, const char *origin)
{
  if (bar->asked != NULL && !g_str_equal (bar->asked, origin))
    bar->deaf_until_us = g_get_monotonic_time () + SWITCH_PAUSE_US;
  g_free (bar->asked);
  bar->asked = g_strdup (origin);
}

static void
consent (Bar *bar, const char *asked, gboolean always)
{
  note_question (bar, asked);
  if (g_get_monotonic_time () < bar->deaf_until_us)
    return;
  g_autofree char *origin = g_steal_pointer (&bar->asked);
  tmap_feed_allow (bar->feed, origin);
  tmap_window_request (bar->window, &(TmapMessage){ TMAP_MESSAGE_CONSENT, .consent = { origin, always } });
}

static void
on_file_chosen (GtkFileChooser *chooser, int response, Bar *bar)
{
  g_autofree char *path = response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_filename (chooser) : NULL;
  if (path == NULL)
    return;
  g_autofree char *original = g_strdup (tmap_source_find_original (tmap_feed_get_source (bar->feed), bar->replaced));
  tmap_feed_stand_in (bar->feed, bar->replaced, path);
  if (tmap_location_is_url (original))
    tmap_window_request (bar->window, &(TmapMessage){ TMAP_MESSAGE_SHEET, .sheet = { original, path } });
}

static void
choose_file (Bar *bar, const char *location)
{
  g_free (bar->replaced);
  bar->replaced = g_strdup (location);
  g_clear_object (&bar->chooser);
  bar->chooser = tmap_file_dialog_new (tmap_window_get_toplevel (bar->window), "Choose a tile sheet", NULL);
  GtkFileFilter *filter = gtk_file_filter_new ();
  gtk_file_filter_set_name (filter, "Images");
  gtk_file_filter_add_mime_type (filter, "image/*");
  gtk_file_chooser_add_filter (GTK_FILE_CHOOSER (bar->chooser), filter);
  g_signal_connect (bar->chooser, "response", G_CALLBACK (on_file_chosen), bar);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (bar->chooser));
}

static void
set_dismissed (Bar *bar, const char *heading)
{
  g_free (bar->dismissed);
  bar->dismissed = g_strdup (heading);
  refresh (bar);
}

static void
on_response (GtkInfoBar *widget, int response, Bar *bar)
{
  TmapLoadStatus status = tmap_feed_get_status (bar->feed);
  g_auto (Notice) notice = word_status (bar, &status);
  /* A button that was pressed by its key answers a moment later, when the question may be gone. */
  if (response <= 0 || !(notice.buttons & WITH (response)))
    return;
  if (response == BUTTON_ONCE || response == BUTTON_ALWAYS)
    consent (bar, status.origin, response == BUTTON_ALWAYS);
  else if (response == BUTTON_CANCEL)
    tmap_feed_cancel (bar->feed);
  else if (response == BUTTON_RETRY)
    tmap_feed_retry (bar->feed);
  else if (response == BUTTON_FILE)
    choose_file (bar, status.location);
  else
    set_dismissed (bar, notice.heading);
}

static void
on_reminder_clicked (GtkButton *button, Bar *bar)
{
  set_dismissed (bar, NULL);
}

static void
build (Bar *bar)
{
  bar->widget = gtk_info_bar_new ();
  GtkWidget *column = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 2, "valign",
                                    GTK_ALIGN_CENTER, "margin-start", 4, "visible", TRUE, NULL);
  gtk_container_add (GTK_CONTAINER (gtk_info_bar_get_content_area (GTK_INFO_BAR (bar->widget))), column);
  /* The heading is never cut short, because the end of a host's name is what tells whose it is. */
  bar->heading = tmap_widget_add_class (tmap_paragraph_new (NULL), "tmap-heading");
  bar->detail = tmap_paragraph_new (NULL);
  g_object_set (bar->heading, "parent", column, "width-chars", 22, NULL);
  g_object_set (bar->detail, "parent", column, "lines", MAX_LINES, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
  bar->command = tmap_widget_add_class (tmap_paragraph_new (NULL), GTK_STYLE_CLASS_MONOSPACE);
  g_object_set (bar->command, "parent", column, "selectable", TRUE, NULL);
  bar->progress = g_object_new (GTK_TYPE_PROGRESS_BAR, "parent", column, NULL);
  tmap_widget_set_name (bar->progress, "Download");
  for (Button button = BUTTON_ONCE; button < N_BUTTONS; button++)
    {
      bar->buttons[button] = gtk_info_bar_add_button (GTK_INFO_BAR (bar->widget), button_labels[button], (int) button);
      g_object_set (bar->buttons[button], "can-default", FALSE, "focus-on-click", FALSE, "valign", GTK_ALIGN_CENTER,
                    NULL);
      GtkButtonBox *box = GTK_BUTTON_BOX (gtk_widget_get_parent (bar->buttons[button]));
      gtk_button_box_set_child_non_homogeneous (box, bar->buttons[button], TRUE);
    }
  g_signal_connect (bar->widget, "response", G_CALLBACK (on_response), bar);
  tmap_window_add_widget (bar->window, TMAP_SLOT_TOP, bar->widget);

  bar->reminder = g_object_new (GTK_TYPE_BUTTON, "use-underline", TRUE, "focus-on-click", FALSE, NULL);
  g_signal_connect (bar->reminder, "clicked", G_CALLBACK (on_reminder_clicked), bar);
  tmap_window_add_widget (bar->window, TMAP_SLOT_STATUS_END, bar->reminder);
}

static void
show_notice (Bar *bar, const Notice *notice, const TmapLoadStatus *status)
{
  gtk_info_bar_set_message_type (GTK_INFO_BAR (bar->widget), notice->type);
  tmap_label_set (bar->heading, notice->heading);
  tmap_label_set (bar->detail, notice->detail);
  tmap_label_set (bar->command, notice->command);
  gtk_widget_set_visible (bar->command, notice->command != NULL);
  for (Button button = BUTTON_ONCE; button < N_BUTTONS; button++)
    gtk_widget_set_visible (bar->buttons[button], (notice->buttons & WITH (button)) != 0);

  gtk_widget_set_visible (bar->progress, status->state == TMAP_LOAD_BUSY);
  if (status->total_bytes > 0)
    gtk_progress_bar_set_fraction (GTK_PROGRESS_BAR (bar->progress),
                                   (double) status->received_bytes / (double) status->total_bytes);
  else if (status->state == TMAP_LOAD_BUSY)
    gtk_progress_bar_pulse (GTK_PROGRESS_BAR (bar->progress));
}

static gboolean
on_slow (gpointer data)
{
  Bar *bar = data;
  bar->slow_timer = 0;
  bar->is_slow = TRUE;
  refresh (bar);
  return G_SOURCE_REMOVE;
}

/* A quick download is over before a bar could be read, so it gets none. */
static void
time_download (Bar *bar, gboolean is_downloading)
{
  if (!is_downloading)
    {
      g_clear_handle_id (&bar->slow_timer, g_source_remove);
      bar->is_slow = FALSE;
    }
  else if (!bar->is_slow && bar->slow_timer == 0)
    bar->slow_timer = g_timeout_add (SLOW_DOWNLOAD_MS, on_slow, bar);
}

static void
refresh (gpointer data)
{
  Bar *bar = data;
  TmapLoadStatus status = tmap_feed_get_status (bar->feed);
  if (status.state == TMAP_LOAD_NEEDS_CONSENT)
    note_question (bar, status.origin);
  time_download (bar, status.state == TMAP_LOAD_BUSY && status.downloading);
  g_auto (Notice) notice = word_status (bar, &status);
  if (status.state == TMAP_LOAD_DONE && status.error == NULL)
    g_clear_pointer (&bar->dismissed, g_free);
  if (bar->widget == NULL && notice.heading == NULL)
    return;
  if (bar->widget == NULL)
    build (bar);

  gboolean is_dismissed = notice.heading != NULL && g_strcmp0 (notice.heading, bar->dismissed) == 0;
  if (notice.heading != NULL)
    show_notice (bar, &notice, &status);
  if (is_dismissed)
    gtk_button_set_label (GTK_BUTTON (bar->reminder), notice.reminder);
  gtk_widget_set_visible (bar->reminder, is_dismissed);
  gtk_widget_set_visible (bar->widget, notice.heading != NULL && !is_dismissed);

  GtkWidget *focus = gtk_window_get_focus (tmap_window_get_toplevel (bar->window));
  if (focus == NULL || !gtk_widget_is_visible (focus))
    gtk_widget_grab_focus (tmap_canvas_get_widget (tmap_window_get_canvas (bar->window)));
}

static void
bar_free (gpointer data)
{
  Bar *bar = data;
  g_clear_handle_id (&bar->slow_timer, g_source_remove);
  g_clear_object (&bar->chooser);
  g_free (bar->dismissed);
  g_free (bar->asked);
  g_free (bar->replaced);
  g_free (bar);
}

static const TmapPart part = { .load_changed = refresh, .free = bar_free };

void
tmap_bar_attach (TmapWindow *window)
{
  Bar *bar = g_new0 (Bar, 1);
  bar->window = window;
  bar->feed = tmap_window_get_feed (window);
  tmap_window_add_part (window, &part, bar);
}
