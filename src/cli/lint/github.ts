import { oneLine } from "../../engine/text/quote";
import { locate } from "./located";
import type { Reporter } from "./reporter";

type Properties = Readonly<Record<string, string | number | undefined>>;

/** Workflow commands, which GitHub Actions shows as annotations. `nameOf` gives a file's path in the repository. */
export function githubReporter(nameOf: (path: string) => string): Reporter {
  return {
    checked: ({ name, path, verdict }) =>
      locate(verdict).map(({ rule, action, message, from, to }) => {
        const level = action === "warn" ? "warning" : "error";
        const title = `Copydesk: ${rule}`;
        if (!path) return command(level, { title }, `${name ?? "stdin"}:${from.line}: ${message}`);
        // GitHub takes columns only for an annotation on one line.
        const columns = from.line === to.line ? { col: from.column, endColumn: to.column } : {};
        return command(
          level,
          { file: nameOf(path), line: from.line, endLine: to.line, ...columns, title },
          message,
        );
      }),
    problem: ({ severity, file, line, column, message }) => [
      command(severity, { file: nameOf(file), line, col: column, title: "Copydesk" }, message),
    ],
    failure: (message) => [command("error", { title: "Copydesk" }, message)],
  };
}

function command(level: string, properties: Properties, message: string): string {
  const list = Object.entries(properties).map(
    ([key, value]) => `${key}=${String(value).replace(/[%:,\p{Cc}]/gu, encodeURIComponent)}`,
  );
  return `::${level} ${list.join(",")}::${oneLine(message).replaceAll("%", "%25")}`;
}
