const tidyUps: (() => unknown)[] = [];

/** Runs before the test's server stops. A client that is left alone would go on reconnecting. */
export const afterThisTest = (tidy: () => unknown): void => void tidyUps.push(tidy);

export async function tidyUp(): Promise<void> {
  for (const tidy of tidyUps.splice(0).reverse()) await tidy();
}
