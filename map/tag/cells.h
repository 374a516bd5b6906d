/* The encodings of a tag's content. */
#pragma once

#include <glib.h>

#define TMAP_DEFAULT_ENCODING "zbase64_8"

/* Compressing a large map as far as it will go can take seconds. */
typedef enum
{
  TMAP_EFFORT_SHORTEST,
  TMAP_EFFORT_QUICK,
} TmapEffort;

typedef struct TmapEncoding TmapEncoding;
struct TmapEncoding
{
  const char *name;
  int bits; /* in a cell. BeipMU knows those with 8 or fewer */
  /* Fills in exactly @n_cells from @digits, which has no white space. */
  gboolean (*decode) (const TmapEncoding *self, const char *digits, guint16 *cells, gsize n_cells, GError **error);
  char *(*encode) (const TmapEncoding *self, const guint16 *cells, gsize n_cells, TmapEffort effort);
};

/* The encoding called @name in any letter case. The error lists those that there are. */
const TmapEncoding *tmap_encoding_find (const char *name, GError **error);

/* The encoding at @index of the table, or NULL past its end. */
const TmapEncoding *tmap_encoding_get (guint index);

/* The @n_cells cells in @content, which may hold white space. */
guint16 *tmap_encoding_decode (const TmapEncoding *encoding, const char *content, gsize n_cells, GError **error);

/* Encodes @cells in the encoding called @name, and sets *@used to it. A NULL @name chooses the shortest, and one of
 * BeipMU's whenever they suffice. Fails if a cell does not fit. */
char *tmap_encoding_encode (const char *name, const guint16 *cells, gsize n_cells, TmapEffort effort,
                            const TmapEncoding **used, GError **error);
