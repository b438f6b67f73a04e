import { type Secret, secretIn } from "../masking";

// Passwords and keys with no shape of their own, known by where they stand.

const URL_PASSWORD = /:\/\/[^\s:/@]{0,100}:(?!\d+[?#])(?<secret>[^\s/"'`]{1,200})@(?=[\w[$<{])/dg;

const CURL_PASSWORD =
  /\bcurl\b[^\n]{0,200}? (?:-u|--user)[ =]["']?[^\s:]{1,100}:(?<secret>[^\s"'`]{1,200})/dg;

const PASSWORD_NAME = "pass(?:word|wd|phrase)|[_.-]p(?:ass|wd?)|(?<=;)pwd";
const KEY_NAME =
  "secret|token|credentials?|secret[_-]?key[_-]?base|(?:api|access|secret|private|auth|app|master|signing|encryption|license)[_ -]?key";
const ASSIGNED = new RegExp(
  String.raw`(?:(?<password>${PASSWORD_NAME})|${KEY_NAME})(?:\\?["']\]?|\*\*|\x60)?` +
    String.raw`(?<operator>(?:: ?str(?:ing)?)?[ \t]{0,40}(?::=|=>|=(?!=)|:(?![:/]))(?:\*\*(?= ))?[ \t]{0,40}|(?<=--\w{0,20}-?\w{0,20}) | is )` +
    String.raw`(?:(?<quote>\\?["'\x60])(?<quoted>(?:\\.|[^\\\r\n]){1,2000}?)\k<quote>|\\?["'\x60]?(?<bare>[^\s"'\x60]+))`,
  "dgi",
);

const REFERENCE =
  /^(?:\$[A-Za-z_][A-Za-z_]*\d?$|\$[A-Z_][A-Z_\d]*$|\$[{(]|\$\w+(?:->|\[|:)|%[\w(]|#?\{|<|\[|\(|~\/|\w+:\/\/)/;
const PATH = /^\.{0,2}\/[\w.-]+\/[\w./-]*$/;
const PLACEHOLDER =
  /^(?:[*x•._-]+|.*(?:\.{3}|…)|(?:your|my|the|some|example|dummy|fake|enter|insert|replace|change)[_ -].*|.*[_ -]here|changeme|redacted|placeholder|password|pass|pwd|string|required|optional|none|null|undefined|true|false)$/i;
/** A member, a call, a type, a constant's name or a name in camelCase or snake_case. */
const EXPRESSION =
  /^[!&*@]?(?:[A-Za-z_]\w*(?:\??\.[A-Za-z_]\w*)+[!?]?$|[A-Za-z_][\w.:]*[([<]|[A-Za-z]+\d{0,3}(?:_[A-Za-z]+\d{0,3})+$)/;

export function findAssignedSecrets(text: string): Secret[] {
  const inLogins = [...text.matchAll(URL_PASSWORD), ...text.matchAll(CURL_PASSWORD)]
    .filter(({ groups }) => !isPlaceholder(groups?.secret ?? ""))
    .map((match) => secretIn(match, "a password"));
  return inLogins.concat([...text.matchAll(ASSIGNED)].flatMap((match) => assignedSecret(text, match)));
}

function isPlaceholder(value: string): boolean {
  // Base64 has slashes too, but far more capitals than a path.
  const isPath = PATH.test(value) && value.replace(/[^A-Z]/g, "").length < value.length / 8;
  return isPath || REFERENCE.test(value) || PLACEHOLDER.test(value);
}

function assignedSecret(text: string, { groups = {}, indices, index }: RegExpExecArray): Secret[] {
  const { password, operator, quoted, bare = "" } = groups;
  const [start] = indices?.groups?.quoted ?? indices?.groups?.bare ?? [];
  if (start === undefined || isPlaceholder(quoted ?? bare)) return [];
  const value = quoted ?? trimBare(bare);
  if (isPlaceholder(value) || (quoted === undefined && EXPRESSION.test(value) && !looksRandom(value)))
    return [];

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

/** Leaves out the next field of a query or connection string, and the punctuation around a value. */
function trimBare(value: string): string {
  let end = /[&;][\w ]+(?:=|$)|\\n/.exec(value)?.index ?? value.length;
  while (end > 0 && ".,;)]}*".includes(value.charAt(end - 1))) end--;
  return value.slice(0, end);
}

function looksLikePassword(value: string, isLiteral: boolean): boolean {
  if (value.length < (isLiteral ? 4 : 6) || /^[A-Z]+(?:_[A-Z]+)+$|^[A-Za-z]+Password$/.test(value))
    return false;
  if (/\s/.test(value)) return !/^\s|^\p{Lu}\p{Ll}* |password|[.:?]$/u.test(value);
  return isLiteral || /[\d!@#$%^&+]/.test(value) || looksRandom(value);
}

/** By chance, a random key can have long runs of one kind of character. Without quotes, it must be no name. */
function isLongBase64(value: string, isLiteral: boolean): boolean {
  return /^[A-Za-z\d+/]{20,}=*$/.test(value) && /[A-Z]/.test(value) && (isLiteral || /[\d+/]/.test(value));
}

function looksRandom(value: string): boolean {
  if (value.length < 12 || /[\s(<[]/.test(value) || !/[A-Za-z]/.test(value)) return false;
  // Names change between letters, digits and cases rarely; random text does so at every few characters.
  const changes = value.match(/[a-z](?=[A-Z\d])|[A-Z](?=\d|[A-Z][a-z])|\d(?=[A-Za-z])/g)?.length ?? 0;
  const hasDigits = /\d.*\d/.test(value);
  return changes >= value.length / (hasDigits ? 8 : 4) || (hasDigits && /^[A-Za-z\d+/=]+$/.test(value));
}
