// What tells a secret from the code and the placeholders that stand in the same places.

export const PASSWORD_NAME = "pass(?:word|wd|phrase)|[_.-]p(?:ass|wd?)|(?<=;)pwd";
export const KEY_NAME =
  "secret|token|credentials?|secret[_-]?key[_-]?base|(?:api|access|secret|private|auth|app|master|signing|encryption|license)[_ -]?key";

const REFERENCE =
  /^(?:\$[A-Za-z_][A-Za-z_]*\d?$|\$[A-Z_][A-Z_\d]*$|\$[{(]|\$\w+(?:->|\[|:)|%[\w(]|#?\{|<|\[|\(|~\/|\w+:\/\/)/;
const PATH = /^\.{0,2}\/[\w.-]+\/[\w./-]*$/;
const PLACEHOLDER =
  /^(?:[*x•._-]+|.*(?:\.{3}|…)|(?:your|my|the|some|example|dummy|fake|enter|insert|replace|change)[_ -].*|.*[_ -]here|changeme|redacted|placeholder|password|pass|pwd|string|required|optional|none|null|undefined|true|false)$/i;

/** What every tutorial and container image uses, and the word itself as a label in other languages. */
const PUBLIC_VALUE =
  /^(?:postgres(?:ql)?|mysql|mariadb|mongo(?:db)?|redis|minioadmin|guest|test(?:ing)?|example|secret|(?:test|mock|sample)[_-]?(?:pass(?:word)?|secret|token|key)|passwort|kennwort|wachtwoord|mot de passe|contraseña|senha|hasło|lösenord|salasana|şifre|пароль|パスワード|비밀번호)$/iu;
/** A name in code: words in camel case that hold "password", or a size as in sha256Digest. */
const NAME_IN_CODE =
  /^[a-z]*[Pp]assword(?:[A-Z][a-z]+)+$|^[A-Za-z][a-z]+(?:[A-Z][a-z]+)*(?:8|16|32|58|64|128|256|384|512|25519)(?:[A-Z][a-z]{2,})+$/;
const PATTERN_SYNTAX = /\[\^|\[a-z|\[0-9|\\[wSd][+*{]|\(\.[+*]|\(\?[:<P]/i;

export function isPlaceholder(value: string): boolean {
  if ([PUBLIC_VALUE, NAME_IN_CODE, PATTERN_SYNTAX].some((kind) => kind.test(value))) return true;
  // Base64 has slashes too, but far more capitals than a path.
  const isPath = PATH.test(value) && value.replace(/[^A-Z]/g, "").length < value.length / 8;
  return isPath || (REFERENCE.test(value) && !looksGenerated(value)) || PLACEHOLDER.test(value);
}

export function looksLikePassword(value: string, isLiteral: boolean): boolean {
  if (value.length < (isLiteral ? 4 : 6) || /^[A-Z]+(?:_[A-Z]+)+$|^[A-Za-z]+Password$/.test(value))
    return false;
  if (/\s/.test(value)) return !/^\s|^\p{Lu}\p{Ll}* |password|[.:?]$/u.test(value);
  return isLiteral || /[\d!@#$%^&+]/.test(value) || looksRandom(value);
}

/** By chance, a random key can have long runs of one kind of character. Without quotes, it must be no name. */
export function isLongBase64(value: string, isLiteral: boolean): boolean {
  return /^[A-Za-z\d+/]{20,}=*$/.test(value) && /[A-Z]/.test(value) && (isLiteral || /[\d+/]/.test(value));
}

export function looksRandom(value: string): boolean {
  if (value.length < 12 || /[\s(<[]/.test(value) || !/[A-Za-z]/.test(value)) return false;
  // Names change between letters, digits and cases rarely; random text does so at every few characters.
  const changes = value.match(/[a-z](?=[A-Z\d])|[A-Z](?=\d|[A-Z][a-z])|\d(?=[A-Za-z])/g)?.length ?? 0;
  const hasDigits = /\d.*\d/.test(value);
  return changes >= value.length / (hasDigits ? 8 : 4) || (hasDigits && /^[A-Za-z\d+/=]+$/.test(value));
}

/** A generated password can start as a reference does, and hold what looks like a call. Code is never this random. */
export function looksGenerated(value: string): boolean {
  const letters = value.replace(/[^A-Za-z\d]/g, "");
  const changes = letters.match(/[a-z](?=[A-Z\d])|[A-Z](?=\d)|\d(?=[A-Za-z])/g)?.length ?? 0;
  return (
    letters.length >= 8 &&
    /\d/.test(letters) &&
    /[a-z]/.test(letters) &&
    changes >= letters.length / 4 &&
    !/[a-z]{6}|\s/.test(value)
  );
}
