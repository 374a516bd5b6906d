/* What a format's reader is given beside the bytes. A reader touches no file and no network: it asks for the files that
 * it needs, does without those that have not arrived, and is run again from the start when they have. */
#pragma once

#include "map/map.h"
#include "map/options.h"

/* A file's bytes, with the resolved location that its own references are relative to (NULL for chat). */
typedef struct
{
  GBytes *bytes;
  const char *location;
} TmapFile;

/* Fills in @file with a new reference to the bytes and a location that lasts while the reader runs. Fails with
 * TMAP_ERROR_PENDING if the file may still come. */
typedef gboolean (*TmapSupplyFunc) (const char *location, TmapFile *file, gpointer data, GError **error);

struct TmapTag;
typedef struct TmapReader TmapReader;
struct TmapReader
{
  const char *const *options;   /* the user's, or those of a tag with `src`: see map/options.h. Or NULL */
  const char *const *stand_ins; /* URL, location, ...: applied by tmap_reader_resolve(); or NULL */

  TmapSupplyFunc supply; /* NULL supplies only built-in files */
  gpointer supply_data;

  /* The names in the folder of the file at @location, sorted; NULL unless that is on disk. It may itself be NULL. */
  GStrv (*list_beside) (const char *location);

  /* Lays on @map whatever else the attributes of its @tag hold. NULL leaves them unread. */
  gboolean (*lay) (const struct TmapTag *tag, TmapMap *map, GError **error);

  /* For a map that is, or holds, another in any format. tmap_formats_read() sets .read_any. */
  TmapMap *(*read_any) (const TmapFile *file, const TmapReader *reader, GError **error);
  const char *const *parents; /* the locations of the tags whose `src` led here, or NULL */
};

static inline const char *
tmap_reader_get_option (const TmapReader *reader, const char *name)
{
  return tmap_options_get (reader->options, name);
}

/* The location that @reference means in the file at @base, or what the user has put in its place. */
char *tmap_reader_resolve (const TmapReader *reader, const char *base, const char *reference, GError **error);

/* Gets the file at the resolved @location. On TMAP_ERROR_PENDING the location is in @map's needs, and the reader goes
 * on without a warning. TMAP_ERROR_LIMIT is fatal. Drop @file->bytes with g_bytes_unref(). */
gboolean tmap_reader_need (const TmapReader *reader, TmapMap *map, const char *location, TmapFile *file,
                           GError **error);
