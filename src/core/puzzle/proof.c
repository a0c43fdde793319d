#include "core/puzzle/proof.h"

#include <string.h>

#include "core/puzzle/techniques.h"
#include "core/run/invariant.h"

nq_status nq_push_move(nq_run *run, nq_proof *proof, nq_move move) {
    if (proof->count == NQ_MAX_STEPS) {
        return NQ_OVERFLOW;
    }
    nq_move *at =
        nq_reserve(&run->arena, proof->at, &proof->capacity, proof->count + 1, sizeof *at);
    if (!at) {
        return NQ_NO_MEMORY;
    }
    proof->at = at;
    at[proof->count++] = move;
    return NQ_OK;
}

nq_status nq_push_step(nq_run *run, nq_steps *steps, const nq_step *step) {
    if (steps->count == NQ_MAX_STEPS) {
        return NQ_OVERFLOW;
    }
    nq_step *at =
        nq_reserve(&run->arena, steps->at, &steps->capacity, steps->count + 1, sizeof *at);
    if (!at) {
        return NQ_NO_MEMORY;
    }
    steps->at = at;
    at[steps->count++] = *step;
    return NQ_OK;
}

typedef struct {
    nq_reasoner *reasoner;
    nq_steps *told; /* or NULL */
    int32_t depth;
    nq_step step; /* scratch, kept out of the recursion's frames */
} replay;

static const nq_move *after(const nq_move *move) {
    return move + 1 + move->inside;
}

/* Applies a move without looking inside it. NQ_NONE if it no longer follows. */
static nq_status redo(replay *play, nq_marks *marks, const nq_move *move) {
    NQ_TRY(nq_spend(play->reasoner, 32 + 2 * (uint64_t)play->reasoner->puzzle->n));
    if (!nq_redo_step(play->reasoner, marks, move, &play->step)) {
        return NQ_NONE;
    }
    nq_apply_step(play->reasoner, marks, &play->step);
    play->step.depth = play->depth;
    return play->told ? nq_push_step(play->reasoner->run, play->told, &play->step) : NQ_OK;
}

static nq_status redo_in_full(replay *play, nq_marks *marks, const nq_move *move);

/* Plays a what-if from one of its moves on. NQ_NONE unless that ends in its contradiction. */
static nq_status finish(replay *play, nq_marks *marks, const nq_move *what_if,
                        const nq_move *move) {
    for (; move < after(what_if); move = after(move)) {
        NQ_TRY(redo_in_full(play, marks, move));
    }
    return nq_is_contradiction(play->reasoner, marks, what_if->inner, what_if->outer) ? NQ_OK
                                                                                      : NQ_NONE;
}

static nq_status redo_in_full(replay *play, nq_marks *marks, const nq_move *move) {
    size_t place = play->told ? play->told->count : 0;
    NQ_TRY(redo(play, marks, move));
    if (move->technique != NQ_WHAT_IF) {
        return NQ_OK;
    }
    nq_arena *arena = &play->reasoner->run->arena;
    nq_marks *supposed = NQ_NEW(arena, nq_marks, 1); /* too large for a recursion's frames */
    if (!supposed) {
        return NQ_NO_MEMORY;
    }
    *supposed = *marks;
    nq_mark_queen(supposed, move->queen);
    play->depth++;
    nq_status status = finish(play, supposed, move, move + 1);
    play->depth--;
    if (play->told) {
        play->told->at[place].needs = nq_needs(play->reasoner, supposed, move->inner);
    }
    nq_release(arena, supposed);
    return status;
}

/* Goes from the last move to the first, so that a move is tested only after the needless moves that
 * depend on it have been dropped. */
nq_status nq_shorten_what_if(nq_reasoner *reasoner, const nq_marks *marks, nq_proof *proof,
                             size_t start) {
    NQ_ASSERT(proof->at[start].technique == NQ_WHAT_IF);
    NQ_ASSERT(after(&proof->at[start]) == proof->at + proof->count);
    replay play = {.reasoner = reasoner};
    nq_move *what_if = proof->at + start;
    for (const nq_move *kept = after(what_if); kept > what_if + 1;) {
        nq_marks supposed = *marks;
        nq_mark_queen(&supposed, what_if->queen);
        nq_move *doubted = what_if + 1;
        for (; after(doubted) < kept; doubted += 1 + doubted->inside) {
            NQ_TRY(redo(&play, &supposed, doubted));
        }
        nq_status status = finish(&play, &supposed, what_if, kept);
        if (status == NQ_OK) {
            memmove(doubted, kept, (size_t)(after(what_if) - kept) * sizeof *kept);
            what_if->inside -= (size_t)(kept - doubted);
        } else if (status != NQ_NONE) {
            return status;
        }
        kept = doubted;
    }
    proof->count = start + 1 + what_if->inside;
    return NQ_OK;
}

nq_status nq_tell_what_if(nq_reasoner *reasoner, const nq_marks *marks, const nq_proof *proof,
                          size_t start, nq_steps *steps) {
    replay play = {.reasoner = reasoner, .told = steps};
    nq_marks copy = *marks;
    return redo_in_full(&play, &copy, proof->at + start);
}
