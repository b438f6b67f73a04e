import type { VNode } from "preact";
import type { EditorState, Layer } from "../messages";
import { vscode } from "./channel";
import { Send } from "./shared/send";
import { TrustNotice } from "./trust-notice";

const REACH = {
  mod: "On. Claude Code follows the rules that are saved here.",
  bridge:
    "On, with limits. Fixes to replies change only the screen, and you see a reply before it is redrafted.",
} as const;
const LAYER_TITLES: Readonly<Record<Layer, string>> = { user: "User", project: "Project", local: "Local" };

export function Header({ state }: { state: EditorState | undefined }): VNode {
  return (
    <header>
      <div class="heading">
        <h1>Copydesk rules</h1>
        {state && <LayerSwitch {...state} />}
      </div>
      <p class="muted">
        <span class="path">{state?.path}</span>{" "}
        <Send class="link" message={{ type: "openText" }}>
          Open as text
        </Send>
      </p>
      <div role="status">{state && <Route {...state} />}</div>
      {state?.waiting && <TrustNotice {...state.waiting} isRestricted={state.isRestricted} />}
      <div role="status">
        {state?.isDirty && (
          <p class="notice warning">
            The file's text has unsaved changes. Claude Code follows the saved file.
            <Send message={{ type: "save" }}>Save file</Send>
          </p>
        )}
      </div>
    </header>
  );
}

function LayerSwitch({ layers, layer: current }: EditorState): VNode {
  return (
    <nav class="layers" aria-label="Rule files">
      {layers.map(({ layer, path, exists }) => (
        <button
          key={layer}
          class="secondary"
          title={path}
          aria-current={layer === current}
          onClick={() => vscode.postMessage({ type: "openLayer", layer })}
        >
          {exists ? LAYER_TITLES[layer] : `Add ${layer} file`}
        </button>
      ))}
    </nav>
  );
}

function Route({ route, obstacle, isRead, entries }: EditorState): VNode {
  if (!isRead)
    return (
      <p class="notice warning">
        Claude Code does not read this file. It reads copydesk.json in its own folder and in a project's
        .claude folder, and the files that those extend.
      </p>
    );
  if (route)
    return (
      <p class="notice live">
        {entries.length > 0 ? REACH[route] : "Connected, but there are no rules yet."}
      </p>
    );
  return (
    <p class="notice warning">
      {obstacle ?? "Not connected: these rules do not reach Claude Code yet."}
      <Send message={{ type: obstacle ? "diagnose" : "connect" }}>
        {obstacle ? "Check connection" : "Connect"}
      </Send>
    </p>
  );
}
