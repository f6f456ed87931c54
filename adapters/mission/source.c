/* The bytes of a mission file, read within the size limit and made ready for libyaml. */
#include "model.h"
#include "plumbing/file.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PAIR_BYTES = sizeof "\\ud83d\\ude00" - 1, WIDE_BYTES = sizeof "\\U0001F600" - 1 };

/* The value of the \uXXXX at `text`, or 0. */
static unsigned long escaped_unit(const char *text)
{
    char digits[5] = "";
    if (strncmp(text, "\\u", 2) != 0 || strnlen(text, 6) < 6)
        return 0;
    memcpy(digits, text + 2, 4);
    return strspn(digits, "0123456789abcdefABCDEF") == 4 ? strtoul(digits, NULL, 16) : 0;
}

/* The character that the surrogate pair at `text` stands for, or 0. */
static unsigned long escaped_pair(const char *text)
{
    unsigned long high = escaped_unit(text);
    unsigned long low = high >> 10 == 0x36 ? escaped_unit(text + PAIR_BYTES / 2) : 0;
    return low >> 10 == 0x37 ? 0x10000 + ((high & 0x3ff) << 10 | (low & 0x3ff)) : 0;
}

/* Rewrites the string whose opening quote is at `in`, and returns its end. */
static char *join_pairs_in_string(char *in)
{
    char *out = ++in;
    while (*in && *in != '"') {
        unsigned long character = *in == '\\' ? escaped_pair(in) : 0;
        if (character) {
            out += snprintf(out, WIDE_BYTES + 1, "\\U%08lX", character);
            in += PAIR_BYTES;
            continue;
        }
        if (in[0] == '\\' && in[1])
            *out++ = *in++;
        *out++ = *in++;
    }
    if (*in)
        *out++ = *in++;
    memset(out, ' ', (size_t)(in - out));
    return in;
}

/* JSON escapes a character past U+FFFF as a surrogate pair, which libyaml refuses. YAML's own
 * escape is shorter, and spaces after the string make up for that, so every position stays true. */
static void join_surrogate_pairs(char *text)
{
    if (text[strspn(text, "\xef\xbb\xbf \t\r\n")] != '{')
        return;
    for (char *quote = strchr(text, '"'); quote; quote = strchr(quote, '"'))
        quote = join_pairs_in_string(quote);
}

char *mission_read_source(ckit_mission *mission, size_t *length)
{
    char *text = read_file(mission->path, CKIT_MAX_MISSION_BYTES, length);
    if (text && *length <= CKIT_MAX_MISSION_BYTES) {
        join_surrogate_pairs(text);
        return text;
    }
    if (text)
        ckit_mission_error(mission, NULL, "the file is larger than the limit of %d MiB",
                           CKIT_MAX_MISSION_BYTES >> 20);
    else if (errno == ENOMEM)
        ckit_mission_no_memory(mission);
    else
        ckit_mission_error(mission, NULL, "cannot read the file: %s", strerror(errno));
    free(text);
    return NULL;
}
