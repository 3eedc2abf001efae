/* The search for a tree node's best exact split along one input. */
#ifndef FITPLOT_MODEL_SPLITTER_H
#define FITPLOT_MODEL_SPLITTER_H

#include "base/base.h"
#include "base/vector_level.h"

/* A row's place in the order of one input. Rows with equal values have equal ranks. */
typedef struct {
    uint32_t row, rank;
} Entry;

typedef struct {
    double weight, sum; /* sum = weight × (target − the sample's mean) */
} Mass;

ALWAYS_INLINE Mass mass_plus(Mass a, Mass b)
{
    return (Mass){a.weight + b.weight, a.sum + b.sum};
}

/* The rows of one node. */
typedef struct {
    size_t count;
    Mass total;
    const Mass *masses; /* By row. */
    double least_leaf;
    bool counts_distinct;
    bool cuts_near_middle; /* Whether a number's cut is to leave a quarter on each side. */
    double gain_to_beat;   /* A search need not return a cut that gains no more than this. */
} Group;

/* In the units of `least_leaf`. */
static inline double group_size(const Group *group)
{
    return group->counts_distinct ? (double)group->count : group->total.weight;
}

/* Proportional to the fall in squared error. */
ALWAYS_INLINE double gain_of(Mass left, double weight, double mean)
{
    double excess = left.sum - left.weight * mean;
    return excess * excess / (left.weight * (weight - left.weight));
}

/* Sums the entries of one rank from `*place` on, and moves `*place` past them. */
ALWAYS_INLINE Mass level_mass(const Mass *masses, const Entry *entries, size_t *place, size_t end)
{
    Mass level = {0, 0};
    uint32_t rank = entries[*place].rank;
    while (*place < end && entries[*place].rank == rank)
        level = mass_plus(level, masses[entries[(*place)++].row]);
    return level;
}

/* The place of the first entry with at least this rank. */
size_t first_with_rank(const Entry *entries, size_t count, uint32_t rank);

/* Entries `first` up to `end` go left. */
typedef struct {
    double gain; /* Negative if there is no split. */
    uint32_t first, end;
} Cut;

Cut cut_number(const Group *group, const Entry *entries);

/* The best level against the rest, among the entries `first` up to `end`. */
Cut cut_category(const Group *group, const Entry *entries, size_t first, size_t end);

/* A node's entries, on their way to its children. */
typedef struct {
    const uint8_t *goes_right; /* By row: 0 or 1. */
    size_t count, left_count;
    size_t inputs, stride; /* From one input's entries to the next's. */
    VectorLevel vectors;
} Partitioning;

/* Keeps the order within each side. */
void partition_entries(const Partitioning *job, const Entry *from, Entry *to);

#endif
