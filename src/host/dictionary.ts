import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import type { AssistPorts } from "../core/assist/assist";
import { Dictionary } from "../core/assist/dictionary";
import { deadline } from "./deadline";

/** The dictionary loads on first use, from the file that the build puts beside the bundles. */
export function createAssistPorts(bundleFolder = __dirname): AssistPorts {
  let loading: Promise<Dictionary> | undefined;
  const load = async (): Promise<Dictionary> =>
    new Dictionary(gunzipSync(await readFile(join(bundleFolder, "dictionary.txt.gz"))).toString());
  return { deadline, dictionary: () => (loading ??= load()) };
}
