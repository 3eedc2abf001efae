/* The triangle R of a QR factorisation, grown a block of rows at a time. A block stays in the
 * cache, the whole matrix is never held, and LAPACK is left only a small square problem. */
#ifndef FITPLOT_MODEL_TRIANGLE_H
#define FITPLOT_MODEL_TRIANGLE_H

#include "base/base.h"

enum { BLOCK_ROWS = 128 };

typedef struct {
    size_t size;
    double *cells; /* Row by row. */
} Triangle;

/* Starts with `diagonal` on the diagonal: the rows that a ridge penalty adds. */
Triangle triangle_new(Pool *pool, size_t size, double diagonal);

/* Takes in, and destroys, `size` columns of BLOCK_ROWS values. Unused rows must be zero. */
void triangle_absorb(Triangle triangle, double *block);

/* Takes in rows whose cross products are `gram`, of which the upper triangle is given and
 * destroyed. */
void triangle_absorb_gram(Pool *scratch, Triangle triangle, double *gram);

void triangle_merge(Pool *scratch, Triangle triangle, Triangle other);

/* Replaces `vector` by the shortest x that best solves Rx = vector, or Rᵀx = vector, for the
 * triangle's first `size` rows and columns. */
void triangle_solve(Pool *scratch, Triangle triangle, size_t size, bool transposed, double *vector);

#endif
