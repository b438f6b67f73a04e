import { type Invocation, programOf } from "../invocation";

// Commands that destroy a database, a volume or deployed resources.

const SQL_CLIENT = /^(?:psql|mysql|mariadb|sqlite3|sqlcmd|duckdb|clickhouse-client|mongosh|mongo)$/;
const DESTROYING_SQL =
  /(?:^|;)\s*(?:drop\s+(?:database|schema|table)\b|truncate\s|delete\s+from\s+[\w."`]+\s*(?:;|$))|\.dropDatabase\(/im;

/** For each program, its arguments when they destroy something, joined by spaces. */
const DESTROYING: Readonly<Record<string, RegExp>> = {
  dropdb: /./,
  mysqladmin: /\bdrop\b/,
  "redis-cli": /\bflush(?:all|db)\b/i,
  prisma: /^migrate reset|--force-reset|--accept-data-loss/,
  supabase: /^db reset.* --linked/,
  rails: /\bdb:(?:drop|reset)\b/,
  rake: /\bdb:(?:drop|reset)\b/,
  terraform: /(?:^| )destroy\b|\bapply\b.* -destroy\b/,
  tofu: /(?:^| )destroy\b|\bapply\b.* -destroy\b/,
  pulumi: /^(?:destroy|down)\b/,
  cdk: /^destroy\b/,
  kubectl: /(?:^| )delete (?:.* )?(?:(?:namespaces?|ns|pvc?|persistentvolume\w*)\b|--all\b|-A\b)/,
  helm: /^(?:uninstall|delete)\b/,
  docker:
    /^volume (?:rm|prune)|^system prune.*(?:--volumes| -\w*a|--all)|^compose.* down.* (?:-v|--volumes)\b/,
  "docker-compose": /\bdown.* (?:-v|--volumes)\b/,
  aws: /\bs3 (?:rm .*--recursive|rb .*--force)|\b(?:delete-(?:db-instance|db-cluster|table|stack)|terminate-instances)\b/,
  gsutil: /\brm -\w*r/i,
  gcloud: /\b(?:projects|instances|clusters) delete\b/,
  az: /^group delete\b/,
  gh: /^repo delete\b/,
  heroku: /^(?:apps:destroy|pg:reset)\b/,
  crontab: /(?:^| )-r\b/,
};

export const DATA_DESTROYING_WORDS = [
  "drop",
  "truncate",
  "delete",
  "flush",
  "reset",
  "data-loss",
  "destroy",
  "down",
  "uninstall",
  "volume",
  "prune",
  "s3",
  "terminate",
  "gsutil",
  "crontab",
];

export function destroysData(invocation: Invocation): boolean {
  const program = programOf(invocation);
  const args = invocation.words.slice(1);
  if (args.some((arg) => /^--(?:dry-?run|help|preview-only)\b/.test(arg))) return false;
  // The client may run in a container, or on another machine.
  const isSql =
    SQL_CLIENT.test(program) ||
    (/^(?:docker|docker-compose|kubectl)$/.test(program) && args.some((arg) => SQL_CLIENT.test(arg)));
  if (isSql)
    return (
      !args.includes(":memory:") &&
      [...args, invocation.input ?? ""].some((text) => DESTROYING_SQL.test(text))
    );
  return Object.hasOwn(DESTROYING, program) && DESTROYING[program]?.test(args.join(" ")) === true;
}
