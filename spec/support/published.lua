-- Known figures, indexed by n. The A-numbers are sequences in the OEIS (https://oeis.org).
-- stylua: ignore
return {
  -- A000170
  total = {
    1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596, 2279184, 14772512, 95815104,
  },
  -- A002562
  distinct = {
    1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787, 9233, 45752, 285053, 1846955, 11977939,
  },
  -- A141843
  first = {
    [8] = { 1, 5, 8, 6, 3, 7, 2, 4 },
    [12] = { 1, 3, 5, 8, 10, 12, 6, 11, 2, 7, 9, 4 },
  },
  -- Squares that plain backtracking looks at.
  tried_for_all = { 1, 6, 18, 60, 220, 894, 3584, 15720, 72378, 348150 },
  tried_for_first = {
    1, 6, 18, 26, 15, 171, 42, 876, 333, 975, 517, 3066, 1365, 26495, 20280, 160712,
  },
}
