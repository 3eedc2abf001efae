#include "base/parallel.h"

#include "base/spill.h"

typedef struct {
    Pool *scratch; /* Set while the result waits for its turn. */
    void *result;
} Slot;

typedef struct {
    OrderedLoop plan;
    Step *step; /* In place of plan.produce and plan.collect. */
    Run *run;
    pthread_mutex_t lock; /* Guards everything below. */
    pthread_cond_t room;
    size_t started, collected;
    bool collecting;
    Slot *slots;
    size_t slot_count;
    Helper **helpers;
    size_t helper_count, helper_limit;
    size_t working, most_working; /* Steps under way, without those that stand aside. */
    size_t waiting;               /* Threads that wait for room to start one. */
    size_t failed_index;          /* SIZE_MAX until a step fails. */
    Failure failure;
} Loop;

typedef struct {
    Loop *loop;
    size_t index;
    Slot slot;
} Turn;

/* The innermost loop that this thread works on. */
static _Thread_local Loop *current_loop;

static void produce_turn(void *context)
{
    Turn *turn = context;
    const OrderedLoop *plan = &turn->loop->plan;
    run_checkpoint();
    progress_begin(plan->share / (double)plan->count);
    turn->slot.scratch = pool_new(NULL);
    if (turn->loop->step)
        turn->loop->step(plan->context, turn->index, turn->slot.scratch);
    else
        turn->slot.result = plan->produce(plan->context, turn->index, turn->slot.scratch);
}

static void collect_turn(void *context)
{
    Turn *turn = context;
    const OrderedLoop *plan = &turn->loop->plan;
    plan->collect(plan->context, turn->index, turn->slot.result, turn->slot.scratch);
}

/* Runs half a turn outside the lock. Returns whether its scratch still holds a result. */
static bool take_turn(Turn *turn, void (*half)(void *context))
{
    Loop *loop = turn->loop;
    Failure failure;
    pthread_mutex_unlock(&loop->lock);
    bool succeeded = run_attempt(loop->run, half, turn, &failure);
    bool waits = succeeded && half == produce_turn && loop->plan.collect;
    if (!waits)
        pool_free(turn->slot.scratch);
    pthread_mutex_lock(&loop->lock);
    if (!succeeded && turn->index < loop->failed_index) {
        loop->failed_index = turn->index;
        loop->failure = failure;
        pthread_cond_broadcast(&loop->room);
    }
    return waits;
}

static void collect_ready(Loop *loop)
{
    while (!loop->collecting && loop->collected < loop->failed_index) {
        Slot *slot = &loop->slots[loop->collected % loop->slot_count];
        if (!slot->scratch)
            return;
        Turn turn = {loop, loop->collected, *slot};
        slot->scratch = NULL;
        loop->collecting = true;
        take_turn(&turn, collect_turn);
        loop->collecting = false;
        loop->collected++;
        pthread_cond_broadcast(&loop->room);
    }
}

static void help(void *context);

static void recruit_helpers(Loop *loop, size_t wanted)
{
    while (loop->helper_count < wanted && loop->started < loop->plan.count &&
           atomic_load(&loop->run->idle_threads) > 0) {
        bool has_place = atomic_fetch_sub(&loop->run->idle_threads, 1) > 0;
        Helper *helper = has_place ? crew_start(loop->run->crew, help, loop) : NULL;
        if (!helper) {
            atomic_fetch_add(&loop->run->idle_threads, 1);
            return;
        }
        loop->helpers[loop->helper_count++] = helper;
    }
}

static void change_idle_threads(Run *run, int change)
{
    if (run)
        atomic_fetch_add(&run->idle_threads, change);
}

static void wait_as_idle(Run *run, pthread_cond_t *signal, pthread_mutex_t *lock)
{
    change_idle_threads(run, 1);
    pthread_cond_wait(signal, lock);
    change_idle_threads(run, -1);
}

static bool has_steps_left(const Loop *loop)
{
    return loop->started < loop->plan.count && loop->failed_index == SIZE_MAX;
}

static bool has_room(const Loop *loop)
{
    bool backlog_is_full =
        loop->plan.collect && loop->started >= loop->collected + loop->slot_count;
    return !backlog_is_full && loop->working < loop->most_working;
}

static void work_on(Loop *loop)
{
    Loop *outer_loop = current_loop;
    current_loop = loop;
    pthread_mutex_lock(&loop->lock);
    while (has_steps_left(loop)) {
        if (!has_room(loop)) {
            loop->waiting++;
            wait_as_idle(loop->run, &loop->room, &loop->lock);
            loop->waiting--;
            continue;
        }
        Turn turn = {.loop = loop, .index = loop->started++};
        loop->working++;
        recruit_helpers(loop, loop->most_working - 1);
        if (take_turn(&turn, produce_turn)) {
            loop->slots[turn.index % loop->slot_count] = turn.slot;
            collect_ready(loop);
        }
        loop->working--;
    }
    pthread_cond_broadcast(&loop->room);
    pthread_mutex_unlock(&loop->lock);
    current_loop = outer_loop;
}

void parallel_stand_aside(void (*wait)(void *context), void *context)
{
    Loop *loop = current_loop;
    if (!loop) {
        wait(context);
        return;
    }
    pthread_mutex_lock(&loop->lock);
    loop->working--;
    change_idle_threads(loop->run, 1);
    if (loop->waiting)
        pthread_cond_signal(&loop->room);
    else if (has_steps_left(loop) && has_room(loop))
        recruit_helpers(loop, MIN(loop->helper_count + 1, loop->helper_limit));
    pthread_mutex_unlock(&loop->lock);

    wait(context);

    pthread_mutex_lock(&loop->lock);
    loop->working++;
    change_idle_threads(loop->run, -1);
    pthread_mutex_unlock(&loop->lock);
}

static void help(void *context)
{
    Loop *loop = context;
    work_on(loop);
    change_idle_threads(loop->run, 1);
}

size_t parallel_threads_free(void)
{
    int idle = run_current() ? atomic_load(&run_current()->idle_threads) : 0;
    return 1 + (size_t)MAX(idle, 0);
}

void parallel_wait(pthread_cond_t *signal, pthread_mutex_t *lock)
{
    wait_as_idle(run_current(), signal, lock);
}

static void join_helpers(Loop *loop)
{
    if (!loop->helper_count)
        return;
    change_idle_threads(loop->run, 1);
    for (size_t i = 0; i < loop->helper_count; i++)
        crew_finish(loop->run->crew, loop->helpers[i]);
    change_idle_threads(loop->run, -1);
}

static void run_loop(OrderedLoop plan, Step *step, bool alone)
{
    Loop loop = {.plan = plan,
                 .step = step,
                 .run = run_current(),
                 .failed_index = SIZE_MAX,
                 .lock = PTHREAD_MUTEX_INITIALIZER,
                 .room = PTHREAD_COND_INITIALIZER};
    size_t threads = loop.run && !alone ? (size_t)MAX(loop.run->threads, 1) : 1;
    loop.most_working = threads;
    loop.helper_limit = threads - 1 + plan.stand_ins;
    loop.slot_count = !plan.collect ? 0 : threads * (plan.backlog ? plan.backlog : 2);
    loop.slots =
        pool_zeroed(NULL, 1, loop.slot_count * sizeof(Slot) + loop.helper_limit * sizeof(Helper *));
    loop.helpers = (Helper **)(loop.slots + loop.slot_count);

    work_on(&loop);
    join_helpers(&loop);

    for (size_t i = 0; i < loop.slot_count; i++)
        pool_free(loop.slots[i].scratch);
    pool_release(NULL, loop.slots);
    pthread_cond_destroy(&loop.room);
    pthread_mutex_destroy(&loop.lock);
    if (loop.failed_index != SIZE_MAX)
        fail_with(&loop.failure);
}

void parallel_ordered(OrderedLoop loop)
{
    run_loop(loop, NULL, false);
}

void parallel_for(size_t count, Step *step, void *context)
{
    run_loop((OrderedLoop){.count = count, .context = context}, step, false);
}

void parallel_for_cells(size_t count, size_t cells, Step *step, void *context)
{
    run_loop((OrderedLoop){.count = count, .context = context}, step, count * cells < SLICE_ROWS);
}

typedef struct {
    size_t rows;
    void (*step)(void *context, Slice slice);
    void *context;
} Slicing;

static void step_slice(void *context, size_t index, Pool *scratch)
{
    enum { SLICES_PER_SWEEP = 32 };
    const Slicing *slicing = context;
    if ((index + 1) % SLICES_PER_SWEEP == 0)
        spill_sweep_all();
    size_t start = index * SLICE_ROWS;
    slicing->step(slicing->context, (Slice){index, start, MIN(start + SLICE_ROWS, slicing->rows)});
}

void parallel_slices(size_t rows, void (*step)(void *context, Slice slice), void *context)
{
    parallel_for(slice_count(rows), step_slice, &(Slicing){rows, step, context});
}
