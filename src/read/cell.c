#include "read/cell.h"

#include "base/decimal.h"

MissingMarks missing_marks(Pool *pool, Strings typed)
{
    MissingMarks marks = {0};
    for (size_t i = 0; i < typed.count; i++) {
        char *word = g_strstrip(string_copy(pool, typed.items[i]));
        strings_add(pool, &marks.words, word);
        char *padded =
            memcpy(NEW_ZEROS(pool, char, strlen(word) + 1 + DECIMAL_PADDING), word, strlen(word));
        Reading reading = cell_read((Cell){padded, strlen(word), false}, &(MissingMarks){0});
        for (DecimalMark mark = MARK_POINT; reading.kind == CELL_NUMBER && mark <= MARK_COMMA;
             mark++)
            if (!isnan(reading.value[mark]) && (mark == MARK_POINT || strchr(word, ',')))
                APPEND(pool, marks.numbers, marks.number_count) = reading.value[mark];
    }
    return marks;
}

static bool is_usual_missing_word(Cell cell)
{
    const char *text = cell.text;
    switch (g_ascii_tolower(*text)) {
    case 'n':
        return string_among(text, cell.length, "na|nan|nan(ind)|n/a|n.a.|null|nat");
    case '-':
    case '+':
        return !g_ascii_isdigit(text[1]) &&
               string_among(text, cell.length, "-|--|---|-nan|+nan|-nan(ind)");
    case '*':
        return strspn(text, "*") >= cell.length;
    case '#':
        return strspn(text, "#") >= MAX(cell.length, 2) ||
               g_ascii_strncasecmp(text, "#n/a ", strlen("#n/a ")) == 0 ||
               string_among(text, cell.length,
                            "#n/a|#na|#div/0!|#value!|#ref!|#name?|#num!|#null!|#spill!|#calc!|"
                            "#error!|#nv|#wert!|#zahl!|#bezug!|#n/d|#valeur!|#¡valor!|#¡div/0!");
    default:
        return !g_ascii_isalnum(*text) && string_among(text, cell.length, "?|.|..|<na>|\\n|–|—");
    }
}

/* Microsoft's C library prints 1.#INF, 1.#IND and 1.#QNAN. */
static bool is_windows_non_number(const char *plain)
{
    plain += *plain == '-';
    return plain[0] == '1' && plain[1] == '.' && plain[2] == '#';
}

static bool is_infinity(const char *plain)
{
    plain += *plain == '-' || *plain == '+';
    if (g_ascii_tolower(*plain) == 'i')
        return string_among(plain, strlen(plain), "inf|infinity");
    return strncmp(plain, "1.#INF", strlen("1.#INF")) == 0 || string_equal(plain, "∞");
}

static bool is_marked_missing(Cell cell, const MissingMarks *marks)
{
    for (size_t i = 0; i < marks->words.count; i++) {
        const char *word = marks->words.items[i];
        if (strlen(word) == cell.length && g_ascii_strncasecmp(word, cell.text, cell.length) == 0)
            return true;
    }
    return false;
}

static bool is_spelled(Cell cell, const char *word)
{
    return cells_equal(cell, (Cell){.text = word, .length = strlen(word)});
}

/* No program spells a missing value as sodium or a person's name is spelled. */
static CellKind kind_of_missing_word(Cell cell)
{
    if (is_spelled(cell, "NA"))
        return CELL_NA;
    bool is_name = is_spelled(cell, "Na") || is_spelled(cell, "nA") || is_spelled(cell, "Nan") ||
                   is_spelled(cell, "Nat") || is_spelled(cell, "NAT");
    return is_name ? CELL_NONE : CELL_MISSING;
}

bool cell_may_be_comment(Cell first, char separator)
{
    return first.length && *first.text == '#' && !first.quoted && !g_ascii_isdigit(first.text[1]) &&
           (first.text[1] != separator || separator == ' ') && !is_usual_missing_word(first);
}

/* The ASCII that a full-width or typographic character stands for, or 0. */
static char plain_letter(gunichar letter)
{
    if (letter >= 0xFF01 && letter <= 0xFF5E)
        return (char)(letter - 0xFF01 + '!');
    if (letter == 0x2212 || letter == 0x2013)
        return '-';
    if (letter == 0xA0 || letter == 0x2009 || letter == 0x202F)
        return ' ';
    return letter == 0x2019 ? '\'' : '\0';
}

/* Returns whether the text has a digit, or the dash of an accountant's zero. */
static bool make_plain(Cell cell, char *plain)
{
    bool has_digit = false;
    for (const char *at = cell.text, *end = at + cell.length; at < end; plain++) {
        char stand_in = (signed char)*at < -64 || (signed char)*at >= 0
                            ? '\0'
                            : plain_letter(g_utf8_get_char_validated(at, end - at));
        *plain = (char)(stand_in ? stand_in : *at);
        at = stand_in ? g_utf8_next_char(at) : at + 1;
        has_digit |= g_ascii_isdigit(*plain) || (*plain == '-' && cell.length <= 8);
    }
    *plain = '\0';
    return has_digit;
}

/* A number with no unit or thousands marks, of any length: %f prints 1e100 in full. */
static bool plain_number_read(Cell cell, Reading *reading)
{
    bool has_point = memchr(cell.text, '.', cell.length),
         has_comma = memchr(cell.text, ',', cell.length);
    double value = 0;
    if (decimal_parse(cell.text, has_comma ? ',' : '.', &value) != cell.text + cell.length)
        return false;
    reading->value[MARK_POINT] = has_comma ? NAN : value;
    reading->value[MARK_COMMA] = has_point ? NAN : value;
    return true;
}

/* The cell without what Python prints around one number, as in np.float64(1.2), [1.2] and
 * tensor([1.2], device='cuda:0'). It is empty if the cell has no such form. */
static Cell unwrapped(Cell cell)
{
    static const char wrappers[] =
        "np.float64|np.float32|np.float16|np.longdouble|np.int64|np.int32|np.int16|np.int8|"
        "np.uint64|np.uint32|np.uint16|np.uint8|array|tensor|tf.tensor|decimal";
    const char *at = cell.text, *last = cell.text + cell.length - 1;
    bool is_call = *last == ')';
    if (is_call) {
        const char *open = memchr(at, '(', cell.length);
        if (!open || !string_among(at, (size_t)(open - at), wrappers))
            return (Cell){0};
        at = open + 1;
    } else if (*last != ']' || *at != '[') {
        return (Cell){0};
    }
    at += strspn(at, "[ '");
    Cell inner = {.text = at, .length = strcspn(at, "]), '\n")};
    const char *rest = at + inner.length + strspn(at + inner.length, "] '");
    bool has_keywords = is_call && rest < last && *rest == ',' &&
                        g_ascii_isalpha(rest[1 + (rest[1] == ' ')]) &&
                        memchr(rest, '=', (size_t)(last - rest));
    bool is_alone = is_call ? rest == last : rest > last;
    return at + inner.length <= last && (is_alone || has_keywords) ? inner : (Cell){0};
}

static CellKind wrapped_read(Cell cell, Reading *reading)
{
    Cell inner = unwrapped(cell);
    if (!inner.length)
        return CELL_WORD;
    if (string_among(inner.text, inner.length, "nan"))
        return CELL_MISSING;
    if (string_among(inner.text, inner.length, "inf|-inf"))
        return CELL_INFINITE;
    return plain_number_read(inner, reading) ? CELL_NUMBER : CELL_WORD;
}

/* Most cells are like this. A comma, or three digits after a point, may mark thousands. */
static bool is_surely_plain(Cell cell)
{
    const char *at = cell.text + (*cell.text == '-'), *end = cell.text + cell.length;
    if (!g_ascii_isdigit(*at))
        return false;
    while (at < end && g_ascii_isdigit(*at))
        at++;
    if (at == end)
        return true;
    const char *point = at++;
    while (at < end && g_ascii_isdigit(*at))
        at++;
    return *point == '.' && at == end && end - point != 4;
}

static CellKind value_read(Cell cell, Reading *reading)
{
    if (is_surely_plain(cell) && plain_number_read(cell, reading))
        return CELL_NUMBER;
    if (cell.length >= LONGEST_VALUE)
        return plain_number_read(cell, reading) ? CELL_NUMBER : wrapped_read(cell, reading);
    char plain[LONGEST_VALUE + DECIMAL_PADDING] = {0};
    bool has_digit = make_plain(cell, plain);
    if (has_digit && date_read(plain, reading))
        return CELL_DATE;
    if (is_infinity(plain))
        return CELL_INFINITE;
    if (is_windows_non_number(plain))
        return CELL_MISSING;
    if (has_digit && number_read(plain, reading))
        return CELL_NUMBER;
    return wrapped_read(cell, reading);
}

Reading cell_read(Cell cell, const MissingMarks *marks)
{
    Reading reading = {.value = {NAN, NAN, NAN}};
    if (cell.length == 0 || is_marked_missing(cell, marks))
        reading.kind = CELL_MISSING;
    else if (is_usual_missing_word(cell))
        reading.kind = kind_of_missing_word(cell);
    else if (cell.length == 4 && string_among(cell.text, 4, "none"))
        reading.kind = CELL_NONE;
    else
        reading.kind = value_read(cell, &reading);
    return reading;
}
