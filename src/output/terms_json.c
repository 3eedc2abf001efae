#include "output/terms_json.h"

#include "eval/sweep.h"

static void add_wild_rows(json_t *object, const WildRows *wild)
{
    json_t *rows = json_put(object, "wild_rows", json_array());
    for (size_t i = 0; i < wild->count; i++) {
        json_t *row = json_push(rows, json_object());
        put_count(row, "line", wild->lines[i]);
        put_number(row, "share", wild->shares[i]);
    }
}

void json_add_totals(json_t *object, const Totals *totals)
{
    static const char *const states[] = {"with_noise", "resolved", "unresolved", "not_detectable"};
    put_number(object, "error", totals->error);
    put_number(object, "variance", totals->variance);
    put_number(object, "bias2_plus_noise", totals->bias2_plus_noise);
    put_number(object, "bias2", totals->bias2);
    put_number(object, "noise", totals->noise);
    put_number(object, "bias2_corrected", totals->bias2_corrected);
    put_number(object, "variance_corrected", totals->variance_corrected);
    put_number(object, "bias2_plus_noise_corrected", totals->bias2_plus_noise_corrected);
    if (totals->is_bounded)
        put_number(object, "bias2_at_least", totals->bias2_at_least);
    put_text(object, "bias2_state", states[totals->bias_state]);
    put_number(object, "standard_error", totals->standard_error);
    if (!isnan(totals->whole_error))
        put_number(object, "error_on_all_rows", totals->whole_error);
    if (totals->wild.count)
        add_wild_rows(object, &totals->wild);
    if (!isnan(totals->sampled_error)) {
        json_t *sampled = json_put(object, "sampled", json_object());
        put_number(sampled, "error", totals->sampled_error);
        put_number(sampled, "noise", totals->sampled_noise);
    }
}

void json_add_refits(json_t *object, const TestSet *test_set)
{
    static const char *const ways[] = {"halves", "subsets",    "bootstrap",
                                       "kfold",  "simulation", "fits"};
    put_text(object, "resample", ways[test_set->in_pairs ? FROM_HALVES : test_set->refitting]);
    if (test_set->refitting != FROM_FILE) {
        put_count(object, "rounds", test_set->rounds);
        put_count(object, "rows_per_fit", test_set->rows_per_fit);
    }
    if (test_set->ceiling) {
        put_number(object, "noise_at_most", test_set->ceiling->noise);
        put_number(object, "noise_at_most_standard_error", test_set->ceiling->standard_error);
        put_number(object, "r2_possible_at_least", test_set->ceiling->r2);
    }
}

static json_t *json_setting(const Sweep *sweep, size_t index)
{
    double value = sweep->values[index];
    if (sweep->variation.words[index])
        return json_string(sweep->variation.words[index]);
    return variation_is_whole(&sweep->variation) ? json_integer((json_int_t)value)
                                                 : json_real(value);
}

static const char *more_rows_code(MoreRows more_rows)
{
    static const char *const codes[] = {[MORE_ROWS_UNTRIED] = "untried",
                                        [MORE_ROWS_UNCLEAR] = "unclear",
                                        [MORE_ROWS_HELP_LITTLE] = "little",
                                        [MORE_ROWS_MAY_HELP] = "may_help",
                                        [MORE_ROWS_SHOULD_HELP] = "should_help"};
    return codes[more_rows];
}

void json_add_sweep(json_t *object, const Sweep *sweep)
{
    json_add_totals(push_named(json_put(object, "models", json_array()), sweep->model),
                    &sweep->points[sweep->best]);
    json_add_refits(object, &sweep->test_set);
    put_text(object, "vary", sweep->variation.key);
    json_t *points = json_put(object, "points", json_array());
    for (size_t i = 0; i < sweep->count; i++) {
        json_t *point = json_push(points, json_object());
        json_put(point, "value", json_setting(sweep, i));
        put_number(point, "train_error", sweep->points[i].train_error);
        put_count(point, "rows_per_fit", sweep->rows_per_fit[i]);
        json_add_totals(point, &sweep->points[i]);
    }
    json_put(object, "best", json_setting(sweep, sweep->best));
    json_put(object, "simplest",
             is_learning_curve(sweep) ? json_null() : json_setting(sweep, sweep->simplest));
    if (!isnan(sweep->points[0].whole_error))
        json_put(object, "best_on_all_rows", json_setting(sweep, sweep->whole_best));
    json_put(object, "still_falling", json_boolean(sweep->still_falling));
    if (is_learning_curve(sweep))
        put_text(object, "more_rows", more_rows_code(sweep->more_rows));
}
