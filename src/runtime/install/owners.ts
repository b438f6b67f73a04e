import { readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { sha256, writePrivate } from "../files";
import { ownFolder } from "../protocol/places";

// The command and any number of editors share one installation. Each leaves a file, so that removing one
// extension does not disconnect the others.

export const COMMAND_OWNER = "command";

const OWNERS_VERSION = 1;

const ownersFolder = (configDir: string): string => join(ownFolder(configDir), "runtime", ".owners");
const pathOf = (configDir: string, owner: string): string =>
  join(ownersFolder(configDir), sha256(owner).slice(0, 32));

export function addOwner(configDir: string, owner: string): Promise<void> {
  return writePrivate(pathOf(configDir, owner), JSON.stringify({ version: OWNERS_VERSION, owner }));
}

export async function hasOwners(configDir: string): Promise<boolean> {
  return (await readdir(ownersFolder(configDir)).catch(() => [])).length > 0;
}

/** Says whether that was the last owner. */
export async function removeOwner(configDir: string, owner: string): Promise<boolean> {
  const wasOwner = await rm(pathOf(configDir, owner)).then(
    () => true,
    () => false,
  );
  return wasOwner && !(await hasOwners(configDir));
}
