#include "figure/terms.h"

typedef struct {
    Role role;
    const char *series, *legend;
    const double *values;
} Term;

/* From the bottom of a stack up. Returns how many there are. */
static size_t list_terms(Words words, const Terms *terms, Term list[3])
{
    size_t count = 0;
    if (terms->noise) {
        list[count++] = (Term){ROLE_NOISE, "noise", say(words, "noise"), terms->noise};
        list[count++] = (Term){ROLE_BIAS, "bias2", say(words, "bias²"), terms->bias2};
    } else {
        list[count++] = (Term){ROLE_BIAS_AND_NOISE, "bias2_plus_noise", say(words, "bias² + noise"),
                               terms->bias2};
    }
    list[count++] = (Term){ROLE_VARIANCE, "variance", say(words, "variance"), terms->variance};
    return count;
}

/* The top of a term in the stack. Where bias² is estimated below zero it is drawn as none, and the
 * noise gives way, so that the stack still ends at the error. */
static double *stacked_top(Pool *pool, const Terms *terms, Role role)
{
    double *tops = NEW_ARRAY(pool, double, terms->count);
    for (size_t i = 0; i < terms->count; i++) {
        double below_variance = fmax(terms->error[i] - terms->variance[i], 0);
        tops[i] = role == ROLE_VARIANCE                      ? terms->error[i]
                  : role == ROLE_NOISE && !terms->hides_bias ? fmin(terms->noise[i], below_variance)
                                                             : below_variance;
    }
    return tops;
}

static Points placed(const Terms *terms, const double *values, bool sideways)
{
    return sideways ? (Points){terms->count, values_of(values), terms->place}
                    : (Points){terms->count, terms->place, values_of(values)};
}

static void draw_stack(Scene *scene, Panel *panel, const Terms *terms, const Term *list,
                       size_t count, Mark mark)
{
    /* Tallest first and each from zero, so that no seam shows between them. */
    for (size_t i = count; i-- > 0;) {
        mark.role = list[i].role;
        mark.legend = list[i].legend;
        mark.points = placed(terms, stacked_top(scene->pool, terms, list[i].role), mark.sideways);
        mark.is_guide = i + 1 < count;
        panel_add(scene, panel, mark);
    }
}

static void draw_apart(Scene *scene, Panel *panel, const Terms *terms, const Term *list,
                       size_t count, MarkKind kind)
{
    for (size_t i = 0; i < count; i++) {
        if (list[i].role == ROLE_BIAS && terms->hides_bias)
            continue;
        double *values = pool_copy(scene->pool, list[i].values, terms->count, sizeof(double));
        for (size_t j = 0; j < terms->count; j++) /* A gap, not a zero. */
            values[j] =
                values[j] > 0 || (values[j] == 0 && panel->y.kind != AXIS_LOG) ? values[j] : NAN;
        panel_add(scene, panel,
                  (Mark){kind, list[i].role, list[i].legend, placed(terms, values, false),
                         .is_fine = terms->count > 300});
    }
}

void terms_draw(Scene *scene, Panel *panel, Words words, const Terms *terms, MarkKind kind,
                bool sideways)
{
    Term list[3];
    size_t count = list_terms(words, terms, list);
    if (kind == MARK_AREA || kind == MARK_BARS)
        draw_stack(scene, panel, terms, list, count,
                   (Mark){kind, .thickness = 0.62, .sideways = sideways});
    else
        draw_apart(scene, panel, terms, list, count, kind);
    if (kind != MARK_BARS)
        panel_add(scene, panel,
                  (Mark){kind == MARK_DOTS ? MARK_DOTS : MARK_LINE, ROLE_ERROR, say(words, "error"),
                         placed(terms, terms->error, false), .is_guide = kind == MARK_AREA,
                         .is_fine = kind == MARK_AREA || terms->count > 300});
    for (size_t i = 0; i < count; i++)
        panel_export(scene, panel, list[i].series, placed(terms, list[i].values, false));
    panel_export(scene, panel, "error", placed(terms, terms->error, false));
}

Terms terms_of_totals(Pool *pool, const Totals *totals, size_t count)
{
    double *bias2 = NEW_ARRAY(pool, double, count), *variance = NEW_ARRAY(pool, double, count);
    double *noise = NEW_ARRAY(pool, double, count), *error = NEW_ARRAY(pool, double, count);
    bool knows_noise = totals->bias_state != BIAS_WITH_NOISE;
    for (size_t i = 0; i < count; i++) {
        bias2[i] = knows_noise ? totals[i].bias2 : totals[i].bias2_plus_noise;
        variance[i] = totals[i].variance;
        noise[i] = totals[i].noise;
        error[i] = totals[i].error;
    }
    return (Terms){count, {.step = 1}, bias2, variance, knows_noise ? noise : NULL, error, false};
}

void terms_set_axis(Axis *axis, Words words, const Trial *trial, bool log)
{
    axis->label =
        trial->function ? say(words, "expected squared error") : say(words, "mean squared error");
    axis->kind = log ? AXIS_LOG : AXIS_LINEAR;
    axis->from_zero = true;
}
