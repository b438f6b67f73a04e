import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { FormSchemas, RuleFileView } from "../messages";
import { useLatest, useMessage, vscode } from "./channel";
import { Header } from "./header";
import { Workspace } from "./workspace";

export function App(): VNode {
  const [told, start] = [useLatest("state"), useLatest("start")];
  const schemas = useMemo(() => start && (JSON.parse(start.schemas) as FormSchemas), [start]);
  const state = useMemo(
    () => told && { ...(JSON.parse(told.view) as RuleFileView), ...told.document },
    [told],
  );
  const [activity, scores = []] = [useLatest("activity")?.activity, useLatest("examples")?.scores];
  const shown = useLatest("show");
  const [error, setError] = useState<string>();
  useMessage("error", ({ message }) => setError(message));
  useMessage("changed", ({ version }) => version !== undefined && setError(undefined));
  useEffect(() => vscode.postMessage({ type: "ready" }), []);
  useClock();

  return (
    <main>
      <Header state={state} />
      {error && (
        <p class="notice error alert" role="alert">
          {error}
          <button class="link" onClick={() => setError(undefined)}>
            Dismiss
          </button>
        </p>
      )}
      {state && schemas && (
        <Workspace
          editor={{ state, schemas, activity, scores }}
          kept={start?.kept}
          destination={shown?.destination}
        />
      )}
    </main>
  );
}

/** Draws the page again each minute, or "just now" would stand for ever. */
function useClock(): void {
  const [, setTime] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTime(Date.now()), 60_000);
    return () => clearInterval(timer);
  }, []);
}
