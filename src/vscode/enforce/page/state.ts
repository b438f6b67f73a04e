import { useLayoutEffect, useReducer } from "preact/hooks";
import type { FromPage, History, InstructionList, Outcome, Row, ToPage } from "../messages";

declare function acquireVsCodeApi(): { postMessage(message: FromPage): void };

const vscode = acquireVsCodeApi();

export function send(message: FromPage): void {
  vscode.postMessage(message);
}

export interface PageState {
  readonly list?: InstructionList;
  /** The rows that the user has asked for. No other is ticked at first. */
  readonly only?: readonly string[];
  /** The ticks that the user has set or cleared. They outlast a new list. */
  readonly choices: Readonly<Record<string, boolean>>;
  /** From 0 to 1, while past sessions are being read. */
  readonly counting?: number;
  readonly history?: History;
  readonly isSaving?: boolean;
  readonly outcome?: Outcome;
}

export type PageAction =
  | ToPage
  | { readonly type: "tick"; readonly keys: readonly string[]; readonly isTicked: boolean }
  | { readonly type: "saving" };

export function usePageState(): [PageState, (action: PageAction) => void] {
  const [state, dispatch] = useReducer(reduce, { choices: {} });
  useLayoutEffect(() => {
    window.addEventListener("message", ({ data }: MessageEvent<ToPage | null>) => data && dispatch(data));
    send({ type: "ready" });
  }, []);
  return [state, dispatch];
}

function reduce(state: PageState, action: PageAction): PageState {
  switch (action.type) {
    case "list":
      return action.resetsTicks
        ? { ...state, list: action.list, only: action.only, choices: {}, outcome: undefined }
        : { ...state, list: action.list };
    case "counting":
      return { ...state, counting: action.share };
    case "history":
      return { ...state, history: action.history, counting: undefined };
    case "outcome":
      return { ...state, outcome: action.outcome, isSaving: false };
    case "saving":
      return { ...state, outcome: undefined, isSaving: true };
    case "tick": {
      const ticks = action.keys.map((key) => [key, action.isTicked] as const);
      return { ...state, choices: { ...state.choices, ...Object.fromEntries(ticks) } };
    }
    default:
      return state;
  }
}

export function canTick({ state }: Row): boolean {
  return ["changed", "ready", "correction", "judge"].includes(state);
}

export function isTicked(row: Row, { choices, only }: PageState): boolean {
  return canTick(row) && (choices[row.key] ?? only?.includes(row.key) ?? row.isSuggested);
}
