#include "core/model/pieces.h"

#include "core/model/answers.h"

/* A piece is named by its lowest variable. Links are 1 + the next item, with 0 for the end. */
typedef struct {
    int32_t leader; /* a lower variable of the same piece, or itself */
    int32_t next_variable;
    int32_t first_group; /* of the piece, in its lowest variable */
    int32_t number;      /* within the piece */
} entry;

typedef struct {
    const nq_model *model;
    entry *entries;
    int32_t *next_group;
    int32_t *variables; /* of the current piece */
    nq_model piece;     /* with room for any of them */
} splitter;

static bool is_excluded(const nq_model *model, int32_t variable) {
    return model->marks[variable] & NQ_EXCLUDED;
}

static int32_t piece_of(entry *entries, int32_t variable) {
    while (entries[variable].leader != variable) {
        variable = entries[variable].leader = entries[entries[variable].leader].leader;
    }
    return variable;
}

/* Makes one piece of a group's variables, and returns it; or -1 if the group has none. */
static int32_t unite(const splitter *self, int32_t group) {
    nq_numbers members = nq_model_group(self->model, group);
    int32_t piece = -1;
    for (int32_t i = 0; i < members.count; i++) {
        if (!is_excluded(self->model, members.at[i])) {
            int32_t other = piece_of(self->entries, members.at[i]);
            int32_t lowest = piece < 0 || other < piece ? other : piece;
            self->entries[other].leader = self->entries[piece < 0 ? other : piece].leader = lowest;
            piece = lowest;
        }
    }
    return piece;
}

/* Chains each piece's variables and groups in rising order, and counts the pieces. */
static nq_status find_pieces(nq_run *run, splitter *self, int32_t *count) {
    const nq_model *model = self->model;
    for (int32_t variable = 0; variable < model->variables; variable++) {
        self->entries[variable].leader = variable;
    }
    for (int32_t group = 0; group < model->groups; group++) {
        unite(self, group);
        NQ_TRY(nq_tick(run, 4 * (uint64_t)nq_model_group(model, group).count + 1));
    }
    for (int32_t group = model->groups - 1; group >= 0; group--) {
        int32_t piece = unite(self, group);
        if (piece >= 0) {
            self->next_group[group] = self->entries[piece].first_group;
            self->entries[piece].first_group = group + 1;
        }
        NQ_TRY(nq_tick(run, 4 * (uint64_t)nq_model_group(model, group).count + 1));
    }
    for (int32_t variable = model->variables - 1; variable >= 0; variable--) {
        int32_t piece = piece_of(self->entries, variable);
        if (piece != variable) {
            self->entries[variable].next_variable = self->entries[piece].next_variable;
            self->entries[piece].next_variable = variable + 1;
        }
        *count += piece == variable && !is_excluded(model, variable);
    }
    return NQ_OK;
}

static nq_status extract_piece(nq_run *run, splitter *self, int32_t lowest) {
    const nq_model *model = self->model;
    nq_model *piece = &self->piece;
    piece->variables = piece->groups = piece->exact_groups = 0;
    for (int32_t link = lowest + 1; link; link = self->entries[link - 1].next_variable) {
        int32_t number = self->entries[link - 1].number = piece->variables++;
        self->variables[number] = link - 1;
        piece->marks[number] = model->marks[link - 1];
        piece->costs[number] = model->costs ? model->costs[link - 1] : 0;
    }
    for (int32_t link = self->entries[lowest].first_group; link;
         link = self->next_group[link - 1]) {
        nq_numbers members = nq_model_group(model, link - 1);
        nq_model_add_group(piece, link - 1 < model->exact_groups);
        for (int32_t i = 0; i < members.count; i++) {
            if (!is_excluded(model, members.at[i])) {
                nq_model_add_member(piece, self->entries[members.at[i]].number);
            }
        }
        NQ_TRY(nq_tick(run, 2 * (uint64_t)members.count + 1));
    }
    return NQ_OK;
}

static nq_status split_and_visit(nq_run *run, nq_arena *arena, const nq_model *model,
                                 nq_piece_visitor visit, void *context) {
    size_t variables = (size_t)model->variables;
    splitter self = {.model = model,
                     .entries = NQ_NEW(arena, entry, variables),
                     .next_group = NQ_NEW(arena, int32_t, (size_t)model->groups),
                     .variables = NQ_NEW(arena, int32_t, variables)};
    int32_t count = 0;
    NQ_TRY(self.entries && self.next_group && self.variables ? find_pieces(run, &self, &count)
                                                             : NQ_NO_MEMORY);
    if (count <= 1) {
        for (int32_t variable = 0; variable < model->variables; variable++) {
            self.variables[variable] = variable;
        }
        return visit(run, model, self.variables, context);
    }
    /* This also covers what is in no piece: empty groups, and variables marked both ways. */
    nq_verdict verdict;
    NQ_TRY(nq_model_decide(run, model, 1, &verdict));
    if (verdict.found == 0) {
        return NQ_NONE;
    }
    nq_release(&run->arena, verdict.solutions[0].at);
    NQ_TRY(nq_model_start(arena, model->variables, (size_t)model->groups,
                          (size_t)model->starts[model->groups], &self.piece));
    self.piece.costs = NQ_NEW(arena, int32_t, variables);
    if (!self.piece.costs) {
        return NQ_NO_MEMORY;
    }
    for (int32_t variable = 0; variable < model->variables; variable++) {
        if (self.entries[variable].leader == variable && !is_excluded(model, variable)) {
            NQ_TRY(extract_piece(run, &self, variable));
            NQ_TRY(visit(run, &self.piece, self.variables, context));
            NQ_TRY(nq_tick(run, 256));
        }
    }
    return NQ_OK;
}

nq_status nq_model_visit_pieces(nq_run *run, const nq_model *model, nq_piece_visitor visit,
                                void *context) {
    nq_arena arena = {0};
    nq_status status = split_and_visit(run, &arena, model, visit, context);
    nq_arena_free(&arena);
    return status;
}
