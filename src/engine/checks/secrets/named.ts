import { once } from "../../once";
import { allMatches } from "../../text/matches";
import { type Secret, secretIn } from "../masking";
import {
  isLongBase64,
  isPlaceholder,
  KEY_NAME,
  looksLikePassword,
  looksRandom,
  PASSWORD_NAME,
} from "./values";

// Passwords that are named, and not assigned: in URLs, arguments, SQL, XML, and pairs of a name and a value.

/** A name that ends as that of a password or a key does. Only a password's has the group `password`. */
const NAME = String.raw`(?:(?<password>${PASSWORD_NAME})|${KEY_NAME})`;
const QUOTED = String.raw`(?<quote>\\?["'])(?<secret>(?:''|[^\r\n]){1,200}?)\k<quote>(?!')`;
const QUOTED_OR_BARE = String.raw`(?:(?<quote>["'])(?<secret>[^\r\n]{1,200}?)\k<quote>|(?<bare>[^\s"'\x60-][^\s"'\x60]{0,200}))`;

/** Programs, each with the flag or the words before its password. */
const ARGUMENTS: readonly (readonly [program: string, lead: string])[] = [
  ["mysql\\w*|mariadb(?:-\\w+)?|7za?", " -p"],
  ["sshpass", "(?<=sshpass) -p ?"],
  ["(?:docker|podman|az|oc|cf|helm registry) login|mongo(?:sh|dump|restore|import|export)?", " -p "],
  ["sqlcmd|bcp|(?:un)?zip|mosquitto_[ps]ub|ipmitool", " -P ?"],
  ["redis-cli", " (?:-a|--pass) "],
  ["ldap(?:search|add|modify|delete|whoami|passwd)", " -w "],
  ["keytool|jarsigner", " -(?:src|dest)?(?:store|key)pass "],
  ["openssl", " -pass(?:in|out|word)? pass:"],
  ["htpasswd", " -[a-zA-Z]*b[a-zA-Z]* (?:[^\\s-]\\S* ){1,2}(?=\\S+(?:\\s*$|\\s*[\\r\\n|;&>]))"],
  ["curl", " (?:-u|--user|--proxy-user)[ =]?[\"']?[^\\s:]{1,100}:"],
  ["smbclient", " -U ?[^\\s%]{1,100}%"],
  ["ConvertTo-SecureString", "(?<=SecureString)(?: -String| -AsPlainText| -Force)* (?=[\"'])"],
  ["[A-Z][a-z]+-[A-Z]\\w+", " -Password "],
  ["net user", "(?<=user) \\w+ (?!/)"],
];

/** A pattern has the value in its group `secret` if that is quoted, or else in `bare`. One with no NAME is for passwords. */
const PATTERNS = once(() =>
  [
    // URLs. What follows a port is a path.
    String.raw`://[^\s:/@]{0,100}:(?!(?:\d+|port)[?#/])(?<secret>[^\s"'\x60/][^\s"'\x60]{0,200}?)@(?=[\w[$<{][^\s"'\x60@/]*(?![^\s"'\x60/]))`,
    // Connection strings put a value that holds a semicolon in braces.
    String.raw`; ?(?:pwd|password)=\{(?<secret>(?:[^}\r\n]|\}\}){1,200})\}`,
    ...ARGUMENTS.map(
      ([program, lead]) => String.raw`\b(?:${program})\b[^\r\n|;&]{0,200}?${lead}${QUOTED_OR_BARE}`,
    ),
    String.raw`echo ["']?[\w.-]{1,40}:(?<secret>[^\s"']{1,200})["']? *\| *(?:sudo )?chpasswd`,
  ]
    .map((source) => new RegExp(source, "dg"))
    .concat(
      [
        // SQL.
        String.raw`\b(?:identified (?:with \w+ )?by |(?:(?:user|role) [^\r\n;]{1,100}?|with |encrypted )password |password\(|password for \S+ ?= ?)(?=')${QUOTED}`,
        // .netrc, .pgpass and redis.conf.
        String.raw`\b(?:machine|login)[ \t]+\S+\s+(?:\d+[\t→]\s*)?password[ \t]+(?<bare>\S+)`,
        String.raw`(?:^|[\n\t→])[\w.*-]+:(?:\d{4,5}|\*):[\w*-]+:[\w*-]+:(?<bare>[^\s:]+)(?=\r?\n|$)`,
        String.raw`\b(?:requirepass|masterauth) ${QUOTED_OR_BARE}`,
        // A name and a value as two words: Dockerfiles, and commands that set one setting.
        String.raw`(?:\bENV|\bsetx|\bconfig(?:ure)? set|\bsecrets? set) +\S{0,100}?${NAME} +${QUOTED_OR_BARE}`,
        // name: DB_PASSWORD, value: …
        String.raw`(?:name|key)\\?["']? ?[:=] ?\\?["']?[\w.:-]{0,100}?${NAME}\\?["']?[\s,]{1,100}(?:\d+[\t→]\s*)?\\?["']?(?:parameter)?value\\?["']? ?[:=] ?${QUOTED_OR_BARE}`,
        // define("DB_PASSWORD", "…"), setPassword("…"), ["--password", "…"]
        String.raw`(?:\b(?:define|set\w*|put\w*)\( ?["'][\w.-]{0,100}?|["']--[\w-]{0,20}?)${NAME}["'], ?${QUOTED}`,
        String.raw`\.(?:set|with)${NAME}\(${QUOTED}`,
      ].map((source) => new RegExp(source, "dgi")),
    ),
);

/** They start with a name, so they are slow, and are tried only where an element ends. */
const XML_PATTERNS = once(() =>
  [
    // XML, and its two ways to write a pair.
    String.raw`${NAME}(?: [^<>]{0,100})?>\s*(?:<!\[CDATA\[)?(?<secret>[^<>\s][^<>\r\n]{0,200}?)(?:\]\]>)?\s*</[\w:.-]*(?:${PASSWORD_NAME}|${KEY_NAME})>`,
    String.raw`${NAME}</(?:key|name)>\s*<(?:string|value)>(?<secret>[^<\r\n]{1,200})<`,
  ].map((source) => new RegExp(source, "dgi")),
);

/** A token in place of a user's name. */
const URL_TOKEN = /:\/\/(?<secret>[\w-]{20,200})(?::(?:x-oauth-basic)?)?@\w/dg;

/** Most texts name no secret, and one scan says so. */
const ANY_NAME = new RegExp(
  `://[^\\s/]*[:@]|pass|pwd|${KEY_NAME}|identified|masterauth|:(?:\\d{4,5}|\\*):|${ARGUMENTS.map(
    ([program]) => program,
  )
    .slice(0, -2)
    .join("|")}|net user`,
  "i",
);

export function findNamedSecrets(text: string): Secret[] {
  if (!ANY_NAME.test(text)) return [];
  const tokens = allMatches(text, URL_TOKEN).filter(({ groups }) => looksRandom(groups?.secret ?? ""));
  const named = [...PATTERNS(), ...(text.includes("</") ? XML_PATTERNS() : [])].flatMap((pattern) =>
    allMatches(text, pattern).flatMap(namedSecret),
  );
  return [...tokens.map((match) => secretIn(match, "a key or token")), ...named];
}

function namedSecret(match: RegExpExecArray): Secret[] {
  const groups: Partial<Record<string, string>> = match.groups ?? {};
  const { secret, bare = "" } = groups;
  const value = secret ?? bare.replace(/[,;)]+$/, "");
  const [start] = match.indices?.groups?.secret ?? match.indices?.groups?.bare ?? [];
  if (start === undefined || isPlaceholder(value)) return [];
  const isPassword = !("password" in groups) || groups.password !== undefined;
  const isSecret = isPassword
    ? looksLikePassword(value, true)
    : looksRandom(value) || isLongBase64(value, true);
  return isSecret
    ? [{ start, end: start + value.length, kind: isPassword ? "a password" : "a key or token" }]
    : [];
}
