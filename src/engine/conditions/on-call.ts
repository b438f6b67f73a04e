import { resolve } from "pathe";
import type { Origin } from "../deadline";
import { fromRoot, matchesFile } from "../path-globs";
import { type FileWrite, fileWritesOf } from "../shell/file-writes";
import { listOf, matchesGlob } from "../shell/match";
import { type PatternResult, testPatterns } from "../slow-work";
import type { Conditions } from "./conditions";
import type { Situation } from "./situation";

/** The names that a `tool` condition lists. */
export function toolGlobs({ tool }: Conditions): string[] {
  return listOf(tool).flatMap((each) => each.split("|"));
}

/** Naming a tool that runs commands covers the agent's other shells too. */
export function isOfTool(when: Conditions, { call }: Situation): boolean {
  const names = call ? [call.name, ...(call.aliases ?? [])] : [];
  return names.some((name) => toolGlobs(when).some((glob) => matchesGlob(glob, name)));
}

/** What the call would do to files, through an edit tool or the shell. */
export function writesOf({ call, invocations, places }: Situation): FileWrite[] {
  if (call?.kind === "write")
    return [{ path: resolve(places.cwd, call.path), how: call.content === undefined ? "edit" : "replace" }];
  return invocations().flatMap((invocation) => fileWritesOf(invocation, places));
}

export function matchingWrites({ writes }: Conditions, situation: Situation): FileWrite[] {
  return writesOf(situation).filter(({ path, how }) =>
    matchesFile(listOf(writes), path, situation.places, { mayBeFolder: how === "delete" }),
  );
}

/** An entry's `matches`, with whose it is. */
interface Matcher {
  readonly when?: Conditions;
  readonly origin: Origin;
}

/** For each entry, whether its `matches` holds. They are tested together, since each test may be slow. */
export async function testMatches(
  entries: readonly Matcher[],
  situation: Situation,
): Promise<PatternResult[]> {
  const { event, call, text, places, context } = situation;
  const patterns = entries.map(({ when, origin }) => ({
    source: when?.matches ?? "",
    flags: when?.ignoreCase ? "i" : "",
    origin,
  }));
  const subject = event?.type === "prompt" ? event.text : (call?.subject ?? text ?? "");
  const asGiven = await testPatterns(subject, patterns, context);
  if (call?.kind !== "write" && call?.kind !== "read") return asGiven;

  // A path is also read from the project's root. A pattern that says what it must not start with has to hold for both.
  const inProject = await testPatterns(fromRoot(resolve(places.cwd, call.path), places), patterns, context);
  return asGiven.map((result, i) =>
    result === (patterns[i]?.source.includes("^(?!") ?? false) ? (inProject[i] ?? result) : result,
  );
}
