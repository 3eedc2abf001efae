#include "table/missing.h"

#include "base/decimal.h"
#include "base/format.h"
#include "base/stats.h"

/* From the lowest up. */
static const double usual_codes[] = {-999999, -99999, -9999.9, -9999, -999.9,
                                     -999,    -200,   -99.99,  -99.9, HIGHEST_MISSING_CODE};

enum { CODE_COUNT = G_N_ELEMENTS(usual_codes), FEW_VALUES = 10, ROUND_STEP = 50 };

void missing_take_infinities(Pool *pool, Column *column, size_t rows)
{
    for (size_t row = 0; row < rows; row++) {
        if (isinf(column->values[row])) {
            APPEND(pool, column->infinite_rows, column->infinite) = (uint32_t)row;
            column->values[row] = NAN;
            column->missing++;
        }
    }
}

static bool is_usual_code(double value)
{
    for (size_t i = 0; i < CODE_COUNT; i++)
        if (value == usual_codes[i])
            return true;
    return false;
}

/* A column, parted at a number that may be a code. */
typedef struct {
    size_t at_code, above;
    Range rest; /* Of the values above the code. */
} Parting;

static Parting part_at(const double *values, size_t rows, double code)
{
    Parting parting = {.rest = RANGE_EMPTY};
    for (size_t row = 0; row < rows; row++) {
        parting.at_code += values[row] == code;
        if (values[row] > code) {
            parting.above++;
            parting.rest = range_with(parting.rest, values[row]);
        }
    }
    return parting;
}

/* Whether the values look chosen, as the settings of an experiment are: few, or all round. */
static bool is_grid(const double *values, size_t rows)
{
    double seen[FEW_VALUES + 1];
    size_t different = 0;
    bool all_round = true;
    for (size_t row = 0; row < rows; row++) {
        if (isnan(values[row]))
            continue;
        all_round = all_round && fmod(values[row], ROUND_STEP) == 0;
        size_t place = 0;
        while (place < different && seen[place] != values[row])
            place++;
        if (place == different && different <= FEW_VALUES)
            seen[different++] = values[row];
        if (different > FEW_VALUES && !all_round)
            return false;
    }
    return true;
}

static bool acts_as_code(double code, Parting parting)
{
    if (!parting.above || parting.at_code + parting.above <= FEW_VALUES)
        return false;
    double gap = parting.rest.low - code, span = parting.rest.high - parting.rest.low;
    /* The second test spares a longitude of −99 among others near −85. */
    if (parting.rest.low < 0)
        return gap > span && parting.rest.low > code / 2;
    /* One small loss among profits lies no further out than they lie from each other. */
    bool is_one_small_loss = parting.at_code == 1 && code >= -200 && gap < span &&
                             gap < 5 * span / (double)parting.above;
    return !is_one_small_loss;
}

double missing_find_code(const double *values, size_t rows)
{
    double highest_code = NAN;
    for (double code = range_of(values, rows).low; is_usual_code(code);) {
        Parting parting = part_at(values, rows, code);
        bool is_setting = fmod(code, ROUND_STEP) == 0 && is_grid(values, rows);
        if (!is_setting && acts_as_code(code, parting))
            highest_code = code;
        code = parting.rest.low;
    }
    return highest_code;
}

void missing_take_codes(Pool *pool, Column *column, size_t rows, double highest_code)
{
    Strings found = {0};
    for (size_t i = 0; i < CODE_COUNT && usual_codes[i] <= highest_code; i++) {
        size_t count = 0;
        for (size_t row = 0; row < rows; row++) {
            if (column->values[row] == usual_codes[i]) {
                column->values[row] = NAN;
                count++;
            }
        }
        if (!count)
            continue;
        if (!column->coded)
            column->missing_code = usual_codes[i];
        column->coded += count;
        column->missing += count;
        strings_add(pool, &found,
                    string_printf(pool, MINUS_SIGN "%s", decimal_string(pool, -usual_codes[i])));
    }
    column->missing_codes = strings_join(pool, found, " or ");
}
