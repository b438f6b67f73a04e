import type { State } from "./state";

/** How a route was last seen in its agent. Files cannot tell, since a policy can also come from a server. */
export type RouteState = "working" | "restricted" | "silent" | "unsupported";

export async function recordRouteState(state: State, route: string, seen: RouteState): Promise<void> {
  await state.set("routes", route, seen);
}

export async function lastRouteState(state: State, route: string): Promise<RouteState | undefined> {
  return (await state.get("routes", route)) as RouteState | undefined;
}
