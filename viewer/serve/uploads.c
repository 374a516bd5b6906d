#include "viewer/serve/uploads.h"

#include "base/error.h"
#include "base/files.h"
#include "base/image-metadata.h"
#include "base/job.h"
#include "base/module.h"
#include "fetch/upload.h"
#include "map/picture-grid.h"
#include "render/poster.h"
#include "viewer/players-view.h"

typedef struct
{
  TmapMessage *request;
  TmapSendFunc send;
  TmapLoad *load;
  TmapPlayersView view;
  TmapScene *scene; /* the load's, once that is done */
  char *link;
  TmapPictureGrid grid;
  GError *error;
} Upload;

static TmapWorkers uploaders = { .max_threads = 1 };

static void
send_picture (gpointer data)
{
  Upload *upload = data;
  const TmapUploadRequest *asked = &upload->request->upload;
  g_autoptr (GBytes) bytes =
      upload->scene != NULL ? tmap_poster_draw (upload->scene).file : tmap_files_read (asked->path, &upload->error);
  /* Only a picture leaves the machine, and without its name or metadata, which can give a game or a place away. */
  TmapImageHeader header;
  if (bytes == NULL || !tmap_image_header_read (bytes, &header, &upload->error))
    return;
  g_autofree char *file_name = asked->path != NULL ? g_path_get_basename (asked->path) : NULL;
  if (file_name != NULL)
    tmap_picture_grid_find_in_name (file_name, header.size_px, &upload->grid);
  g_autoptr (GBytes) bare = tmap_image_strip_metadata (bytes, header);
  g_autofree char *type = g_strconcat ("image/", header.type, NULL), *name = g_strconcat ("map.", header.type, NULL);
  const TmapUploadModule *module = tmap_module_load ("upload", &upload->error);
  if (module != NULL)
    upload->link =
        module->send (&(TmapUpload){ asked->url, asked->map.downloads.proxy, bare, type, name }, &upload->error);
}

static void
end_upload (Upload *upload, TmapMessage reply)
{
  tmap_request_reply (upload->request, reply, upload->send);
  tmap_message_free (upload->request);
  tmap_players_view_clear (&upload->view);
  g_clear_pointer (&upload->load, tmap_load_free);
  g_clear_error (&upload->error);
  g_free (upload->link);
  g_free (upload);
}

static void
end_job (gpointer data)
{
  Upload *upload = data;
  TmapPictureGrid named = upload->grid;
  g_autofree char *grid = named.cells.width > 0 ? g_strdup_printf ("%dx%d", named.cells.width, named.cells.height)
                          : named.cell_px > 0   ? g_strdup_printf ("%d", (int) named.cell_px)
                                                : NULL;
  end_upload (upload, upload->link != NULL ? (TmapMessage){ TMAP_MESSAGE_LINK, .link = { upload->link, grid } }
                                           : tmap_message_fail (TMAP_FAILURE_OTHER, upload->error->message));
}

static void
on_load_changed (TmapLoad *load, gpointer data)
{
  Upload *upload = data;
  TmapLoadStatus status = tmap_load_get_status (load);
  if (status.state == TMAP_LOAD_BUSY || upload->scene != NULL)
    return;
  if (status.state != TMAP_LOAD_DONE)
    {
      g_autofree char *reason = tmap_load_status_dup_message (status);
      end_upload (upload, tmap_request_explain (status, reason));
      return;
    }
  upload->scene = tmap_load_get_scene (load);
  tmap_players_view_lay (&upload->view, upload->scene);
  tmap_job_start (&uploaders, send_picture, end_job, upload);
}

void
tmap_uploads_start (const TmapMessage *request, TmapSendFunc send)
{
  Upload *upload = g_memdup2 (&(Upload){ tmap_message_dup (request), send }, sizeof (Upload));
  const TmapChatMap *map = &request->upload.map;
  if (request->upload.path != NULL)
    tmap_job_start (&uploaders, send_picture, end_job, upload);
  else if (!tmap_players_view_read (&upload->view, map->tag, map->table, &upload->error))
    end_job (upload);
  else
    {
      g_autoptr (TmapSource) source = tmap_request_dup_source (map);
      source->fineness =
          (TmapFineness){ .room_px = { TMAP_POSTER_SIDE_PX, TMAP_POSTER_SIDE_PX }, .crop = upload->view.crop };
      upload->load = tmap_load_new (source, on_load_changed, upload);
      on_load_changed (upload->load, upload);
    }
}
