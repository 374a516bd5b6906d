#include "base/error.h"
#include "base/limits.h"
#include "base/link.h"
#include "tests/unit/suite.h"

#include <sys/socket.h>
#include <unistd.h>

static int ends[2];

static TmapLink *
open_link (void)
{
  ck_assert_int_eq (socketpair (AF_UNIX, SOCK_STREAM, 0, ends), 0);
  return tmap_link_new (ends[0]);
}

START_TEST (test_a_large_message_arrives_whole)
{
  g_autoptr (TmapLink) sender = open_link ();
  g_autoptr (TmapLink) receiver = tmap_link_new (ends[1]);
  g_autofree char *tag = g_strnfill (TMAP_MAX_TAG_BYTES, 'x');
  TmapMessage sent = { TMAP_MESSAGE_PREVIEW,
                       .preview = { { .tag = tag,
                                      .sender = "caf\xe9",
                                      .downloads = { "", (const char *[]){ "a.invalid", "b.invalid", NULL } } },
                                    { 3, -4 } } };
  ck_assert (tmap_link_send (sender, &sent, NULL));
  ck_assert (tmap_link_has_queued (sender));

  g_autoptr (TmapMessage) got = NULL;
  while ((got = tmap_link_receive (receiver, NULL)) == NULL)
    ck_assert (tmap_link_flush (sender, NULL));
  ck_assert (g_str_equal (got->preview.map.tag, tag));
  ck_assert_str_eq (got->preview.map.sender, sent.preview.map.sender);
  ck_assert_str_eq (got->preview.map.downloads.proxy, "");
  ck_assert_ptr_null (got->preview.map.secret);
  ck_assert_str_eq (got->preview.map.channel, "");
  ck_assert_int_eq (got->preview.room_px.height, -4);
  ck_assert (g_strv_equal (got->preview.map.downloads.allowed, sent.preview.map.downloads.allowed));
}
END_TEST

START_TEST (test_a_peer_that_does_not_read_fills_a_bounded_queue)
{
  g_autoptr (TmapLink) link = open_link ();
  g_autofree char *tag = g_strnfill (TMAP_MEBI, 'x');
  g_autoptr (GError) error = NULL;
  int n_sent = 0;
  while (tmap_link_send (link, &(TmapMessage){ TMAP_MESSAGE_OPEN, .open.tag = tag }, &error))
    ck_assert_int_le (++n_sent, TMAP_MAX_QUEUED_BYTES / TMAP_MEBI);
  ck_assert (g_error_matches (error, TMAP_ERROR, TMAP_ERROR_LIMIT));

  /* An answer still goes, after all that waits. */
  ck_assert (tmap_link_push (link, &(TmapMessage){ TMAP_MESSAGE_COMPOSED, .answers = 7, .composed.tag = tag }, NULL));
  g_autoptr (TmapLink) peer = tmap_link_new (dup (ends[1]));
  for (guint32 answers = 0; answers != 7; tmap_link_flush (link, NULL))
    {
      g_autoptr (TmapMessage) got = tmap_link_receive (peer, NULL);
      answers = got != NULL ? got->answers : 0;
    }

  ck_assert (tmap_link_send (link, &(TmapMessage){ TMAP_MESSAGE_OPEN, .open.tag = tag }, NULL));
  g_clear_pointer (&peer, tmap_link_free);
  close (ends[1]);
  ck_assert (!tmap_link_flush (link, NULL));
}
END_TEST

START_TEST (test_every_kind_has_its_row)
{
  g_autoptr (TmapMessage) copy = tmap_message_dup (&(TmapMessage){ _i, 7, .map_id = "7kq2" });
  ck_assert (copy->kind == (TmapMessageKind) _i && copy->serial == 7 && g_str_equal (copy->map_id, "7kq2"));
}
END_TEST

START_TEST (test_another_version_is_refused)
{
  g_autoptr (GVariant) later = g_variant_ref_sink (g_variant_new_parsed ("(uint32 99, @a{sv} {})"));
  g_autoptr (GBytes) bytes = g_variant_get_data_as_bytes (later);
  g_autoptr (GError) error = NULL;
  ck_assert_ptr_null (tmap_message_decode (bytes, &error));
  tmap_assert_contains (error->message, "different releases");
}
END_TEST

START_TEST (test_an_impossible_length_ends_the_link)
{
  g_autoptr (TmapLink) link = open_link ();
  ck_assert_int_eq (write (ends[1], "\xff\xff\xff\xff", 4), 4);
  g_autoptr (GError) error = NULL;
  ck_assert_ptr_null (tmap_link_receive (link, &error));
  ck_assert_ptr_nonnull (error);
}
END_TEST

TMAP_SUITE (link, tests)
{
  tcase_add_test (tests, test_a_large_message_arrives_whole);
  tcase_add_test (tests, test_a_peer_that_does_not_read_fills_a_bounded_queue);
  tcase_add_loop_test (tests, test_every_kind_has_its_row, 0, TMAP_N_MESSAGE_KINDS);
  tcase_add_test (tests, test_another_version_is_refused);
  tcase_add_test (tests, test_an_impossible_length_ends_the_link);
}
