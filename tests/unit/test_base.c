#include "support.h"

#include "base/decimal.h"
#include "base/format.h"
#include "base/parallel.h"
#include "base/sort.h"
#include "base/spill.h"
#include "base/stats.h"

static double random_double(Random *random)
{
    for (;;) {
        uint64_t bits = random_next(random);
        double value = 0;
        memcpy(&value, &bits, sizeof value);
        if (isfinite(value))
            return value;
    }
}

static void expect_as_strtod(const char *text)
{
    char padded[512 + DECIMAL_PADDING] = {0}, *their_end = NULL;
    g_strlcpy(padded, text, 512);
    double ours = 0, theirs = strtod(padded, &their_end);
    const char *our_end = decimal_parse(padded, '.', &ours);
    expect(our_end == their_end && ours == theirs && signbit(ours) == signbit(theirs),
           "%s gave %a, not %a\n", text, ours, theirs);
}

static void decimals_parse_as_strtod_does(void **state)
{
    static const char *const hard[] = {"0",
                                       "-0.0",
                                       "9007199254740993",
                                       "1e23",
                                       "4.9e-324",
                                       "2.2250738585072011e-308",
                                       "1.7976931348623157e308",
                                       "1.7976931348623159e308",
                                       "1e-400",
                                       "1e99999999999",
                                       "5.",
                                       ".5",
                                       "1e",
                                       "1e+",
                                       "0.000000000000000000000000000001",
                                       "18446744073709551616",
                                       "123456789012345678901234567890.5"};
    for (size_t i = 0; i < G_N_ELEMENTS(hard); i++)
        expect_as_strtod(hard[i]);
    Random random = {1};
    for (int i = 0; i < 200000; i++) {
        char text[512];
        double value = i % 2 ? random_double(&random)
                             : random_normal(&random) * pow(10, random_below(&random, 12) - 4.0);
        g_snprintf(text, sizeof text, "%.*g", 1 + (int)random_below(&random, 21), value);
        expect_as_strtod(text);
        /* As near to half way between two doubles as 19 digits can get. */
        g_snprintf(text, sizeof text, "%.18Le", ((long double)value + nextafter(value, 0)) / 2);
        expect_as_strtod(text);
    }
}

static void printed_decimals_read_back(void **state)
{
    Random random = {2};
    for (int i = 0; i < 200000; i++) {
        char text[DECIMAL_TEXT_SIZE];
        double value = i % 4 ? random_normal(&random) * pow(10, random_below(&random, 24) - 8.0)
                             : random_double(&random);
        size_t length = decimal_print(text, value);
        expect(length == strlen(text) && strtod(text, NULL) == value, "%a printed as %s\n", value,
               text);
    }
    assert_string_equal(decimal_string(*state, 0.1), "0.1");
    assert_string_equal(decimal_string(*state, -1200), "-1200");
}

static void numbers_are_formatted_for_reading(void **state)
{
    assert_string_equal(format_number(*state, 12345.678, 3), "12,346");
    assert_string_equal(format_number(*state, 0.99996, 3), "1.00");
    assert_string_equal(format_number(*state, -1.5e-300, 3), "−1.50×10⁻³⁰⁰");
    assert_string_equal(format_fixed(*state, -0.0001, 2), "0.00");
    assert_string_equal(format_r2(*state, 0.99993, 3), "0.9999");
    assert_int_equal(r2_interval_decimals(0.588, 0.621), 3);
    assert_int_equal(r2_interval_decimals(0.7998, 0.8002), 4);
}

/* From numpy.random.RandomState(0). */
static void the_twister_is_numpys(void **state)
{
    Twister twister;
    twister_seed(&twister, 0);
    assert_near(twister_uniform(&twister), 0.5488135039273248, 0);
    twister_seed(&twister, 0);
    assert_near(twister_normal(&twister), 1.764052345967664, 1e-15);
    assert_near(twister_normal(&twister), 0.4001572083672233, 1e-15);
    assert_memory_equal(twister_permutation(*state, 0, 10),
                        ((uint32_t[]){2, 8, 4, 9, 1, 6, 7, 3, 0, 5}), 40);
}

static void sorting_is_stable_and_puts_nan_last(void **state)
{
    Random random = {3};
    for (size_t trial = 0; trial < 60; trial++) {
        size_t count = random_below(&random, trial < 50 ? 300 : 30000);
        double *values = NEW_ARRAY(*state, double, count);
        for (size_t i = 0; i < count; i++) {
            double kinds[] = {random_double(&random), random_below(&random, 5) - 2.0,
                              1e9 + random_uniform(&random), -0.0, NAN};
            values[i] = trial % 2 ? PICK(&random, kinds) : kinds[trial / 2 % 3];
        }
        const uint32_t *order = sort_order(*state, values, count);
        for (size_t i = 1; i < count; i++) {
            double a = values[order[i - 1]], b = values[order[i]];
            bool tied = a == b || (isnan(a) && isnan(b));
            assert_true(tied ? order[i - 1] < order[i] : a < b || isnan(b));
        }
    }
}

static void critical_values_match_the_tables(void **state)
{
    assert_near(t_critical(3), 3.182, 0.01);
    assert_near(t_critical(10), 2.228, 0.001);
    assert_near(t_critical(1e9), 1.960, 0.001);
}

typedef struct {
    size_t collected, first_bad;
    atomic_size_t inner_steps;
} Counts;

static void count_step(void *context, size_t index, Pool *scratch)
{
    atomic_fetch_add(&((Counts *)context)->inner_steps, 1);
}

static void *produce_index(void *context, size_t index, Pool *scratch)
{
    parallel_for(index % 5, count_step, context);
    if (index >= ((Counts *)context)->first_bad)
        fail("step %zu", index);
    return pool_copy(scratch, &index, 1, sizeof index);
}

static void collect_index(void *context, size_t index, void *result, Pool *scratch)
{
    if (*(size_t *)result != ((Counts *)context)->collected++)
        fail("out of order");
}

static void run_nested_loops(void *context)
{
    parallel_ordered((OrderedLoop){500, produce_index, collect_index, .context = context});
}

static void loops_collect_in_order_and_fail_as_their_first_bad_step(void **state)
{
    for (int threads = 1; threads <= 6; threads++) {
        Failure failure;
        Counts counts = {.first_bad = SIZE_MAX};
        assert_true(with_threads(threads, run_nested_loops, &counts, &failure));
        assert_int_equal(counts.collected, 500);
        assert_int_equal(counts.inner_steps, 1000);
        assert_false(
            with_threads(threads, run_nested_loops, &(Counts){.first_bad = 321}, &failure));
        assert_string_equal(failure.message, "step 321");
    }
}

static void allocate_too_much(void *pool)
{
    pool_alloc(pool, SIZE_MAX / 2, 4);
}

static void an_impossible_allocation_is_a_failure(void **state)
{
    Failure failure;
    assert_false(attempt(allocate_too_much, *state, &failure));
    assert_string_equal(failure.message, "out of memory");
}

static void different_values_are_counted_whether_few_or_many(void **state)
{
    static const size_t kinds[] = {1, 7, 2047, 2048, 2049, 9000};
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        size_t count = 3 * kinds[i] + 2;
        double *values = NEW_ARRAY(*state, double, count);
        for (size_t row = 0; row < count; row++)
            values[row] = -(double)(row % kinds[i]) / 8;
        values[count - 2] = 0;
        values[count - 1] = NAN;
        assert_int_equal(count_distinct(*state, values, count), kinds[i]);
    }
}

static size_t count_spills(void)
{
    char *maps = NULL;
    assert_true(g_file_get_contents("/proc/self/maps", &maps, NULL, NULL));
    size_t count = 0;
    for (const char *at = maps; (at = strstr(at, " (deleted)")); at++)
        count++;
    g_free(maps);
    return count;
}

static void spilled_blocks_keep_their_bytes_through_sweeps_and_moves(void **state)
{
    enum { COUNT = 100000 };
    size_t before = count_spills();
    Pool *pool = pool_new(*state);
    pool_spill_from(pool, 1 << 14);
    Pool *inner = pool_new(pool);
    uint32_t *items = NULL;
    for (size_t count = 0; count < COUNT;) {
        uint32_t item = 7 * (uint32_t)count;
        APPEND(inner, items, count) = item;
    }
    const uint32_t *zeros = NEW_ZEROS(inner, uint32_t, COUNT);
    assert_int_equal(count_spills(), before + 2);
    spill_sweep_all();
    for (size_t i = 0; i < COUNT; i++)
        assert_int_equal(items[i] + zeros[i], 7 * i);
    items = pool_resize(inner, items, 10, sizeof *items);
    assert_int_equal(items[9], 63);
    assert_int_equal(count_spills(), before + 1);
    pool_free(pool);
    assert_int_equal(count_spills(), before);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        POOLED(decimals_parse_as_strtod_does),
        POOLED(printed_decimals_read_back),
        POOLED(numbers_are_formatted_for_reading),
        POOLED(the_twister_is_numpys),
        POOLED(sorting_is_stable_and_puts_nan_last),
        POOLED(critical_values_match_the_tables),
        POOLED(different_values_are_counted_whether_few_or_many),
        POOLED(loops_collect_in_order_and_fail_as_their_first_bad_step),
        POOLED(an_impossible_allocation_is_a_failure),
        POOLED(spilled_blocks_keep_their_bytes_through_sweeps_and_moves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
