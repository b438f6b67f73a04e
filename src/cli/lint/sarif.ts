import { isAbsolute } from "node:path";
import { pathToFileURL } from "node:url";
import type { Location, Log, Notification, Region, ReportingDescriptor, Result } from "sarif";
import { version } from "../../../package.json";
import { locate } from "./located";
import type { Reporter } from "./reporter";

const SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

/** One SARIF 2.1.0 log. It quotes no line of a file, since that could hold a secret. */
export function sarifReporter(nameOf: (path: string) => string): Reporter {
  const rules = new Map<string, ReportingDescriptor>();
  const results: Result[] = [];
  const notifications: Notification[] = [];
  const locationOf = (path: string, region: Region): Location => ({
    physicalLocation: { artifactLocation: { uri: uriOf(nameOf(path)) }, region },
  });
  return {
    checked({ name = "stdin", path, verdict }) {
      for (const { rule: id, action, message, reason, from, to } of locate(verdict)) {
        rules.set(id, { id, shortDescription: { text: reason ?? id } });
        const region = {
          startLine: from.line,
          startColumn: from.column,
          endLine: to.line,
          endColumn: to.column,
        };
        results.push({
          ruleId: id,
          level: action === "warn" ? "warning" : "error",
          message: { text: message },
          locations: [path ? locationOf(path, region) : { logicalLocations: [{ name }] }],
        });
      }
      return [];
    },
    problem({ severity, file, line, column, message }) {
      const locations = [locationOf(file, { startLine: line, startColumn: column })];
      notifications.push({ level: severity, message: { text: message }, locations });
      return [];
    },
    failure(message) {
      notifications.push({ level: "error", message: { text: message } });
      return [];
    },
    end() {
      const executionSuccessful = notifications.every(({ level }) => level !== "error");
      const log: Log = {
        $schema: SCHEMA,
        version: "2.1.0",
        runs: [
          {
            tool: { driver: { name: "Copydesk", version, rules: [...rules.values()] } },
            invocations: [{ executionSuccessful, toolExecutionNotifications: notifications }],
            columnKind: "utf16CodeUnits",
            results,
          },
        ],
      };
      return [JSON.stringify(log)];
    },
  };
}

/** On Windows, a file on another drive has no relative path. */
function uriOf(name: string): string {
  return isAbsolute(name) ? pathToFileURL(name).href : name.split("/").map(encodeURIComponent).join("/");
}
