/* Which layouts are counted is part of the stored scheme: see plan.h. */
#include "core/classic/count/layout.h"

#include <stdlib.h>

#include "core/run/sort.h"

/* These map a layout to a layout. The other four views would stand the halves side by side. */
static const nq_view LAYOUT_VIEWS[] = {NQ_SAME, NQ_MIRROR, NQ_FLIP, NQ_HALF_TURN};
enum { LAYOUT_VIEW_COUNT = 4 };

static int compare_band_view(const nq_layout *layout, nq_view view) {
    int order = 0;
    for (int32_t i = 0; order == 0 && i < layout->band; i++) {
        int32_t source = view & NQ_FLIP ? layout->band - 1 - i : i;
        nq_square queen = {layout->half + source, layout->band_columns[source]};
        order = nq_order(nq_turn(view, layout->n, queen).column, layout->band_columns[i]);
    }
    return order;
}

/* On an odd board, transposing swaps the queens of the middle row and the middle column. Unless
 * they are one queen, they differ in distance from the center, or they would share a diagonal. So
 * it is enough to count, twice, the solutions where the middle column's queen is the farther. */
static void halve_by_transposing(nq_layout *layout) {
    int32_t center = layout->n / 2;
    int32_t distance = abs(layout->band_columns[layout->band / 2] - center);
    if (distance > 0) {
        layout->weight = 2;
        for (int32_t row = center - distance; row <= center + distance; row++) {
            layout->open[row] &= ~(UINT32_C(1) << center);
        }
    }
}

static bool place_band(nq_layout *layout) {
    for (int32_t i = 0; i < layout->band; i++) {
        nq_square queen = {layout->half + i, layout->band_columns[i]};
        if (!(layout->open[queen.row] >> queen.column & 1)) {
            return false;
        }
        for (int32_t row = 0; row < layout->n; row++) {
            layout->open[row] &= ~nq_attacked_in_row(queen, row);
        }
        layout->open[queen.row] = UINT32_C(1) << queen.column;
    }
    return true;
}

/* Neighboring columns clash most, so starting at the center keeps the lists of halves short. It
 * also puts each column next to its mirror image. */
static void order_free_columns(nq_layout *layout) {
    uint32_t taken = 0;
    for (int32_t i = 0; i < layout->band; i++) {
        taken |= UINT32_C(1) << layout->band_columns[i];
    }
    int32_t count = 0;
    for (int32_t rank = layout->n - 1; rank >= 0; rank--) {
        int32_t column = rank % 2 == 0 ? rank / 2 : layout->n - 1 - rank / 2;
        if (!(taken >> column & 1)) {
            layout->free_columns[count++] = column;
        }
    }
}

bool nq_layout_start(nq_layout *layout, int32_t n, uint64_t number) {
    int32_t half = nq_half_height(n);
    *layout = (nq_layout){.n = n, .half = half, .band = n - 2 * half, .weight = 1};
    for (int32_t i = 0; i < layout->band; i++, number /= (uint64_t)n) {
        layout->band_columns[i] = (int32_t)(number % (uint64_t)n);
    }
    for (int i = 0; i < LAYOUT_VIEW_COUNT; i++) {
        int order = compare_band_view(layout, LAYOUT_VIEWS[i]);
        if (order < 0) {
            return false;
        }
        layout->band_views |= (unsigned)(order == 0) << LAYOUT_VIEWS[i];
    }
    for (int32_t row = 0; row < n; row++) {
        layout->open[row] = nq_whole_row(n);
    }
    if (n % 2 == 1) {
        halve_by_transposing(layout);
    }
    if (!place_band(layout)) {
        return false;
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
    return layout->weight * LAYOUT_VIEW_COUNT / same_views;
}
