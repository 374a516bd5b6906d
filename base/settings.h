/* What the user has chosen: settings, trusted hosts and stand-in sheets, in $XDG_CONFIG_HOME/tilemap/settings.ini.
 * Several clients may share the file, so each change takes a lock, reads it again and writes it atomically. */
#pragma once

#include "base/settings-table.h"

typedef struct TmapSettings TmapSettings;

/* Holds the defaults until tmap_settings_reload(). A NULL @folder is the user's. */
TmapSettings *tmap_settings_new (const char *folder);
void tmap_settings_free (TmapSettings *settings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TmapSettings, tmap_settings_free)

/* Reads the file, which need not exist. One that is damaged or from a newer version is an error; the values held stay,
 * and no change will overwrite that file. A line with an unknown name or value is an error too, which gives its number;
 * the other lines count. */
gboolean tmap_settings_reload (TmapSettings *settings, GError **error);

/* From now on a change does not wait for a lock that another process holds. It counts at once, and is kept for
 * tmap_settings_save(), which fails with TMAP_ERROR_PENDING for as long as the lock is held. */
void tmap_settings_never_wait (TmapSettings *settings);
gboolean tmap_settings_has_unsaved (const TmapSettings *settings);
gboolean tmap_settings_save (TmapSettings *settings, GError **error);

/* A switch (0 or 1), the index of a choice or a number, which is -1 for "auto". Costs one array lookup. */
int tmap_settings_get_int (const TmapSettings *settings, TmapSetting setting);
const char *tmap_settings_get_text (const TmapSettings *settings, TmapSetting setting);

/* Whether the user has given it a value, even if that is its default. */
gboolean tmap_settings_is_chosen (const TmapSettings *settings, TmapSetting setting);

/* The text without any password in it. Nothing else of a setting is ever printed. */
char *tmap_settings_dup_shown (const TmapSettings *settings, TmapSetting setting);

/* Whether a setting of names holds @name, in any letter case, alone or as "@network/@name". */
gboolean tmap_settings_lists (const TmapSettings *settings, TmapSetting setting, const char *network, const char *name);

/* The functions below save at once. A value that is valid but cannot be saved fails with TMAP_ERROR_IO, and holds until
 * the file is next read. */
gboolean tmap_settings_set (TmapSettings *settings, TmapSetting setting, const char *text, GError **error);

/* @host is HOST[:PORT]. Only one that the user @typed, rather than clicked, may be a local address. */
gboolean tmap_settings_trust (TmapSettings *settings, const char *host, gboolean typed, GError **error);

/* Fails if @host is not trusted. */
gboolean tmap_settings_untrust (TmapSettings *settings, const char *host, GError **error);

/* Uses @location (NULL: nothing any more) wherever a map names @url. */
gboolean tmap_settings_set_stand_in (TmapSettings *settings, const char *url, const char *location, GError **error);

/* Patterns for tmap_origin_matches(): the hosts with consent, and those that may be local addresses. */
GStrv tmap_settings_dup_trusted (const TmapSettings *settings);
GStrv tmap_settings_dup_local (const TmapSettings *settings);

/* URL, location, URL, location, ... */
GStrv tmap_settings_dup_stand_ins (const TmapSettings *settings);
