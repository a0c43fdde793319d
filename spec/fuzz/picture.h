/* Paints a screenshot from a few bytes. Random pixels hardly ever show a board, but nearly every
 * change to these bytes gives another board, or a damaged one. */
#pragma once

#include <lua.h>
#include <stdint.h>

/* paint(bytes) -> pixels, width, height. The bytes are a `style`, then a `cell` for each cell, and
 * then any number of `patch`es, as picture.c has them. Missing bytes are zeros. */
int paint(lua_State *L);
