/* Growtopia worlds: world files, saved packets and bare tile streams. */
#pragma once

#include "map/formats/format.h"

extern const TmapFormat tmap_format_growtopia;
