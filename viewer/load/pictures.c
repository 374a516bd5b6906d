#include "viewer/load/pictures.h"

#include "base/job.h"
#include "base/limits.h"
#include "render/images/decode.h"
#include "render/images/reply.h"

/* An image of fewer pixels is quick enough as a plain sheet. */
#define MIN_PIXELS 2000000
/* What is kept of pictures that no load wants, so that the next move on a table has its preview at once. */
#define SPARE_BYTES (160 * TMAP_MEBI)
/* The longer side of the picture that a window shows until the whole one is ready. */
#define GLIMPSE_PX 1280.0

/* One file at one shrink. */
typedef struct
{
  GBytes *file;
  int shrink;
  gboolean busy;
  guint n_users;
  GQueue waiting; /* of TmapPictureLoad */

  /* While it is busy, these are the worker's. */
  GBytes *input;
  TmapPyramid *picture;
  GError *error;
  gboolean confined;
} Decoding;

struct TmapPictureLoad
{
  Decoding *wanted, *glimpse;
  void (*changed) (gpointer data);
  gpointer data;
};

static GQueue decodings; /* the latest wanted first */
static TmapWorkers decoders;

static gboolean
is_cut_by_tiles (const TmapTileset *tileset, int index)
{
  GHashTableIter iter;
  g_hash_table_iter_init (&iter, tileset->tiles);
  for (const TmapTile *tile; g_hash_table_iter_next (&iter, NULL, (gpointer *) &tile);)
    if ((tile->pic.kind != TMAP_PIC_NONE && tile->pic.sheet == index)
        || (tile->menu_pic.kind != TMAP_PIC_NONE && tile->menu_pic.sheet == index))
      return TRUE;
  return tileset->sheet == index;
}

gboolean
tmap_pictures_suit (const TmapMap *map, guint index, TmapImageHeader header)
{
  if (header.size_px.width * header.size_px.height < MIN_PIXELS || tmap_map_get_sheet (map, index)->has_color_key)
    return FALSE;
  gboolean suits = FALSE;
  for (guint i = 0; i < map->layers->len; i++)
    {
      const TmapLayer *layer = tmap_map_get_layer (map, i);
      if (layer->kind != TMAP_LAYER_IMAGE || layer->sheet != (int) index)
        continue;
      if (layer->repeat_x || layer->repeat_y)
        return FALSE;
      suits = TRUE;
    }
  for (guint i = 0; suits && i < map->tilesets->len; i++)
    suits = !is_cut_by_tiles (g_ptr_array_index (map->tilesets, i), (int) index);
  return suits;
}

static void
forget_unwanted (void)
{
  gsize spare_bytes = 0;
  for (GList *link = decodings.head, *next; link != NULL; link = next)
    {
      Decoding *decoding = link->data;
      next = link->next;
      if (decoding->busy || decoding->n_users > 0)
        continue;
      gsize n_bytes = decoding->picture != NULL
                          ? tmap_pyramid_count_bytes (decoding->picture) + g_bytes_get_size (decoding->file)
                          : SPARE_BYTES;
      if (spare_bytes + n_bytes < SPARE_BYTES)
        {
          spare_bytes += n_bytes;
          continue;
        }
      g_queue_delete_link (&decodings, link);
      g_bytes_unref (decoding->file);
      g_clear_pointer (&decoding->picture, tmap_pyramid_unref);
      g_clear_error (&decoding->error);
      g_free (decoding);
    }
}

static void
run_decoding (gpointer data)
{
  Decoding *decoding = data;
  decoding->picture = tmap_decode_picture (decoding->input, decoding->shrink, &decoding->confined, &decoding->error);
}

static void
end_decoding (gpointer data)
{
  Decoding *decoding = data;
  g_clear_pointer (&decoding->input, g_bytes_unref);
  decoding->busy = FALSE;
  decoding->n_users++;
  for (TmapPictureLoad *load; (load = g_queue_pop_head (&decoding->waiting)) != NULL;)
    load->changed (load->data);
  decoding->n_users--;
  forget_unwanted ();
}

/* From the main loop, so that a load that only looks at the map, as `tilemap view` does first, decodes nothing. */
static gboolean
start_decoding (gpointer data)
{
  Decoding *decoding = data;
  decoding->input = g_bytes_ref (decoding->file);
  if (decoding->n_users > 0)
    tmap_job_start (&decoders, run_decoding, end_decoding, decoding);
  else
    end_decoding (decoding);
  return G_SOURCE_REMOVE;
}

/* One that is ready will do if it is finer. */
static Decoding *
take_decoding (GBytes *file, int shrink, TmapPictureLoad *load)
{
  Decoding *found = NULL;
  for (GList *link = decodings.head; link != NULL && found == NULL; link = link->next)
    {
      Decoding *each = link->data;
      if ((each->busy ? each->shrink == shrink : each->picture != NULL && each->shrink <= shrink)
          && g_bytes_equal (each->file, file))
        found = each;
    }
  if (found == NULL)
    {
      found = g_new (Decoding, 1);
      *found = (Decoding){ .shrink = shrink, .busy = TRUE, .confined = TRUE };
      g_idle_add_full (G_PRIORITY_HIGH, start_decoding, found, NULL);
    }
  /* The newest copy of the file is the one that will be in memory anyway. */
  g_autoptr (GBytes) older = found->file;
  found->file = g_bytes_ref (file);
  found->n_users++;
  if (found->busy)
    g_queue_push_tail (&found->waiting, load);
  g_queue_remove (&decodings, found);
  g_queue_push_head (&decodings, found);
  return found;
}

static double
choose_scale (const TmapGrid *grid, TmapFineness fineness)
{
  if (fineness.scale > 0 || fineness.room_px.width <= 0)
    return fineness.scale;
  TmapRect cells = tmap_rect_intersect (fineness.crop, (TmapRect){ 0, 0, grid->cells.width, grid->cells.height });
  cells.x += grid->cells.x;
  cells.y += grid->cells.y;
  TmapBox box = tmap_rect_is_empty (cells) ? tmap_grid_get_picture (grid) : tmap_grid_get_box (grid, cells);
  return MIN (fineness.room_px.width / box.width, fineness.room_px.height / box.height);
}

TmapPictureLoad *
tmap_picture_load_new (GBytes *file, TmapImageHeader header, const TmapGrid *grid, TmapFineness fineness,
                       void (*changed) (gpointer data), gpointer data)
{
  TmapPictureLoad *load = g_new (TmapPictureLoad, 1);
  *load = (TmapPictureLoad){ .changed = changed, .data = data };
  double scale = choose_scale (grid, fineness);
  int glimpse = tmap_pyramid_choose_shrink (GLIMPSE_PX / MAX (header.size_px.width, header.size_px.height),
                                            TMAP_DECODER_MAX_SHRINK);
  /* Only a JPEG is much quicker to decode small. */
  if (scale == 0 && glimpse > 1 && g_str_equal (header.type, "jpeg"))
    load->glimpse = take_decoding (file, glimpse, load);
  load->wanted =
      take_decoding (file, scale > 0 ? tmap_pyramid_choose_shrink (scale, TMAP_DECODER_MAX_SHRINK) : 1, load);
  return load;
}

void
tmap_picture_load_free (TmapPictureLoad *load)
{
  if (load == NULL)
    return;
  Decoding *const taken[] = { load->wanted, load->glimpse };
  for (gsize i = 0; i < G_N_ELEMENTS (taken) && taken[i] != NULL; i++)
    {
      g_queue_remove (&taken[i]->waiting, load);
      taken[i]->n_users--;
    }
  g_free (load);
  forget_unwanted ();
}

TmapPictureStatus
tmap_picture_load_get_status (const TmapPictureLoad *load)
{
  const Decoding *wanted = load->wanted, *glimpse = load->glimpse;
  if (!wanted->busy)
    return (TmapPictureStatus){ wanted->picture, wanted->error, FALSE, wanted->confined };
  return (TmapPictureStatus){ glimpse != NULL && !glimpse->busy ? glimpse->picture : NULL, NULL, TRUE, TRUE };
}
