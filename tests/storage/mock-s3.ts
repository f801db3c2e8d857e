// A stand-in for S3 on loopback. It keeps objects in memory, and wants checksums as a bucket with Object Lock does.
import { createHash } from "node:crypto";
import { once } from "node:events";
import http from "node:http";
import type { AddressInfo } from "node:net";
import { onTestFinished } from "vitest";

export interface Request {
  method: string;
  key: string;
  query: URLSearchParams;
  headers: http.IncomingHttpHeaders;
  body: Buffer;
}

export interface Reply {
  status?: number;
  headers?: Record<string, unknown>;
  body?: string | Buffer;
}

export const refusal = (status, code, more = "", headers = {}): Reply => ({
  status,
  headers,
  body: `<Error><Code>${code}</Code>${more || "<Message>Refused</Message>"}</Error>`,
});

export const keysIn = ({ body }: Request) =>
  [...String(body).matchAll(/<Key>(.*?)<\/Key>/g)].map(([, key]) => key);

export async function startS3() {
  const objects = new Map<string, { body: Buffer; writer?: unknown }>();

  function list(query): Reply {
    const [prefix, after] = [query.get("prefix") ?? "", query.get("start-after") ?? ""];
    const entries = [...objects.keys()]
      .filter((key) => key.startsWith(prefix) && key > after)
      .sort()
      .map((key) => {
        const slash = query.has("delimiter") ? key.indexOf("/", prefix.length) : -1;
        if (slash >= 0) return `<CommonPrefixes><Prefix>${key.slice(0, slash + 1)}</Prefix></CommonPrefixes>`;
        const facts = `<Size>${objects.get(key).body.length}</Size><LastModified>2026-01-01T00:00:00Z</LastModified>`;
        return `<Contents><Key>${key}</Key>${facts}</Contents>`;
      });
    return { body: `<ListBucketResult>${[...new Set(entries)].join("")}</ListBucketResult>` };
  }

  function serve(request: Request): Reply {
    const { method, key, query, headers, body } = request;
    const hasDigest = headers["content-md5"] === createHash("md5").update(body).digest("base64");
    if ((method === "PUT" || query.has("delete")) && !hasDigest) return refusal(400, "InvalidRequest");
    if (query.has("list-type")) return list(query);
    if (query.has("uploads")) return { body: "<Result><UploadId>1</UploadId></Result>" };
    if (query.has("uploadId"))
      return { headers: { etag: "part" }, body: method === "POST" ? "<Result></Result>" : "" };
    if (method === "DELETE" || query.has("delete")) {
      for (const gone of method === "DELETE" ? [key] : keysIn(request)) objects.delete(gone);
      return method === "DELETE" ? { status: 204 } : { body: "<DeleteResult></DeleteResult>" };
    }
    const object = objects.get(key);
    if (method === "PUT") {
      if (object && headers["if-none-match"]) return refusal(412, "PreconditionFailed");
      objects.set(key, { body, writer: headers["x-amz-meta-lakeframe-writer"] });
      return {};
    }
    if (!object) return refusal(404, "NoSuchKey");
    return { body: object.body, headers: { "x-amz-meta-lakeframe-writer": object.writer ?? "" } };
  }

  const server = http.createServer(async (incoming, response) => {
    const url = new URL(incoming.url, "http://127.0.0.1");
    const request = {
      method: incoming.method,
      key: decodeURIComponent(url.pathname).split("/").slice(2).join("/"),
      query: url.searchParams,
      headers: incoming.headers,
      body: Buffer.concat(await incoming.toArray()),
    };
    store.requests.push(request);
    const reply = store.intercept(request) ?? serve(request);
    if (typeof reply === "string") return void incoming.socket.end(reply);
    response.writeHead(reply.status ?? 200, reply.headers as http.OutgoingHttpHeaders).end(reply.body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const { port } = server.address() as AddressInfo;
  const store = {
    port,
    objects,
    serve,
    requests: [] as Request[],
    /** May answer in the store's place. Text is sent as it is, and ends the connection. */
    intercept: (_: Request): Reply | string | undefined => undefined,
    settings: (more = {}) =>
      Object.fromEntries(
        Object.entries({
          endpoint: `http://127.0.0.1:${port}`,
          "endpoint.region": "us-east-1",
          "access.key": "hidden-id",
          "secret.key": "hidden-key",
          "path.style.access": true,
          "retry.interval": "1ms",
          ...more,
        }).map(([key, value]) => [`spark.hadoop.fs.s3a.${key}`, String(value)]),
      ),
  };
  return store;
}
