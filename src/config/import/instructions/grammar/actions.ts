import { cutAt, membersOf, splitAt, whole } from "./phrases";
import { verbAndRest } from "./verbs";

/** One forbidden thing of a clause: "edit `a` or `b`" has two. */
export interface Action {
  /** In its plain form. "No emoji" has none. */
  readonly verb?: string;
  readonly object: string;
}

/** Where the words start that narrow all the members of a list, as in "commit or push to main". */
export const QUALIFIER =
  / (?=(?:to|in|on|into|onto|from|for|with|without|when|whenever|if|unless|until|except|before|after|while|during|that|which|where|as|at|by|via|per|about|between|across|through|inside|outside|under|against|directly|manually|anywhere|just|only|yet|you)\b)/i;
/** In "commit or open a pull request", the object is the last verb's alone. */
const UNSHARED_OBJECT = whole`(?:an? |any |new )*(?:PRs?|pull requests?|branch(?:es)?|tags?|releases?)`;

export function actionOf(phrase: string): Action {
  const [verb, object] = verbAndRest(phrase);
  return { verb, object: object.trim() };
}

/** The members of a list. They share a verb before them, and an object or a qualifier after them. */
export function actionsIn(body: string): Action[] {
  const parts = verbPhrasesIn(body).map((phrase) => {
    const { verb, object } = actionOf(phrase);
    const [head, qualifier = ""] = cutAt(` ${object}`, QUALIFIER);
    return { verb, isBare: object === "", heads: membersOf(head), qualifier };
  });
  const last = parts.at(-1);
  return parts.flatMap(({ verb, isBare, heads, qualifier }, i) => {
    const next = parts.slice(i).find((part) => !part.isBare);
    const inherited = isBare && next && !UNSHARED_OBJECT.test(next.heads.join()) ? next.heads : heads;
    const qualifiers =
      inherited.length > 1
        ? [qualifier || next?.qualifier || last?.qualifier]
        : placesIn(qualifier || next?.qualifier || (last?.qualifier ?? ""));
    return (inherited.length > 0 ? inherited : [""]).flatMap((head) =>
      qualifiers.map((each = "") => ({ verb, object: `${head} ${each}`.trim() })),
    );
  });
}

/** "Commit/push, or edit a or b" has three. */
function verbPhrasesIn(body: string): string[] {
  const spelledOut = body.replace(/(?<=^| )[a-z-]+(?:\/[a-z-]+){1,2}(?= |$)/gi, (names) =>
    names.replaceAll("/", " or "),
  );
  const phrases: string[] = [];
  for (const part of splitAt(spelledOut, /,? (?:or|nor|and) (?=\w)|, (?=\w)/)) {
    const last = phrases.pop();
    // After "in", a word such as "commits" or "code" is one more place.
    const isNew =
      verbAndRest(part)[0] !== undefined &&
      (!/ (?:in|to|from) /.test(last ?? "") ||
        (/ /.test(part) && !/^(?:commit|code) (?:mess|comm)/i.test(part)));
    phrases.push(...(last === undefined ? [part] : isNew ? [last, part] : [`${last}, ${part}`]));
  }
  return phrases;
}

/** "In `a` or `b` by hand" is "in `a` by hand" and "in `b` by hand". */
function placesIn(qualifier: string): string[] {
  const [, preposition = "", list] = /^(in|under|inside|to) (.*`.*)$/.exec(qualifier) ?? [];
  if (!list) return [qualifier];
  const [places, rest = ""] = cutAt(list, QUALIFIER);
  return membersOf(places).map((place) => `${preposition} ${place} ${rest}`.trim());
}
