import { DEFAULT_MASK } from "../engine/checks/default-mask";
import { findSecrets } from "../engine/checks/secrets";
import { applyEdits } from "../engine/text/edit";
import { type Range, rangeOf, union } from "../engine/text/range";

// A prompt from the history comes on screen unasked, so a password that is only mentioned in a sentence counts too.

const NAME = String.raw`\b(?:pass(?:word|wd|phrase|code)?|pwd?|pin|creds|credentials|log ?in (?:with|as|is)|sign in (?:with|as))`;
/** "The password for staging is swordfish." */
const STATED = new RegExp(
  String.raw`\b(?:pass(?:word|wd|phrase|code)|pwd?|pin)(?:(?: (?:for|of|on|to)(?: \S+){1,3}?)? (?:is|was)(?: now)?:?| to| ?[:=]) +(?<value>\S{4,}?)[.,;]?(?!\S)`,
  "dgi",
);
const NEARBY = new RegExp(String.raw`${NAME}\b[:=]?(?: +\S+){1,6}`, "gi");
/** Letters with digits or symbols, and not a path, an address or a version. */
const PASSWORD_LIKE =
  /(?<![^\s/:])(?=[^\s/]*\p{L})(?=[^\s/]*(?:\d|[!#$%^&*+]\w|\w[#$%^&*+]))[^\s/.:()[\]]{6,}(?=[.]?(?!\S))/gu;
const NO_PASSWORD =
  /^(?:\w+(?:ed|ing)|wrong|incorrect|correct|invalid|valid|empty|blank|missing|null|weak|strong|right|fine|still|always|never|only|also|just|being|that|this|their|your|what|same|shown|hidden|sent|kept|reset|visible|optional|string|true|false|login|make|have|something|isn'?t)$/i;

function secretRanges(text: string): Range[] {
  const stated = [...text.matchAll(STATED)].flatMap(({ groups, indices }) => {
    const [start = 0, end = 0] = indices?.groups?.value ?? [];
    return NO_PASSWORD.test(groups?.value ?? "") ? [] : [{ start, end }];
  });
  const nearby = [...text.matchAll(NEARBY)].flatMap((phrase) =>
    Array.from(phrase[0].matchAll(PASSWORD_LIKE), (match) => rangeOf(match, phrase.index)),
  );
  return union([...findSecrets(text), ...stated, ...nearby]);
}

export function holdsSecret(text: string): boolean {
  return secretRanges(text).length > 0;
}

export function withoutSecrets(text: string): string {
  return applyEdits(
    text,
    secretRanges(text).map((range) => ({ ...range, text: DEFAULT_MASK })),
  );
}
