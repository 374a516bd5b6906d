#include "map/builtin.h"
#include "render/images/decode.h"
#include "render/images/decoder/confine.h"
#include "render/images/reply.h"
#include "tests/unit/suite.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

START_TEST (test_the_child_gives_the_pixels_that_cairo_reads)
{
  g_autoptr (GBytes) file = tmap_builtin_read ("builtin:terrain", NULL);
  gboolean confined = TRUE;
  g_autoptr (GError) error = NULL;
  g_autoptr (cairo_surface_t) image = tmap_decode_image (file, &confined, &error);
  tmap_assert_no_error (error);
  ck_assert (confined);
  g_autoptr (cairo_surface_t) expected = tmap_decode_builtin (file);
  gsize size = (gsize) cairo_image_surface_get_stride (expected) * cairo_image_surface_get_height (expected);
  ck_assert (memcmp (cairo_image_surface_get_data (image), cairo_image_surface_get_data (expected), size) == 0);
}
END_TEST

START_TEST (test_a_confined_process_can_neither_open_a_file_nor_make_a_socket)
{
  pid_t pid = fork ();
  if (pid == 0)
    {
      gboolean confined = tmap_confine ();
      gboolean no_file = open (SRCDIR "/LICENSE", O_RDONLY) < 0 && errno == EPERM;
      gboolean no_socket = socket (AF_INET, SOCK_STREAM, 0) < 0 && errno == EPERM;
      syscall (SYS_exit_group, !(confined && no_file && no_socket));
    }
  int status = -1;
  waitpid (pid, &status, 0);
  ck_assert_int_eq (status, 0);
}
END_TEST

/* Reads a reply for an image of two pixels from a child that wrote @n_pixels and ended. */
static cairo_surface_t *
read_reply (TmapDecoderReply reply, gsize n_pixels, GError **error)
{
  static const guint32 pixels[] = { 0x10ff0820, 0xff010203 };
  int ends[2];
  ck_assert_int_eq (pipe (ends), 0);
  ck_assert (write (ends[1], &reply, sizeof reply) > 0 && write (ends[1], pixels, n_pixels * sizeof *pixels) >= 0);
  close (ends[1]);
  cairo_surface_t *image = tmap_decode_read_reply (ends[0], (TmapImageHeader){ "png", { 2, 1 } }, NULL, error);
  close (ends[0]);
  return image;
}

START_TEST (test_a_crash_is_an_error)
{
  g_autoptr (GError) error = NULL;
  ck_assert_ptr_null (read_reply ((TmapDecoderReply){ TMAP_DECODER_DONE }, 1, &error));
  tmap_assert_contains (error->message, "crashed");
}
END_TEST

START_TEST (test_the_reply_is_not_trusted)
{
  g_autoptr (cairo_surface_t) image = read_reply ((TmapDecoderReply){ TMAP_DECODER_DONE }, 2, NULL);
  ck_assert_uint_eq (*(guint32 *) cairo_image_surface_get_data (image), 0x10100810);

  TmapDecoderReply reply = { TMAP_DECODER_DAMAGED };
  memset (reply.reason, '\033', sizeof reply.reason);
  g_autoptr (GError) error = NULL;
  ck_assert_ptr_null (read_reply (reply, 0, &error));
  ck_assert_ptr_null (strchr (error->message, '\033'));
}
END_TEST

TMAP_SUITE (decode, tests)
{
  tcase_add_test (tests, test_the_child_gives_the_pixels_that_cairo_reads);
  tcase_add_test (tests, test_a_confined_process_can_neither_open_a_file_nor_make_a_socket);
  tcase_add_test (tests, test_a_crash_is_an_error);
  tcase_add_test (tests, test_the_reply_is_not_trusted);
}
