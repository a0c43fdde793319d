-- A progress bar on standard error, shown after a second and only on a terminal.
--
--   local bar <close> = progress.start("Counting")
--   nqueens.count(n, { progress = bar.update })
--
-- Closing clears it, so it leaves nothing behind after an error or Ctrl-C either.
local system = require("system")
local terminal = require("nqueens.cli.terminal")
local text = require("nqueens.cli.text")

local progress = {}

local SECONDS_BEFORE_SHOWING = 1
local SECONDS_BETWEEN_DRAWS = 0.1
local MOST_CELLS, FEWEST_CELLS = 30, 5
local CLEAR_LINE = "\r\27[K"

local enabled = terminal.is_capable(io.stderr)
local shares_screen = terminal.is_attached(io.stdout)
local output_is_piped = not shares_screen and not io.stdout:seek()
local visible, next_draw, last_result = false, 0, 0

---The bar as text, narrower than `width`.
---@param state { label: string, done: number?, total: number?, seconds: number, skipped: number? }
---@param width integer
---@return string
function progress.render(state, width)
  local done, total = state.done or 0, state.total or 0
  local line
  if total > 0 then
    local share = math.min(done / total, 1)
    local figures = ("%3d%%"):format(math.floor(share * 100))
    local worked = done - (state.skipped or 0)
    if worked > 0 and share < 1 then
      local left = (total - done) / worked * state.seconds
      figures = ("%s  %s left"):format(figures, text.duration(left + 0.999))
    end
    -- Leaves room for the longest usual figures, so that the bar keeps its length.
    local cells = math.min(MOST_CELLS, width - #state.label - #" [] 100%  59 min 59 s left ")
    local filled = math.floor(share * cells)
    local gauge = (" [%s%s]"):format(("#"):rep(filled), ("-"):rep(cells - filled))
    line = ("%s%s %s"):format(state.label, cells >= FEWEST_CELLS and gauge or "", figures)
  else
    local so_far = done > 0 and text.grouped(math.floor(done)) .. " so far, " or ""
    line = ("%s: %s%s"):format(state.label, so_far, text.duration(state.seconds))
  end
  return line:sub(1, width - 1)
end

---Clears the bar until its next update.
function progress.hide()
  if visible then
    io.stderr:write(CLEAR_LINE)
    visible = false
  end
end

---Steps aside for a result that may reach the screen. A steady stream into a pipe seldom does.
function progress.make_way()
  if enabled and (shares_screen or output_is_piped) then
    local now = system.monotime()
    if shares_screen or now - last_result > SECONDS_BETWEEN_DRAWS then
      progress.hide()
      next_draw = now + 2 * SECONDS_BETWEEN_DRAWS
    end
    last_result = now
  end
end

---@class nqueens.cli.Bar
---@field update fun(done?: number, total?: number) fits the library's `progress` option
---@field watch fun() keeps the clock going through library calls that take no `progress`

---Starts a bar. Hold it in a `<close>` variable. Its time is its own, so it can span many calls.
---@param label string
---@param skipped? number how much was done before this run, which says nothing of its speed
---@return nqueens.cli.Bar
function progress.start(label, skipped)
  local state = { label = label, skipped = skipped, seconds = 0 }
  local started, width = system.monotime(), nil

  local function draw()
    local now = system.monotime()
    if now >= next_draw and now - started >= SECONDS_BEFORE_SHOWING then
      next_draw, state.seconds = now + SECONDS_BETWEEN_DRAWS, now - started
      width = width or terminal.width()
      visible = true
      io.stderr:write("\r" .. progress.render(state, width) .. "\27[K")
    end
  end

  local bar = {}

  function bar.update(done, total)
    if enabled then
      state.done, state.total = done, total
      draw()
    end
  end

  -- The library gives a call hook its turn whenever it looks for Ctrl-C.
  function bar.watch()
    if enabled then
      debug.sethook(draw, "c")
      state.watching = true
    end
  end

  return setmetatable(bar, {
    __close = function()
      if state.watching then
        debug.sethook()
      end
      progress.hide()
    end,
  })
end

---Calls a Lua function that reports no progress, and shows the time that it has taken.
---@param label string
---@param work function
---@return any ... its results
function progress.during(label, work, ...)
  local bar <close> = progress.start(label)
  -- A hook would slow Lua code down. A finalizer runs once in each collection, and costs nothing.
  local ticker = {}
  function ticker.__gc()
    bar.update()
    setmetatable({}, ticker)
  end
  local _ <close> = setmetatable({}, {
    __close = function()
      ticker.__gc = nil
    end,
  })
  setmetatable({}, enabled and ticker or nil)
  return work(...)
end

---Starts a --timeout that several calls share.
---@param timeout? number
---@return fun(): number? time_left in seconds; nil without a timeout
function progress.countdown(timeout)
  local deadline = timeout and system.monotime() + timeout
  return function()
    return deadline and math.max(deadline - system.monotime(), 0)
  end
end

return progress
