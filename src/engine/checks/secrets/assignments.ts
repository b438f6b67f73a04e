import { allMatches } from "../../text/matches";
import type { Secret } from "../masking";
import {
  isLongBase64,
  isPlaceholder,
  KEY_NAME,
  looksGenerated,
  looksLikePassword,
  looksRandom,
  PASSWORD_NAME,
} from "./values";

// Passwords and keys with no shape of their own, known by the name that they are assigned to.

const ASSIGNED = new RegExp(
  String.raw`(?:(?<password>${PASSWORD_NAME})|${KEY_NAME})(?:\\?["']\]?|\*\*|\x60)?` +
    String.raw`(?<operator>(?:: ?str(?:ing)?)?[ \t]{0,40}(?::=|=>|=(?!=)|:(?![:/]))(?:\*\*(?= ))?[ \t]{0,40}|(?<=--\w{0,20}-?\w{0,20}) | is )` +
    String.raw`(?:(?<quote>\\?["'\x60])(?<quoted>(?:\\.|[^\\\r\n]){1,2000}?)\k<quote>|\\?["'\x60]?(?<bare>[^\s"'\x60]+))`,
  "dgi",
);

/** A member, a call, a type, a constant's name or a name in camelCase or snake_case. */
const EXPRESSION =
  /^[!&*@]?(?:[A-Za-z_]\w*(?:\??\.[A-Za-z_]\w*)+[!?]?$|[A-Za-z_][\w.:]*[([<]|[A-Za-z]+\d{0,3}(?:_[A-Za-z]+\d{0,3})+$)/;

export function findAssignedSecrets(text: string): Secret[] {
  return allMatches(text, ASSIGNED).flatMap((match) => assignedSecret(text, match));
}

function assignedSecret(text: string, { groups = {}, indices, index }: RegExpExecArray): Secret[] {
  const { password, operator, quoted, bare = "" } = groups;
  const [start] = indices?.groups?.quoted ?? indices?.groups?.bare ?? [];
  if (start === undefined || isPlaceholder(quoted ?? bare)) return [];
  const value = quoted ?? wholeSetting(text, index, start) ?? trimBare(bare);
  const isCode =
    quoted === undefined && EXPRESSION.test(value) && !looksRandom(value) && !looksGenerated(value);
  // Git's signingkey is the public id of a GPG key.
  const isKeyId =
    text.startsWith("signingkey", index) && /^(?:0x)?(?:[\dA-F]{16}|[\dA-F]{40})!?$/.test(value);
  if (isPlaceholder(value) || isCode || isKeyId) return [];

  // In `DB_PASSWORD=swordfish` a plain word is the value. In `password=password_of(user)` it is code.
  const isSetting = operator === "=" && /^[A-Z_]+$/.test(text.slice(index, start - 1));
  const isLiteral = quoted !== undefined || isSetting;
  const isSecret = password
    ? looksLikePassword(value, isLiteral)
    : looksRandom(value) || isLongBase64(value, isLiteral);
  return isSecret
    ? [{ start, end: start + value.length, kind: password ? "a password" : "a key or token" }]
    : [];
}

/** On a line of its own, as in a .env or YAML file, a generated value runs to the end, whatever punctuation it holds. */
function wholeSetting(text: string, nameAt: number, start: number): string | undefined {
  const startsLine = /(?:^|[\n\t→:])[ +-]*(?:export )?[\w.-]*$/.test(
    text.slice(Math.max(0, nameAt - 80), nameAt),
  );
  const [rest] = /^\S{1,200}(?=[ \t]*(?:$|[\r\n]| #))/.exec(text.slice(start, start + 240)) ?? [];
  const isAlone =
    startsLine &&
    rest !== undefined &&
    !/["'`]$|[,;.]$|\\n|[;&][A-Za-z_ ]+=/.test(rest) &&
    !/["'`]/.test(text.charAt(start - 1));
  return isAlone && looksGenerated(rest) ? rest : undefined;
}

/** Leaves out the next field of a query or connection string, and the punctuation around a value. */
function trimBare(value: string): string {
  let end = /[&;][\w ]+=|[&;][A-Z]?[a-z]+$|&&|\\n/.exec(value)?.index ?? value.length;
  while (end > 0 && ".,;)]}*".includes(value.charAt(end - 1))) end--;
  return value.slice(0, end);
}
