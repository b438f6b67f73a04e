import { resolve } from "pathe";
import { withoutComments } from "../document/comments";
import { isCode } from "../document/source-files";
import { fromRoot } from "../path-globs";
import { applyChange } from "../review/file-change";
import { type FileWrite, fileWritesOf } from "../shell/file-writes";
import type { Invocation } from "../shell/invocation";
import { quote } from "../text/quote";
import { hasTests, isTestPath, mayWeaken, weakeningBetween } from "../work/test-files";
import { timelineOf, wasCreated } from "../work/timeline";
import type { Situation } from "./situation";

const ADDS_A_SKIP = /\/[^/]*(?:\.(?:skip|only)\b|\bxit\b|mark\.skip|t\.Skip|#\[ignore|@Disabled)[^/]*\/\w*$/;
const DELETES_LINES = /(?:assert|expect|test|\d)[^/]*\/?d$/i;

/** What a call would take from tests that exist, as the end of a sentence. Tests that the session itself wrote are its own to change. */
export async function weakeningIn(situation: Situation): Promise<string | undefined> {
  const { call, places, invocations, session } = situation;
  const found: { path: string; what: string | undefined }[] = [];
  if (call?.kind === "write") {
    const path = resolve(places.cwd, call.path);
    found.push({ path, what: await byChange(path, (before) => applyChange(call, before), situation) });
  }
  for (const invocation of invocations()) {
    const writes = fileWritesOf(invocation, places);
    // A move to another test file loses nothing.
    const isMove = writes.some(
      ({ how, path }) =>
        how === "replace" && isTestPath(fromRoot(path, places)) && (isCode(path) || !/\.\w+$/.test(path)),
    );
    for (const write of writes.filter(({ how }) => !(isMove && how === "delete")))
      found.push({ path: write.path, what: await byCommand(write, invocation, situation) });
  }
  for (const { path, what } of found)
    if (what && !wasCreated(path, timelineOf(await session())))
      return `${what} in ${quote(fromRoot(path, places))}`;
  return undefined;
}

async function byChange(
  path: string,
  change: (before: string) => string,
  { places, context }: Situation,
): Promise<string | undefined> {
  // Rust keeps tests beside the code.
  if (!isCode(path) || !(isTestPath(fromRoot(path, places)) || path.endsWith(".rs"))) return undefined;
  const before = await context.readFile?.(path);
  if (before === undefined || !hasTests(before)) return undefined;
  const after = change(before);
  if (!mayWeaken(before, after)) return undefined;
  return weakeningBetween(await withoutComments(before, path), await withoutComments(after, path));
}

async function byCommand(
  { path, how, content }: FileWrite,
  { words }: Invocation,
  situation: Situation,
): Promise<string | undefined> {
  const named = fromRoot(path, situation.places);
  if (content !== undefined)
    return byChange(path, (before) => (how === "append" ? before : "") + content, situation);
  if (named === path || !isTestPath(named)) return undefined;
  if (how === "edit") {
    const isWeakening = words.some(
      (word) => ADDS_A_SKIP.test(word) || (DELETES_LINES.test(word) && !word.includes(".")),
    );
    return isWeakening && isCode(path) ? "skips tests or deletes lines" : undefined;
  }
  if (how !== "delete") return undefined;
  if (isCode(path) && !path.includes("*"))
    return (await byChange(path, () => "", situation)) && "deletes all the tests";
  const isFolder =
    !/\.\w+$|cache|snapshot|fixture|tmp|output|result|node_modules/i.test(named) &&
    (await situation.context.exists?.(path));
  return isFolder === true || (path.includes("*") && (isCode(path) || path.endsWith("/*")))
    ? "deletes all the tests"
    : undefined;
}
