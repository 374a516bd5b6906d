#include "tests/unit/plugin/core/party.h"

#include "map/fixtures.h"
#include "plugin/core/commands/call.h"
#include "plugin/core/maps/choice.h"
#include "table/token.h"
#include "tests/unit/suite.h"

Party *
party_new (void)
{
  static const char *const nicks[PARTY_SIZE] = { "gm", "ann", "bob", "cy", "dee" };
  Party *party = g_new0 (Party, 1);
  fake_free (fake_new ());
  party->log = g_array_new (FALSE, FALSE, sizeof (Said));
  for (guint i = 0; i < PARTY_SIZE; i++)
    {
      Member *member = &party->members[i];
      member->folder = tmap_suite_make_folder ();
      member->fake = fake_new_beside (member->folder);
      member->fake->nick = nicks[i];
      fake_type (member->fake, "\\tilemap set previews off");
      fake_type (member->fake, "\\tilemap set healing off");
      fake_type (member->fake, "\\tilemap set post-delay %d", PARTY_TICK_MS);
    }
  return party;
}

void
party_free (Party *party)
{
  for (guint i = 0; i < PARTY_SIZE; i++)
    {
      fake_free (party->members[i].fake);
      g_free (party->members[i].folder);
    }
  for (guint i = 0; i < party->log->len; i++)
    g_free (g_array_index (party->log, Said, i).text);
  g_array_unref (party->log);
  g_free (party);
}

void
party_restart (Member *member)
{
  member->fake->folder = member->folder;
  fake_reload (member->fake);
}

const char *
party_post (Member *member, const TmapTag *tag, const char *path, const char *options)
{
  fake_type (member->fake, "\\tilemap post %s %s", path, options);
  g_autoptr (TmapMessage) compose = fake_expect (member->fake, TMAP_MESSAGE_COMPOSE);
  g_autofree char *text = tmap_tag_write (tag, NULL, NULL);
  return fake_reply (
      member->fake, compose,
      (TmapMessage){ TMAP_MESSAGE_COMPOSED, .composed = { text, !g_str_has_suffix (path, ".tilemap") } });
}

gboolean
party_relay (Party *party, guint member)
{
  Member *from = &party->members[member];
  if (from->n_relayed == from->fake->sent->len)
    return FALSE;
  Said said = { member, from->fake->nick, g_strdup (from->fake->sent->pdata[from->n_relayed++]) };
  g_array_append_val (party->log, said);
  return TRUE;
}

gboolean
party_read (Party *party, guint member)
{
  Member *to = &party->members[member];
  if (to->n_read >= party->log->len)
    return FALSE;
  const Said *said = &g_array_index (party->log, Said, to->n_read++);
  guint n_sent = to->fake->sent->len;
  gboolean is_idle = tmap_outbox_get_deadline (tmap_core_get_rooms (to->fake->core)->outbox) == TMAP_NEVER;
  if (said->member != member)
    fake_receive (to->fake, said->nick, said->text);
  if (is_idle && to->fake->sent->len != n_sent)
    ck_abort_msg ("a client answered by itself");
  return TRUE;
}

void
party_settle (Party *party)
{
  for (guint i = 0; i < PARTY_SIZE; i++)
    {
      while (tmap_outbox_get_deadline (tmap_core_get_rooms (party->members[i].fake->core)->outbox) != TMAP_NEVER)
        fake_wait (party->members[i].fake, PARTY_TICK_MS);
      party->members[i].fake->now_ms += PARTY_TICK_MS;
      while (party_relay (party, i))
        ;
    }
  for (guint i = 0; i < PARTY_SIZE; i++)
    while (party_read (party, i))
      ;
}

const char *
party_do (Party *party, guint member, const char *command)
{
  static char *shown;
  g_free (shown);
  shown = g_strdup (fake_type (party->members[member].fake, "\\tilemap %s", command));
  party_settle (party);
  return shown;
}

void
party_rename (Party *party, guint member, const char *nick)
{
  party_settle (party);
  const char *old_nick = party->members[member].fake->nick;
  party->members[member].fake->nick = g_intern_string (nick);
  for (guint i = 0; i < PARTY_SIZE; i++)
    tmap_core_rename (party->members[i].fake->core, FAKE_PLACE.network, old_nick, nick);
}

TmapTable *
party_dup_table (Member *member)
{
  const TmapRecord *record = tmap_choice_find (tmap_core_get_rooms (member->fake->core)->store, FAKE_PLACE, NULL, NULL);
  return record != NULL ? tmap_record_dup_table (record, NULL) : NULL;
}

char *
party_describe (Member *member)
{
  g_autoptr (TmapTable) table = party_dup_table (member);
  if (table == NULL)
    return g_strdup ("no table");
  GString *text = g_string_new (tmap_table_is_out_of_date (table) ? "out of date\n" : "");
  for (guint i = 0; i < table->tokens->len; i++)
    {
      tmap_token_append (tmap_table_get_token (table, i), text);
      g_string_append_printf (text, " %s\n", tmap_table_get_token (table, i)->holder);
    }
  for (guint i = 0; i < table->details->len; i++)
    {
      tmap_detail_append (tmap_details_get (table->details, i), text);
      g_string_append_c (text, '\n');
    }
  g_autofree char *tag = tmap_tag_write (table->tag, NULL, NULL);
  gsize n_cells = table->covered != NULL ? tmap_tag_count_cells (table->tag) / table->tag->n_layers : 0;
  g_autofree char *cells = g_compute_checksum_for_string (G_CHECKSUM_MD5, tag, -1);
  g_autofree char *fog = g_compute_checksum_for_data (G_CHECKSUM_MD5, table->covered, n_cells);
  g_string_append_printf (text, "round %u step %u cells %s fog %s", table->round, table->step, cells, fog);
  return g_string_free (text, FALSE);
}

TmapTag *
party_make_map (TmapSize size, guint32 seed)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  TmapTag *tag = tmap_tag_new ("Crypt", "builtin:dungeon", (TmapSize){ 16, 16 }, size, 2);
  for (int i = 0; i < size.width * size.height; i++)
    {
      tmap_tag_get_layer (tag, 0)[i] = g_rand_int_range (random, 0, 30);
      tmap_tag_get_layer (tag, 1)[i] = g_rand_int_range (random, 0, 9) == 0 ? g_rand_int_range (random, 1, 400) : 0;
      /* These would be sent as other tiles. */
      if (tmap_fixtures_is_secret (tag, (TmapCell){ i % size.width, i / size.width }))
        tmap_tag_get_layer (tag, 0)[i] = tmap_tag_get_layer (tag, 1)[i] = 1;
    }
  return tag;
}
