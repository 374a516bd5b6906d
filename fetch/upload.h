/* Sends a picture to the host that the user has named. This is the module "upload", which links libcurl. */
#pragma once

#include <glib.h>

typedef struct
{
  const char *url;   /* the setting, which may hold a login */
  const char *proxy; /* as in TmapPolicy */
  GBytes *bytes;
  const char *type, *file_name;
} TmapUpload;

/* Exported as tmap_module_upload. */
typedef struct
{
  /* Blocks. Gives the picture's link. Neither that nor an error ever holds the login. */
  char *(*send) (const TmapUpload *upload, GError **error);
} TmapUploadModule;
