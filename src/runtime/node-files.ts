import { existsSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import { type Files, filesFrom } from "./protocol/rule-search";

/** Apart from `files.ts`, because `copydesk hook` needs it before it loads anything else. */
export const nodeFiles: Files = filesFrom({
  exists: existsSync,
  read: (path) => readFileSync(path, "utf8"),
  list: (path) => readdirSync(path),
  realPath: (path) => realpathSync(path),
});
