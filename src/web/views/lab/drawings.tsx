// Each problem's solution in its natural form.

interface Assignment {
  roles: string[];
  people: { name: string; cells: { cost: string; isTaken?: true }[] }[];
}
interface Schedule {
  machines: string[];
  jobs: { name: string; machine: string; from: number; to: number }[];
}
interface Portfolio {
  projects: { name: string; gain: string; isTaken?: true }[];
  resources: { name: string; used: string; limit?: string }[];
}
interface Configuration {
  parts: { name: string; slot: string; price: string; isWished: boolean }[];
}
export type Solution = Assignment | Schedule | Portfolio | Configuration;

const MOST_TICKS = 8;
const percent = (part: number, whole: number) => `${(100 * part) / whole}%`;

function Tick() {
  return (
    <span role="img" aria-label="chosen">
      ✓{" "}
    </span>
  );
}

function Matrix({ roles, people }: Assignment) {
  const pairs = roles.map(
    (role, index) => `${people.find(({ cells }) => cells[index].isTaken)?.name} as ${role}`,
  );
  return (
    <>
      <div class="lab-scroll" tabIndex={0} role="group" aria-label="Who takes which role">
        <table class="lab-matrix">
          <thead>
            <tr>
              <td />
              {roles.map((role) => (
                <th key={role} scope="col">
                  {role}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {people.map(({ name, cells }) => (
              <tr key={name}>
                <th scope="row">{name}</th>
                {cells.map(({ cost, isTaken }, role) => (
                  <td key={role} class={isTaken ? "lab-taken" : cost ? "lab-open" : ""}>
                    {isTaken && <Tick />}
                    {cost || "–"}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <p class="muted">{pairs.join(", ")}</p>
    </>
  );
}

/** A line for each job, under its machine, so that no name has to fit inside a short bar. */
function Gantt({ machines, jobs }: Schedule) {
  const length = Math.max(...jobs.map((job) => job.to));
  const step = [1, 2, 4, 6].find((step) => length / step <= MOST_TICKS) ?? 12;
  const ticks = Array.from({ length: Math.floor(length / step) + 1 }, (_, index) => index * step);
  const inOrder = jobs.toSorted((one, other) => one.from - other.from);
  return (
    <div class="lab-gantt" style={{ "--step": percent(step, length) }}>
      <div class="lab-axis" aria-hidden="true">
        {ticks.map((hour) => (
          <span key={hour} style={{ left: percent(hour, length) }}>
            {hour}
          </span>
        ))}
      </div>
      {machines.map((machine) => (
        <div key={machine}>
          <h3>{machine}</h3>
          <ul>
            {inOrder
              .filter((job) => job.machine === machine)
              .map(({ name, from, to }) => (
                <li key={name}>
                  <span>
                    {name}{" "}
                    <small>
                      {from}–{to}
                    </small>
                  </span>
                  <div class="lab-lane">
                    <i style={{ left: percent(from, length), width: percent(to - from, length) }} />
                  </div>
                </li>
              ))}
          </ul>
        </div>
      ))}
    </div>
  );
}

function Bars({ projects, resources }: Portfolio) {
  const left = projects.filter((project) => !project.isTaken).map((project) => project.name);
  return (
    <>
      {resources.map(({ name, used, limit }) => (
        <div key={name}>
          <p class="lab-line">
            <b>{name}</b> <span>{limit ? `${used} of ${limit}` : `${used}, with no limit`}</span>
          </p>
          {Number(limit) > 0 && (
            <div class="lab-bar">
              <i style={{ width: percent(Math.max(Number(used), 0), Number(limit)) }} />
            </div>
          )}
        </div>
      ))}
      <ul class="lab-list">
        {projects
          .filter((project) => project.isTaken)
          .map(({ name, gain }) => (
            <li key={name} class="lab-line">
              <b>
                <Tick />
                {name}
              </b>{" "}
              <span>{gain}</span>
            </li>
          ))}
      </ul>
      {left.length > 0 && <p class="muted">Left out: {left.join(", ")}.</p>}
    </>
  );
}

function Parts({ parts }: Configuration) {
  return (
    <ul class="lab-list">
      {parts.map(({ name, slot, price, isWished }) => (
        <li key={name} class="lab-line">
          <span class="muted lab-slot">{slot || "Extra"}</span>{" "}
          <b>
            {name} {isWished && <small class="lab-wish">your wish</small>}
          </b>{" "}
          <span>{price}</span>
        </li>
      ))}
    </ul>
  );
}

export function Drawing({ solution }: { solution: Solution }) {
  if ("people" in solution) return <Matrix {...solution} />;
  if ("jobs" in solution) return <Gantt {...solution} />;
  if ("projects" in solution) return <Bars {...solution} />;
  return <Parts {...solution} />;
}
