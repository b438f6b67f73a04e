/** Calls that come while `work` runs lead to one more run after it, and never to a queue. */
export function oneAtATime(work: () => Promise<void>): () => void {
  let state: "idle" | "running" | "due" = "idle";
  return function request(): void {
    if (state !== "idle") return void (state = "due");
    state = "running";
    void work().finally(() => {
      const isDue = state === "due";
      state = "idle";
      if (isDue) request();
    });
  };
}
