/* Deductions from the room that one unit, or two neighboring lines, have for their queens. Each
 * takes a step that rests on those units, with their open cells and what they need. */
#pragma once

#include "core/puzzle/marks.h"

#pragma GCC visibility push(hidden)

/* Whether fewer tiles cover them than they need queens. */
bool nq_lacks_room(nq_reasoner *reasoner, const nq_step *step);

/* Whether they would lack room without one of their cells. If so, the step places its queen. */
bool nq_place_if_needed(nq_reasoner *reasoner, nq_square cell, nq_step *step);

/* The same for the first such cell. */
bool nq_place_by_tiles(nq_reasoner *reasoner, nq_step *step);

/* Whether a queen on some cells would leave them too little room. If so, the step rules those out.
 */
bool nq_rule_out_crowding(nq_reasoner *reasoner, const nq_marks *marks, nq_step *step);

#pragma GCC visibility pop
