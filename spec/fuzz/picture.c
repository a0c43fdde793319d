#include "picture.h"

#include <lauxlib.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

/* Large pictures are slow to read, so a board of many rows gets small cells. */
enum { MOST_ROWS = 42, MOST_SIDE = 40, WIDEST_BOARD = 340, MOST_PATCHES = 8 };

typedef struct {
    uint8_t rows, extra_columns, side; /* the last in pixels */
    uint8_t line, wall;                /* widths, inside a region and around it */
    uint8_t dash;                      /* the length of a line's dashes, or 0 */
    uint8_t page, ink, paper;          /* grays; if the paper is 0, regions have colors */
    uint8_t margin, noise;
    uint8_t crop; /* twice the pixels cut from the top and left, or if odd, from the other sides */
    uint8_t twin; /* if odd, a second board stands to the right */
    uint8_t channels;
} style;

typedef struct {
    uint8_t region;
    uint8_t mark;  /* its shape in the low three bits, and its size in the rest */
    uint8_t shade; /* how much darker it is than its region */
} cell;

typedef struct {
    uint8_t x, y, width, height, gray, opacity;
} patch;

typedef struct {
    style style;
    int rows, columns, side, margin;
    cell cells[MOST_ROWS * (MOST_ROWS + 1)];
    patch patches[MOST_PATCHES];
    size_t patch_count;
} scene;

typedef struct {
    const char *at;
    size_t left;
} input;

static size_t take(input *bytes, void *into, size_t size) {
    size = size < bytes->left ? size : bytes->left;
    memcpy(into, bytes->at, size);
    bytes->at += size;
    bytes->left -= size;
    return size;
}

static void read_scene(input bytes, scene *self) {
    take(&bytes, &self->style, sizeof self->style);
    self->rows = 1 + (self->style.rows < 250 ? self->style.rows % 8 : self->style.rows % 6 + 36);
    self->columns = self->rows + (self->style.extra_columns == 1);
    int widest = WIDEST_BOARD / self->rows, side = 1 + self->style.side % MOST_SIDE;
    self->side = side < widest ? side : widest;
    self->margin = self->style.margin % 16;
    take(&bytes, self->cells, (size_t)(self->rows * self->columns) * sizeof(cell));
    self->patch_count = take(&bytes, self->patches, sizeof self->patches) / sizeof(patch);
}

static const cell *cell_at(const scene *self, int x, int y) {
    bool is_inside =
        x >= 0 && y >= 0 && x < self->columns * self->side && y < self->rows * self->side;
    return is_inside ? &self->cells[y / self->side * self->columns + x / self->side] : NULL;
}

static bool is_on_wall(const scene *self, const cell *own, int x, int y) {
    int wall = self->style.wall % 4;
    const cell *others[] = {cell_at(self, x - wall, y), cell_at(self, x + wall, y),
                            cell_at(self, x, y - wall), cell_at(self, x, y + wall)};
    for (int i = 0; i < 4; i++) {
        if (!others[i] || others[i]->region != own->region) {
            return true;
        }
    }
    return false;
}

static bool is_on_line(const scene *self, int x, int y) {
    int line = self->style.line % 4, dash = self->style.dash % 8;
    return (x % self->side < line || y % self->side < line) && !(dash && (x + y) / dash % 2);
}

/* The point is in 64ths of a cell, from its middle. */
static bool is_on_mark(int mark, int x, int y) {
    int size = mark / 8;
    bool is_in_box = abs(x) < size && abs(y) < size;
    switch (mark % 8) {
    case 1: /* a disc */
        return x * x + y * y < size * size;
    case 2: /* a cross */
        return is_in_box && abs(abs(x) - abs(y)) < 4;
    case 3: /* a crown */
        return is_in_box && y > -abs(x);
    case 4: /* a pointer */
        return is_in_box && x > 0 && y > x;
    default:
        return false;
    }
}

/* One channel of a point, from the board's top left corner. Regions 0 to 63 differ plainly. */
static int board_level(const scene *self, int x, int y, int channel) {
    const cell *own = cell_at(self, x, y);
    if (!own) {
        return self->style.page;
    }
    int across = x % self->side * 64 / self->side - 32,
        down = y % self->side * 64 / self->side - 32;
    if (is_on_wall(self, own, x, y) || is_on_line(self, x, y) ||
        is_on_mark(own->mark, across, down)) {
        return self->style.ink;
    }
    int color = 250 - 50 * (own->region >> 2 * channel & 3) - 6 * (own->region >> 6);
    return (self->style.paper ? self->style.paper : color) * (255 - own->shade) / 255;
}

static int level_at(const scene *self, int x, int y, int channel) {
    int page_width = self->columns * self->side + 2 * self->margin;
    int level = board_level(self, x % page_width - self->margin, y - self->margin, channel);
    for (size_t i = 0; i < self->patch_count; i++) {
        const patch *over = &self->patches[i];
        if (x >= over->x && x < over->x + over->width && y >= over->y &&
            y < over->y + over->height) {
            level += (over->gray - level) * over->opacity / 255;
        }
    }
    uint32_t hash = (uint32_t)(x + 1021 * y + channel) * 2654435761U;
    return abs(level - (int)((hash ^ hash >> 15) % (self->style.noise % 32U + 1)));
}

int paint(lua_State *L) {
    input bytes = {0};
    bytes.at = luaL_checklstring(L, 1, &bytes.left);
    scene self = {0};
    read_scene(bytes, &self);
    int channels = 1 + self.style.channels % 4;
    int width = (self.columns * self.side + 2 * self.margin) * (1 + self.style.twin % 2);
    int height = self.rows * self.side + 2 * self.margin;
    int crop = self.style.crop / 2 % (width < height ? width : height);
    int start = self.style.crop % 2 ? 0 : crop;
    luaL_Buffer pixels;
    luaL_buffinit(L, &pixels);
    for (int y = start; y < start + height - crop; y++) {
        for (int x = start; x < start + width - crop; x++) {
            for (int channel = 0; channel < channels; channel++) {
                bool is_alpha = channels % 2 == 0 && channel == channels - 1;
                int level =
                    is_alpha ? 255 - self.style.channels / 4 : level_at(&self, x, y, channel);
                luaL_addchar(&pixels, (char)level);
            }
        }
    }
    luaL_pushresult(&pixels);
    lua_pushinteger(L, width - crop);
    lua_pushinteger(L, height - crop);
    return 3;
}
