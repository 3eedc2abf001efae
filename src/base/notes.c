#include "base/notes.h"

void notes_add(Notes *notes, const char *code, const char *format, ...)
{
    Text text = text_new(notes->pool);
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&text, format, arguments);
    va_end(arguments);

    const char *message = string_printable(notes->pool, text.bytes);
    enum { MOST_COMPARED = 16 };
    for (size_t i = notes->count - MIN(notes->count, MOST_COMPARED); i < notes->count; i++)
        if (string_equal(notes->items[i].message, message))
            return;
    APPEND(notes->pool, notes->items, notes->count) = (Note){code, message};
}
