import { createVSIX } from "@vscode/vsce";
import { ROOT, VSIX } from "./paths";

void createVSIX({
  cwd: ROOT,
  packagePath: VSIX,
  dependencies: false,
  // The project has no public address for the README's links to point to.
  allowMissingRepository: true,
  rewriteRelativeLinks: false,
});
