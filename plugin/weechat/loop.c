/* One timer or descriptor in WeeChat's event loop, in place of an earlier one. */
#include "plugin/weechat/adapter.h"

void
tmap_weechat_set_timer (struct t_hook **hook, int delay_ms, TmapWeechatCallback callback)
{
  if (*hook != NULL)
    weechat_unhook (*hook);
  *hook = delay_ms >= 0 ? weechat_hook_timer (MAX (delay_ms, 1), 0, 1, callback, NULL, NULL) : NULL;
}

void
tmap_weechat_watch_fd (struct t_hook **hook, int fd, TmapWeechatCallback callback)
{
  if (*hook != NULL)
    weechat_unhook (*hook);
  *hook = fd >= 0 ? weechat_hook_fd (fd, 1, 0, 0, callback, NULL, NULL) : NULL;
}
