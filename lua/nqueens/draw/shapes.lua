-- SVG outlines of what stands on squares, so that no picture depends on a chess font. Each fits a
-- square of 40 by 40 and takes its colours from where it is used.
return {
  queen = table.concat({
    '<path d="M11.5 28L7.5 14l6.5 7.5l-.3-11.5l4.2 10.5L20 8.5',
    'l2.1 12L26.3 10L26 21.5l6.5-7.5l-4 14z"/>',
    '<path d="M11.5 29.5h17l1.5 3.5v1.5H10V33z"/>',
    '<circle cx="7.2" cy="13" r="2.2"/><circle cx="13.5" cy="9" r="2.2"/>',
    '<circle cx="20" cy="7.5" r="2.2"/>',
    '<circle cx="26.5" cy="9" r="2.2"/><circle cx="32.8" cy="13" r="2.2"/>',
  }),
  cross = '<path d="M15 13l5 5l5-5l2 2l-5 5l5 5l-2 2l-5-5l-5 5l-2-2l5-5l-5-5z"/>',
}
