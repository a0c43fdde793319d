import { useRef, useState } from "preact/hooks";
import { Card, Select, TaskStatus } from "../../parts/controls";
import { counted, range } from "../../parts/numbers";
import { labelsOf } from "../../parts/RegionBoard";
import type { Bringing } from "./bringing";
import type { Game } from "./game";
import { MOST_STARS } from "./position";

export function StarsChoice({ game }: { game: Game }) {
  // Only a puzzle that states its stars can have cells in no region.
  const hasHoles = game.position.stars && labelsOf(game.position).includes("@");
  const choose = (stars: number) =>
    game.change((old) => ({ ...old, stars: stars > 1 || hasHoles ? stars : undefined }));
  const stars = game.position.stars ?? 1;
  return <Select label="Stars" value={stars} options={range(1, MOST_STARS)} onChange={choose} />;
}

export function Bring({ game, bringing }: { game: Game; bringing: Bringing }) {
  const [text, setText] = useState("");
  const picker = useRef<HTMLInputElement>(null);
  const { task, reading, bring } = bringing;
  const n = reading?.position.grid.length;

  function pick(input: HTMLInputElement): void {
    if (input.files?.[0]) void bring(input.files[0]);
    input.value = "";
  }

  return (
    <Card title="Bring a puzzle">
      <p class="muted">Paste or drop a screenshot, a text or a link anywhere on this page.</p>
      <label class="field">
        <span>A letter for each cell, or a puzz.link address</span>
        <textarea
          class="play-text"
          rows={4}
          spellcheck={false}
          placeholder={"AABB\nACBB\nCCDB\nCDDD"}
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
        />
      </label>
      <div class="row">
        <button class="primary" disabled={!text.trim()} onClick={() => bring(text)}>
          Read the text
        </button>
        <button onClick={() => picker.current?.click()}>Choose a file</button>
        <input ref={picker} type="file" hidden onChange={(event) => pick(event.currentTarget)} />
      </div>
      <TaskStatus task={task} />
      {reading && (
        <div role="status">
          <p class="good">
            Read {n} × {n} cells in {counted(labelsOf(reading.position).length, "region")}.
          </p>
          {reading.notes.map((note) => (
            <p class="muted" key={note}>
              Note: {note}.
            </p>
          ))}
          {reading.isPicture && (
            <p class="muted">
              A picture does not say how many stars it has. Put a misread cell right under Paint.
            </p>
          )}
        </div>
      )}
      {reading && (
        <div class="row">
          <StarsChoice game={game} />
        </div>
      )}
    </Card>
  );
}
