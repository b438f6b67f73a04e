import type { VNode } from "preact";
import type { TrustRequest } from "../messages";
import { UnifiedDiff } from "./shared/diff";
import { Send } from "./shared/send";

export function TrustNotice({
  hash,
  changes,
  isRestricted,
}: TrustRequest & { isRestricted: boolean }): VNode {
  return (
    <section class="notice warning trust" aria-label="Waiting for trust">
      {changes.map((change) => (
        <ProjectChange key={change.root} {...change} />
      ))}
      {isRestricted ? (
        <p>
          This window is in Restricted Mode.{" "}
          <Send message={{ type: "manageTrust" }}>Manage Workspace Trust</Send>
        </p>
      ) : (
        <Send message={{ type: "trust", hash }}>Trust this project</Send>
      )}
    </section>
  );
}

function ProjectChange({
  root,
  parts,
  extendedFiles,
  changedScripts,
  diff,
}: TrustRequest["changes"][number]): VNode {
  return (
    <>
      <p>
        The project <code>{root}</code> waits for your trust. Until you give it, none of this applies:
      </p>
      <ul class="bullets" tabIndex={0}>
        {parts.map(({ label, runs }, i) => (
          <li key={i}>
            {label}
            {runs && <code class="text">{runs}</code>}
          </li>
        ))}
        {changedScripts.map((path) => (
          <li key={path}>
            the script <code>{path}</code>, which has changed
          </li>
        ))}
      </ul>
      {extendedFiles.length > 0 && <p>It extends {extendedFiles.join(", ")}.</p>}
      {diff && <UnifiedDiff label="Changes since you trusted it" diff={diff} />}
    </>
  );
}
