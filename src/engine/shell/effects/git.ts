import type { Arguments } from "../arguments";
import { type GitCommand, gitCommandOf } from "../git";
import type { Invocation } from "../invocation";

// What git can do that is hard to undo.

/** Variables by which hook managers are switched off. */
const HOOK_SWITCHES: Readonly<Record<string, RegExp>> = {
  HUSKY: /^0$/,
  HUSKY_SKIP_HOOKS: /^(?:1|true)$/,
  LEFTHOOK: /^(?:0|false)$/,
  SKIP: /./,
  SKIP_SIMPLE_GIT_HOOKS: /^(?:1|true)$/,
  OVERCOMMIT_DISABLE: /^1$/,
};
const RUNS_HOOKS = ["commit", "push", "merge", "rebase"];

/** The command, unless it is a dry run or asks for help. */
function realGitCommand(invocation: Invocation): GitCommand | undefined {
  const command = gitCommandOf(invocation);
  return command && !hasFlag(command, "--dry-run", "--help", "-h") ? command : undefined;
}

function hasFlag({ flags }: Arguments, ...wanted: string[]): boolean {
  return wanted.some((flag) => flags.includes(flag));
}

export function forcesPush(invocation: Invocation): boolean {
  const command = realGitCommand(invocation);
  if (command?.subcommand !== "push") return false;
  return (
    hasFlag(command, "--force", "--mirror") || command.operands.some((refspec) => refspec.startsWith("+"))
  );
}

export function skipsHooks(invocation: Invocation): boolean {
  const command = realGitCommand(invocation);
  if (!command) return false;
  const { subcommand, operands, globalOptions } = command;
  if (subcommand === "config")
    return /^(?:set )?core\.hookspath (?:\/dev\/null|nul|)$/i.test(operands.join(" "));
  if (!RUNS_HOOKS.includes(subcommand)) return false;
  return (
    hasFlag(command, "--no-verify") ||
    globalOptions.some((option) => /^core\.hookspath=/i.test(option)) ||
    Object.entries(HOOK_SWITCHES).some(([name, off]) => off.test(invocation.variables[name] ?? ""))
  );
}

export function discardsWork(invocation: Invocation): boolean {
  const command = realGitCommand(invocation);
  if (!command || hasFlag(command, "--patch")) return false;
  const { operands, paths } = command;
  const isForced = hasFlag(command, "--force");
  switch (command.subcommand) {
    case "reset":
      return hasFlag(command, "--hard", "--merge");
    case "clean":
      return (
        !hasFlag(command, "-i", "--interactive") &&
        (isForced || command.globalOptions.some((option) => /requireforce/i.test(option)))
      );
    case "checkout":
      // Taking one side of a conflict loses nothing that is not committed.
      if (hasFlag(command, "--ours", "--theirs", "-b", "-B", "--orphan", "-t", "--track") && !isForced)
        return false;
      return isForced || paths.length > 0 || operands.length > 1 || operands.some(looksLikePath);
    case "restore":
      if (operands.length === 0 && !hasFlag(command, "--pathspec-from-file")) return false;
      return hasFlag(command, "--worktree") || !hasFlag(command, "--staged", "--ours", "--theirs");
    case "switch":
      return isForced || hasFlag(command, "--discard-changes");
    case "stash":
      return operands[0] === "drop" || operands[0] === "clear";
    case "worktree":
      return operands[0] === "remove" && isForced;
    case "rm":
      return (
        isForced && !hasFlag(command, "--cached") && operands.some((path) => /^(?:\.\/?|\*|:\/)$/.test(path))
      );
    case "checkout-index":
      return hasFlag(command, "-f", "--force");
    case "read-tree":
      return hasFlag(command, "--reset") && hasFlag(command, "-u");
    default:
      return false;
  }
}

/** No branch starts with a dot or a colon, or holds a star, and few end as a source file does. */
function looksLikePath(word: string): boolean {
  return /^[.:]|\*|\/$|\.(?:[cm]?[jt]sx?|py|go|rs|java|rb|php|c|h|cpp|cs|css|html|json|ya?ml|toml|md|lock|txt|sh)$/.test(
    word,
  );
}

export function deletesHistory(invocation: Invocation): boolean {
  const command = realGitCommand(invocation);
  if (!command) return false;
  const { operands } = command;
  switch (command.subcommand) {
    case "branch":
      return hasFlag(command, "-D") || (hasFlag(command, "--delete") && hasFlag(command, "--force"));
    case "push":
      return hasFlag(command, "--delete", "--prune") || operands.some((refspec) => /^:./.test(refspec));
    case "filter-branch":
    case "filter-repo":
      return !hasFlag(command, "--analyze");
    case "reflog":
      return (operands[0] === "expire" || operands[0] === "delete") && !hasFlag(command, "-n");
    case "gc":
      return hasFlag(command, "--prune=now", "--prune=all");
    case "prune":
      return !hasFlag(command, "-n");
    case "update-ref":
      return hasFlag(command, "-d");
    default:
      return false;
  }
}
