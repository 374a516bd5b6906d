/* Every limit on input, as in docs/limits.md. A message that refuses something gives the limit's number. */
#pragma once

#define TMAP_MEBI (1 << 20)

/* A tag. */
#define TMAP_MAX_TAG_BYTES (2 * TMAP_MEBI)
#define TMAP_MAX_TAG_SIDE_CELLS 256
#define TMAP_MAX_TAG_TILE_PX 256
#define TMAP_MAX_TAG_LAYERS 8
#define TMAP_MAX_TAG_ATTRIBUTES 64
#define TMAP_MAX_NAME_CHARS 200

/* Tags that are still arriving. */
#define TMAP_MAX_PIECE_GAP_S 30
#define TMAP_MAX_HELD_BYTES (16 * TMAP_MEBI)
#define TMAP_MAX_STREAM_MAPS 64
#define TMAP_MAX_STREAM_LINE_BYTES (4 * TMAP_MEBI)

/* A map file. */
#define TMAP_MAX_FILE_BYTES (32 * TMAP_MEBI)
#define TMAP_MAX_PICTURE_FILE_BYTES (128 * TMAP_MEBI) /* an image, or a map that holds one */
#define TMAP_MAX_MAP_CELLS (16 * TMAP_MEBI)
#define TMAP_MAX_NESTING 64
#define TMAP_MAX_JSON_VALUES (10 * TMAP_MEBI)
#define TMAP_MAX_JSON_MEMBERS TMAP_MAX_DEFINITIONS /* in one object */
#define TMAP_MAX_REFERENCED_FILES 2048
#define TMAP_MAX_PARSED_BYTES (64 * TMAP_MEBI) /* of those that are not images */
#define TMAP_MAX_REFERENCED_BYTES (256 * TMAP_MEBI)
#define TMAP_MAX_LOADED_BYTES (800 * TMAP_MEBI) /* the map, its files and its decoded images together */
#define TMAP_MAX_COORDINATE (1 << 29)
#define TMAP_MAX_WARNINGS 100

/* Tile definitions and Tilemap Town maps. */
#define TMAP_MAX_DEFINITIONS (TMAP_MEBI / 4)
#define TMAP_MAX_CELL_OBJECTS 256
#define TMAP_MAX_FILLED_CELLS (256 * TMAP_MEBI)

/* A Tiled map, beyond those. */
#define TMAP_MAX_TILED_ELEMENTS TMAP_MEBI
#define TMAP_MAX_TILESETS 4096
#define TMAP_MAX_INNER_MAPS 256 /* of a world, or used as images */
#define TMAP_MAX_XML_ATTRIBUTES 64
#define TMAP_MAX_XML_NAMES 16384
#define TMAP_MAX_XML_MARKUP_BYTES (9 * TMAP_MEBI) /* just under what libxml2 allows */
#define TMAP_MAX_DOCTYPE_BYTES 65536

/* An LDtk project: its tiles, entities, fields and runs of IntGrid values; and the layers of all its levels. */
#define TMAP_MAX_LDTK_THINGS TMAP_MEBI
#define TMAP_MAX_LDTK_LAYERS 32768

/* A Universal VTT map: the straight pieces of its walls and doors. */
#define TMAP_MAX_WALLS 65536

/* The text round a sketch, and its legend. */
#define TMAP_MAX_SKETCH_CHARS TMAP_MEBI
#define TMAP_MAX_SKETCH_LINES 16384
#define TMAP_MAX_LEGEND_BYTES 4096

/* A generated dungeon. */
#define TMAP_MAX_DUNGEON_SIDE_CELLS 1024
#define TMAP_MAX_DUNGEON_NOTES 4096
#define TMAP_MAX_DUNGEON_NOTE_CHARS 2000

/* An image. */
#define TMAP_MAX_IMAGE_PIXELS (100 * TMAP_MEBI)
#define TMAP_MAX_IMAGE_SIDE_PX 32767
#define TMAP_MAX_DECODER_BYTES (1024 * TMAP_MEBI)
#define TMAP_MAX_DECODE_S 20

/* A download. */
#define TMAP_MAX_DOWNLOAD_BYTES TMAP_MAX_PICTURE_FILE_BYTES
#define TMAP_MAX_DOWNLOAD_S 60
#define TMAP_DOWNLOAD_S_PER_MEBI 2 /* more, for what has arrived */
#define TMAP_MAX_REDIRECTS 5
#define TMAP_MAX_PARALLEL_DOWNLOADS 4
#define TMAP_MAX_HOST_BYTES 253

/* An exported picture. */
#define TMAP_MAX_EXPORT_PIXELS (1024 * TMAP_MEBI)
#define TMAP_MAX_EXPORT_SIDE_PX 1000000
#define TMAP_MAX_EXPORT_SCALE 1024

/* An exported animation. */
#define TMAP_MAX_WEBP_SIDE_PX 16383
#define TMAP_MAX_WEBP_PIXELS (16 * TMAP_MEBI)
#define TMAP_MAX_WEBP_FRAMES 10000

/* The work of drawing, as how many times over each pixel could be copied. A small frame or export counts as larger. */
#define TMAP_MAX_OVERDRAW 256
#define TMAP_MIN_FRAME_WORK_PIXELS (4 * TMAP_MEBI)
#define TMAP_MIN_EXPORT_WORK_PIXELS (16 * TMAP_MEBI)

/* In a window. */
#define TMAP_MAX_COPIED_SIDE_PX 4096
#define TMAP_MAX_MATCHES 65536

/* What is kept on disk. */
#define TMAP_MAX_STORED_MAPS 1000
#define TMAP_MAX_STORED_BYTES (64 * TMAP_MEBI)
#define TMAP_MAX_CACHE_BYTES (256 * TMAP_MEBI)

/* In chat. */
#define TMAP_MAX_MAP_HOSTS 32
#define TMAP_MAX_WAITING_PREVIEWS 512
#define TMAP_MAX_PICTURE_BYTES (32 * TMAP_MEBI)
#define TMAP_MAX_INLINE_PICTURES 4096
#define TMAP_MAX_WAITING_POSTS 64
#define TMAP_MAX_RENAMED_CELLS (2 * TMAP_MEBI)

/* A shared table. */
#define TMAP_MAX_TOKENS 256
#define TMAP_MAX_KNOWN_TOKENS 1024
#define TMAP_MAX_TOKEN_NAME_CHARS 32
#define TMAP_MAX_TOKEN_SIDE_CELLS 8
#define TMAP_MAX_CONDITIONS 8
#define TMAP_MAX_CONDITION_CHARS 20
#define TMAP_MAX_LABEL_CHARS 60
#define TMAP_MAX_HEALTH 99999
#define TMAP_MAX_AREAS 64
#define TMAP_MAX_AREA_CELLS 64
#define TMAP_MAX_LABELS 128
#define TMAP_MAX_DOORS 512
#define TMAP_MAX_DETAILS 2048
#define TMAP_MAX_DETAIL_BYTES 240
#define TMAP_MAX_UNDO_STEPS 50
#define TMAP_MAX_PINGS_A_MINUTE 10
#define TMAP_MAX_EARLY_LINES 256

/* What a client says unasked, at all its tables together: so many lines at once, and then one in each period. */
#define TMAP_MAX_UNASKED_LINES 10
#define TMAP_UNASKED_LINE_MS 6000
#define TMAP_MAX_UNASKED_TABLE_LINES 30 /* of whole tables */
#define TMAP_UNASKED_TABLE_LINE_MS 10000
#define TMAP_UNASKED_TABLE_GAP_MS 20000
#define TMAP_GAME_PAUSE_MS 3600000 /* after which nobody's coming makes it speak */

/* For people without the plugin. */
#define TMAP_MAX_POSTER_BYTES 2000000
#define TMAP_MAX_SHARED_MAPS 64
#define TMAP_MAX_SHARES_A_MINUTE 6
#define TMAP_MAX_GUEST_COMMANDS_A_MINUTE 20
#define TMAP_MAX_ALL_GUEST_COMMANDS_A_MINUTE 40
#define TMAP_MAX_GUEST_ANSWERS_A_MINUTE 12
#define TMAP_MAX_GUEST_TOKENS 8
#define TMAP_GUEST_PATIENCE_MS 15000 /* after which a client that stood back answers the guests again */
#define TMAP_MAX_WEB_CONNECTIONS 800
#define TMAP_MAX_WEB_CONNECTIONS_OF_ONE 48
#define TMAP_MAX_WEB_WAITING 500
#define TMAP_MAX_WEB_REQUESTS_A_SECOND 4000
#define TMAP_MAX_WEB_REQUEST_BYTES 16384
#define TMAP_MAX_WEB_SILENCE_S 10
#define TMAP_MAX_WEB_WAIT_S 20

/* Between a plugin and its viewer. */
#define TMAP_MAX_MESSAGE_BYTES (8 * TMAP_MEBI)
#define TMAP_MAX_QUEUED_BYTES (16 * TMAP_MEBI)
#define TMAP_MAX_WINDOWS 32
