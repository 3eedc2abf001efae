/* From a CSV all the way to a rendered figure. The file's length picks the command and format. */
#include "support.h"

#include "fitplot.h"

void fuzz(Pool *pool, const char *text, size_t size, const char *path)
{
    static const char *const commands[] = {
        "score",
        "score --plot data,histogram --log",
        "fit --cv 2 --model linear:degree=2 --model knn:n_neighbors=1 --plot sorted,folds",
        "fit --model boosting:n_estimators=2,min_samples_leaf=1 --plot data --along x --theme "
        "print",
        "biasvar --rounds 2 --model tree --plot beam,terms,totals",
        "biasvar --rounds 4 --model ridge --noise replicates --along x --terms lines --log",
        "sweep --rounds 2 --vary max_depth=1..3 --split group:x",
    };
    static const char *const formats[] = {"png", "svg", "pdf"};
    fitplot_job *job = fitplot_run(string_printf(pool, "%s %s --size 480x480 --jobs 1",
                                                 commands[size % G_N_ELEMENTS(commands)], path));
    fitplot_result_series(fitplot_job_result(job, 0), 0);
    fitplot_result_image(fitplot_job_result(job, 0), formats[size % G_N_ELEMENTS(formats)], NULL);
    fitplot_job_free(job);
}
