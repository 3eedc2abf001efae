/* Exact nearest neighbours among standardised inputs. */
#ifndef FITPLOT_MODEL_KDTREE_H
#define FITPLOT_MODEL_KDTREE_H

#include "model/model.h"

/* The problem's inputs, standardised. For a category, two different levels are as far apart as
 * their standardised one-hot columns would put them. */
typedef struct {
    size_t dimensions;
    double **train, **query;
    double **level_costs; /* Per dimension: NULL, or what each level adds to a squared distance. */
} Space;

Space space_new(Pool *pool, const Problem *problem);

typedef struct {
    double distance2;
    uint32_t row;
    uint32_t tiebreak; /* A hash of the row, so that a file's order does not pick among equals. */
} Neighbour;

typedef struct KdTree KdTree;

KdTree *kdtree_new(Pool *pool, const Space *space, Rows rows);

/* The search for one query's neighbours. */
typedef struct {
    const KdTree *tree;
    const uint32_t *weights; /* If not NULL, rows of weight 0 are passed over. */
    size_t wanted, count;
    Neighbour *found;
    double *point, *point_costs;
    size_t leaves_seen;
} Search;

Search *searches_new(Pool *pool, const KdTree *tree, const uint32_t *weights, size_t wanted,
                     size_t count);

/* Leaves the query row's neighbours in `found`, nearest first. */
void search_run(Search *search, size_t query);

/* The same for `count` consecutive queries, each with a search of its own. */
void search_run_many(Search *searches, size_t first_query, size_t count);

#endif
