// What a set of events means, worked out by sorting them all and playing them one by one.

export interface ModelEvent {
  id: number;
  seq: number;
  /** After an edit by hand, an R is a row as it then stood, and an E is that row's end. */
  op: "U" | "D" | "T" | "R" | "E";
  deleted?: boolean;
  a: number | null;
  b: { x: number | null; y: number | null } | null;
}

export interface ModelOptions {
  storedAsScdType?: 1 | 2;
  ignoreNullUpdates?: boolean;
  softDelete?: string;
  trackHistoryColumnList?: string[];
  trackHistoryExceptColumnList?: string[];
}

function overlay(older: any, newer: any): any {
  if (newer === null) return older ?? null;
  if (typeof newer !== "object") return newer;
  return Object.fromEntries(
    Object.entries(newer).map(([name, value]) => [name, overlay(older?.[name], value)]),
  );
}

function rowAfter(row: any, { op, a, b, deleted }: ModelEvent, options: ModelOptions) {
  if (op === "T" || op === "E") return undefined;
  if (op === "R") return options.softDelete ? { a, b, deleted } : { a, b };
  if (op === "D") return options.softDelete && row ? { ...row, deleted: true } : undefined;
  const values = options.ignoreNullUpdates && !row?.deleted ? overlay(row, { a, b }) : { a, b };
  return options.softDelete ? { ...values, deleted: false } : values;
}

function trackedPart(row: any, options: ModelOptions) {
  const tracked =
    options.trackHistoryColumnList ??
    ["a", "b"].filter((name) => !options.trackHistoryExceptColumnList?.includes(name));
  return JSON.stringify([...tracked, "deleted"].map((name) => row[name]));
}

/** `existing` rows are older than every event. */
export function expectedRows(
  events: ModelEvent[],
  options: ModelOptions,
  existing: Pick<ModelEvent, "id" | "a" | "b">[] = [],
) {
  const sorted = [
    ...existing.map((row) => ({ ...row, op: "U", seq: null })),
    // A truncation spares the events of its own sequence.
    ...[...events].sort((p, q) => p.seq - q.seq || Number(q.op === "T") - Number(p.op === "T")),
  ] as ModelEvent[];
  const ids = new Set(sorted.filter(({ op }) => op !== "T").map(({ id }) => id));
  return [...ids].flatMap((id) => {
    let row: any;
    const history: any[] = [];
    for (const event of sorted.filter((it) => it.id === id || it.op === "T")) {
      const next = rowAfter(row, event, options);
      if (row && next && event.op !== "R" && trackedPart(row, options) === trackedPart(next, options))
        Object.assign(history.at(-1), next);
      else {
        if (row) history.at(-1).__END_AT = event.seq;
        if (next) history.push({ id, ...next, __START_AT: event.seq, __END_AT: null });
      }
      row = next;
    }
    return options.storedAsScdType === 2 ? history : row ? [{ id, ...row }] : [];
  });
}

/** What a hand does to a row: gives it these values, or with null deletes it. */
export type Edit = (row: any) => object | null;

function supplied(own: any, value: any): any {
  if (own === null || value === null) return null;
  if (typeof own !== "object") return value;
  return Object.fromEntries(Object.keys(own).map((name) => [name, supplied(own[name], value[name])]));
}

function changesOf(row: any, edit: Edit) {
  const values = edit(row);
  const differs = ([name, value]) => JSON.stringify(row[name]) !== JSON.stringify(value);
  return values && Object.fromEntries(Object.entries(values).filter(differs));
}

/** One key's events, as an edit of its rows between `before` and `after` leaves them. */
function editedTimeline(
  before: ModelEvent[],
  after: ModelEvent[],
  options: ModelOptions,
  edit: Edit,
): ModelEvent[] {
  const rows = expectedRows(before, options).map((row) => ({ row, changes: changesOf(row, edit) }));
  if (rows.every(({ changes }) => changes && Object.keys(changes).length === 0)) return [...before, ...after];
  const highest = Math.max(...before.map(({ seq }) => seq));
  const ownerOf = (seq: number) => rows.findLast(({ row }) => row.__START_AT <= seq) ?? rows[0];
  const outranked = (events: ModelEvent[]) =>
    events.flatMap((event) => {
      if (event.seq > highest) return event;
      const { changes } = ownerOf(event.seq);
      return changes ? { ...event, ...changes } : [];
    });
  if (options.storedAsScdType !== 2) return outranked([...before, ...after]);

  const standing = rows.flatMap(({ row, changes }): ModelEvent[] => {
    const [start, end] = [row.__START_AT, row.__END_AT ?? Infinity];
    if (!changes) return [{ ...row, op: "E", seq: start }];
    const now = { ...row, ...changes };
    const valuesOf = (event: ModelEvent) =>
      options.ignoreNullUpdates
        ? { a: supplied(event.a, now.a), b: supplied(event.b, now.b), ...changes }
        : { a: now.a, b: now.b };
    const within = before.filter(({ seq }) => start < seq && seq < end);
    return [{ ...now, op: "R", seq: start }, ...within.map((event) => ({ ...event, ...valuesOf(event) }))];
  });
  const isInRow = ({ seq }: ModelEvent) =>
    rows.some(({ row }) => row.__START_AT <= seq && seq < (row.__END_AT ?? Infinity));
  return [...standing, ...before.filter((event) => !isInRow(event)), ...outranked(after)];
}

/** The rows after some events, an edit by hand of each row, and more events, none of which is among the first. */
export function expectedAfterEdit(
  before: ModelEvent[],
  edit: Edit,
  after: ModelEvent[],
  options: ModelOptions,
) {
  const ids = new Set([...before, ...after].map(({ id }) => id));
  return [...ids].flatMap((id) => {
    const [early, late] = [before, after].map((events) => events.filter((event) => event.id === id));
    return expectedRows(editedTimeline(early, late, options, edit), options);
  });
}
