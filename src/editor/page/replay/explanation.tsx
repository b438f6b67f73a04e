import type { VNode } from "preact";

/** What a replay's numbers mean. */
export function Explanation(): VNode {
  return (
    <details>
      <summary>How to read these numbers</summary>
      <ul class="bullets">
        <li>
          <strong>Fixed</strong> means that Copydesk would have corrected the reply,{" "}
          <strong>sent back</strong> that Claude would have had to write it again, and{" "}
          <strong>blocked</strong> that you would have seen a notice in its place.
        </li>
        <li>
          A rule counts each reply, file change, commit message or call once, however much it finds there.
        </li>
        <li>
          The total and the chart count a reply once, for the most serious thing that would have happened to
          it. The rules' counts can therefore add up to more.
        </li>
        <li>
          A transcript holds each reply as it was delivered. A rule that was already on has corrected those
          replies, so it finds little here. Activity shows what it did.
        </li>
        <li>A rule that asks a model or runs a command is left out, and so is your own script.</li>
      </ul>
    </details>
  );
}
