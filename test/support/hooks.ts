import { removeTemporaryFolders } from "./environment.ts";
import { tidyUp } from "./tidy.ts";

/** In a parallel run, `beforeAll` and `afterAll` run for each file. */
export const mochaHooks: Mocha.RootHookObject = {
  beforeAll() {
    // Mocha would take no notice of it.
    process.on("unhandledRejection", (reason) => {
      throw reason;
    });
  },
  afterEach: tidyUp,
  // Mocha gives a worker only a second to exit.
  afterAll: removeTemporaryFolders,
};
