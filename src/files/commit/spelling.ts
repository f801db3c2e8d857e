// On a disk that ignores case, `c=us` and `c=US` are one folder, and its name is all that holds the value. The second
// then has its letters escaped, which Spark reads as the same value.
import fs from "node:fs/promises";
import { AnalysisException, showValue } from "../../errors/index.js";
import { guarded, type Location, NULL_PARTITION, percentEncoded } from "../../storage/index.js";

function folded(name: string): string {
  return name.normalize().toUpperCase().toLowerCase();
}

function escapeLetters(text: string): string {
  return text.replace(/%..|[a-z]/gi, (piece) => (piece.length > 1 ? piece : percentEncoded(piece)));
}

function spellingsOf(folder: string): string[] {
  const [column, value] = folder.split("=");
  const escaped = value === NULL_PARTITION ? value : escapeLetters(value);
  return [folder, `${column}=${escaped}`, `${escapeLetters(column)}=${escaped}`];
}

/** The path below `location` for each partition, such as `a=1/b=x/`. `staging` is on the same disk. */
export async function spellPartitions(
  { storage, path }: Location,
  partitions: readonly (readonly string[])[],
  staging: string,
): Promise<string[]> {
  if (storage.objectStore) return partitions.map((folders) => [...folders, ""].join("/"));
  /** For each folder, the names in it by their folded form. */
  const taken = new Map<string, Map<string, string[]>>();

  function areOneName(name: string, twin: string): Promise<boolean> {
    return guarded("write", staging, async () => {
      const probe = await fs.mkdtemp(`${staging}/probe-`);
      await fs.mkdir(`${probe}/${twin}`);
      return (await storage.stat(`${probe}/${name}`)) !== undefined;
    });
  }

  async function spell(parent: string, folder: string): Promise<string> {
    const names = taken.get(parent) ?? new Map<string, string[]>();
    const twinsOf = (name: string): string[] => names.get(folded(name)) ?? [];
    const take = (name: string): unknown => names.set(folded(name), [...twinsOf(name), name]);
    if (!taken.has(parent)) (await storage.listNames(`${path}/${parent}`)).forEach(take);
    taken.set(parent, names);
    const spellings = spellingsOf(folder);
    const used = spellings.find((name) => twinsOf(name).includes(name));
    if (used) return used;
    for (const name of spellings) {
      const [twin] = twinsOf(name);
      if (twin !== undefined && (await areOneName(name, twin))) continue;
      take(name);
      return name;
    }
    throw new AnalysisException(
      "INVALID_PARTITION_VALUE",
      `This disk cannot tell the folder ${showValue(folder)} from ${showValue(twinsOf(folder)[0])}. Spell the values alike, or use format("delta").`,
    );
  }

  const paths: string[] = [];
  for (const folders of partitions) {
    let parent = "";
    for (const folder of folders) parent += `${await spell(parent, folder)}/`;
    paths.push(parent);
  }
  return paths;
}
