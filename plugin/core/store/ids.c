/* The file "ids" is a header line and then one byte for each id given. Appending a byte is atomic between processes,
 * cannot leave the file half written, and needs neither a rename nor a flush. */
#include "plugin/core/store/ids.h"

#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define HEADER_START "chat-tilemap ids 1 "
#define SALT_DIGITS 9
#define HEADER_BYTES ((gssize) sizeof HEADER_START + SALT_DIGITS)

#define DIGITS "23456789"
#define LETTERS "abcdefghjkmnpqrstuvwxyz"
#define SHORTEST 4
#define LONGEST 8
#define RANDOM_LENGTH 9
/* A prime, so that its multiples visit every id of a length once. */
#define STRIDE 104729

struct TmapIds
{
  char *path;
  guint32 salt;  /* where the sequence starts, so that old labels do not fit a new store */
  gint64 n_seen; /* how much of the sequence the caller knows, or -1 */
};

TmapIds *
tmap_ids_new (const char *folder)
{
  TmapIds *ids = g_new0 (TmapIds, 1);
  ids->path = g_build_filename (folder, "ids", NULL);
  ids->n_seen = -1;
  return ids;
}

void
tmap_ids_free (TmapIds *ids)
{
  g_free (ids->path);
  g_free (ids);
}

gboolean
tmap_id_is_valid (const char *text)
{
  gsize length = strspn (text, DIGITS LETTERS);
  return text[length] == '\0' && length >= SHORTEST && length < TMAP_ID_BYTES && g_ascii_isdigit (text[0])
         && g_ascii_isalpha (text[1]);
}

static const char *
get_symbols (int position)
{
  return position == 0 ? DIGITS : position == 1 ? LETTERS : DIGITS LETTERS;
}

static guint64
count_ids (int length)
{
  guint64 n_ids = 1;
  for (int i = 0; i < length; i++)
    n_ids *= strlen (get_symbols (i));
  return n_ids;
}

static char *
spell (guint64 number, int length)
{
  char *id = g_malloc0 (length + 1);
  for (int i = 0; i < length; i++)
    {
      const char *symbols = get_symbols (i);
      id[i] = symbols[number % strlen (symbols)];
      number /= strlen (symbols);
    }
  return id;
}

static char *
dup_nth (const TmapIds *ids, guint64 index)
{
  int length = SHORTEST;
  while (length < LONGEST && index >= count_ids (length))
    index -= count_ids (length++);
  return spell (index * STRIDE + ids->salt, length);
}

/* Reads the header, and gives the number of ids taken or -1. */
static gint64
read_count (TmapIds *ids, int fd)
{
  char header[HEADER_BYTES + 1] = { 0 };
  struct stat status;
  if (pread (fd, header, HEADER_BYTES, 0) != HEADER_BYTES || !g_str_has_prefix (header, HEADER_START)
      || header[HEADER_BYTES - 1] != '\n' || fstat (fd, &status) != 0)
    return -1;
  guint32 salt = g_ascii_strtoull (header + strlen (HEADER_START), NULL, 10);
  if (salt != ids->salt)
    ids->n_seen = -1;
  ids->salt = salt;
  return status.st_size - HEADER_BYTES;
}

/* The file appears with its header or not at all. */
static void
create_file (const TmapIds *ids)
{
  g_autofree char *header = g_strdup_printf (HEADER_START "%0*d\n", SALT_DIGITS, g_random_int_range (0, 1000000000));
  g_autofree char *draft = g_strconcat (ids->path, ".XXXXXX", NULL);
  int fd = g_mkstemp_full (draft, O_WRONLY | O_CLOEXEC, 0600);
  if (fd < 0)
    return;
  if (write (fd, header, HEADER_BYTES) == HEADER_BYTES && link (draft, ids->path) != 0 && errno != EEXIST)
    rename (draft, ids->path); /* a file system without links */
  close (fd);
  unlink (draft);
}

static gint64
append (TmapIds *ids, int fd, GError **error)
{
  if (fd >= 0 && read_count (ids, fd) < 0)
    tmap_fail (error, TMAP_ERROR_INVALID, "%s is damaged or from a newer chat-tilemap, so new maps get long ids",
               ids->path);
  else if (fd < 0 || write (fd, ".", 1) != 1)
    tmap_fail (error, TMAP_ERROR_IO, "cannot write %s: %s", ids->path, g_strerror (errno));
  else
    return lseek (fd, 0, SEEK_CUR) - HEADER_BYTES - 1;
  return -1;
}

char *
tmap_ids_take (TmapIds *ids, GError **error)
{
  if (access (ids->path, F_OK) != 0)
    create_file (ids);
  int fd = open (ids->path, O_RDWR | O_APPEND | O_CLOEXEC | O_NONBLOCK);
  gint64 index = append (ids, fd, error);
  if (fd >= 0)
    close (fd);
  if (index < 0)
    return spell ((guint64) g_random_int () << 32 | g_random_int (), RANDOM_LENGTH);
  if (ids->n_seen == index)
    ids->n_seen++;
  return dup_nth (ids, index);
}

GStrv
tmap_ids_catch_up (TmapIds *ids, guint most)
{
  g_autoptr (GStrvBuilder) taken = g_strv_builder_new ();
  int fd = open (ids->path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  gint64 count = fd >= 0 ? read_count (ids, fd) : -1;
  if (fd >= 0)
    close (fd);
  if (count < 0)
    return g_strv_builder_end (taken);

  gint64 first = ids->n_seen;
  ids->n_seen = count;
  if (first < 0 || count - first > most)
    return NULL;
  /* The last id that was seen comes again: the client that took it may not have written its map by then. */
  for (gint64 i = MAX (first - 1, 0); i < count; i++)
    {
      g_autofree char *id = dup_nth (ids, i);
      g_strv_builder_add (taken, id);
    }
  return g_strv_builder_end (taken);
}
