// Lets Node run TypeScript. Under tsx, which names every closure as it is made, the rules run at half their speed.
import "@oxc-node/core/register";

// Mocha would otherwise `require` the tests, which fails on Node 20 and hides the cause of any other failure.
Object.defineProperty(process.features, "require_module", { value: false });
