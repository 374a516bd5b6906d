/* Where each chat client loads plugins from, and which it accepts. Nothing here writes to a user's profile or starts a
 * client on it. */
#pragma once

/* The doctor's findings about each client on the PATH. */
void tmap_clients_check (void);

/* For scripts/user-install: each client's name, its plugin under lib/, the path from which it loads that for this user,
 * and what is then left to do. A NUL ends each. */
void tmap_clients_list (void);
