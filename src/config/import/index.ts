import { messageOf } from "../../engine/limits";
import { resolveConfig } from "../resolve";
import { parseRuleFile } from "../rule-file";
import { LIST_NAMES } from "../schema/rule";
import type { Conversion, ImportOptions } from "./conversion";
import { convertHookify } from "./hookify";
import { FRONT_MATTER } from "./instructions/statements";
import { convertVale } from "./vale";

const isVale = (name: string, text: string): boolean =>
  /\.ya?ml$/i.test(name) || (!/\.md$/i.test(name) && /^extends:/m.test(text));

/** Any other text is read as an instruction file. */
export function isHookifyOrVale(path: string, text: string): boolean {
  const hasHookifyKeys = /^(?:event|pattern|conditions):/m.test(
    FRONT_MATTER.exec(text.trimStart())?.[1] ?? "",
  );
  return isVale(path, text) || hasHookifyKeys || /(?:^|[\\/])hookify\.[^\\/]*$/i.test(path);
}

/** Converts a hookify rule or a Vale rule. It never throws, and gives no entry that would not load. */
export function convertFile(path: string, written: string, options: ImportOptions = {}): Conversion {
  const text = written.replace(/\r\n?/g, "\n");
  const [name = "", folder] = path.split(/[\\/]/).reverse();
  try {
    const conversion = isVale(name, text)
      ? convertVale(text, [folder, name.replace(/\.ya?ml$/i, "")].filter(Boolean).join("."), options)
      : convertHookify(text, name.replace(/^hookify\.|(?:\.local)?\.md$/gi, ""));
    const [problem] = LIST_NAMES.flatMap(
      (list) => resolveConfig([parseRuleFile(path, JSON.stringify({ [list]: conversion[list] }))]).problems,
    );
    return problem ? { leftOut: [problem.message] } : conversion;
  } catch (error) {
    return { leftOut: [messageOf(error)] };
  }
}
