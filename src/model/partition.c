#include "model/partition.h"

#include "base/parallel.h"

size_t parts_for(size_t rows)
{
    enum { FEWEST_PART_ROWS = 1 << 11 };
    if (rows < FEWEST_PART_ROWS)
        return 0;
    return MIN(rows / FEWEST_PART_ROWS, MIN(parallel_threads_free(), MOST_PARTS));
}

typedef struct {
    const Binned *binned;
    BinSplit split;
    Rows rows;
    SpareRows spare;
    size_t part_count;
    size_t lefts[MOST_PARTS];
} Parting;

static size_t part_begin(const Parting *parting, size_t part)
{
    return part * parting->rows.count / parting->part_count;
}

static void divide_part(void *context, size_t part, Pool *scratch)
{
    Parting *parting = context;
    size_t begin = part_begin(parting, part);
    Rows rows = {parting->rows.items + begin, part_begin(parting, part + 1) - begin};
    /* The first part's lefts are already where they belong. */
    uint32_t *lefts = part ? parting->spare.lefts + begin : rows.items;
    parting->lefts[part] = binned_partition(parting->binned, parting->split, rows, lefts,
                                            parting->spare.rights + begin);
}

static size_t lefts_before(const Parting *parting, size_t part)
{
    size_t lefts = 0;
    for (size_t i = 0; i < part; i++)
        lefts += parting->lefts[i];
    return lefts;
}

static void join_part(void *context, size_t part, Pool *scratch)
{
    const Parting *parting = context;
    uint32_t *all_lefts = parting->rows.items,
             *all_rights = all_lefts + lefts_before(parting, parting->part_count);
    size_t begin = part_begin(parting, part), before = lefts_before(parting, part);
    size_t lefts = parting->lefts[part], rights = part_begin(parting, part + 1) - begin - lefts;
    if (part)
        memcpy(all_lefts + before, parting->spare.lefts + begin, lefts * sizeof *all_lefts);
    memcpy(all_rights + begin - before, parting->spare.rights + begin, rights * sizeof *all_rights);
}

uint32_t partition_rows(const Binned *binned, BinSplit split, Rows rows, SpareRows spare)
{
    Parting parting = {binned, split, rows, spare, .part_count = parts_for(rows.count / 4)};
    if (parting.part_count > 1) {
        parallel_for(parting.part_count, divide_part, &parting);
        parallel_for(parting.part_count, join_part, &parting);
    } else {
        parting.part_count = 1;
        divide_part(&parting, 0, NULL);
        join_part(&parting, 0, NULL);
    }
    return (uint32_t)lefts_before(&parting, parting.part_count);
}
