/* Splits CLIPS text into tokens and forms. */
#include "scan.h"

#include <string.h>

#define SPACE " \t\n\r\f"
#define SIGNS "()&|~"

static const char *skip_space(const char *at)
{
    for (at += strspn(at, SPACE); *at == ';'; at += strspn(at, SPACE))
        at += strcspn(at, "\n");
    return at;
}

static const char *skip_string(const char *at)
{
    for (at++; *at && *at != '"'; at++)
        at += at[0] == '\\' && at[1];
    return at + (*at == '"');
}

lexeme scan_next(const char **at)
{
    const char *begin = skip_space(*at), *end = begin;
    if (*begin == '"')
        end = skip_string(begin);
    else if (*begin)
        end += 1 + (strchr(SIGNS, *begin) ? 0 : strcspn(begin + 1, SPACE SIGNS "\";<"));
    *at = end;
    return (lexeme){begin, (int)(end - begin)};
}

bool lexeme_is(lexeme token, const char *text)
{
    return strncmp(token.text, text, (size_t)token.length) == 0 && !text[token.length];
}

lexeme lexeme_variable(lexeme token)
{
    int sign = *token.text == '$' ? 2 : 1;
    if (token.length <= sign || token.text[sign - 1] != '?' || token.text[sign] == '*')
        return (lexeme){token.text, 0};
    return (lexeme){token.text + sign, token.length - sign};
}

bool scan_form(const char **at, form *found)
{
    lexeme token = scan_next(at);
    const char *inside = *at;
    *found = (form){.begin = token.text};
    found->head = scan_next(&inside);
    found->name = scan_next(&inside);
    int depth = found->depth = lexeme_is(token, "(");
    while (depth > 0 && token.length > 0) {
        token = scan_next(at);
        depth += lexeme_is(token, "(") - lexeme_is(token, ")");
        if (depth > found->depth)
            found->depth = depth;
    }
    found->end = *at;
    found->closed = depth == 0;
    return *found->begin;
}

uint32_t scan_line(const char *text, const char *place)
{
    uint32_t line = 1;
    for (; text < place; text++)
        line += *text == '\n';
    return line;
}
