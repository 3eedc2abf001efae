#include "model/triangle.h"

#include <lapacke.h>

#include "base/stats.h"

/* Columns that agree to this many digits count as collinear. NIST's Filip needs 2e-10 to count as
 * not. */
#define COLLINEAR 1e-11

Triangle triangle_new(Pool *pool, size_t size, double diagonal)
{
    Triangle triangle = {size, NEW_ZEROS(pool, double, size *size)};
    for (size_t i = 0; i < size; i++)
        triangle.cells[i * size + i] = diagonal;
    return triangle;
}

ALWAYS_INLINE double block_dot(const double *a, const double *b)
{
    enum { HALF = BLOCK_ROWS / 2 };
    double first[LANES] = {0}, second[LANES] = {0};
    FOR_LANES(i, lane, (size_t)HALF, {
        first[lane] += a[i] * b[i];
        second[lane] += a[HALF + i] * b[HALF + i];
    });
    return lanes_total(first) + lanes_total(second);
}

/* Each Householder reflection folds one column of the block into the diagonal. */
VECTORISED void triangle_absorb(Triangle triangle, double *block)
{
    for (size_t j = 0; j < triangle.size; j++) {
        const double *restrict column = block + j * BLOCK_ROWS;
        double *row = triangle.cells + j * triangle.size;
        double below = block_dot(column, column);
        if (below < 1e-200)
            continue;
        double length = -copysign(sqrt(row[j] * row[j] + below), row[j]);
        double head = row[j] - length, factor = 1 / (length * head);
        row[j] = length;
        for (size_t k = j + 1; k < triangle.size; k++) {
            double *restrict other = block + k * BLOCK_ROWS;
            double step = factor * (head * row[k] + block_dot(column, other));
            row[k] += step * head;
            for (size_t i = 0; i < BLOCK_ROWS; i++)
                other[i] += step * column[i];
        }
    }
}

void triangle_merge(Pool *scratch, Triangle triangle, Triangle other)
{
    size_t size = triangle.size;
    double *block = NEW_ARRAY(scratch, double, size *BLOCK_ROWS);
    for (size_t first = 0; first < size; first += BLOCK_ROWS) {
        for (size_t j = 0; j < size; j++)
            for (size_t i = 0; i < BLOCK_ROWS; i++)
                block[j * BLOCK_ROWS + i] =
                    first + i < size ? other.cells[(first + i) * size + j] : 0;
        triangle_absorb(triangle, block);
    }
}

void triangle_absorb_gram(Pool *scratch, Triangle triangle, double *gram)
{
    size_t size = triangle.size;
    double largest = 0;
    for (size_t i = 0; i < size; i++)
        largest = fmax(largest, gram[i * size + i]);
    /* Cross products square the condition, so collinearity is judged to half as many digits. */
    lapack_int n = (lapack_int)size, rank = 0, *pivots = NEW_ARRAY(scratch, lapack_int, size);
    if (LAPACKE_dpstrf_work(LAPACK_COL_MAJOR, 'L', n, gram, n, pivots, &rank, COLLINEAR * largest,
                            NEW_ARRAY(scratch, double, 2 * size)) < 0)
        fail("least squares failed");
    Triangle rows = triangle_new(scratch, size, 0);
    for (size_t i = 0; i < (size_t)rank; i++)
        for (size_t j = i; j < size; j++)
            rows.cells[i * size + (size_t)pivots[j] - 1] = gram[i * size + j];
    triangle_merge(scratch, triangle, rows);
}

static void solve_singular(Pool *scratch, Triangle triangle, size_t size, bool transposed,
                           double *vector)
{
    double *matrix = NEW_ARRAY(scratch, double, size *size);
    for (size_t i = 0; i < size; i++)
        for (size_t j = 0; j < size; j++)
            matrix[transposed ? i * size + j : j * size + i] =
                triangle.cells[i * triangle.size + j];
    lapack_int n = (lapack_int)size, rank = 0, room = 80 * (n + 1);
    lapack_int *pivots = NEW_ZEROS(scratch, lapack_int, size);
    double *work = NEW_ARRAY(scratch, double, (size_t)room);
    if (LAPACKE_dgelsy_work(LAPACK_COL_MAJOR, n, n, 1, matrix, n, vector, n, pivots, COLLINEAR,
                            &rank, work, room))
        fail("least squares failed");
}

void triangle_solve(Pool *scratch, Triangle triangle, size_t size, bool transposed, double *vector)
{
    /* LAPACK reads by column, so it sees the lower triangle Rᵀ. */
    lapack_int n = (lapack_int)size, stride = (lapack_int)triangle.size;
    double inverse_condition = 0;
    LAPACKE_dtrcon_work(LAPACK_COL_MAJOR, '1', 'L', 'N', n, triangle.cells, stride,
                        &inverse_condition, NEW_ARRAY(scratch, double, 3 * size),
                        NEW_ARRAY(scratch, lapack_int, size));
    if (inverse_condition > 100 * COLLINEAR)
        LAPACKE_dtrtrs_work(LAPACK_COL_MAJOR, 'L', transposed ? 'N' : 'T', 'N', n, 1,
                            triangle.cells, stride, vector, n);
    else
        solve_singular(scratch, triangle, size, transposed, vector);
}
