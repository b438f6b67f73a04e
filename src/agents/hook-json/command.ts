/** Finds the installed `copydesk hook` in a hook, or in the text of a settings file. */
export const HOOK_COMMAND = /copydesk[\\/]+bin[\\/]+copydesk(?:\.cmd)?['"]?[\s,"]+hook\b/;
