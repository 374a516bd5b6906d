#include "render/export/deflate.h"

#include "render/export/huffman.h"

/* A block's own codes cost about 80 bytes, and follow the picture as it changes. */
#define BLOCK_SYMBOLS 32768

#define END_OF_BLOCK 256
#define N_LETTERS 286 /* literals, the end and lengths */
#define N_DISTANCES 30
#define MAX_CODE_BITS 15
#define MAX_HEADER_BYTES 640
#define MAX_COPY_BYTES 6

/* The header gives the codes' sizes in a code of its own. */
#define N_SIZES 19
#define MAX_SIZE_BITS 7
#define SAME_SIZE 16
#define FEW_ZEROS 17
#define MANY_ZEROS 18

typedef struct
{
  guint8 *next; /* has room for 8 bytes more than are written */
  guint64 bits;
  guint n_bits;
} Writer;

/* A number as a symbol for its range, and its place in that range. */
typedef struct
{
  guint symbol, extra, n_extra_bits;
} Ranged;

typedef struct
{
  const TmapRepeat *repeats, *end;
  gsize max_size;
  TmapCode letters[N_LETTERS], distances[N_DISTANCES];
} Block;

/* At most 56 bits may be put between two flushes. */
static inline void
put (Writer *writer, guint bits, guint n_bits)
{
  writer->bits |= (guint64) bits << writer->n_bits;
  writer->n_bits += n_bits;
}

static inline void
flush (Writer *writer)
{
  memcpy (writer->next, &(guint64){ GUINT64_TO_LE (writer->bits) }, sizeof (guint64));
  writer->next += writer->n_bits / 8;
  writer->bits >>= writer->n_bits & ~7u;
  writer->n_bits %= 8;
}

static inline void
put_code (Writer *writer, TmapCode code)
{
  put (writer, code.bits, code.n_bits);
}

static inline void
put_ranged (Writer *writer, const TmapCode *codes, Ranged ranged)
{
  put_code (writer, codes[ranged.symbol]);
  put (writer, ranged.extra, ranged.n_extra_bits);
}

/* Each doubling of @number has 2^@step_bits ranges. */
static inline Ranged
find_range (guint number, guint step_bits)
{
  guint n_extra_bits = g_bit_storage (number | 1u << step_bits) - 1 - step_bits;
  return (Ranged){ (n_extra_bits << step_bits) + (number >> n_extra_bits), number & ((1u << n_extra_bits) - 1),
                   n_extra_bits };
}

static inline Ranged
range_length (guint length)
{
  Ranged ranged = find_range (length - TMAP_DEFLATE_MIN_LENGTH, 2);
  ranged.symbol += END_OF_BLOCK + 1;
  return length == TMAP_DEFLATE_MAX_LENGTH ? (Ranged){ N_LETTERS - 1 } : ranged;
}

static inline Ranged
range_distance (guint distance)
{
  return find_range (distance - 1, 1);
}

/* Moves @block's .end back to where it has enough symbols, and makes its codes. */
static void
plan_block (Block *block, const guint8 *data)
{
  guint32 letters[N_LETTERS] = { [END_OF_BLOCK] = 1 }, distances[N_DISTANCES] = { 0 };
  gsize n_symbols = 0;
  const TmapRepeat *repeat = block->repeats;
  for (; repeat < block->end && n_symbols < BLOCK_SYMBOLS; repeat++)
    {
      for (const guint8 *end = data + repeat->n_literals; data < end; data++)
        letters[*data]++;
      if (repeat->length > 0)
        {
          letters[range_length (repeat->length).symbol]++;
          distances[range_distance (repeat->distance).symbol]++;
        }
      data += repeat->length;
      n_symbols += repeat->n_literals + 1;
    }
  block->end = repeat;
  block->max_size = MAX_HEADER_BYTES + 2 * n_symbols + MAX_COPY_BYTES * (gsize) (repeat - block->repeats);
  tmap_huffman_assign (letters, N_LETTERS, MAX_CODE_BITS, block->letters);
  tmap_huffman_assign (distances, N_DISTANCES, MAX_CODE_BITS, block->distances);
}

/* Lists the sizes of @codes up to the last that is used, and returns how many that makes. */
static int
list_sizes (const TmapCode *codes, int n_codes, guint8 *sizes)
{
  while (codes[n_codes - 1].n_bits == 0)
    n_codes--;
  for (int i = 0; i < n_codes; i++)
    sizes[i] = codes[i].n_bits;
  return n_codes;
}

/* The symbol for the size at *@index, or for a run from there, which it steps over. */
static Ranged
take_sizes (const guint8 *sizes, int n_sizes, int *index)
{
  int first = *index, size = sizes[first], longest = size == 0 ? 138 : 6, n_same = 1;
  while (first + n_same < n_sizes && n_same < longest && sizes[first + n_same] == size)
    n_same++;
  gboolean is_run = n_same >= 3 && (size == 0 || (first > 0 && sizes[first - 1] == size));
  *index += is_run ? n_same : 1;
  if (!is_run)
    return (Ranged){ size };
  if (size != 0)
    return (Ranged){ SAME_SIZE, n_same - 3, 2 };
  return n_same < 11 ? (Ranged){ FEW_ZEROS, n_same - 3, 3 } : (Ranged){ MANY_ZEROS, n_same - 11, 7 };
}

static void
write_header (Writer *writer, const Block *block)
{
  static const guint8 order[N_SIZES] = { 16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15 };
  guint8 sizes[N_LETTERS + N_DISTANCES];
  int n_letters = list_sizes (block->letters, N_LETTERS, sizes);
  int n_sizes = n_letters + list_sizes (block->distances, N_DISTANCES, sizes + n_letters);
  guint32 counts[N_SIZES] = { 0 };
  for (int i = 0; i < n_sizes;)
    counts[take_sizes (sizes, n_sizes, &i).symbol]++;
  TmapCode codes[N_SIZES];
  tmap_huffman_assign (counts, N_SIZES, MAX_SIZE_BITS, codes);
  int n_codes = N_SIZES;
  while (codes[order[n_codes - 1]].n_bits == 0)
    n_codes--;

  put (writer, 2 << 1, 3); /* not the last block, and with codes of its own */
  put (writer, n_letters - 257, 5);
  put (writer, n_sizes - n_letters - 1, 5);
  put (writer, n_codes - 4, 4);
  for (int i = 0; i < n_codes; i++)
    {
      put (writer, codes[order[i]].n_bits, 3);
      flush (writer);
    }
  for (int i = 0; i < n_sizes;)
    {
      put_ranged (writer, codes, take_sizes (sizes, n_sizes, &i));
      flush (writer);
    }
}

/* Returns the first byte that the block does not hold. */
static const guint8 *
write_symbols (Writer *shared, const Block *block, const guint8 *data)
{
  Writer writer = *shared; /* so that it stays in registers */
  for (const TmapRepeat *next = block->repeats, *last = block->end; next < last; next++)
    {
      TmapRepeat repeat = *next;
      const guint8 *end = data + repeat.n_literals;
      for (; end - data >= 3; data += 3)
        {
          put_code (&writer, block->letters[data[0]]);
          put_code (&writer, block->letters[data[1]]);
          put_code (&writer, block->letters[data[2]]);
          flush (&writer);
        }
      for (; data < end; data++)
        put_code (&writer, block->letters[*data]);
      flush (&writer);
      if (repeat.length == 0)
        continue;
      put_ranged (&writer, block->letters, range_length (repeat.length));
      put_ranged (&writer, block->distances, range_distance (repeat.distance));
      flush (&writer);
      data += repeat.length;
    }
  put_code (&writer, block->letters[END_OF_BLOCK]);
  flush (&writer);
  *shared = writer;
  return data;
}

void
tmap_deflate_append (GByteArray *packed, const guint8 *data, const TmapRepeat *repeats, gsize n_repeats)
{
  Writer writer = { 0 };
  for (gsize n_done = 0; n_done < n_repeats;)
    {
      Block block = { repeats + n_done, repeats + n_repeats };
      plan_block (&block, data);
      n_done = block.end - repeats;
      guint size = packed->len;
      writer.next = g_byte_array_set_size (packed, (guint) (size + block.max_size))->data + size;
      write_header (&writer, &block);
      data = write_symbols (&writer, &block, data);
      g_byte_array_set_size (packed, (guint) (writer.next - packed->data));
    }
  /* An empty stored block brings the stream to a whole byte: three clear bits, padding, and its length twice. */
  g_byte_array_append (packed, (const guint8[]){ (guint8) writer.bits, 0x00 }, writer.n_bits + 3 > 8 ? 2 : 1);
  g_byte_array_append (packed, (const guint8[]){ 0x00, 0x00, 0xff, 0xff }, 4);
}
