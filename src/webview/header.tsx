import type { VNode } from "preact";
import type { EditorState } from "../protocol/rule-editor";
import { vscode } from "./channel";

const REACH = {
  mod: "Connected through the mod: rules reach the screen, the transcript and Claude's context.",
  bridge: "Connected through the bridge: fixes and blocks reach the screen only, and a redraft is visible.",
} as const;

export function Header({ state }: { state: EditorState | undefined }): VNode {
  return (
    <header>
      <h1>Copydesk rules</h1>
      <p class="muted">
        <span class="path">{state?.path}</span>{" "}
        <button class="link" onClick={() => vscode.postMessage({ type: "openText" })}>
          Open as text
        </button>
      </p>
      {state?.route && <p class="notice live">{REACH[state.route]}</p>}
      {state && !state.route && (
        <p class="notice warning">
          Not connected: these rules do not reach Claude Code yet.
          <button onClick={() => vscode.postMessage({ type: "connect" })}>Connect</button>
        </p>
      )}
      {state?.isDirty && (
        <p class="notice warning">
          The file has unsaved changes. Claude Code follows the saved rules.
          <button onClick={() => vscode.postMessage({ type: "save" })}>Save file</button>
        </p>
      )}
    </header>
  );
}
