import { parentPort } from "node:worker_threads";
import { runSlowTask, type SlowTask } from "../../engine/slow-work";
import { deadline } from "../deadline";

// The entry point of a thread that runs slow rules.

parentPort?.on("message", (task: SlowTask) => {
  void runSlowTask(task, deadline).then((result) => parentPort?.postMessage(result));
});
