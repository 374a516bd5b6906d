#include "map/formats/growtopia/growtopia.h"

#include "base/error.h"
#include "map/formats/growtopia/notes.h"
#include "map/formats/growtopia/schematic.h"
#include "map/formats/growtopia/words.h"

#include <string.h>

/* A header has a zero byte within this many, even if damaged; a bare stream has one within the larger number. */
#define HEADER_PROBE_BYTES 16
#define STREAM_PROBE_BYTES 1024

/* Binary files that people give by mistake: images, archives and text in UTF-16. */
static gboolean
is_another_kind_of_file (const char *data, gsize size)
{
  static const char *const signatures[] = { "\x89PNG", "\xff\xd8\xff", "GIF8",   "BM",       "RIFF",
                                            "II*",     "\x1f\x8b",     "PK\3\4", "\xff\xfe", "\xfe\xff" };
  for (guint i = 0; i < G_N_ELEMENTS (signatures); i++)
    if (size >= strlen (signatures[i]) && memcmp (data, signatures[i], strlen (signatures[i])) == 0)
      return TRUE;
  return FALSE;
}

static int
get_bare_width (const TmapReader *reader)
{
  const char *text = tmap_reader_get_option (reader, "bare-width");
  return text != NULL ? (int) MIN (g_ascii_strtoull (text, NULL, 10), G_MAXINT) : 0;
}

/* The format has no signature, but it is the last binary one, so a damaged header is still claimed for its error. */
static gboolean
recognises_growtopia (GBytes *bytes, const TmapReader *reader)
{
  gsize size = 0;
  const char *data = g_bytes_get_data (bytes, &size);
  if (size == 0 || is_another_kind_of_file (data, size))
    return FALSE;
  if (size == 1)
    return g_ascii_iscntrl (data[0]) && !g_ascii_isspace (data[0]);
  return memchr (data, 0, MIN (size, get_bare_width (reader) > 0 ? STREAM_PROBE_BYTES : HEADER_PROBE_BYTES)) != NULL;
}

static TmapMap *
read_growtopia (const TmapFile *file, const TmapReader *reader, GError **error)
{
  g_autoptr (GError) failure = NULL;
  TmapWorld *world = tmap_world_read (file->bytes, get_bare_width (reader), &failure);
  if (world == NULL)
    return tmap_fail_null (error, failure->code, "%s (a stream of tiles without a header needs --bare-width)",
                           failure->message);
  g_autoptr (TmapMap) map = tmap_map_new ("growtopia");
  static const TmapTraits traits = { .misfit = "a Growtopia world" };
  map->traits = &traits;
  map->notes_class = &tmap_world_notes_class;
  map->notes = world;
  g_autofree char *name = tmap_world_clean_label (world->name, world->name_length);
  if (*name != '\0')
    map->name = g_steal_pointer (&name);
  if (world->fault != NULL)
    tmap_map_warn (map, "%s", world->fault);
  return tmap_schematic_build (world, tmap_reader_get_option (reader, "tiles"), map, error) ? g_steal_pointer (&map)
                                                                                            : NULL;
}

const TmapFormat tmap_format_growtopia = { .recognises = recognises_growtopia, .read = read_growtopia };
