#include "core/classic/solve/local.h"

#include "core/run/invariant.h"

enum {
    LOOK_AHEAD = 32,    /* queens between a prefetch and its use */
    GREEDY_TRIES = 128, /* columns offered to a row before its queen is left lifted */
    NOISE = 16,         /* one sideways move in so many ignores standing queens, to end cycles */
    NOBODY = -1,
};

static void swap_columns(nq_remainder *rest, int32_t first, int32_t second) {
    int32_t column = rest->columns[first];
    rest->columns[first] = rest->columns[second];
    rest->columns[second] = column;
}

/* The square in one queen's row and another's column. */
static inline nq_square crossing(const nq_local *search, int32_t row_of, int32_t column_of) {
    return (nq_square){search->rest->rows[row_of], search->rest->columns[column_of]};
}

static inline bool is_safe(const nq_local *search, nq_square square) {
    return !nq_diagonals_attack(&search->taken, square) &&
           !nq_remainder_is_blocked(search->rest, square);
}

static bool is_standing(const nq_local *search, int32_t queen) {
    return search->place_in_lifted[queen] == 0;
}

static void list_as_lifted(nq_local *search, int32_t queen) {
    NQ_ASSERT(is_standing(search, queen) && search->lifted_count < search->rest->size);
    search->lifted[search->lifted_count++] = queen;
    search->place_in_lifted[queen] = search->lifted_count;
}

static void lift(nq_local *search, int32_t queen) {
    if (is_standing(search, queen)) {
        nq_diagonals_flip(&search->taken, crossing(search, queen, queen));
        list_as_lifted(search, queen);
    }
}

static bool stand_if_safe(nq_local *search, int32_t queen) {
    NQ_ASSERT(!is_standing(search, queen));
    NQ_ASSERT(search->lifted[search->place_in_lifted[queen] - 1] == queen);
    if (!is_safe(search, crossing(search, queen, queen))) {
        return false;
    }
    nq_diagonals_flip(&search->taken, crossing(search, queen, queen));
    int32_t last = search->lifted[--search->lifted_count];
    search->lifted[search->place_in_lifted[queen] - 1] = last;
    search->place_in_lifted[last] = search->place_in_lifted[queen];
    search->place_in_lifted[queen] = 0;
    return true;
}

/* Fisher and Yates's shuffle, drawing a batch ahead so that its cache misses overlap. */
static nq_status shuffle_columns(nq_run *run, nq_local *search) {
    nq_remainder *rest = search->rest;
    for (int32_t first = 0; first < rest->size; first += LOOK_AHEAD) {
        int32_t batch = rest->size - first < LOOK_AHEAD ? rest->size - first : LOOK_AHEAD;
        int32_t partners[LOOK_AHEAD];
        for (int32_t i = 0; i < batch; i++) {
            partners[i] = nq_random_below(&search->random, first + i + 1);
            __builtin_prefetch(&rest->columns[partners[i]]);
        }
        for (int32_t i = 0; i < batch; i++) {
            swap_columns(rest, first + i, partners[i]);
        }
        NQ_TRY(nq_tick(run, (uint64_t)batch * 4));
    }
    return NQ_OK;
}

/* Each row takes the first safe column of those still to be dealt. A refused column is offered
 * to the next row, where its diagonals are the neighboring bits and so already in the cache. */
static nq_status place_greedily(nq_run *run, nq_local *search) {
    nq_remainder *rest = search->rest;
    nq_diagonals *taken = &search->taken;
    for (int32_t queen = 0; queen < rest->size; queen++) {
        if (queen + LOOK_AHEAD < rest->size) {
            nq_square soon = crossing(search, queen + LOOK_AHEAD, queen + LOOK_AHEAD);
            __builtin_prefetch(
                &taken->falling[nq_line_through(NQ_FALLING_DIAGONAL, taken->n, soon) / 64]);
            __builtin_prefetch(
                &taken->rising[nq_line_through(NQ_RISING_DIAGONAL, taken->n, soon) / 64]);
        }
        int32_t end = rest->size - queen < GREEDY_TRIES ? rest->size : queen + GREEDY_TRIES;
        int32_t offer = queen;
        while (offer < end && !is_safe(search, crossing(search, queen, offer))) {
            offer++;
        }
        if (offer < end) {
            swap_columns(rest, queen, offer);
            nq_diagonals_flip(taken, crossing(search, queen, queen));
        } else {
            list_as_lifted(search, queen);
        }
        NQ_TRY(nq_tick(run, 4 + (uint64_t)(offer - queen)));
    }
    return NQ_OK;
}

nq_status nq_local_start(nq_run *run, nq_remainder *rest, uint64_t seed, nq_local *search) {
    /* On a loose board, few pages of these two lists are ever touched. */
    *search = (nq_local){.rest = rest,
                         .random = {seed},
                         .lifted = NQ_NEW(&run->arena, int32_t, (size_t)rest->size),
                         .place_in_lifted = NQ_NEW(&run->arena, int32_t, (size_t)rest->size)};
    if (!search->lifted || !search->place_in_lifted) {
        return NQ_NO_MEMORY;
    }
    NQ_TRY(nq_diagonals_copy(run, &rest->given, &search->taken));
    NQ_TRY(shuffle_columns(run, search));
    return place_greedily(run, search);
}

/* Gives `queen` the column of `giver`, and stands her on that open square whoever attacks it. */
static nq_status take_column(nq_run *run, nq_local *search, int32_t queen, int32_t giver) {
    lift(search, queen);
    lift(search, giver);
    swap_columns(search->rest, queen, giver);
    nq_square square = crossing(search, queen, queen);
    NQ_ASSERT(nq_remainder_is_open(search->rest, square));
    for (int32_t other = 0; nq_diagonals_attack(&search->taken, square); other++) {
        NQ_ASSERT(other < search->rest->size);
        if (nq_share_diagonal(square, crossing(search, other, other))) {
            lift(search, other);
        }
        NQ_TRY(nq_tick(run, 1));
    }
    stand_if_safe(search, queen);
    NQ_ASSERT(is_standing(search, queen));
    if (giver != queen) {
        stand_if_safe(search, giver);
    }
    return NQ_OK;
}

/* A swap with a partner puts one queen on the lifted queen's row, and the other on her column. This
 * finds the best partner for one of those two lines. The first choice is a partner that leaves
 * fewer queens lifted, the second one whose square on the line is safe, and the last one whose
 * square is open. */
static nq_status find_partner(nq_run *run, nq_local *search, int32_t queen, bool for_row,
                              uint64_t *looked, int32_t *partner) {
    int32_t size = search->rest->size;
    int32_t safe = NOBODY;
    int32_t open = NOBODY;
    int32_t other = nq_random_below(&search->random, size);
    for (int32_t left = size; left > 0; left--, other = other + 1 < size ? other + 1 : 0) {
        NQ_TRY(nq_tick(run, 4));
        ++*looked;
        nq_square in_row = crossing(search, queen, other);
        nq_square in_column = crossing(search, other, queen);
        nq_square wanted = for_row ? in_row : in_column;
        if (open == NOBODY && nq_remainder_is_open(search->rest, wanted)) {
            open = other;
        }
        if (open == NOBODY || !is_safe(search, wanted)) {
            continue;
        }
        if (!is_standing(search, other) || (is_safe(search, for_row ? in_column : in_row) &&
                                            !nq_share_diagonal(in_row, in_column))) {
            *partner = other;
            return NQ_OK;
        }
        safe = safe == NOBODY ? other : safe;
    }
    *partner = safe != NOBODY && nq_random_below(&search->random, NOISE) > 0 ? safe : open;
    return open == NOBODY ? NQ_NONE : NQ_OK;
}

nq_status nq_local_repair(nq_run *run, nq_local *search, uint64_t work_limit) {
    uint64_t looked = 0;
    while (search->lifted_count > 0 && looked < work_limit) {
        int32_t queen = search->lifted[nq_random_below(&search->random, search->lifted_count)];
        bool for_row = nq_random_bits(&search->random) & 1;
        int32_t partner = NOBODY;
        NQ_TRY(find_partner(run, search, queen, for_row, &looked, &partner));
        NQ_TRY(take_column(run, search, for_row ? queen : partner, for_row ? partner : queen));
    }
    return NQ_OK;
}

nq_status nq_local_force(nq_run *run, nq_local *search, nq_square square) {
    int32_t queen = 0;
    int32_t giver = 0;
    for (int32_t i = 0; i < search->rest->size; i++) {
        queen = search->rest->rows[i] == square.row ? i : queen;
        giver = search->rest->columns[i] == square.column ? i : giver;
        NQ_TRY(nq_tick(run, 1));
    }
    NQ_ASSERT(search->rest->rows[queen] == square.row);
    NQ_ASSERT(search->rest->columns[giver] == square.column);
    return take_column(run, search, queen, giver);
}
