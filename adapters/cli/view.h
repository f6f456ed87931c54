/* What `ckit view` and `ckit run --inspect` share. */
#ifndef CLI_VIEW_H
#define CLI_VIEW_H

#include <ckit/inspector.h>

/* Starts to serve a page. NULL, after a message, if that fails. */
ckit_inspector *view_serve(const ckit_inspector_options *options);

/* Prints the page's URL, and opens it in a browser if somebody is there to look. */
void view_announce(const ckit_inspector *inspector);

/* Goes on serving until an interrupt, which must be being caught. */
void view_linger(void);

#endif
