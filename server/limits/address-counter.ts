/** How many of something each address holds at present. */
export class AddressCounter {
  total = 0;
  private readonly counts = new Map<string, number>();

  of(address: string): number {
    return this.counts.get(address) ?? 0;
  }

  /** Returns a function that gives it back. */
  take(address: string): () => void {
    this.add(address, 1);
    return () => this.add(address, -1);
  }

  private add(address: string, change: number): void {
    const count = this.of(address) + change;
    this.total += change;
    if (count > 0) this.counts.set(address, count);
    else this.counts.delete(address);
  }
}
