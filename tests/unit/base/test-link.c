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
  TmapMessage sent = { .kind = TMAP_MESSAGE_PREVIEW,
                       .tag = tag,
                       .sender = "caf\xe9",
                       .proxy = "",
                       .size = { 3, -4 },
                       .allowed = (const char *[]){ "a.invalid", "b.invalid", NULL } };
  ck_assert (tmap_link_send (sender, &sent, NULL));
  ck_assert (tmap_link_has_queued (sender));

  g_autoptr (TmapMessage) got = NULL;
  while ((got = tmap_link_receive (receiver, NULL)) == NULL)
    ck_assert (tmap_link_flush (sender, NULL));
  ck_assert (g_str_equal (got->tag, tag));
  ck_assert_str_eq (got->sender, sent.sender);
  ck_assert_str_eq (got->proxy, "");
  ck_assert_ptr_null (got->path);
  ck_assert_int_eq (got->size.height, -4);
  ck_assert (g_strv_equal (got->allowed, sent.allowed));
}
END_TEST

START_TEST (test_a_peer_that_does_not_read_fills_a_bounded_queue)
{
  g_autoptr (TmapLink) link = open_link ();
  g_autofree char *tag = g_strnfill (TMAP_MEBI, 'x');
  g_autoptr (GError) error = NULL;
  int n_sent = 0;
  while (tmap_link_send (link, &(TmapMessage){ .tag = tag }, &error))
    ck_assert_int_le (++n_sent, TMAP_MAX_QUEUED_BYTES / TMAP_MEBI);
  ck_assert (g_error_matches (error, TMAP_ERROR, TMAP_ERROR_LIMIT));

  close (ends[1]);
  ck_assert (!tmap_link_flush (link, NULL));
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
  tcase_add_test (tests, test_another_version_is_refused);
  tcase_add_test (tests, test_an_impossible_length_ends_the_link);
}
