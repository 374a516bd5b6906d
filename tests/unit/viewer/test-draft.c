#include "viewer/draft.h"

#include "base/files.h"
#include "tests/unit/suite.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <sys/resource.h>

static char *
dup_path (const char *file_name)
{
  g_autofree char *state = tmap_files_dup_state_folder ();
  return g_build_filename (state, "drafts", file_name, NULL);
}

static GPtrArray *
list_left (void)
{
  g_autoptr (GPtrArray) problems = g_ptr_array_new_with_free_func (g_free);
  GPtrArray *drafts = tmap_draft_file_list_left (problems);
  ck_assert_uint_eq (problems->len, 0);
  return drafts;
}

static guint
count_left (void)
{
  g_autoptr (GPtrArray) drafts = list_left ();
  return drafts->len;
}

static TmapTag *
make_tag (int side)
{
  return tmap_tag_new ("é \\n", "builtin:terrain", (TmapSize){ 16, 16 }, (TmapSize){ side, side }, 2);
}

START_TEST (test_only_a_draft_without_its_editor_comes_back)
{
  g_autoptr (TmapTag) tag = make_tag (2);
  tag->cells[7] = 60000;
  g_autoptr (TmapDraftFile) killed = tmap_draft_file_new (), running = tmap_draft_file_new ();
  ck_assert (tmap_draft_file_write (killed, tag, "first", "/a b/\xff", NULL));
  ck_assert (tmap_draft_file_write (running, tag, "second", NULL, NULL));
  ck_assert_uint_eq (count_left (), 0);
  g_clear_pointer (&killed, tmap_draft_file_free);

  g_autoptr (GPtrArray) drafts = list_left ();
  ck_assert_uint_eq (drafts->len, 1);
  ck_assert_uint_eq (count_left (), 0);
  const TmapDraftContent *content = tmap_draft_file_get_content (drafts->pdata[0]);
  ck_assert_str_eq (content->origin, "first");
  ck_assert_str_eq (content->path, "/a b/\xff");
  ck_assert_str_eq (content->tag->name, tag->name);
  ck_assert_int_eq (content->tag->cells[7], 60000);
  tmap_draft_file_remove (drafts->pdata[0]);
  tmap_draft_file_remove (running);
  ck_assert_uint_eq (count_left (), 0);
}

START_TEST (test_a_failed_write_keeps_the_last_draft)
{
  g_autoptr (TmapTag) small = make_tag (2), large = make_tag (256);
  g_autoptr (TmapDraftFile) draft = tmap_draft_file_new ();
  ck_assert (tmap_draft_file_write (draft, small, "x", NULL, NULL));
  ck_assert (signal (SIGXFSZ, SIG_IGN) != SIG_ERR);
  ck_assert_int_eq (setrlimit (RLIMIT_FSIZE, &(struct rlimit){ 100000, RLIM_INFINITY }), 0);
  g_autoptr (GError) error = NULL;
  gboolean written = tmap_draft_file_write (draft, large, "x", NULL, &error);
  setrlimit (RLIMIT_FSIZE, &(struct rlimit){ RLIM_INFINITY, RLIM_INFINITY });
  ck_assert (!written && error != NULL);
  g_clear_pointer (&draft, tmap_draft_file_free);
  g_autoptr (GPtrArray) drafts = list_left ();
  ck_assert_int_eq (tmap_draft_file_get_content (drafts->pdata[0])->tag->size.width, 2);
  tmap_draft_file_remove (drafts->pdata[0]);
}

static const struct
{
  const char *text, *message;
} unreadable[] = {
  { "", "damaged" },
  { "[Draft]\nVersion=1\nTag=<tilemap name='x' ti", "damaged" },
  { "[Draft]\nVersion=1\nTag=<tilemap src='a'/>", "no cells" },
  { "[Draft]\nVersion=2\n", "newer release" },
};

START_TEST (test_an_unreadable_draft_is_reported_and_spared)
{
  g_autofree char *path = dup_path ("bad.draft"), *after = NULL;
  ck_assert (tmap_files_write_private (path, unreadable[_i].text, strlen (unreadable[_i].text), NULL));
  g_autoptr (GPtrArray) problems = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) drafts = tmap_draft_file_list_left (problems);
  ck_assert (g_file_get_contents (path, &after, NULL, NULL));
  g_unlink (path);
  ck_assert_str_eq (after, unreadable[_i].text);
  ck_assert_uint_eq (drafts->len, 0);
  tmap_assert_contains ((char *) problems->pdata[0], unreadable[_i].message);
}

START_TEST (test_opens_the_first_version)
{
  g_autoptr (GBytes) bytes = tmap_files_read (SRCDIR "/tests/samples/draft-1.draft", NULL);
  TmapDraftContent content = { 0 };
  ck_assert (tmap_draft_file_parse (bytes, &content, NULL));
  ck_assert_str_eq (content.origin, "new:Old cellar");
  ck_assert_str_eq (content.path, "/maps/old cellar.tilemap");
  ck_assert_int_eq (content.tag->cells[2], 3);
  tmap_draft_content_clear (&content);
}

TMAP_SUITE (draft, tests)
{
  tcase_add_test (tests, test_only_a_draft_without_its_editor_comes_back);
  tcase_add_test (tests, test_a_failed_write_keeps_the_last_draft);
  tcase_add_loop_test (tests, test_an_unreadable_draft_is_reported_and_spared, 0, G_N_ELEMENTS (unreadable));
  tcase_add_test (tests, test_opens_the_first_version);
}
