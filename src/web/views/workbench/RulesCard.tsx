import type { Rule } from "../../engine/types";
import { Card, Toggle } from "../../parts/controls";
import type { Draft } from "./draft";

export function RulesCard({ draft, onChange }: { draft: Draft; onChange: (draft: Draft) => void }) {
  const stars = draft.baseline.stars ?? 1;
  const rules: [Rule, string, string][] = [
    ["rows", "Rows", `∑ q = ${stars} along each row`],
    ["columns", "Columns", `∑ q = ${stars} down each column`],
    ["regions", "Regions", `∑ q = ${stars} within each region`],
    ["touching", "Touching", "¬(q ∧ q′) for all neighbors"],
  ];
  function toggle(rule: Rule, isOn: boolean): void {
    const others = draft.off.filter((other) => other !== rule);
    onChange({ ...draft, off: isOn ? others : [...others, rule] });
  }
  return (
    <Card title="Rules">
      <div>
        {rules.map(([rule, name, formula]) => (
          <Toggle
            key={rule}
            checked={!draft.off.includes(rule)}
            onChange={(isOn) => toggle(rule, isOn)}
          >
            <b class="rule-name">{name}</b> <span class="formula">{formula}</span>
          </Toggle>
        ))}
      </div>
    </Card>
  );
}
