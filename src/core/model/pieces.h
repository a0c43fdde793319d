/* Splits a model into pieces that share no group. Their counts multiply and their best costs add,
 * which a search of the whole would find out only by trying every combination. */
#pragma once

#include "core/model/model.h"

#pragma GCC visibility push(hidden)

/* `variables` gives the whole model's number for each of the piece's. */
typedef nq_status (*nq_piece_visitor)(nq_run *run, const nq_model *piece, const int32_t *variables,
                                      void *context);

/* Visits each piece, until one gives a status other than NQ_OK. NQ_NONE without a visit if there
 * are several and the whole has no solution. */
nq_status nq_model_visit_pieces(nq_run *run, const nq_model *model, nq_piece_visitor visit,
                                void *context);

#pragma GCC visibility pop
