-- Jobs on machines, with the least makespan. The model is time-indexed: a choice is "this job
-- starts at this hour".
local schedule = {
  headings = { "Job", "Machine", "Hours", "After", "Due" },
  words = { [1] = true, [2] = true, [4] = true },
  most_rows = 30,
  most_columns = 5,
}

local MACHINE, HOURS, AFTER, DUE = 2, 3, 4, 5
local MOST_HOURS, MOST_ORDERINGS = 96, 60
local TIDY_SECONDS = 0.3

---@class web.lab.Job
---@field name string
---@field machine string
---@field hours integer
---@field due? integer
---@field starts table<integer, string> its choices, by hour from 0

---Appends the job's choices that start from hour `first` to hour `last`.
---@type fun(list: string[], job: web.lab.Job, first: integer, last: integer): string[]
local function starting(list, job, first, last)
  for hour = first, last do
    list[#list + 1] = job.starts[hour]
  end
  return list
end

---@type fun(b: nqueens.Builder, jobs: web.lab.Job[], machine: string, horizon: integer)
local function share_machine(b, jobs, machine, horizon)
  for hour = 0, horizon - 1 do
    local running = {}
    for _, job in ipairs(jobs) do
      if job.machine == machine then
        starting(running, job, hour - job.hours + 1, hour)
      end
    end
    b:at_most(1, running, machine .. " does one job at a time")
  end
end

---"The first is not done by this hour" and "the second has started" cannot both be so.
---@type fun(b: nqueens.Builder, first: web.lab.Job, second: web.lab.Job, horizon: integer)
local function order(b, first, second, horizon)
  for hour = 0, horizon - 1 do
    local clash = starting(starting({}, first, hour - first.hours + 1, horizon), second, 0, hour)
    b:at_most(1, clash, second.name .. " comes after " .. first.name)
  end
end

---The export formats can only minimize a sum, so there the makespan is a choice of its own, and has
---the only cost.
---@type fun(b: nqueens.Builder, jobs: web.lab.Job[], horizon: integer)
local function add_finish(b, jobs, horizon)
  local finishes = {}
  for hour = 1, horizon do
    finishes[hour] = b:choice("all done by " .. hour, hour)
  end
  b:exactly(1, finishes, "one finish")
  for _, job in ipairs(jobs) do
    local amounts = {}
    for hour, name in ipairs(finishes) do
      amounts[name] = -hour
    end
    for hour, name in pairs(job.starts) do
      amounts[name] = hour + job.hours
    end
    b:budget(0, amounts, job.name .. " ends by the finish")
  end
end

---@type fun(b: nqueens.Builder, sheet: web.lab.Sheet, settings: table): web.lab.Plan
function schedule.model(b, sheet, settings)
  local horizon = math.min(settings.horizon, MOST_HOURS)
  local jobs, by_name, machines, spellings = {}, {}, {}, {}
  for index, row in ipairs(sheet.filled) do
    local key = sheet:name(row, MACHINE):lower()
    if not spellings[key] then
      table.insert(machines, sheet:name(row, MACHINE, spellings))
    end
    local job = { name = sheet.names[index], machine = spellings[key], starts = {} }
    job.hours = sheet:whole(row, HOURS, MOST_HOURS)
    job.due = sheet.rows[row][DUE] ~= "" and sheet:whole(row, DUE, MOST_HOURS) or nil
    for hour = 0, horizon - job.hours do
      local cost = settings.is_export and 0 or hour + job.hours
      job.starts[hour] = b:choice(job.name .. " at " .. hour, cost, { to = hour + job.hours })
    end
    local last = math.min(job.due or horizon, horizon)
    local rule = ("%s (%d h) is done by hour %d"):format(job.name, job.hours, last)
    b:exactly(1, starting({}, job, 0, last - job.hours), rule)
    if last < horizon then
      b:at_most(0, starting({}, job, last - job.hours + 1, horizon), rule)
    end
    jobs[index], by_name[job.name] = job, job
  end
  for _, machine in ipairs(machines) do
    share_machine(b, jobs, machine, horizon)
  end
  local orderings = 0
  for index, row in ipairs(sheet.filled) do
    for _, group in ipairs(sheet:references(row, AFTER)) do
      orderings = orderings + 1
      if orderings > MOST_ORDERINGS then
        sheet:refuse(row, AFTER, "the column has at most %d names in all.", MOST_ORDERINGS)
      end
      order(b, by_name[group[1]], jobs[index], horizon)
    end
  end
  if settings.is_export then
    add_finish(b, jobs, horizon)
  end

  ---Among the schedules with the best makespan, looks for one whose jobs end as early as they can.
  local function tidy(best)
    local late = b:where(function(facts)
      return facts.to > best.cost
    end)
    local early, _, so_far = b:minimize({ excluded = late, timeout = TIDY_SECONDS })
    return (early or so_far or best).solution or best.solution
  end

  local function draw(taken)
    local bars = {}
    for index, job in ipairs(jobs) do
      for hour, name in pairs(job.starts) do
        if taken[name] then
          bars[index] =
            { name = job.name, machine = job.machine, from = hour, to = hour + job.hours }
        end
      end
    end
    return { machines = machines, jobs = bars }
  end
  return { goal = "minimize", options = { objective = "largest" }, tidy = tidy, draw = draw }
end

return schedule
