/* Which hosts a map may download from. Consent is to a host, never to a map as such, so that a repost cannot move it.
 */
#pragma once

#include "base/message.h"
#include "plugin/core/state.h"

/* The patterns with consent for @record (NULL: for any map). */
GStrv tmap_consent_dup_allowed (TmapCore *core, const TmapRecord *record);

/* The hosts that @record is known to need and that lack consent, in words; or NULL. Needs the body. */
char *tmap_consent_dup_missing (TmapCore *core, const TmapRecord *record);

/* A repost is about to make @record name other files. */
void tmap_consent_forget_files (TmapCore *core, TmapRecord *record);

/* Fails, once, if a repost has changed the hosts that are missing, because the user may be answering the earlier label.
 */
gboolean tmap_consent_check_unchanged (TmapCore *core, TmapRecord *record, GError **error);

/* Allows @origin for @record alone, until the plugin is unloaded. */
void tmap_consent_allow (TmapRecord *record, const char *origin);

/* Allows the hosts of tmap_consent_dup_missing(). */
void tmap_consent_allow_missing (TmapCore *core, TmapRecord *record);

/* Takes back what was allowed for single maps from the hosts that @pattern covers. FALSE if there was nothing. */
gboolean tmap_consent_revoke (TmapCore *core, const char *pattern);

/* Lets windows and waiting previews follow a change of consent for @id (NULL: for any map). */
void tmap_consent_changed (TmapCore *core, const char *id);

/* The same after a stand-in was chosen for the sheet of @record (or NULL), which gets a new picture. */
void tmap_consent_sheet_changed (TmapCore *core, TmapRecord *record);

/* Why @reply, about @record, is not DONE, with what to type about it. The text must be shown, because a host that it
 * names is from then on among those that `allow` covers. */
char *tmap_consent_explain (TmapRecord *record, const TmapMessage *reply);
