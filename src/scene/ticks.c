/* Chooses the ticks of numbers and of names. */
#include "scene/date_ticks.h"
#include "scene/notation.h"

/* digit × 10^exponent. Ticks are whole multiples of one, so their labels are exact. */
typedef struct {
    int digit, exponent;
} Round;

static Round next_round(Round step)
{
    return step.digit == 5 ? (Round){1, step.exponent + 1}
                           : (Round){step.digit == 1 ? 2 : 5, step.exponent};
}

static Round round_at_least(double least)
{
    Round step = {1, (int)floor(log10(least))};
    while (decimal_value(step.digit, step.exponent) < least)
        step = next_round(step);
    return step;
}

double round_step(double least)
{
    Round step = round_at_least(least);
    return decimal_value(step.digit, step.exponent);
}

/* The multiples of a step, from `first` times it on, that lie on an axis. */
typedef struct {
    Round step;
    long long first;
    size_t count;
} Multiples;

static Multiples multiples(const Axis *axis, Round step)
{
    double size = decimal_value(step.digit, step.exponent);
    long long last = (long long)ceil(axis->range.high / size);
    Multiples found = {.step = step};
    for (long long k = (long long)floor(axis->range.low / size); k <= last; k++)
        if (range_holds(axis->range, decimal_value(k * step.digit, step.exponent)) &&
            !found.count++)
            found.first = k;
    return found;
}

/* If they are more than `most`, only every second or third gets a tick. */
static Ticks ticks_at(Pool *pool, const Axis *axis, Multiples chosen, size_t most)
{
    Round step = chosen.step;
    Notation notation = notation_for_steps(axis->range, step.exponent, axis->unit);
    Ticks ticks = {0};
    for (size_t i = 0; i < chosen.count; i += divide_up(chosen.count, most)) {
        Decimal number = {.digits = (chosen.first + (long long)i) * step.digit,
                          .exponent = step.exponent};
        ticks_add(pool, &ticks, decimal_value(number.digits, number.exponent),
                  notation_text(pool, notation, number));
    }
    return ticks;
}

/* Where one round step gives too many ticks and the next too few, a step between them may do. */
static Multiples between_steps(const Axis *axis, Round too_fine, size_t most)
{
    static const int tenths[] = {25, 40, 30, 15, 60, 80};
    for (size_t i = 0; i < G_N_ELEMENTS(tenths); i++) {
        Round step = {tenths[i], too_fine.exponent - 1};
        if (step.digit % 10 == 0)
            step = (Round){step.digit / 10, too_fine.exponent};
        if (axis->whole && step.exponent < 0)
            continue;
        Multiples found = multiples(axis, step);
        if (found.count >= FEWEST_TICKS && found.count <= most)
            return found;
    }
    return (Multiples){0};
}

static Ticks linear_ticks(Pool *pool, const Axis *axis, size_t most)
{
    Range range = axis->range;
    /* The search starts from a step that is too fine, and coarsens it. */
    double least = (range.high / 2 - range.low / 2) / (double)(most + 1);
    least = fmax(least, fmax(fabs(range.low), fabs(range.high)) * 2e-15);
    Round step = round_at_least(axis->whole ? fmax(least, 1) : least);
    Multiples chosen = multiples(axis, step);
    while (chosen.count > most) {
        Multiples fewer = multiples(axis, next_round(chosen.step));
        if (fewer.count < FEWEST_TICKS) {
            Multiples between = between_steps(axis, chosen.step, most);
            if (between.count)
                return ticks_at(pool, axis, between, most);
        }
        /* One tick shows no scale. */
        if (fewer.count < MIN(most, 2))
            break;
        chosen = fewer;
    }
    return ticks_at(pool, axis, chosen, most);
}

/* Every `stride` decades, at each of the `digits` times a power of ten. */
static Ticks decades(Pool *pool, const Axis *axis, int stride, const char *digits)
{
    Range range = {axis->whole ? fmax(axis->range.low, 1) : axis->range.low, axis->range.high};
    Notation notation = notation_for_decades(range, axis->unit);
    Ticks ticks = {0};
    for (int exponent = (int)floor(log10(range.low)); exponent <= log10(range.high); exponent++) {
        for (const char *digit = digits; *digit; digit++) {
            Decimal number = {.digits = *digit - '0', .exponent = exponent};
            double value = decimal_value(number.digits, exponent);
            if (exponent % stride == 0 && range_holds(range, value))
                ticks_add(pool, &ticks, value, notation_text(pool, notation, number));
        }
    }
    return ticks;
}

static Ticks log_ticks(Pool *pool, const Axis *axis, size_t most)
{
    double span = log10(axis->range.high) - log10(axis->range.low);
    if (span < 1)
        return linear_ticks(pool, axis, most);
    Ticks ticks = {.count = SIZE_MAX};
    if (span < (double)most)
        ticks = decades(pool, axis, 1, "125");
    if (ticks.count > most && span < FEWEST_TICKS &&
        decades(pool, axis, 1, "1").count < FEWEST_TICKS)
        ticks = decades(pool, axis, 1, "13");
    Round stride = round_at_least(fmax(1, span / (double)(most + 1)));
    while (ticks.count > most) {
        ticks = decades(pool, axis, (int)decimal_value(stride.digit, stride.exponent), "1");
        stride = next_round(stride);
    }
    return ticks.count >= 2 ? ticks : linear_ticks(pool, axis, MIN(most, 2));
}

static Ticks category_ticks(Pool *pool, const Axis *axis, size_t most)
{
    size_t count = axis->category_count, spacing = divide_up(count, most);
    bool *labelled = NEW_ZEROS(pool, bool, count), *crowded = NEW_ZEROS(pool, bool, count);
    for (size_t turn = 0; turn < count; turn++) {
        size_t category = axis->category_priority ? axis->category_priority[turn] : turn;
        if (crowded[category])
            continue;
        labelled[category] = true;
        size_t first = category - MIN(category, spacing - 1);
        for (size_t near = first; near < MIN(category + spacing, count); near++)
            crowded[near] = true;
    }
    Ticks ticks = {0};
    for (size_t i = 0; i < count; i++)
        if (labelled[i])
            ticks_add(pool, &ticks, (double)i, axis->categories[i]);
    return ticks;
}

Ticks ticks_for(Pool *pool, const Axis *axis, size_t most)
{
    if (axis->tickless)
        return (Ticks){0};
    switch (axis->kind) {
    case AXIS_CATEGORY:
        return category_ticks(pool, axis, most);
    case AXIS_DATE:
        return date_ticks(pool, axis, most);
    case AXIS_LOG:
        return log_ticks(pool, axis, most);
    default:
        return linear_ticks(pool, axis, most);
    }
}
