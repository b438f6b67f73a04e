import { Option } from "commander";
import { AGENTS } from "../agents/installers";

/** `--agent NAME`, for one of the agents that can be connected. */
export function agentOption(description: string): Option {
  return new Option("--agent <name>", description).choices(AGENTS.map(({ name }) => name));
}
