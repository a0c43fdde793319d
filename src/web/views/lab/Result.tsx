// What the search found: the best, the best so far with its bound, or why there is none.
import { Drawing, type Solution } from "./drawings";
import type { Fault } from "./problems";

export interface Answer {
  fault?: Fault;
  status?: "best" | "timeout" | "impossible";
  cost?: number;
  bound?: number;
  drawing?: Solution;
  reason?: { text?: string; rules?: string[] };
}

function Impossible({ reason }: Answer) {
  return (
    <>
      <p class="headline error">Impossible</p>
      {!reason && <p>That is proved, but time ran out before the reason was found.</p>}
      {reason?.text && <p>{reason.text}</p>}
      {reason?.rules && (
        <>
          <p>The rules that clash:</p>
          <ul>
            {reason.rules.map((rule) => (
              <li key={rule}>{rule}</li>
            ))}
          </ul>
        </>
      )}
    </>
  );
}

function Verdict({ answer, measure }: { answer: Answer; measure: string }) {
  const { status, cost, bound } = answer;
  if (status === "impossible") return <Impossible {...answer} />;
  return (
    <>
      <p class="headline">{cost === undefined ? "None found yet" : `${measure}: ${cost}`}</p>
      {status === "best" ? (
        <p class="good">Proved best.</p>
      ) : (
        <p>
          Time ran out{cost === undefined ? ", and there may be none" : "; this is the best so far"}
          . {bound !== undefined && `No answer can beat ${bound}.`} A longer search may settle it.
        </p>
      )}
    </>
  );
}

export function Result({ answer, measure }: { answer?: Answer; measure: string }) {
  return (
    <>
      <div role="status" class="lab-verdict">
        {answer && <Verdict answer={answer} measure={measure} />}
      </div>
      {answer?.drawing && <Drawing solution={answer.drawing} />}
    </>
  );
}
