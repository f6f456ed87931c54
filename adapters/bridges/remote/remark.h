/* One event of some work, in the words that `why` uses. */
#ifndef REMOTE_REMARK_H
#define REMOTE_REMARK_H

#include <ckit/kit.h>

/* What the event's agent did, for the caller to free. NULL if it explains nothing. `cause` is the
 * task of the event's cause, if that is known. The text is not yet safe to print. */
char *remark_on(ckit *kit, const ckit_event *event, const ckit_term *cause);

#endif
