#include "data/data.h"

const TmapDataFile tmap_data_tilesets[] = { { NULL } };
const TmapDataFile tmap_data_examples[] = { { NULL } };
