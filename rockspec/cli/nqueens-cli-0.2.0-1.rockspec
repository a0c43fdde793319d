rockspec_format = "3.0"
package = "nqueens-cli"
version = "0.2.0-1"

-- `make rock` writes this archive, and `make rock URL=...` puts a git address in its place.
source = {
  url = "file://build/nqueens-0.2.0.tar.gz",
}

description = {
  summary = "The nqueens command",
  detailed = "Counts, lists, checks and draws N-queens solutions from a shell.",
  license = "MIT",
}

supported_platforms = { "unix" }

dependencies = {
  "lua >= 5.4, < 5.6",
  "nqueens == 0.2.0",
  "argparse >= 0.7.1",
  "dkjson >= 2.6",
  "lua-term >= 0.7",
  "luasystem >= 0.2.1",
}

build = {
  type = "builtin",
  modules = {
    ["nqueens.cli.commands.canonical"] = "lua/nqueens/cli/commands/canonical.lua",
    ["nqueens.cli.commands.check"] = "lua/nqueens/cli/commands/check.lua",
    ["nqueens.cli.commands.count"] = "lua/nqueens/cli/commands/count.lua",
    ["nqueens.cli.commands.cover"] = "lua/nqueens/cli/commands/cover.lua",
    ["nqueens.cli.commands.dominate"] = "lua/nqueens/cli/commands/dominate.lua",
    ["nqueens.cli.commands.export"] = "lua/nqueens/cli/commands/export.lua",
    ["nqueens.cli.commands.list"] = "lua/nqueens/cli/commands/list.lua",
    ["nqueens.cli.commands.merge"] = "lua/nqueens/cli/commands/merge.lua",
    ["nqueens.cli.commands.model"] = "lua/nqueens/cli/commands/model.lua",
    ["nqueens.cli.commands.model.count"] = "lua/nqueens/cli/commands/model/count.lua",
    ["nqueens.cli.commands.model.export"] = "lua/nqueens/cli/commands/model/export.lua",
    ["nqueens.cli.commands.model.solve"] = "lua/nqueens/cli/commands/model/solve.lua",
    ["nqueens.cli.commands.peaceful"] = "lua/nqueens/cli/commands/peaceful.lua",
    ["nqueens.cli.commands.puzzle"] = "lua/nqueens/cli/commands/puzzle.lua",
    ["nqueens.cli.commands.puzzle.check"] = "lua/nqueens/cli/commands/puzzle/check.lua",
    ["nqueens.cli.commands.puzzle.count"] = "lua/nqueens/cli/commands/puzzle/count.lua",
    ["nqueens.cli.commands.puzzle.explain"] = "lua/nqueens/cli/commands/puzzle/explain.lua",
    ["nqueens.cli.commands.puzzle.export"] = "lua/nqueens/cli/commands/puzzle/export.lua",
    ["nqueens.cli.commands.puzzle.generate"] = "lua/nqueens/cli/commands/puzzle/generate.lua",
    ["nqueens.cli.commands.puzzle.hint"] = "lua/nqueens/cli/commands/puzzle/hint.lua",
    ["nqueens.cli.commands.puzzle.link"] = "lua/nqueens/cli/commands/puzzle/link.lua",
    ["nqueens.cli.commands.puzzle.play"] = "lua/nqueens/cli/commands/puzzle/play.lua",
    ["nqueens.cli.commands.puzzle.repair"] = "lua/nqueens/cli/commands/puzzle/repair.lua",
    ["nqueens.cli.commands.puzzle.solve"] = "lua/nqueens/cli/commands/puzzle/solve.lua",
    ["nqueens.cli.commands.puzzle.trace"] = "lua/nqueens/cli/commands/puzzle/trace.lua",
    ["nqueens.cli.commands.solve"] = "lua/nqueens/cli/commands/solve.lua",
    ["nqueens.cli.commands.trace"] = "lua/nqueens/cli/commands/trace.lua",
    ["nqueens.cli.countdown"] = "lua/nqueens/cli/countdown.lua",
    ["nqueens.cli.covering"] = "lua/nqueens/cli/covering.lua",
    ["nqueens.cli.exit"] = "lua/nqueens/cli/exit.lua",
    ["nqueens.cli.flags"] = "lua/nqueens/cli/flags.lua",
    ["nqueens.cli.formats"] = "lua/nqueens/cli/formats.lua",
    ["nqueens.cli.input"] = "lua/nqueens/cli/input.lua",
    ["nqueens.cli.json"] = "lua/nqueens/cli/json.lua",
    ["nqueens.cli.main"] = "lua/nqueens/cli/main.lua",
    ["nqueens.cli.model.outside"] = "lua/nqueens/cli/model/outside.lua",
    ["nqueens.cli.model.solvers"] = "lua/nqueens/cli/model/solvers.lua",
    ["nqueens.cli.model.subject"] = "lua/nqueens/cli/model/subject.lua",
    ["nqueens.cli.output"] = "lua/nqueens/cli/output.lua",
    ["nqueens.cli.picture"] = "lua/nqueens/cli/picture.lua",
    ["nqueens.cli.piece_names"] = "lua/nqueens/cli/piece_names.lua",
    ["nqueens.cli.placements"] = "lua/nqueens/cli/placements.lua",
    ["nqueens.cli.position"] = "lua/nqueens/cli/position.lua",
    ["nqueens.cli.progress"] = "lua/nqueens/cli/progress.lua",
    ["nqueens.cli.puzzle.actions"] = "lua/nqueens/cli/puzzle/actions.lua",
    ["nqueens.cli.puzzle.answer"] = "lua/nqueens/cli/puzzle/answer.lua",
    ["nqueens.cli.puzzle.cells"] = "lua/nqueens/cli/puzzle/cells.lua",
    ["nqueens.cli.puzzle.game"] = "lua/nqueens/cli/puzzle/game.lua",
    ["nqueens.cli.puzzle.screen"] = "lua/nqueens/cli/puzzle/screen.lua",
    ["nqueens.cli.puzzle.screenshot"] = "lua/nqueens/cli/puzzle/screenshot.lua",
    ["nqueens.cli.puzzle.story"] = "lua/nqueens/cli/puzzle/story.lua",
    ["nqueens.cli.puzzle.subject"] = "lua/nqueens/cli/puzzle/subject.lua",
    ["nqueens.cli.puzzle.variety"] = "lua/nqueens/cli/puzzle/variety.lua",
    ["nqueens.cli.puzzle.verdict"] = "lua/nqueens/cli/puzzle/verdict.lua",
    ["nqueens.cli.puzzle.view"] = "lua/nqueens/cli/puzzle/view.lua",
    ["nqueens.cli.records"] = "lua/nqueens/cli/records.lua",
    ["nqueens.cli.scratch"] = "lua/nqueens/cli/scratch.lua",
    ["nqueens.cli.tally"] = "lua/nqueens/cli/tally.lua",
    ["nqueens.cli.terminal"] = "lua/nqueens/cli/terminal.lua",
    ["nqueens.cli.text"] = "lua/nqueens/cli/text.lua",
  },
  install = {
    bin = {
      nqueens = "lua/bin/nqueens",
    },
  },
  copy_directories = {},
}

test = {
  type = "command",
  command = "make test SPEC=spec/cli",
}
