/* The <tilemap> tag as text. This codec knows neither the model nor any file, so a plugin can link it alone. */
#pragma once

#include "base/shapes.h"

/* Strings are owned, and NULL where the attribute is absent. */
typedef struct
{
  char *name;  /* cleaned; never NULL */
  char *tiles; /* as written: not resolved */
  char *defs;
  char *src;      /* if set, the tag has no layers and no cells, and .size is 0,0 unless it was given */
  char *encoding; /* the canonical name of the one that it came in */
  TmapSize tile_px;
  TmapSize size; /* in cells */
  int n_layers;
  guint16 *cells;    /* n_layers grids, lowest first, each row by row */
  GHashTable *extra; /* the other attributes, by lower-case name; NULL if there are none */
} TmapTag;

static inline gsize
tmap_tag_count_cells (const TmapTag *tag)
{
  return (gsize) tag->size.width * tag->size.height * tag->n_layers;
}

static inline guint16 *
tmap_tag_get_layer (const TmapTag *tag, int index)
{
  return tag->cells + (gsize) tag->size.width * tag->size.height * index;
}

static inline TmapRect
tmap_tag_get_bounds (const TmapTag *tag)
{
  return (TmapRect){ 0, 0, tag->size.width, tag->size.height };
}

/* Whether a cell value means the same in @a as in @b. */
gboolean tmap_tag_has_same_tiles (const TmapTag *a, const TmapTag *b);

/* A tag whose cells are all 0. The sizes are within the limits. */
TmapTag *tmap_tag_new (const char *name, const char *tiles, TmapSize tile_px, TmapSize size, int n_layers);

/* Cleans @name. A blank or NULL one gives the default. */
void tmap_tag_set_name (TmapTag *tag, const char *name);

/* Sets another attribute, whose @name is in lower case. */
void tmap_tag_set_extra (TmapTag *tag, const char *name, const char *value);

/* The name of a tag that has @src and no name. */
char *tmap_tag_dup_link_name (const char *src);

/* Reads "width,height", each from 1 to @most. The error calls it @attribute. */
gboolean tmap_tag_parse_size (const char *attribute, const char *text, int most, TmapSize *size, GError **error);

/* Gives the sender's earlier tag called @name, or NULL. */
typedef const TmapTag *(*TmapTagLookup) (const char *name, gpointer data);

/* Reads one whole tag, from "<tilemap" to its end, in any of the forms that it arrives in. A tag with content alone
 * takes its other attributes from @lookup, which may be NULL. */
TmapTag *tmap_tag_parse (const char *text, gsize length, TmapTagLookup lookup, gpointer lookup_data, GError **error);

/* One line that tmap_tag_parse() reads back to the same tag. A NULL @encoding chooses the shortest, and one of BeipMU's
 * four whenever they suffice. Fails if a cell does not fit @encoding. */
char *tmap_tag_write (const TmapTag *tag, const char *encoding, GError **error);

/* The same for a tag that is kept rather than sent: it may be longer, but no cells can make it slow to write. */
char *tmap_tag_write_quickly (const TmapTag *tag, const char *encoding, GError **error);

TmapTag *tmap_tag_copy (const TmapTag *tag);
void tmap_tag_free (TmapTag *tag);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TmapTag, tmap_tag_free)

/* The first whole tag with an attribute in @text, and its length; failing that, the first broken one, so that
 * tmap_tag_parse() can say what is wrong; or NULL. Talk about "the <tilemap> tag" is passed over. */
const char *tmap_tag_find (const char *text, gsize length, gsize *tag_length);

/* Cuts the one-line @text of a tag into chat lines of at most @line_bytes, which a receiver joins back to the same tag:
 * no space is at a cut, no character is split, and no line starts like a command. */
GStrv tmap_tag_cut (const char *text, gsize line_bytes);
