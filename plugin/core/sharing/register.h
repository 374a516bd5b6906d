/* Which maps are shared and where guests may play, in the file shares.ini, so that links outlive a restart. */
#pragma once

#include "chat/line.h"

typedef struct TmapRegister TmapRegister;

/* A NULL @folder is the user's. A file that cannot be read holds nothing, and every change to it fails. */
TmapRegister *tmap_register_new (const char *folder);
void tmap_register_free (TmapRegister *shares);

/* The ids of the shared maps, oldest first. */
GStrv tmap_register_list (const TmapRegister *shares);

/* What ends the link of the map @id; "" for one that is only uploaded; NULL if it is not shared. */
char *tmap_register_dup_key (const TmapRegister *shares, const char *id);
gboolean tmap_register_set_key (TmapRegister *shares, const char *id, const char *key, GError **error);

/* What guests' passes in @place are made with; "" if the user has turned guests off; NULL if they have not said. */
char *tmap_register_dup_secret (const TmapRegister *shares, TmapPlace place);
gboolean tmap_register_set_secret (TmapRegister *shares, TmapPlace place, const char *secret, GError **error);
