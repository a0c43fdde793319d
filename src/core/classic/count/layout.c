/* This file is part of the stored schemes: see plan.h. */
#include "core/classic/count/layout.h"

#include "core/run/invariant.h"
#include "core/run/sort.h"

/* These map a layout to a layout. The other four views would stand the halves side by side. */
static const nq_view LAYOUT_VIEWS[] = {NQ_SAME, NQ_MIRROR, NQ_FLIP, NQ_HALF_TURN};
enum { LAYOUT_VIEW_COUNT = 4 };

static int compare_band_view(const nq_layout *layout, nq_view view) {
    int32_t band = layout->frame->band;
    int order = 0;
    for (int32_t i = 0; order == 0 && i < band; i++) {
        nq_square queen = layout->band[view & NQ_FLIP ? band - 1 - i : i];
        order = nq_order(nq_turn(view, layout->frame->n, queen).column, layout->band[i].column);
    }
    return order;
}

/* Neighboring columns clash most, so starting at the center keeps the lists of halves short. It
 * also puts each column next to its mirror image. */
static void order_free_columns(nq_layout *layout) {
    uint32_t columns = layout->frame->columns;
    for (int32_t i = 0; i < layout->frame->band; i++) {
        columns ^= UINT32_C(1) << layout->band[i].column;
    }
    int32_t n = layout->frame->n;
    int32_t count = 0;
    for (int32_t rank = n - 1; rank >= 0; rank--) {
        int32_t column = rank % 2 == 0 ? rank / 2 : n - 1 - rank / 2;
        if (columns >> column & 1) {
            layout->free_columns[count++] = column;
        }
    }
    NQ_ASSERT(count == 2 * layout->frame->half);
}

bool nq_layout_start(nq_layout *layout, const nq_frame *frame, uint64_t number) {
    uint64_t n = (uint64_t)frame->n;
    *layout = (nq_layout){.frame = frame, .open = frame->open};
    for (int32_t i = 0; i < frame->band; i++, number /= n) {
        layout->band[i] = (nq_square){frame->rows[frame->half + i], (int32_t)(number % n)};
    }
    for (int i = 0; i < LAYOUT_VIEW_COUNT; i++) {
        if (frame->views >> LAYOUT_VIEWS[i] & 1) {
            int order = compare_band_view(layout, LAYOUT_VIEWS[i]);
            if (order < 0) {
                return false;
            }
            layout->band_views |= (unsigned)(order == 0) << LAYOUT_VIEWS[i];
            layout->weight++;
        }
    }
    if (frame->cross > 0) {
        layout->cross = nq_halve_by_transposing(frame, layout->band, &layout->open);
        layout->weight *= layout->cross.doubles ? 2 : 1;
    }
    for (int32_t i = 0; i < frame->band; i++) {
        if (!nq_place_queen(&layout->open, frame->n, layout->band[i])) {
            return false;
        }
    }
    order_free_columns(layout);
    return true;
}

/* If mirroring leaves the band as it is, the free columns come in mirrored pairs. */
static uint32_t turn_sides(nq_view view, nq_sides sides) {
    uint32_t bits = sides.bits;
    if (view & NQ_MIRROR) {
        bits = (bits & 0x55555555) << 1 | (bits >> 1 & 0x55555555);
    }
    return view & NQ_FLIP ? bits ^ nq_whole_row(sides.count) : bits;
}

unsigned nq_layout_weight(const nq_layout *layout, nq_sides sides) {
    nq_sides pairs = {sides.bits >> sides.count % 2, sides.count - sides.count % 2};
    unsigned same_views = 1;
    for (int i = 1; i < LAYOUT_VIEW_COUNT; i++) {
        if (layout->band_views >> LAYOUT_VIEWS[i] & 1) {
            uint32_t turned = turn_sides(LAYOUT_VIEWS[i], pairs);
            if (turned < pairs.bits) {
                return 0;
            }
            same_views += turned == pairs.bits;
        }
    }
    NQ_ASSERT(layout->weight % same_views == 0);
    return layout->weight / same_views;
}
