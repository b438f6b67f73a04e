import type { VNode } from "preact";
import type { WaitingProject } from "../messages";
import { Send } from "./shared/send";

export function TrustNotice({
  root,
  hash,
  parts,
  isRestricted,
}: WaitingProject & { isRestricted: boolean }): VNode {
  return (
    <section class="notice warning trust" aria-label="Waiting for trust">
      <p>
        These parts of <span class="path">{root}</span>wait for your trust, and do nothing until then:
      </p>
      <ul tabIndex={0}>
        {parts.map(({ label, runs }, i) => (
          <li key={i}>
            {label}
            {runs && <code class="text">{runs}</code>}
          </li>
        ))}
      </ul>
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
