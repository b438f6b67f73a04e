import { parentPort, workerData } from "node:worker_threads";
import { ADAPTERS } from "../agents";
import { rulesFrom } from "../engine/slow-work";
import { replayShare } from "../runtime/replay/replay";
import type { ReplayTask } from "../runtime/replay/thread";

// The entry point of a replay's second thread. It is here because the runtime does not know the adapters.

const { rules, masks, nudges, sessions, share, since, folder } = workerData as ReplayTask;
const cancel = new AbortController();
parentPort?.on("message", () => cancel.abort());

const options = { adapters: ADAPTERS, configDir: "", since, folder, signal: cancel.signal };
const entries = { rules: rulesFrom(rules), masks: rulesFrom(masks), nudges };
void replayShare(entries, sessions, options, share).then(({ tally }) => parentPort?.postMessage(tally));
