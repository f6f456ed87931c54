/* The line on a terminal that shows how far a long run has come. */
#ifndef CLI_PROGRESS_H
#define CLI_PROGRESS_H

#include <ckit/kit.h>

/* Begins to time a run that ends at `until`. Nothing is shown unless stderr is a terminal. */
void progress_begin(ckit_time until);

/* Draws the line if that is due. Cheap enough to call for every event. */
void progress_update(const ckit *kit);

/* Takes the line away, so that something else can be printed. */
void progress_erase(void);

#endif
