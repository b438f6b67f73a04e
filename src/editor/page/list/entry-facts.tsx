import type { VNode } from "preact";
import type { EntryName, ListedEntry } from "../../messages";
import { timeAgo } from "../../time-ago";
import type { Editor } from "../editor";
import { Icon, ReachLine } from "../shared/icons";

/** Whether an entry is live, where it comes from, and how it has done. */
export function EntryFacts({
  editor: { activity, scores },
  entry,
}: {
  editor: Editor;
  entry: ListedEntry;
}): VNode {
  const { section, id, origins, reach, lockedIn, runsCommand, beneath, own, above } = entry;
  const isIt = (each: EntryName): boolean => each.section === section && each.id === id;
  const [fired, score] = [activity?.lastFired.find(isIt), scores.find(isIt)];
  const { source } = { ...beneath, ...own, ...above };
  return (
    <>
      <p class="facts">
        <ReachLine {...reach} />
        {runsCommand && (
          <span class="fact">
            <Icon name="run" />
            Runs a program on your computer
          </span>
        )}
        {lockedIn && (
          <span class="fact">
            <Icon name="lock" />
            Locked by {lockedIn}
          </span>
        )}
        {(fired ?? (reach.level !== "none" && section !== "hooks")) && (
          <span>{fired ? `Last fired ${timeAgo(fired.time)}` : "Has not fired yet"}</span>
        )}
        {score && (
          <span class="fact">
            {score.passed < score.total && <Icon name="failed" />}
            Examples: {score.passed} of {score.total} pass
          </span>
        )}
      </p>
      <p class="origin">
        {section === "hooks" ? "From" : `${id || "(no name)"}, from`} {origins.join(" + ")}
        {typeof source === "string" && `, made from ${source}`}
      </p>
    </>
  );
}
