rockspec_format = "3.0"
package = "nqueens"
version = "0.1.0-1"

-- `luarocks make` builds the checkout it runs in and ignores this field. To install or pack from a
-- repository, put its address here, such as git+file:///path/to/checkout.
source = {
  url = "file://.",
}

description = {
  summary = "Solve, check and count the N-queens problem, fast",
  detailed = [[
A C module that finds, checks and lists N-queens solutions, and counts them on vector instructions
and all cores. It comes with a terminal menu, nqueens-menu.]],
  license = "MIT",
}

supported_platforms = { "unix" }

dependencies = {
  "lua >= 5.4, < 5.5",
}

build = {
  type = "builtin",
  modules = {
    nqueens = {
      incdirs = { "src" },
      libraries = { "pthread" },
      sources = {
        "src/binding/answers.c",
        "src/binding/arguments.c",
        "src/binding/board.c",
        "src/binding/call.c",
        "src/binding/count.c",
        "src/binding/definition.c",
        "src/binding/generate.c",
        "src/binding/grid.c",
        "src/binding/model.c",
        "src/binding/module.c",
        "src/binding/puzzle.c",
        "src/binding/results.c",
        "src/binding/search.c",
        "src/binding/solve.c",
        "src/binding/steps.c",
        "src/core/board/conflicts.c",
        "src/core/board/symmetry.c",
        "src/core/classic/completion/completion.c",
        "src/core/classic/completion/partial.c",
        "src/core/classic/count/count.c",
        "src/core/classic/count/halves.c",
        "src/core/classic/count/join.c",
        "src/core/classic/count/layout.c",
        "src/core/classic/count/plan.c",
        "src/core/classic/count/symmetric.c",
        "src/core/classic/kernels/avx2.c",
        "src/core/classic/kernels/avx512.c",
        "src/core/classic/kernels/kernel.c",
        "src/core/classic/kernels/neon.c",
        "src/core/classic/kernels/portable.c",
        "src/core/classic/search.c",
        "src/core/classic/solve/construct.c",
        "src/core/classic/solve/local.c",
        "src/core/classic/solve/remainder.c",
        "src/core/classic/solve/solve.c",
        "src/core/classic/solve/tight.c",
        "src/core/model/agenda.c",
        "src/core/model/answers.c",
        "src/core/model/assignment.c",
        "src/core/model/matching.c",
        "src/core/model/model.c",
        "src/core/model/network.c",
        "src/core/model/optimize.c",
        "src/core/model/pieces.c",
        "src/core/model/solver.c",
        "src/core/puzzle/check.c",
        "src/core/puzzle/explain.c",
        "src/core/puzzle/generate.c",
        "src/core/puzzle/generate_draft.c",
        "src/core/puzzle/grade.c",
        "src/core/puzzle/marks.c",
        "src/core/puzzle/pigeonhole.c",
        "src/core/puzzle/proof.c",
        "src/core/puzzle/puzzle.c",
        "src/core/puzzle/reason.c",
        "src/core/puzzle/sets.c",
        "src/core/puzzle/techniques.c",
        "src/core/puzzle/what_if.c",
        "src/core/run/arena.c",
        "src/core/run/job.c",
        "src/core/run/run.c",
        "src/core/run/sort.c",
      },
    },
    ["nqueens.check"] = "lua/nqueens/check.lua",
    ["nqueens.describe"] = "lua/nqueens/describe.lua",
    ["nqueens.describe.step"] = "lua/nqueens/describe/step.lua",
    ["nqueens.describe.words"] = "lua/nqueens/describe/words.lua",
    ["nqueens.draw"] = "lua/nqueens/draw.lua",
    ["nqueens.draw.markup"] = "lua/nqueens/draw/markup.lua",
    ["nqueens.draw.palette"] = "lua/nqueens/draw/palette.lua",
    ["nqueens.draw.position"] = "lua/nqueens/draw/position.lua",
    ["nqueens.draw.puzzle_svg"] = "lua/nqueens/draw/puzzle_svg.lua",
    ["nqueens.draw.puzzle_text"] = "lua/nqueens/draw/puzzle_text.lua",
    ["nqueens.draw.regions"] = "lua/nqueens/draw/regions.lua",
    ["nqueens.draw.scene"] = "lua/nqueens/draw/scene.lua",
    ["nqueens.draw.shapes"] = "lua/nqueens/draw/shapes.lua",
    ["nqueens.draw.svg"] = "lua/nqueens/draw/svg.lua",
    ["nqueens.draw.text"] = "lua/nqueens/draw/text.lua",
    ["nqueens.draw.wrap"] = "lua/nqueens/draw/wrap.lua",
    ["nqueens.export"] = "lua/nqueens/export.lua",
    ["nqueens.export.dimacs"] = "lua/nqueens/export/dimacs.lua",
    ["nqueens.export.dot"] = "lua/nqueens/export/dot.lua",
    ["nqueens.export.integer"] = "lua/nqueens/export/integer.lua",
    ["nqueens.export.lines"] = "lua/nqueens/export/lines.lua",
    ["nqueens.export.names"] = "lua/nqueens/export/names.lua",
    ["nqueens.export.smtlib"] = "lua/nqueens/export/smtlib.lua",
    ["nqueens.export.source"] = "lua/nqueens/export/source.lua",
    ["nqueens.parse"] = "lua/nqueens/parse.lua",
    ["nqueens.parse.cells"] = "lua/nqueens/parse/cells.lua",
    ["nqueens.parse.grid"] = "lua/nqueens/parse/grid.lua",
    ["nqueens.parse.layout"] = "lua/nqueens/parse/layout.lua",
    ["nqueens.parse.lists"] = "lua/nqueens/parse/lists.lua",
    ["nqueens.parse.literal"] = "lua/nqueens/parse/literal.lua",
    ["nqueens.parse.numbers"] = "lua/nqueens/parse/numbers.lua",
    ["nqueens.parse.picture"] = "lua/nqueens/parse/picture.lua",
    ["nqueens.parse.report"] = "lua/nqueens/parse/report.lua",
    ["nqueens.parse.scan"] = "lua/nqueens/parse/scan.lua",
    ["nqueens.parse.squares"] = "lua/nqueens/parse/squares.lua",
    ["nqueens.parse.text"] = "lua/nqueens/parse/text.lua",
    ["nqueens.parts"] = "lua/nqueens/parts.lua",
    ["nqueens.parts.file"] = "lua/nqueens/parts/file.lua",
    ["nqueens.parts.merge"] = "lua/nqueens/parts/merge.lua",
    ["nqueens.parts.record"] = "lua/nqueens/parts/record.lua",
    ["nqueens.printable"] = "lua/nqueens/printable.lua",
  },
  install = {
    bin = {
      ["nqueens-menu"] = "lua/menu.lua",
    },
  },
}

test = {
  type = "command",
  command = "make test",
}
