#include "table/play.h"

#include "base/limits.h"

#define PLAY_TYPE "(umsms(iiii)aymsmsmsiiu(ud(ii)(ii)))"

TmapPlays *
tmap_plays_new (void)
{
  return g_memdup2 (&(TmapPlays){ g_array_new (FALSE, FALSE, sizeof (TmapPlay)), g_string_chunk_new (256) },
                    sizeof (TmapPlays));
}

void
tmap_plays_free (TmapPlays *plays)
{
  g_array_unref (plays->list);
  g_string_chunk_free (plays->texts);
  g_free (plays);
}

static gsize
measure_mask (const TmapPlay *play)
{
  return play->mask != NULL ? (gsize) play->area.width * play->area.height : 0;
}

void
tmap_plays_add (TmapPlays *plays, TmapPlay play)
{
  const char **texts[] = { &play.name, &play.origin, &play.color, &play.figure, &play.text };
  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autofree char *valid = *texts[i] != NULL ? g_utf8_make_valid (*texts[i], -1) : NULL;
      *texts[i] = valid != NULL ? g_string_chunk_insert (plays->texts, valid) : NULL;
    }
  if (play.mask != NULL)
    play.mask = (const guint8 *) g_string_chunk_insert_len (plays->texts, (const char *) play.mask,
                                                            (gssize) measure_mask (&play));
  g_array_append_val (plays->list, play);
}

GBytes *
tmap_plays_pack (const TmapPlays *plays)
{
  GVariantBuilder builder;
  g_variant_builder_init (&builder, G_VARIANT_TYPE ("a" PLAY_TYPE));
  for (guint i = 0; i < plays->list->len; i++)
    {
      const TmapPlay *p = tmap_plays_get (plays, i);
      g_variant_builder_add (&builder, "(umsms(iiii)@aymsmsmsiiu(ud(ii)(ii)))", p->kind, p->name, p->origin, p->area.x,
                             p->area.y, p->area.width, p->area.height,
                             g_variant_new_fixed_array (G_VARIANT_TYPE_BYTE, p->mask, measure_mask (p), 1), p->color,
                             p->figure, p->text, p->side, p->number, p->secrecy, p->shape.kind, p->shape.size,
                             p->shape.from.x, p->shape.from.y, p->shape.to.x, p->shape.to.y);
    }
  g_autoptr (GVariant) packed = g_variant_ref_sink (g_variant_builder_end (&builder));
  return g_variant_get_data_as_bytes (packed);
}

static gboolean
is_sound (const TmapPlay *play, gsize mask_size)
{
  const int numbers[] = { play->area.x,       play->area.y,       play->area.width, play->area.height,
                          play->shape.from.x, play->shape.from.y, play->shape.to.x, play->shape.to.y };
  for (gsize i = 0; i < G_N_ELEMENTS (numbers); i++)
    if (numbers[i] < 0 || numbers[i] > TMAP_MAX_COORDINATE)
      return FALSE;
  return play->kind < TMAP_PLAY_LOOK && play->secrecy <= TMAP_SECRECY_BAR && play->shape.kind <= TMAP_SHAPE_SQUARE
         && mask_size == measure_mask (play);
}

TmapPlays *
tmap_plays_unpack (GBytes *bytes)
{
  g_autoptr (GVariant) packed =
      g_variant_ref_sink (g_variant_new_from_bytes (G_VARIANT_TYPE ("a" PLAY_TYPE), bytes, FALSE));
  g_autoptr (TmapPlays) plays = tmap_plays_new ();
  for (gsize i = 0, mask_size = 0; i < g_variant_n_children (packed); i++)
    {
      TmapPlay p = { 0 };
      g_autoptr (GVariant) one = g_variant_get_child_value (packed, i), mask = NULL;
      g_variant_get (one, "(um&sm&s(iiii)@aym&sm&sm&siiu(ud(ii)(ii)))", &p.kind, &p.name, &p.origin, &p.area.x,
                     &p.area.y, &p.area.width, &p.area.height, &mask, &p.color, &p.figure, &p.text, &p.side, &p.number,
                     &p.secrecy, &p.shape.kind, &p.shape.size, &p.shape.from.x, &p.shape.from.y, &p.shape.to.x,
                     &p.shape.to.y);
      p.mask = g_variant_get_fixed_array (mask, &mask_size, 1);
      if (i == TMAP_MAX_KNOWN_TOKENS || !is_sound (&p, mask_size))
        return NULL;
      tmap_plays_add (plays, p);
    }
  return g_steal_pointer (&plays);
}
