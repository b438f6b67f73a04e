import { normalize } from "pathe";
import { fileReadsOf, fileWritesOf } from "../shell/file-writes";
import { type Invocation, programOf } from "../shell/invocation";
import type { Places } from "../shell/paths";
import type { ProgramRun } from "./record";

const MOST_RUNS = 50;
const MOST_WORDS = 30;
const LONGEST_WORD = 200;
const MOST_PATHS = 50;

/** A line that fails did not fail because of one of these. */
const NEVER_FAILS = /^(?:cd|echo|export|set|source|\.|printf|true)$/;

/** What the record keeps of a line's programs. `ended` is how the whole line did. */
export function programRunsOf(
  invocations: readonly Invocation[],
  ended: ProgramRun["exit"],
  placesAfter: Places,
): ProgramRun[] {
  const places = placesBefore(invocations, placesAfter);
  const suspects = invocations.filter((each) => each.setsExitCode && !NEVER_FAILS.test(programOf(each)));
  // Of a chain that failed, only the last is sure not to have succeeded.
  const last = suspects.at(-1)?.position;
  const exitOf = ({ setsExitCode, position }: Invocation): ProgramRun["exit"] =>
    setsExitCode && (ended !== "failed" || last?.startsWith(position)) ? ended : "unknown";
  const some = <T>(list: readonly T[]): T[] | undefined =>
    list.length > 0 ? list.slice(0, MOST_PATHS) : undefined;

  return invocations.slice(-MOST_RUNS).map((invocation) => ({
    words: invocation.words.slice(0, MOST_WORDS).map((word) => word.slice(0, LONGEST_WORD)),
    dialect: invocation.dialect,
    exit: exitOf(invocation),
    writes: some(fileWritesOf(invocation, places).map(({ path, how }) => ({ path, how }))),
    reads: some(fileReadsOf(invocation, places)),
  }));
}

/** A result comes with the folder that the shell is in after the line, so the line's own `cd` is taken back. */
function placesBefore(invocations: readonly Invocation[], places: Places): Places {
  const moved = `/${normalize(invocations.at(-1)?.directoryChanges.join("/") ?? "")}`.replace(/\/$/, "");
  const cwd = normalize(places.cwd);
  return cwd.endsWith(moved) ? { ...places, cwd: cwd.slice(0, -moved.length) || cwd } : places;
}
