import type { VNode } from "preact";
import { counted } from "../../../engine/text/counted";
import type { Outcome, Row } from "../messages";
import { Groups } from "./groups";
import { canTick, isTicked, type PageState, send, usePageState } from "./state";

export function App(): VNode {
  const [state, dispatch] = usePageState();
  const { list, outcome, isSaving } = state;
  const ticked = list?.rows.filter((row) => isTicked(row, state)) ?? [];
  const hasOffers = list?.rows.some(canTick) ?? false;

  function enforce(): void {
    dispatch({ type: "saving" });
    send({ type: "enforce", keys: ticked.map(({ key }) => key) });
  }

  return (
    <main class="enforce">
      <h1>Enforce my CLAUDE.md</h1>
      <Summary state={state} />
      {list?.problems.map((problem) => (
        <p class="notice warning">{problem}</p>
      ))}
      {list && <Groups list={list} state={state} dispatch={dispatch} />}
      <footer>
        <div role="status">{outcome && <OutcomeNotice {...outcome} />}</div>
        {hasOffers && (
          <div class="turn-on">
            <button disabled={ticked.length === 0 || isSaving} onClick={enforce}>
              Enforce {ticked.length > 0 && counted(ticked.length, "instruction")}
            </button>
            <span class="muted">{describeDestinations(ticked)}</span>
          </div>
        )}
      </footer>
    </main>
  );
}

function Summary({ state: { list, history, counting, outcome } }: { state: PageState }): VNode {
  if (!list) return <p class="lead">{outcome ? "" : "Reading your instructions…"}</p>;
  const asks = list.rows.some(({ state }) => state === "ready");
  return (
    <>
      <p class="lead" aria-live="polite">
        {list.headline ?? "Copydesk found no CLAUDE.md, in this project or in Claude Code's config folder."}{" "}
        {history && counting === undefined && <strong>{history.summary}</strong>}{" "}
        {asks && counting === undefined && "Turn them on?"}
      </p>
      {!list.headline && (
        <p>
          Write one with instructions such as "Use pnpm, not npm", or start from ready-made rules.{" "}
          <button class="link" onClick={() => send({ type: "run", button: "packs" })}>
            Pick Packs
          </button>
        </p>
      )}
      {counting !== undefined && (
        <p class="counting muted">
          <label>
            Counting how often Claude broke them <progress value={counting} />
          </label>
          <button class="link" onClick={() => send({ type: "stopCounting" })}>
            Stop counting
          </button>
        </p>
      )}
    </>
  );
}

function OutcomeNotice({ level, message, buttons }: Outcome): VNode {
  return (
    <p class={`notice ${level}`}>
      {message}
      <span class="buttons">
        {buttons.map(({ id, title }, i) => (
          <button class={i > 0 ? "link" : undefined} onClick={() => send({ type: "run", button: id })}>
            {title}
          </button>
        ))}
      </span>
    </p>
  );
}

function describeDestinations(ticked: readonly Row[]): string {
  const files = [...new Set(ticked.map(({ savedIn }) => savedIn))];
  return files.length > 0
    ? `The rules are saved in ${new Intl.ListFormat("en").format(files)}. Your CLAUDE.md stays as it is.`
    : "Tick the instructions to enforce.";
}
