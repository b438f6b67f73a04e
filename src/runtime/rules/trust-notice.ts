import { nameOfPart, type Privileged } from "../../config/trust";
import type { LoadedRules } from "./loaded-rules";
import type { ProjectTrust } from "./trust";

const MOST_PARTS_NAMED = 10;

/** The parts of a project that are new, changed or gone since it was trusted. */
export function changedParts({ parts, trusted, stopped, unread }: ProjectTrust): Privileged[] {
  const valueOf = ({ value }: Privileged): string => JSON.stringify(value);
  const unchanged = new Set(trusted.parts.filter((part) => !stopped.includes(part)).map(valueOf));
  const present = new Set(parts.map(nameOfPart));
  const removed = trusted.parts.filter((part) => !stopped.includes(part) && !present.has(nameOfPart(part)));
  return [
    ...unread,
    ...parts.filter((part) => !unchanged.has(valueOf(part))),
    ...removed.map(({ label, value }) => ({ label: `the removal of ${label}`, value })),
  ];
}

/** Says what waits for trust, and how to give it. */
export function trustNotice({ isTrusted, projects, privileged }: LoadedRules): string | undefined {
  if (isTrusted) return undefined;
  const waiting = projects.filter((project) => !project.isTrusted);
  // A command that only reports waits for fewer parts than a session does.
  const isNarrowed = waiting.some(({ parts }) => parts.some((part) => !privileged.includes(part)));
  const places = waiting.flatMap((project) => {
    const parts = changedParts(project).filter((part) => !isNarrowed || privileged.includes(part));
    return parts.length > 0 || !isNarrowed ? `in ${project.root}: ${listOf(parts)}` : [];
  });
  if (places.length === 0) return undefined;
  const meanwhile = waiting.some(({ trusted }) => trusted.layers.length > 0)
    ? " Until then, the version that you trusted applies, apart from what runs a changed script."
    : "";
  return (
    `Waiting for your trust ${places.join("; and ")}. Run "copydesk trust --dry-run" there to see it, ` +
    `and "copydesk trust" to accept it. In Claude Code, type /copydesk trust.${meanwhile}`
  );
}

function listOf(parts: readonly Privileged[]): string {
  const named = parts.slice(0, MOST_PARTS_NAMED).map(({ label }) => label);
  const more = parts.length > named.length ? `, and ${parts.length - named.length} more` : "";
  return named.length > 0 ? named.join(", ") + more : "a change to its rule files";
}
