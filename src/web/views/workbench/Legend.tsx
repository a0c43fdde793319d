import type { Task } from "../../engine/hooks";
import { Icon } from "../../parts/Icon";
import { labelsOf } from "../../parts/RegionBoard";
import type { Run } from "./VerdictCard";
import { listChanges, type Draft } from "./draft";

interface Props {
  draft: Draft;
  run: Task<Run>;
  isTracing: boolean;
}

const WITNESSES = {
  none: "none; stripes mark the units that leave no solution",
  unique: "the solution of the last run, hollow",
  several: "a solution of the last run, hollow; dashed rings mark a second",
};

/** Says in words which marks are the puzzle's, the user's and the solver's. */
export function Legend({ draft, run, isTracing }: Props) {
  const { grid, stars = 1 } = draft.baseline;
  const piece = stars > 1 ? "star" : "queen";
  const changes = listChanges(draft);
  const status = run.value?.verdict.status;
  return (
    <dl class="legend">
      <dt>
        <span class="swatch" /> Baseline
      </dt>
      <dd>
        {grid.length} × {grid.length}, {labelsOf(draft.baseline).length} lettered regions
        {stars > 1 && `, ${stars} stars`}
      </dd>
      <dt>
        <Icon name={piece} /> Draft
      </dt>
      <dd>{changes.length > 0 ? changes.join(", ") : "no changes; your marks are drawn solid"}</dd>
      <dt>
        <Icon name={piece} hollow /> {isTracing ? "Search" : "Witness"}
      </dt>
      <dd>
        {isTracing ? "what it holds at this step, hollow" : status && WITNESSES[status]}
        {!isTracing && (run.isBusy || run.error) && status && " (from before your last change)"}
      </dd>
    </dl>
  );
}
