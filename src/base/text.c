#include "base/text.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/fail.h"

Text text_new(Pool *pool)
{
    enum { FIRST_CAPACITY = 64 };
    Text text = {pool, NEW_ARRAY(pool, char, FIRST_CAPACITY), 0, FIRST_CAPACITY};
    text.bytes[0] = '\0';
    return text;
}

char *text_reserve(Text *text, size_t length)
{
    if (text->length + length >= text->capacity) {
        size_t capacity = MAX(2 * text->capacity, text->length + length + 1);
        text->bytes = pool_resize(text->pool, text->bytes, capacity, 1);
        text->capacity = capacity;
    }
    return text->bytes + text->length;
}

void text_advance(Text *text, size_t length)
{
    text->length += length;
    text->bytes[text->length] = '\0';
}

void text_append(Text *text, const void *bytes, size_t length)
{
    memcpy(text_reserve(text, length), bytes, length);
    text_advance(text, length);
}

void text_add(Text *text, const char *string)
{
    text_append(text, string, strlen(string));
}

void text_vprintf(Text *text, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    size_t room = text->capacity - text->length;
    size_t length = (size_t)vsnprintf(text->bytes + text->length, room, format, arguments);
    if (length >= room)
        vsnprintf(text_reserve(text, length), length + 1, format, again);
    va_end(again);
    text_advance(text, length);
}

void text_printf(Text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(text, format, arguments);
    va_end(arguments);
}

char *string_slice(Pool *pool, const char *bytes, size_t length)
{
    char *string = memcpy(NEW_ARRAY(pool, char, length + 1), bytes, length);
    string[length] = '\0';
    return string;
}

char *string_copy(Pool *pool, const char *string)
{
    return string_slice(pool, string, strlen(string));
}

char *string_printf(Pool *pool, const char *format, ...)
{
    Text text = text_new(pool);
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&text, format, arguments);
    va_end(arguments);
    return text.bytes;
}

char *string_replace(Pool *pool, const char *string, const char *old, const char *replacement)
{
    Text text = text_new(pool);
    for (const char *found; (found = strstr(string, old)); string = found + strlen(old)) {
        text_append(&text, string, (size_t)(found - string));
        text_add(&text, replacement);
    }
    text_add(&text, string);
    return text.bytes;
}

char *string_take(Pool *pool, char *from_glib)
{
    return pool_adopt(pool, from_glib, g_free);
}

/* Controls, the marks that reorder the text after them, and what XML forbids. */
static bool is_unprintable(gunichar letter)
{
    return g_unichar_iscntrl(letter) || (letter >= 0x2028 && letter <= 0x202E) ||
           (letter >= 0x2066 && letter <= 0x2069) || letter == 0xFFFE || letter == 0xFFFF;
}

char *string_printable(Pool *pool, const char *string)
{
    size_t plain = 0;
    while (g_ascii_isprint(string[plain]))
        plain++;
    if (!string[plain])
        return string_slice(pool, string, plain);
    Text text = text_new(pool);
    const char *valid = string_take(pool, g_utf8_make_valid(string, -1));
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        if (is_unprintable(letter))
            text_add(&text, g_unichar_isspace(letter) ? " " : "\xEF\xBF\xBD");
        else
            text_append(&text, at, (size_t)(g_utf8_next_char(at) - at));
    }
    return text.bytes;
}

char *string_markup(Pool *pool, const char *string)
{
    return string_take(pool, g_markup_escape_text(string_printable(pool, string), -1));
}

bool string_among(const char *word, size_t length, const char *choices)
{
    for (const char *choice = choices;; choice++) {
        size_t same = 0;
        while (same < length && choice[same] && choice[same] != '|' &&
               g_ascii_tolower(word[same]) == g_ascii_tolower(choice[same]))
            same++;
        if (same == length && (choice[same] == '|' || !choice[same]))
            return true;
        choice = strchr(choice + same, '|');
        if (!choice)
            return false;
    }
}

void strings_add(Pool *pool, Strings *list, const char *string)
{
    APPEND(pool, list->items, list->count) = string;
}

bool strings_contain(Strings list, const char *string)
{
    for (size_t i = 0; i < list.count; i++)
        if (string_equal(list.items[i], string))
            return true;
    return false;
}

char *strings_join(Pool *pool, Strings list, const char *glue)
{
    Text text = text_new(pool);
    for (size_t i = 0; i < list.count; i++) {
        text_add(&text, i ? glue : "");
        text_add(&text, list.items[i]);
    }
    return text.bytes;
}

Strings string_split(Pool *pool, const char *string, char separator)
{
    Strings pieces = {0};
    for (const char *end;; string = end + 1) {
        end = strchrnul(string, separator);
        strings_add(pool, &pieces, g_strstrip(string_slice(pool, string, (size_t)(end - string))));
        if (!*end)
            return pieces;
    }
}

GHashTable *string_map_new(Pool *pool, GDestroyNotify free_key, GDestroyNotify free_value)
{
    return pool_adopt(pool, g_hash_table_new_full(g_str_hash, g_str_equal, free_key, free_value),
                      (GDestroyNotify)g_hash_table_unref);
}
