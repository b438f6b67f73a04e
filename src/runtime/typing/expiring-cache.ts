/** Keeps the result for each folder for a while. */
export class ExpiringCache<Value> {
  private readonly entries = new Map<string, { readonly until: number; readonly value: Promise<Value> }>();

  constructor(private readonly keptMs: number) {}

  get(folder: string, load: () => Promise<Value>): Promise<Value> {
    const now = Date.now();
    for (const [key, { until }] of this.entries) if (until <= now) this.entries.delete(key);
    const entry = this.entries.get(folder) ?? { until: now + this.keptMs, value: load() };
    this.entries.set(folder, entry);
    return entry.value;
  }
}
