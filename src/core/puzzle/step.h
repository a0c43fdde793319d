/* A step of a deduction, as a player would be shown it. docs/api.md says what each one holds. */
#pragma once

#include "core/puzzle/puzzle.h"

#pragma GCC visibility push(hidden)

typedef enum { NQ_EASY, NQ_MEDIUM, NQ_HARD, NQ_EXPERT } nq_difficulty;

/* In the order in which they are tried. */
typedef enum {
    NQ_ATTACKED,
    NQ_LAST_CELL,
    NQ_TILES,
    NQ_CONFINED,
    NQ_WOULD_EMPTY,
    NQ_SET,
    NQ_SQUEEZE,
    NQ_WHAT_IF,
    NQ_MISTAKE,
} nq_technique;

/* Some units of one rule: bit i stands for unit first + i. */
typedef struct {
    nq_rule rule;
    int32_t first;
    uint64_t bits;
} nq_units;

enum { NQ_UNIT_KINDS = NQ_REGIONS + 1 };

typedef struct {
    nq_technique technique;
    int32_t depth; /* how many what-ifs it is inside */
    bool places;   /* a queen, rather than rule cells out */
    int32_t needs; /* how many more queens the first units need */
    nq_units units[NQ_UNIT_KINDS];
    nq_square_set because;
    /* The queen that it places, the marks of a mistake, or else cells ruled out. */
    nq_square_set settled;
} nq_step;

/* Enough of a step to take it again, from other marks. */
typedef struct {
    nq_technique technique;
    bool places;
    nq_square queen;       /* that attacks, is placed, or is supposed */
    nq_units inner, outer; /* the step's first two units */
    size_t inside;         /* how many of the moves after a what-if belong to it */
} nq_move;

/* Past these, an explanation ends with NQ_OVERFLOW. Only with both line rules off could what-ifs
 * nest any deeper. */
enum { NQ_MAX_STEPS = 100000, NQ_MAX_NESTING = NQ_MAX_PUZZLE };

/* Each what-if is followed by the steps inside it. */
typedef struct {
    nq_step *at;
    size_t count, capacity;
} nq_steps;

#pragma GCC visibility pop
