-- nqueens model export: prints a model file in another solver's format.
local dkjson = require("dkjson")
local exit = require("nqueens.cli.exit")
local formats = require("nqueens.cli.formats")
local input = require("nqueens.cli.input")
local modelfile = require("nqueens.modelfile")
local output = require("nqueens.cli.output")
local Reader = require("nqueens.parse.reader")
local report = require("nqueens.parse.report")
local subject = require("nqueens.cli.model.subject")
local text = require("nqueens.parse.text")

---@param parser table
local function configure(parser)
  subject.configure(parser)
  formats.configure(parser)
end

---Reads names between spaces, or what `solve` prints, with or without --json.
---@type fun(bytes: string, file: nqueens.ModelFile): table<integer, true>
local function read_names(bytes, file)
  local source, numbers, is_chosen = text.decode(bytes, Reader.new({}), modelfile.MAX_BYTES), {}, {}
  for variable, name in ipairs(file.definition.names) do
    numbers[name] = variable
  end
  local function choose(name, line)
    if not numbers[name] then
      report.refuse("line %d: the model has no variable %s", line, report.quote(tostring(name)))
    end
    is_chosen[numbers[name]] = true
  end
  if source:find('^%s*{%s*"') then
    local object = dkjson.decode(source)
    if type(object) ~= "table" or type(object.solution) ~= "table" then
      report.refuse('the JSON has no list "solution"')
    end
    for _, name in ipairs(object.solution) do
      choose(name, 1)
    end
    return is_chosen
  end
  for number, line in text.lines(source) do
    for name in (line:find("^# ") and "" or line):gmatch("[^\t ]+") do
      choose(name, number)
    end
  end
  return is_chosen
end

---@type fun(path: string, file: nqueens.ModelFile): integer[]
local function read_excluded(path, file)
  local is_chosen, message = report.try(read_names, input.read(path, modelfile.MAX_BYTES), file)
  if not is_chosen then
    exit.fail("%s: %s", input.name(path), message)
  end
  local found, fault = subject.check(file, is_chosen)
  return found and found.solution or exit.fail("%s is not a solution: %s", input.name(path), fault) --[[@as table]]
end

---@param args table
---@return integer
local function run(args)
  formats.check(args)
  if args.excluding == "-" and (args.file or "-") == "-" then
    exit.fail("the model and --excluding cannot both come from standard input")
  end
  local file, model = subject.read(args)
  formats.print(args, model, args.excluding and read_excluded(args.excluding, file), file)
  local keeps_whole_costs = args.format == "opb" or (args.format or "smtlib") == "smtlib"
  if keeps_whole_costs and (file.offset ~= 0 or file.decimals > 0) then
    local wording =
      "the export has whole costs and no constant: its 0 is the file's %s, and its 1 is %s"
    output.note(wording, subject.cost(file, 0), subject.cost(file, 1))
  end
  return exit.YES
end

---@type nqueens.cli.Command
return {
  name = "export",
  summary = "Print it for another solver, or for Graphviz.",
  examples = {
    "nqueens model export schedule.opb --format lp > schedule.lp",
    "nqueens model export roster.lp | z3 -in",
    "nqueens model solve rules.opb | nqueens model export rules.opb --excluding - | z3 -in",
  },
  configure = configure,
  run = run,
  json = false,
}
