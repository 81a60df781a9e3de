/** From Go's wasm_exec.js. */
declare class Go {
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}

/** What a worker replies; see wasm/worker. `died` and `unloaded` come from the scripts around it. */
interface Reply {
  progress?: string;
  answer?: string;
  fault?: string;
  died?: string;
  /** Why the worker's program could not be downloaded, in words for the visitor. */
  unloaded?: string;
  alive?: boolean;
}

interface Window {
  /** What Go calls; see wasm/internal/browser. */
  engram: Record<string, Function>;
  /** What the worker's Go calls once it can take messages. */
  serve(receive: (message: unknown) => void): void;
}
