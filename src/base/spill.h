/* Memory for a long array that lives in a nameless temporary file, so that a job of passes over
 * rows needs no more for a longer table. Its pages are handed back soon after each use. */
#ifndef FITPLOT_BASE_SPILL_H
#define FITPLOT_BASE_SPILL_H

#include <stddef.h>

typedef struct Spill Spill;

/* Its bytes are zeros. Returns NULL if the temporary folder cannot hold them. */
Spill *spill_new(size_t bytes);

void *spill_bytes(const Spill *spill);
void spill_free(Spill *spill);

/* A thread hands the pages back every few milliseconds. A pass on all the cores can outrun that,
 * and so calls this as it goes. */
void spill_sweep_all(void);

/* Says that the work ahead jumps about among so many `rows`. If they are many, pages then stay
 * until the kernel needs them or no spill is left, as handing them back would cost a fault for each
 * row. */
void spill_expect_jumps(size_t rows);

#endif
