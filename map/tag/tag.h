/* The <tilemap> tag as a document. It knows neither the model nor any file, so a plugin can link it alone. */
#pragma once

#include "base/shapes.h"
#include "map/options.h"
#include "map/tag/markup.h"

/* Strings are owned, and NULL where the attribute is absent. A new attribute is a field here and a row in tag.c. */
typedef struct TmapTag
{
  char *name;  /* cleaned; never NULL */
  char *tiles; /* as written: not resolved */
  char *defs;
  char *src;      /* if set, the tag has no layers and no cells, and .size is 0,0 unless it was given */
  char *encoding; /* the canonical name of the one that it came in */
  char *empty;    /* a number past the sheet that is meant, and so gives no warning */
  char *needs;    /* the attributes without which it cannot be drawn rightly, with spaces between them */
  GStrv options;  /* those of a link that have no field, as in map/options.h; or NULL */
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

/* Whether they say the same, in any encoding; and a word that is the same for tags that do. */
gboolean tmap_tag_equal (const TmapTag *a, const TmapTag *b);
char *tmap_tag_dup_fingerprint (const TmapTag *tag);

/* A tag whose cells are all 0. The sizes are within the limits. */
TmapTag *tmap_tag_new (const char *name, const char *tiles, TmapSize tile_px, TmapSize size, int n_layers);

/* The same, with every other attribute of @like. */
TmapTag *tmap_tag_new_like (const TmapTag *like, TmapSize size, int n_layers);

/* Adds empty layers on top until it has @n_layers. */
void tmap_tag_grow_layers (TmapTag *tag, int n_layers);

/* Cleans @name. A blank or NULL one gives the default. */
void tmap_tag_set_name (TmapTag *tag, const char *name);

/* An attribute that has no field, by its @name in lower case. A NULL @value is an absent one. */
const char *tmap_tag_get_extra (const TmapTag *tag, const char *name);
void tmap_tag_set_extra (TmapTag *tag, const char *name, const char *value);

/* What the link @tag gives for @option, as it is written; or NULL. */
char *tmap_tag_dup_option (const TmapTag *tag, const TmapOption *option);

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
