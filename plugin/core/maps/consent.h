/* Which hosts a map may download from. Consent is to a host, never to a map as such, so that a repost cannot move it.
 */
#pragma once

#include "base/message.h"
#include "base/settings.h"
#include "plugin/core/store/store.h"

/* The patterns with consent for @record (NULL: for any map). */
GStrv tmap_consent_dup_allowed (const TmapSettings *settings, const TmapRecord *record);

/* The hosts that @record is known to need and that lack consent, in words; or NULL. Needs the body. */
char *tmap_consent_dup_missing (const TmapSettings *settings, const TmapRecord *record);

/* A repost is about to make @record name other files. */
void tmap_consent_forget_files (const TmapSettings *settings, TmapRecord *record);

/* Fails, once, if a repost has changed the hosts that are missing, because the user may be answering the earlier label.
 */
gboolean tmap_consent_check_unchanged (const TmapSettings *settings, TmapRecord *record, GError **error);

/* Allows @origin for @record alone, until the plugin is unloaded. */
void tmap_consent_allow (TmapRecord *record, const char *origin);

/* Allows the hosts of tmap_consent_dup_missing(). */
void tmap_consent_allow_missing (const TmapSettings *settings, TmapRecord *record);

/* Takes back what was allowed for single maps from the hosts that @pattern covers. FALSE if there was nothing. */
gboolean tmap_consent_revoke (TmapStore *store, const char *pattern);

/* Announces that a stand-in was chosen for the sheet of @record (or NULL), which gets a new picture. */
void tmap_consent_change_sheet (TmapStore *store, TmapRecord *record);

/* Why a request about @record failed, with what to type about it. The text must be shown, because a host that it
 * names is from then on among those that `allow` covers. */
char *tmap_consent_explain (TmapRecord *record, const TmapFailedAnswer *failure);
