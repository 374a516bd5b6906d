/* The files in page/, which the build compiles in. */
#pragma once

extern const char tmap_page_html[], tmap_page_css[], tmap_page_js[], tmap_view_js[];
