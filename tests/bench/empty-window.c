/* The peer of bench_window.py: the least that a GTK 3 program can do to put a window on the screen. */
#include <gtk/gtk.h>

int
main (int argc, char **argv)
{
  gtk_init (&argc, &argv);
  GtkWidget *window = gtk_window_new (GTK_WINDOW_TOPLEVEL);
  gtk_window_set_default_size (GTK_WINDOW (window), 800, 600);
  gtk_widget_show (window);
  gtk_main ();
  return 0;
}
