/* libdeflate always ends its stream. To reopen one, zlib reads it back block by block, which finds the bit that marks
 * the last block and the bit at which it ends. Both together take two thirds of the time of zlib alone at that size. */
#include "render/export/deflate.h"

#include <libdeflate.h>
#include <zlib.h>

#define SCRATCH_BYTES (1 << 18)

/* What inflate() reports in .data_type. */
#define UNUSED_BITS 0x3f
#define IN_LAST_BLOCK 0x40
#define BETWEEN_BLOCKS 0x80

struct TmapDeflater
{
  struct libdeflate_compressor *compressor;
  z_stream reader;
  GByteArray *packed;
  guint8 scratch[SCRATCH_BYTES];
};

static voidpf
allocate (voidpf data, uInt n_items, uInt size)
{
  return g_malloc_n (n_items, size);
}

static void
release (voidpf data, voidpf memory)
{
  g_free (memory);
}

TmapDeflater *
tmap_deflater_new (int level)
{
  TmapDeflater *deflater = g_new (TmapDeflater, 1);
  deflater->compressor = libdeflate_alloc_compressor (level);
  deflater->reader = (z_stream){ .zalloc = allocate, .zfree = release };
  if (deflater->compressor == NULL || inflateInit2 (&deflater->reader, -MAX_WBITS) != Z_OK)
    g_error ("out of memory for a compressor");
  deflater->packed = g_byte_array_new ();
  return deflater;
}

void
tmap_deflater_free (TmapDeflater *deflater)
{
  if (deflater == NULL)
    return;
  libdeflate_free_compressor (deflater->compressor);
  inflateEnd (&deflater->reader);
  g_byte_array_unref (deflater->packed);
  g_free (deflater);
}

gsize
tmap_deflater_measure (TmapDeflater *deflater, const guint8 *data, gsize size)
{
  GByteArray *packed = deflater->packed;
  g_byte_array_set_size (packed, (guint) libdeflate_deflate_compress_bound (deflater->compressor, size));
  return libdeflate_deflate_compress (deflater->compressor, data, size, packed->data, packed->len);
}

/* Clears the mark on the last block, and returns how many bits the blocks take. */
static gsize
unmark_last_block (TmapDeflater *deflater, gsize size)
{
  z_stream *reader = &deflater->reader;
  inflateReset (reader);
  reader->next_in = deflater->packed->data;
  reader->avail_in = (uInt) size;
  gsize start = 0, end = 0;
  for (gboolean last = FALSE; !last;)
    {
      reader->next_out = deflater->scratch;
      reader->avail_out = sizeof deflater->scratch;
      if (inflate (reader, Z_BLOCK) != Z_OK)
        g_error ("zlib cannot read what libdeflate wrote");
      if (reader->data_type & BETWEEN_BLOCKS)
        {
          start = end;
          end = 8 * reader->total_in - (reader->data_type & UNUSED_BITS);
          last = (reader->data_type & IN_LAST_BLOCK) != 0;
        }
    }
  deflater->packed->data[start / 8] &= ~(1 << start % 8);
  return end;
}

const GByteArray *
tmap_deflater_run (TmapDeflater *deflater, const guint8 *data, gsize size)
{
  gsize n_bits = unmark_last_block (deflater, tmap_deflater_measure (deflater, data, size));
  /* An empty stored block brings the stream to a whole byte: three clear bits, padding, and its length twice. */
  const guint8 empty_block[] = { 0x00, 0x00, 0x00, 0xff, 0xff };
  gboolean header_fits = n_bits % 8 != 0 && n_bits % 8 <= 5;
  g_byte_array_set_size (deflater->packed, (guint) ((n_bits + 7) / 8));
  return g_byte_array_append (deflater->packed, empty_block + header_fits, sizeof empty_block - header_fits);
}
