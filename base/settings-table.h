/* The settings that there are, and how their values may be spelt. */
#pragma once

#include <glib.h>

/* The initial value of a number that has none. The first release would refuse it, so it is never stored. */
#define TMAP_SETTING_AUTO "auto"

typedef enum
{
  TMAP_SETTING_ENABLED,
  TMAP_SETTING_PREVIEWS,
  TMAP_SETTING_PREVIEW_STYLE,
  TMAP_SETTING_PREVIEW_ROWS,
  TMAP_SETTING_PREVIEW_COLUMNS,
  TMAP_SETTING_CONFIRM_LINES,
  TMAP_SETTING_POST_DELAY,
  TMAP_SETTING_HEALING,
  TMAP_SETTING_LOCAL_HOSTS,
  TMAP_SETTING_BRIDGES,
  TMAP_SETTING_UPLOAD_URL,
  TMAP_SETTING_WEB_LISTEN,
  TMAP_SETTING_WEB_URL,
  TMAP_SETTING_SHARE_CHANNELS,
  TMAP_SETTING_GUEST_CHANNELS,
  TMAP_N_SETTINGS
} TmapSetting;

typedef enum
{
  TMAP_SETTING_TYPE_SWITCH,
  TMAP_SETTING_TYPE_NUMBER,
  TMAP_SETTING_TYPE_CHOICE,
  TMAP_SETTING_TYPE_HOSTS,
  TMAP_SETTING_TYPE_NAMES,
  TMAP_SETTING_TYPE_ADDRESS,
  TMAP_SETTING_TYPE_URL,
} TmapSettingType;

typedef struct
{
  const char *key;
  TmapSettingType type;
  const char *initial;
  int min, max;
  const char *help;
  const char *const *choices; /* up to a NULL */
} TmapSettingInfo;

extern const TmapSettingInfo tmap_setting_infos[TMAP_N_SETTINGS];

/* The choices of TMAP_SETTING_PREVIEW_STYLE. */
typedef enum
{
  TMAP_STYLE_AUTO,
  TMAP_STYLE_PICTURE,
  TMAP_STYLE_PLAN,
  TMAP_STYLE_BLOCKS,
} TmapStyle;

/* Finds the setting called @key. */
gboolean tmap_setting_find (const char *key, TmapSetting *setting, GError **error);

/* @text in its one stored spelling, or NULL. */
char *tmap_setting_parse (TmapSetting setting, const char *text, GError **error);

/* What tmap_settings_get_int() gives for such a @value. */
int tmap_setting_to_int (TmapSetting setting, const char *value);
