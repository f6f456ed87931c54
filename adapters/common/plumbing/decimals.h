/* Numbers in files have a decimal point, whatever locale the program has set. */
#ifndef PLUMBING_DECIMALS_H
#define PLUMBING_DECIMALS_H

#include <locale.h>

/* Puts this thread in the C locale. Returns the one to go back to, or 0 if memory ran out. */
static inline locale_t enter_c_locale(void)
{
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    return plain ? uselocale(plain) : (locale_t)0;
}

static inline void leave_c_locale(locale_t outer)
{
    freelocale(uselocale(outer));
}

#endif
