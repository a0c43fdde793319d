/* scan: a region puzzle from a screenshot's pixels. */
#include "core/scan/scan.h"

#include "binding/arguments.h"
#include "binding/functions.h"
#include "binding/results.h"

static const char LABELS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
_Static_assert(sizeof LABELS > NQ_MAX_SCANNED_REGIONS, "a label for each region");

static nq_image read_image(nq_call *call) {
    nq_value pixels = nq_argument(call, 1, "pixels");
    nq_value width = nq_argument(call, 2, "width"), height = nq_argument(call, 3, "height");
    if (lua_type(call->L, pixels.index) != LUA_TSTRING) {
        nq_refuse(call, pixels, "a string");
    }
    nq_image image = {.width = (int32_t)nq_read_integer(call, width, 1, NQ_MAX_IMAGE_SIDE)};
    image.height = (int32_t)nq_read_integer(call, height, 1, NQ_MAX_IMAGE_SIDE);
    size_t count = (size_t)image.width * (size_t)image.height, bytes = 0;
    image.pixels = (const uint8_t *)lua_tolstring(call->L, pixels.index, &bytes);
    if (count > NQ_MAX_PIXELS) {
        nq_fail(call, "width times height must be at most %d, got %d", NQ_MAX_PIXELS, (int)count);
    }
    if (bytes % count != 0 || bytes < count || bytes > 4 * count) {
        nq_fail(call, "pixels must have 1 to 4 bytes for each of the %d pixels, got %I in all",
                (int)count, (lua_Integer)bytes);
    }
    image.channels = (int32_t)(bytes / count);
    return image;
}

static int push_doubt(nq_call *call, const nq_scan *scan) {
    static const char *const WORDINGS[] = {
        [NQ_NO_BOARD] = "no board was found: it must have 4 to 40 rows of square cells",
        [NQ_SEVERAL_BOARDS] = "there are several boards of about one size: crop to one",
        [NQ_NOT_SQUARE] = "the board shows %d rows and %d columns: part may be cut off or covered",
        [NQ_CUT_OFF] = "the board's lines go on past its last whole cells: part is cut off",
        [NQ_NO_REGIONS] = "the board has no regions that colors or thick walls show",
        [NQ_COVERED_CELL] = "r%dc%d is covered, or has no one color",
        [NQ_UNCLEAR_COLOR] = "the color of r%dc%d does not show clearly which region it is in",
        [NQ_UNCLEAR_WALL] = "a wall beside r%dc%d is unclear, or closes off no region",
    };
    int32_t n = scan->lattice.rows;
    bool names_cell = scan->doubt >= NQ_COVERED_CELL;
    luaL_pushfail(call->L);
    lua_pushfstring(call->L, WORDINGS[scan->doubt], names_cell ? scan->doubted_cell / n + 1 : n,
                    names_cell ? scan->doubted_cell % n + 1 : scan->lattice.columns);
    return 2;
}

static void set_marked(nq_call *call, const char *field, const nq_scan *scan, nq_cell_mark mark) {
    int32_t n = scan->lattice.rows;
    size_t count = 0;
    lua_newtable(call->L);
    for (int32_t cell = 0; cell < n * n; cell++) {
        if (scan->cells[cell].mark == mark) {
            nq_push_square(call, nq_square_at(n, cell));
            nq_set_item(call, count++);
        }
    }
    lua_setfield(call->L, -2, field);
}

/* scan(pixels, width, height [, options]) -> {n =, grid =, queens =, blocked =, unclear =,
 * shaded =}, or nil and the doubt */
int nq_lua_scan(nq_call *call) {
    nq_image image = read_image(call);
    nq_read_options(call, 4, NQ_NAMES("timeout"));
    nq_scan scan;
    nq_check(call, nq_scan_image(&call->run, &image, &scan));
    if (scan.doubt) {
        return push_doubt(call, &scan);
    }
    int32_t n = scan.lattice.rows;
    lua_createtable(call->L, 0, 6);
    nq_set_count(call, "n", (uint64_t)n);
    nq_push_list(call, (size_t)n);
    for (int32_t row = 0; row < n; row++) {
        char labels[NQ_MAX_SCANNED];
        for (int32_t column = 0; column < n; column++) {
            labels[column] = LABELS[scan.region_of[row * n + column]];
        }
        lua_pushlstring(call->L, labels, (size_t)n);
        nq_set_item(call, (size_t)row);
    }
    lua_setfield(call->L, -2, "grid");
    set_marked(call, "queens", &scan, NQ_QUEEN_MARK);
    set_marked(call, "blocked", &scan, NQ_CROSS_MARK);
    set_marked(call, "unclear", &scan, NQ_UNCLEAR_MARK);
    if (scan.shaded_cell >= 0) {
        nq_push_square(call, nq_square_at(n, scan.shaded_cell));
        lua_setfield(call->L, -2, "shaded");
    }
    return 1;
}
