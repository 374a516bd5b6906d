/* The secrets in the links of the live page. */
#pragma once

#include <glib.h>

/* Lower-case letters and digits: 100 bits. */
#define TMAP_KEY_CHARS 20

/* From the system's source of randomness. */
char *tmap_key_new (void);

/* What lets @nick move their tokens: the nick, and proof that it was given out by whoever knows @secret. */
char *tmap_pass_new (const char *secret, const char *nick);

/* The nick in @pass, or NULL if it was not made with @secret. */
char *tmap_pass_dup_nick (const char *secret, const char *pass);
