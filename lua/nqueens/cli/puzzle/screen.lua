-- What `puzzle play` shows. News comes under the board, where a small terminal keeps it in view.
local describe = require("nqueens.describe")
local output = require("nqueens.cli.output")
local subject = require("nqueens.cli.puzzle.subject")
local text = require("nqueens.cli.text")
local verdict = require("nqueens.cli.puzzle.verdict")
local view = require("nqueens.cli.puzzle.view")

local screen = {}

---@class nqueens.cli.Session
---@field game nqueens.cli.Game
---@field format "text"|"color"
---@field width? integer the terminal's columns
---@field timeout? number
---@field saved table<string, true> the files that this game has written
---@field hint? nqueens.Step the one on show
---@field trace? { moments: nqueens.cli.Moment[], at: integer, is_cut: boolean? } the one on show
---@field is_over? boolean

---Prints lines, broken between words to fit the terminal.
---@param session nqueens.cli.Session
---@param format string as for `text.format`
function screen.say(session, format, ...)
  local lines = text.format(format, ...)
  output.line(session.width and text.wrapped(lines, session.width) or lines)
end

---@param session nqueens.cli.Session
---@param frames nqueens.cli.Frame[]
function screen.boards(session, frames)
  output.block(view.render(session.game:puzzle(), frames, session.format))
end

---@param session nqueens.cli.Session
---@param faults nqueens.Fault[]
function screen.faults(session, faults)
  for _, sentence in ipairs(describe.faults(faults)) do
    screen.say(session, sentence)
  end
end

---@param rules table<nqueens.Rule, boolean>
---@return string line
function screen.rules(rules)
  local settings = {}
  for index, rule in ipairs(subject.RULES) do
    settings[index] = rule .. (rules[rule] and " on" or " off")
  end
  return "Rules: " .. table.concat(settings, ", ")
end

---Shows the player's board, the model's figures, and then any news and clashes.
---@param session nqueens.cli.Session
---@param news string
function screen.position(session, news)
  local game = session.game
  local puzzle, marks = game:puzzle(), game:marks()
  screen.boards(session, { marks })
  screen.say(session, verdict.figures(game:from_here():stats()))
  for _, is_on in pairs(game:rules()) do
    if not is_on then
      screen.say(session, screen.rules(game:rules()))
      break
    end
  end
  screen.say(session, news)
  screen.faults(session, puzzle:check(marks.queens, { partial = true }))
  if marks.queens[1] and #puzzle:check(marks.queens) == 0 then
    screen.say(session, "Solved! Every rule is kept.")
  end
end

---Shows the event that the trace has reached.
---@param session nqueens.cli.Session
function screen.event(session)
  local trace = assert(session.trace)
  local moment, total = trace.moments[trace.at], #trace.moments
  output.block(view.render(session.game:from_here(), { moment.frame() }, session.format))
  screen.say(
    session,
    "Event %d of %d, depth %d: %s",
    trace.at,
    total,
    moment.depth,
    moment.sentence
  )
  if trace.at == total then
    screen.say(
      session,
      trace.is_cut and "The search goes on, but its trace stops here." or "The search is complete."
    )
  end
end

return screen
