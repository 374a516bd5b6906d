/* HexChat's plugin interface, or ZoiteChat's, which is the same under another name. */
#pragma once

#ifdef TMAP_ZOITECHAT
#include <zoitechat-plugin.h>

#define HEXCHAT_EAT_ALL ZOITECHAT_EAT_ALL
#define HEXCHAT_EAT_NONE ZOITECHAT_EAT_NONE
#define HEXCHAT_PRI_HIGH ZOITECHAT_PRI_HIGH
#define HEXCHAT_PRI_NORM ZOITECHAT_PRI_NORM
#define hexchat_command zoitechat_command
#define hexchat_commandf zoitechat_commandf
#define hexchat_context zoitechat_context
#define hexchat_emit_print_attrs zoitechat_emit_print_attrs
#define hexchat_event_attrs zoitechat_event_attrs
#define hexchat_event_attrs_create zoitechat_event_attrs_create
#define hexchat_event_attrs_free zoitechat_event_attrs_free
#define hexchat_find_context zoitechat_find_context
#define hexchat_free zoitechat_free
#define hexchat_get_context zoitechat_get_context
#define hexchat_get_info zoitechat_get_info
#define hexchat_get_prefs zoitechat_get_prefs
#define hexchat_hook_command zoitechat_hook_command
#define hexchat_hook_print zoitechat_hook_print
#define hexchat_hook_print_attrs zoitechat_hook_print_attrs
#define hexchat_hook_server zoitechat_hook_server
#define hexchat_list zoitechat_list
#define hexchat_list_free zoitechat_list_free
#define hexchat_list_get zoitechat_list_get
#define hexchat_list_int zoitechat_list_int
#define hexchat_list_next zoitechat_list_next
#define hexchat_list_str zoitechat_list_str
#define hexchat_nickcmp zoitechat_nickcmp
#define hexchat_plugin zoitechat_plugin
#define hexchat_plugin_deinit zoitechat_plugin_deinit
#define hexchat_plugin_init zoitechat_plugin_init
#define hexchat_print zoitechat_print
#define hexchat_set_context zoitechat_set_context
#define hexchat_strip zoitechat_strip
#else
#include <hexchat-plugin.h>
#endif

int hexchat_plugin_init (hexchat_plugin *handle, char **name, char **description, char **version, char *argument);
int hexchat_plugin_deinit (hexchat_plugin *handle);
