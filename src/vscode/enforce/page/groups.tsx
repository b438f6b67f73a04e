import type { VNode } from "preact";
import { usePaging } from "../../../editor/page/shared/paging";
import type { InstructionList, Row, RowState } from "../messages";
import { InstructionRow } from "./row";
import { canTick, isTicked, type PageAction, type PageState } from "./state";

const PAGE_SIZE = 100;

interface Group {
  readonly title: string;
  readonly help?: string;
  readonly isOpen?: boolean;
}

/** In the order in which they are shown. */
const GROUPS: Readonly<Record<RowState, Group>> = {
  changed: {
    title: "Changed since the rule was made",
    help: "The old rule applies until you turn on the new one.",
    isOpen: true,
  },
  inactive: { title: "Saved, but not in force", isOpen: true },
  ready: { title: "Ready to turn on", isOpen: true },
  correction: {
    title: "Corrections that you keep typing",
    help: "These are from your past prompts, and in no instruction file.",
    isOpen: true,
  },
  judge: {
    title: "A model can check these",
    help: "No exact rule fits, so a model (a judge) would read Claude's replies, and can be wrong.",
    isOpen: true,
  },
  enforced: { title: "Turned on" },
  unenforceable: { title: "Cannot be enforced", help: "Claude still reads them as advice." },
};

interface Props {
  readonly list: InstructionList;
  readonly state: PageState;
  readonly dispatch: (action: PageAction) => void;
}

export function Groups(props: Props): VNode {
  const groups = Object.entries(GROUPS).map(([name, group]) => {
    const rows = props.list.rows.filter(({ state }) => state === name);
    return rows.length > 0 && <Section key={name} {...props} {...group} rows={rows} />;
  });
  return <>{groups}</>;
}

function Section({
  title,
  help,
  isOpen,
  rows,
  list,
  state,
  dispatch,
}: Props & Group & { rows: Row[] }): VNode {
  const lastAskedFor = rows.findLastIndex(({ key }) => state.only?.includes(key));
  const [shown, more] = usePaging(rows, PAGE_SIZE);
  const visible = lastAskedFor < shown.length ? shown : rows.slice(0, lastAskedFor + 1);
  const keys = rows.filter(canTick).map(({ key }) => key);
  const areAllTicked = rows.every((row) => isTicked(row, state));
  const hasJudges = rows[0]?.state === "judge";
  return (
    <details class="instructions" open={isOpen || lastAskedFor !== -1}>
      <summary>
        <h2>
          {title} <span class="muted">{rows.length}</span>
        </h2>
      </summary>
      {keys.length > 1 && (
        <button
          class="link tick-all"
          onClick={() => dispatch({ type: "tick", keys, isTicked: !areAllTicked })}
        >
          {areAllTicked ? "Untick all" : "Tick all"}
        </button>
      )}
      {help && (
        <p class="muted about">
          {help} {hasJudges && list.judgeCost}
        </p>
      )}
      <ul>
        {visible.map((row) => (
          <InstructionRow key={row.key} row={row} state={state} dispatch={dispatch} />
        ))}
      </ul>
      {more}
    </details>
  );
}
