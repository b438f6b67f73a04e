import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Swap } from "../../../editor/page/shared/diff";
import { Sentence } from "../../../editor/page/shared/sentence";
import { counted } from "../../../engine/text/counted";
import type { Row, RowSample } from "../messages";
import { canTick, isTicked, type PageAction, type PageState, send } from "./state";

interface Props {
  readonly row: Row;
  readonly state: PageState;
  readonly dispatch: (action: PageAction) => void;
}

export function InstructionRow({ row, state, dispatch }: Props): VNode {
  const { key, text, effects, note, origin } = row;
  const { history, only } = state;
  const score = history?.scores[key];
  const [showsSamples, setShowsSamples] = useState(false);
  const element = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (only?.[0] === key) element.current?.scrollIntoView({ block: "center" });
  }, [only, key]);

  const times = `Broken ${history?.isPartial ? "at least " : ""}${counted(score?.broken ?? 0, "time")}`;
  return (
    <li ref={element} class={only?.includes(key) ? "asked-for" : undefined}>
      <label class="instruction">
        {canTick(row) && (
          <input
            type="checkbox"
            checked={isTicked(row, state)}
            onChange={(event) =>
              dispatch({ type: "tick", keys: [key], isTicked: event.currentTarget.checked })
            }
          />
        )}
        <span>
          <Sentence text={text} />
        </span>
      </label>
      <div class="effects muted">
        {[...effects.map((effect) => `${effect}.`), note ?? []].flat().map((sentence) => (
          <span>
            <Sentence text={sentence} />{" "}
          </span>
        ))}
      </div>
      <div class="score">
        {score && score.samples.length > 0 ? (
          <button class="link" aria-expanded={showsSamples} onClick={() => setShowsSamples(!showsSamples)}>
            {times}
          </button>
        ) : (
          score && (
            <span class="muted" title={score.skipped}>
              {score.skipped ? "Not counted" : score.broken > 0 ? times : "No case found"}
            </span>
          )
        )}
      </div>
      <div class="place muted">
        {row.state === "correction" ? (
          origin
        ) : (
          <button class="link" title="Open this line" onClick={() => send({ type: "reveal", key })}>
            {origin}
          </button>
        )}
      </div>
      {showsSamples && (
        <ul class="cases">
          {score?.samples.map((sample) => (
            <Sample {...sample} />
          ))}
        </ul>
      )}
    </li>
  );
}

function Sample({ where, before, found, replacement, after }: RowSample): VNode {
  return (
    <li>
      <span class="muted">{where}</span>
      <span class="excerpt">
        {before}
        {replacement === undefined ? <mark>{found}</mark> : <Swap from={found} to={replacement} />}
        {after}
      </span>
    </li>
  );
}
