/* libedit asks for one character at a time, and the console attends to the mission while it waits
 * for each. So a line is read by one plain call, and news is printed above it. */
#include "editor.h"

#include "command.h"

#include <histedit.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

enum { HISTORY_LINES = 1000, NAME_BYTES = 32, CHOICES_SHOWN = 60 };

struct editor {
    struct input *input;
    EditLine *line;
    History *history;
    char prompt[NAME_BYTES + 40];
    bool editing, hidden;
};

static struct editor *editor_of(EditLine *line)
{
    void *editor;
    el_get(line, EL_CLIENTDATA, &editor);
    return editor;
}

static char *on_prompt(EditLine *line)
{
    return editor_of(line)->prompt;
}

static int on_character(EditLine *line, wchar_t *character)
{
    mbstate_t state = {0};

    for (int byte; (byte = input_byte(editor_of(line)->input)) != INPUT_END;) {
        size_t size = mbrtowc(character, &(char){(char)byte}, 1, &state);

        if (size == (size_t)-1)
            state = (mbstate_t){0};
        else if (size != (size_t)-2)
            return 1;
    }
    return -1;
}

/* ---- Making way for news ---- */

/* Advances a count of screen cells. A wide character does not straddle two rows. */
static size_t after(size_t cells, wchar_t character, size_t columns)
{
    int width = wcwidth(character);

    if (width == 2 && cells % columns == columns - 1)
        cells++;
    return cells + (width < 0 ? 2 : (size_t)width);
}

static size_t rows_above_cursor(const struct editor *editor)
{
    const LineInfoW *typed = el_wline(editor->line);
    wchar_t prompt[sizeof editor->prompt] = {0};
    int columns = 0;
    size_t cells = 0;

    if (el_get(editor->line, EL_GETTC, "co", &columns) != 0 || columns <= 0)
        return 0;
    mbstowcs(prompt, editor->prompt, sizeof editor->prompt - 1);
    for (const wchar_t *each = prompt; *each; each++)
        cells = after(cells, *each, (size_t)columns);
    for (const wchar_t *each = typed->buffer; each < typed->cursor; each++)
        cells = after(cells, *each, (size_t)columns);
    return cells / (size_t)columns;
}

void editor_hide(struct editor *editor)
{
    if (!editor || !editor->editing || editor->hidden)
        return;

    size_t rows = rows_above_cursor(editor);

    if (rows > 0)
        printf("\033[%zuA", rows);
    fputs("\r\033[J", stdout);
    fflush(stdout);
    editor->hidden = true;
}

void editor_show(struct editor *editor)
{
    if (!editor || !editor->hidden)
        return;
    editor->hidden = false;
    el_set(editor->line, EL_REFRESH);
}

/* ---- Completion ---- */

struct choices {
    const char *typed; /* the beginning of the word */
    size_t typed_length;
    const char *first;
    size_t count, common; /* the bytes with which all begin */
    struct draft listed;
};

static void consider(struct choices *choices, const char *word, size_t length)
{
    if (length < choices->typed_length || strncmp(word, choices->typed, choices->typed_length) != 0)
        return;
    if (choices->count++ == 0) {
        choices->first = word;
        choices->common = length;
    }

    size_t same = 0;

    while (same < choices->common && same < length && word[same] == choices->first[same])
        same++;
    choices->common = character_start(choices->first, same);
    if (choices->count <= CHOICES_SHOWN)
        draft_add(&choices->listed, "%.*s  ", (int)length, word);
}

/* Returns whether a space should follow the whole word. A term's arguments may not have one. */
static bool gather(struct choices *choices, const struct console *console, const char *line)
{
    const struct verb *verb = verb_named(line, strcspn(line, " "));
    const char *word;
    json_t *unused;

    if (choices->typed == line || (verb && strcmp(verb->name, "help") == 0)) {
        for (verb = verbs; verb->name; verb++)
            consider(choices, verb->name, strlen(verb->name));
    } else if (choices->typed_length > 0 && *choices->typed == '-') {
        for (word = verb ? verb->options : NULL; word && *word; word += strcspn(word, " ") + 1)
            consider(choices, word, strcspn(word, " "));
    } else {
        json_object_foreach(console->vocabulary, word, unused)
        {
            consider(choices, word, strlen(word));
        }
        return false;
    }
    return true;
}

static bool insert(EditLine *line, const struct choices *choices, bool spaced)
{
    char rest[LINE_MAX];

    snprintf(rest, sizeof rest, "%.*s%s", (int)(choices->common - choices->typed_length),
             choices->first + choices->typed_length, spaced && choices->count == 1 ? " " : "");
    return *rest && el_insertstr(line, rest) == 0;
}

static unsigned char on_tab(EditLine *line, int key)
{
    (void)key;
    struct editor *editor = editor_of(line);
    struct console *console = editor->input->console;
    const LineInfo *info = el_line(line);
    char *text = strndup(info->buffer, (size_t)(info->cursor - info->buffer));

    if (!text)
        return CC_ERROR;

    const char *word = text + strlen(text);

    while (word > text && !strchr(" ([,=<>", word[-1]))
        word--;

    struct choices choices = {.typed = word, .typed_length = strlen(word)};
    bool spaced = gather(&choices, console, text + strspn(text, " "));

    if (choices.count > 0 && !insert(line, &choices, spaced) && choices.count > 1) {
        draft_add(&choices.listed, "%s", choices.count > CHOICES_SHOWN ? "..." : "");
        draft_say(console, &choices.listed);
        editor_show(editor);
    }
    free(draft_finish(&choices.listed));
    free(text);
    return choices.count > 0 ? CC_REFRESH : CC_REFRESH_BEEP;
}

/* ---- Lines ---- */

/* The text of a term is safe on a terminal. A long name is cut between characters. */
static void set_prompt(struct editor *editor)
{
    const struct console *console = editor->input->console;
    const char *name = ckit_text(console->kit, ckit_string(console->kit, console->options.agent));
    int length = (int)character_start(name, strnlen(name, NAME_BYTES));

    if (console->options.attach)
        snprintf(editor->prompt, sizeof editor->prompt, "%.*s> ", length, name);
    else
        snprintf(editor->prompt, sizeof editor->prompt, "%.*s %.1fs> ", length, name,
                 mission_time(console));
}

char *editor_line(struct editor *editor)
{
    int length;

    set_prompt(editor);
    el_resize(editor->line);
    editor->editing = true;

    const char *line = el_gets(editor->line, &length);

    editor->editing = editor->hidden = false;
    if (!line || !console_goes_on(editor->input->console)) {
        putchar('\n');
        return NULL;
    }

    char *copy = strndup(line, strcspn(line, "\n"));

    if (copy && *copy)
        history(editor->history, &(HistEvent){0}, H_ENTER, copy);
    return copy;
}

struct editor *editor_create(struct input *input)
{
    const char *saved = input->console->options.history;
    struct editor *editor = calloc(1, sizeof *editor);
    HistEvent event;

    if (!editor)
        return NULL;
    *editor = (struct editor){
        .input = input, .line = el_init("ckit", stdin, stdout, stderr), .history = history_init()};
    if (!editor->line || !editor->history) {
        editor_free(editor);
        return NULL;
    }
    history(editor->history, &event, H_SETSIZE, HISTORY_LINES);
    history(editor->history, &event, H_SETUNIQUE, 1);
    if (saved)
        history(editor->history, &event, H_LOAD, saved);
    el_set(editor->line, EL_CLIENTDATA, editor);
    el_set(editor->line, EL_EDITOR, "emacs");
    el_set(editor->line, EL_SIGNAL, 1);
    el_set(editor->line, EL_PROMPT, on_prompt);
    el_set(editor->line, EL_HIST, history, editor->history);
    el_set(editor->line, EL_GETCFN, on_character);
    el_set(editor->line, EL_BIND, "^R", "em-inc-search-prev", NULL);
    el_wset(editor->line, EL_ADDFN, L"complete", L"Complete the word", on_tab);
    el_set(editor->line, EL_BIND, "^I", "complete", NULL);
    el_source(editor->line, NULL);
    return editor;
}

void editor_free(struct editor *editor)
{
    if (!editor)
        return;

    const char *saved = editor->input->console->options.history;

    if (editor->line && editor->history && saved)
        history(editor->history, &(HistEvent){0}, H_SAVE, saved);
    if (editor->line)
        el_end(editor->line);
    if (editor->history)
        history_end(editor->history);
    free(editor);
}
