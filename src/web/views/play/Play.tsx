import { useEffect } from "preact/hooks";
import { Segments } from "../../parts/controls";
import { useStored } from "../../parts/storage";
import { Bring } from "./Bring";
import { useBringing } from "./bringing";
import { useGame } from "./game";
import { NewPuzzle } from "./NewPuzzle";
import { Painting } from "./Painting";
import "./play.css";
import { Share } from "./Share";
import { Solving } from "./Solving";

const PANELS = ["New", "Bring", "Paint", "Share"];

export function Play() {
  const game = useGame();
  const [panel, setPanel] = useStored<string>("play.panel", 1, "New", (x) => PANELS.includes(x));
  const bringing = useBringing(game, setPanel);

  useEffect(() => {
    function travel(event: KeyboardEvent): void {
      const key = event.key.toLowerCase();
      const isTyping = event.target instanceof HTMLTextAreaElement;
      if ((event.ctrlKey || event.metaKey) && (key === "z" || key === "y") && !isTyping) {
        event.preventDefault();
        game.travel(key === "y" || event.shiftKey ? 1 : -1);
      }
    }
    addEventListener("keydown", travel);
    return () => removeEventListener("keydown", travel);
  }, []);

  const panels = (
    <>
      <Segments label="Puzzle tools" value={panel} options={PANELS} onChange={setPanel} />
      {panel === "New" && <NewPuzzle game={game} />}
      {panel === "Bring" && <Bring game={game} bringing={bringing} />}
      {panel === "Share" && <Share position={game.position} />}
    </>
  );
  return (
    <div class="play">
      {panel === "Paint" ? (
        <Painting game={game} onDone={() => setPanel("New")}>
          {panels}
        </Painting>
      ) : (
        <Solving game={game}>{panels}</Solving>
      )}
    </div>
  );
}
