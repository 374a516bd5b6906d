#include "render/images/decoder/confine.h"

#include <errno.h>
#include <seccomp.h>
#include <sys/mman.h>
#include <unistd.h>

static const int allowed[] = {
  SCMP_SYS (brk),    SCMP_SYS (mmap),  SCMP_SYS (mmap2), SCMP_SYS (munmap),
  SCMP_SYS (mremap), SCMP_SYS (futex), SCMP_SYS (exit),  SCMP_SYS (exit_group),
};

gboolean
tmap_confine (void)
{
  scmp_filter_ctx filter = seccomp_init (SCMP_ACT_ERRNO (EPERM));
  gboolean ok =
      filter != NULL
      && seccomp_rule_add (filter, SCMP_ACT_ALLOW, SCMP_SYS (read), 1, SCMP_A0 (SCMP_CMP_EQ, STDIN_FILENO)) == 0
      && seccomp_rule_add (filter, SCMP_ACT_ALLOW, SCMP_SYS (write), 1, SCMP_A0 (SCMP_CMP_EQ, STDOUT_FILENO)) == 0
      && seccomp_rule_add (filter, SCMP_ACT_ALLOW, SCMP_SYS (madvise), 1, SCMP_A2 (SCMP_CMP_EQ, MADV_DONTNEED)) == 0;
  for (gsize i = 0; ok && i < G_N_ELEMENTS (allowed); i++)
    ok = seccomp_rule_add (filter, SCMP_ACT_ALLOW, allowed[i], 0) == 0;
  ok = ok && seccomp_load (filter) == 0;
  seccomp_release (filter);
  return ok;
}
