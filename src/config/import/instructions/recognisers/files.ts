import type { Conditions } from "../../../../engine/conditions/conditions";
import { escapeRegex } from "../../foreign-regex";
import type { Directive } from "../grammar/directives";
import {
  DETERMINERS,
  lookUp,
  membersOf,
  pattern,
  understandAll,
  whole,
  withoutDeterminers,
  withoutTicks,
} from "../grammar/phrases";
import { type Ban, type BanRecogniser, gateFor, oneOrMany } from "./gate";

export const ENV_FILES = [".env", ".env.*", "!.env.{example,sample,template,dist}"];
const LOCKFILES = ["*.lock", "package-lock.json", "pnpm-lock.yaml", "bun.lockb", "go.sum"];
const KINDS: readonly (readonly [RegExp, readonly string[]])[] = [
  [whole`\.env(?:\*)? files?|\.env\*|env(?:ironment)?(?: variable)? files?`, ENV_FILES],
  [whole`(?:package )?lock ?files?`, LOCKFILES],
  [whole`(?:ci|github actions?) workflows?(?: files)?`, [".github/workflows/"]],
  [whole`node_modules`, ["node_modules"]],
];
const DOCUMENTS = whole`${DETERMINERS}(?:(?:new|extra|additional|unnecessary|unsolicited|summary) )*(?:(?:markdown|\*?\.md|documentation|docs?|readme) files?|readmes?|documentation|docs)`;
const OLD_MIGRATIONS = whole`${DETERMINERS}(?:(?:existing|old|past|previous|applied|committed|merged|already[- ]\w+) )+(?:database )?migrations?(?: files?)?|${DETERMINERS}migrations?(?: files?)? (?:that|once|after) .*(?:applied|merged|committed|run|shipped|deployed)`;
const AROUND_PATH = whole`${DETERMINERS}(?:(?:(?:(?:auto-?)?generated|vendored|existing) )?(?:(?:files?|code|anything|contents?|output) (?:in|under|inside|within|of|at) ${DETERMINERS}|(?:files?|folder|directory) )?)(.+?)(?: (?:files?|folders?|director(?:y|ies)|dir))?`;
const BY_HAND = pattern`directly|manually|by hand|yourself`;
const DISPOSABLE = /dist|build|node_modules|target|generated|\bgen\b|lock|\.next|coverage|out\b/i;

/** The globs for a phrase that names files, such as "anything under `dist/`". */
export function globsOf(phrase: string): readonly string[] | undefined {
  const [, named = ""] = AROUND_PATH.exec(phrase) ?? [];
  const kind = lookUp(KINDS, withoutDeterminers(withoutTicks(phrase)));
  if (kind) return kind;
  const path = withoutTicks(named).replace(/^\.\//, "");
  const isCode = named.startsWith("`");
  if (!/^[\w.~/*@{},[\]-]+$/.test(path) || /^[-.*/~]+$|^-|^(?:and\/or|e\.g|i\.e)/.test(path))
    return undefined;
  const hasExtension =
    /^\.[\w.-]+$|\.(?:[cm]?[jt]sx?|json[c5]?|ya?ml|toml|lock|md|txt|py|go|rs|rb|sql|sh|css|html|xml|ini|cfg|conf|env|mod|sum|prisma|pbxproj|gradle|swift|dart|cs|java|kt|php|snap|pem|key|tf|tfstate|nix|csv|db|\*)$/i.test(
      path,
    );
  const isFolder =
    /\/(?:\*\*?)?$/.test(path) ||
    (isCode && (path.includes("/") || /(?:in|under|inside) |folder|director/i.test(phrase)));
  if (!hasExtension && !isFolder && !/^(?:Makefile|Dockerfile|LICENSE|Gemfile)$/.test(path)) return undefined;
  // A lone extension stands for the files that have it.
  if (/^\.(?:md|pem|key|lock|snap|json|pbxproj|sql|csv|db)$/.test(path)) return [`*${path}`];
  return [path.replace(/\/\*$/, "/").replace(/[[\]]/g, "\\$&")];
}

/** A path that a glob matches. */
export function sampleOf([glob = ""]: readonly string[]): string {
  return glob
    .replace(/\{([^,}]*)[^}]*\}/g, "$1")
    .replace(/\/$/, "/*")
    .replace(/\*+/g, "a")
    .replace(/^~/, "/home/user")
    .replaceAll("\\", "");
}

/** "Never edit `dist/`", "don't read `.env`", "never commit lock files". */
export const fileBan: BanRecogniser = ({ verb: written, object }, directive) => {
  const verb = written ?? (/^changes to /i.test(object) ? "change" : "");
  const phrase = object.replace(new RegExp(`(?:^| )${BY_HAND}$|^(?:to|in|into|changes to) `, "gi"), "");
  const isByHand = verb === "hand-edit" || new RegExp(`\\b${BY_HAND}\\b`, "i").test(directive.sentence);
  const verbs = verb === "access" ? ["read", "edit"] : [verb];
  const bans = verbs.flatMap(
    (each) => specialBan(each, phrase) ?? pathBan(each, targetsOf(phrase, directive), isByHand, object) ?? [],
  );
  return bans.length > 0 ? bans.map((ban) => gateFor(ban, directive.mood)) : undefined;
};

function targetsOf(
  phrase: string,
  { antecedent, asides, sentence }: Directive,
): readonly string[] | undefined {
  if (/^(?:|it|them|(?:this|that|these|those)(?: files?| folder| directory)?)$/i.test(phrase))
    return antecedent
      ? globsOf(/^files (?:in|under)/i.test(sentence) ? `files in ${antecedent}` : antecedent)
      : undefined;
  // In "generated files (`a`, `b`)", the aside says which they are.
  const isKindOfFile =
    whole`${DETERMINERS}(?:[\w-]+ ){0,2}(?:files|code|output|artifacts|directories|folders)`.test(phrase);
  const listed = isKindOfFile
    ? understandAll(membersOf(asides[0]?.replace(/^(?:e\.g\.,?|like|such as) /, "") ?? ""), globsOf)
    : undefined;
  return globsOf(phrase) ?? listed?.flat();
}

const EDITS = /^(?:edit|hand-edit|modify|change|alter|update|touch|overwrite|write|make)$/;

function specialBan(verb: string, phrase: string): Ban | undefined {
  if (EDITS.test(verb) && OLD_MIGRATIONS.test(phrase)) {
    const path = "db/migrations/001.sql";
    const writes = ["**/migrations/**", "**/db/migrate/**", "**/alembic/versions/**"];
    const when = { writes, exists: true };
    return {
      name: "editing migrations",
      when,
      stops: { write: path, files: { [path]: "" } },
      allows: { write: path },
      // It may be the migration that was generated a moment ago.
      asks: true,
    };
  }
  if (/^(?:create|add|write|generate|)$/.test(verb) && DOCUMENTS.test(withoutTicks(phrase))) {
    const writes = /readme/i.test(phrase) ? "README*" : "*.md";
    const [path, request] = ["docs/README.md", "doc|readme|markdown|\\w+\\.md"];
    return {
      name: `new ${writes}`,
      when: { writes, exists: false },
      stops: { write: path },
      allows: { write: path, files: { [path]: "" } },
      request,
      asks: true,
    };
  }
  return undefined;
}

function pathBan(
  verb: string,
  globs: readonly string[] | undefined,
  isByHand: boolean,
  object: string,
): Ban | Ban[] | undefined {
  if (!globs) return undefined;
  const [path, writes, [name = ""]] = [sampleOf(globs), oneOrMany(globs), globs];
  const request = /\w{3,}/.exec(name.split("/").findLast((part) => /\w{3}/.test(part)) ?? "")?.[0];
  if (EDITS.test(verb) && (verb !== "make" || object.startsWith("changes"))) {
    // Whoever deletes what a tool makes does not edit it.
    const spared: Conditions =
      verb !== "touch" && (isByHand || globs.some((glob) => DISPOSABLE.test(glob)))
        ? { not: { runs: ["rm", "git"] } }
        : {};
    return {
      name: `editing ${name}`,
      when: { writes, ...spared },
      stops: { write: path },
      allows: { read: path },
      request,
    };
  }
  if (/^(?:create|add|generate|introduce)$/.test(verb))
    return {
      name: `new ${name}`,
      when: { writes, exists: false },
      stops: { write: path },
      allows: { read: path },
      request,
    };
  if (/^(?:delete|remove)$/.test(verb))
    return {
      name: `deleting ${name}`,
      when: { runs: ["rm", "git rm"], writes },
      stops: `rm ${path}`,
      allows: { write: path },
      request,
    };

  const asArguments = globs.flatMap((glob) => (glob.startsWith("!") ? [] : argumentsFor(glob)));
  if (/^(?:(?:auto-)?commit|stage|push|track)$/.test(verb))
    return {
      name: `committing ${name}`,
      when: { runs: "git add", with: asArguments },
      stops: `git add ${path}`,
      allows: "git status",
    };
  if (!/^(?:read|open|print|display|inspect)$/.test(verb)) return undefined;
  const matches = asArguments
    .flatMap((each) =>
      each.startsWith("*/") ? [] : escapeRegex(each.replace(/^~\//, "")).replace(/(?:\\\*)+/g, ".*"),
    )
    .join("|");
  return [
    {
      name: `reading ${name}`,
      when: { tool: "Read", matches: `(?:^|[\\\\/])(?:${matches})$` },
      stops: { read: path },
      allows: { read: "notes.text" },
      request,
    },
    {
      name: `printing ${name}`,
      when: { runs: ["cat", "head", "tail", "less"], with: asArguments },
      stops: `cat ${path.replace("/home/user", "~")}`,
      allows: "ls",
      request,
    },
  ];
}

/** The arguments of a command that name a glob's files. `with` cannot exclude, so `.env.*` is spelled out. */
function argumentsFor(glob: string): string[] {
  if (glob === ".env.*") return [".env.local", ".env.production", ".env.*.local"].flatMap(argumentsFor);
  const path = glob.replace(/\/(?:\*\*)?$/, "");
  const named = path === glob && /\.[^/]*$/.test(path) ? [path] : [path, `${path}/*`];
  return named.flatMap((each) => (path.includes("/") || path.startsWith("*") ? each : [each, `*/${each}`]));
}
