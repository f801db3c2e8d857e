import { vi } from "vitest";
import { LocalStorage } from "../../src/storage/local.js";

const METHODS = [
  "list",
  "listNames",
  "stat",
  "read",
  "putIfAbsent",
  "put",
  "delete",
  "deleteFolder",
  "withStaging",
  "publish",
] as const;

/** Fails the call of this number, before or after it takes effect, and every later one: the disk stays full. */
export function failFrom(number: number, moment: "before" | "after") {
  const calls = { count: 0 };
  const full = () => Object.assign(new Error("ENOSPC: no space left on device"), { code: "ENOSPC" });
  for (const method of METHODS) {
    const real = LocalStorage.prototype[method] as (...args: unknown[]) => Promise<unknown>;
    vi.spyOn(LocalStorage.prototype, method).mockImplementation(async function (...args) {
      const own = calls.count++;
      if (own > number || (own === number && moment === "before")) throw full();
      const result = await real.apply(this, args);
      if (own === number) throw full();
      return result;
    } as never);
  }
  return calls;
}
