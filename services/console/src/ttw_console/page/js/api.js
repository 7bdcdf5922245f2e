// The console's server: reads through its relay, and changes through its Gradio API.
// Each gives {status, body}. Status 0 means that nothing came back.

const LOST = { status: 0, body: { detail: "the console cannot be reached" } };
const READ_LIMIT_MS = 30_000;

export const isOk = ({ status }) => status >= 200 && status < 300;
export const isLost = ({ status }) => status === 0 || status >= 500;
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const bearer = (run) => ({ Authorization: `Bearer ${run.token}` });

export async function get(url, headers) {
  try {
    const response = await fetch(url, { headers, signal: AbortSignal.timeout(READ_LIMIT_MS) });
    return { status: response.status, body: await response.json() };
  } catch {
    return LOST;
  }
}

export const read = (run, path = "") => get(`v1/runs/${run.id}${path}`, bearer(run));

/** A body that the console will not take is refused over HTTP, and not inside an answer. */
const isTurnedAway = ({ status }) => [408, 413, 429].includes(status);
const turnedAway = async (response) => ({ status: response.status, body: await response.json() });

/** A board and its files, as a form whose parts come in this order. */
export async function upload(order, files, run) {
  const body = new FormData();
  for (const part of [new Blob([JSON.stringify(order)]), ...files]) body.append("part", part, "part");
  try {
    const response = await fetch("boards", { method: "POST", body, headers: run ? bearer(run) : {} });
    return await (isTurnedAway(response) ? turnedAway(response) : response.json());
  } catch {
    // A browser also refuses to send a file that has changed since it was chosen.
    return { status: 0, body: { detail: "the files could not be sent; choose them again" } };
  }
}

/** Every built file in one archive, or null. */
export async function archive(run) {
  const response = await fetch(`built/${run.id}`, { headers: bearer(run) }).catch(() => null);
  return response?.ok ? response.blob().catch(() => null) : null;
}

function post(route, data) {
  const headers = { "Content-Type": "application/json" };
  return fetch(`gradio_api/${route}`, { method: "POST", headers, body: JSON.stringify({ data }) });
}

export async function call(name, ...data) {
  try {
    const response = await post(`run/${name}`, data);
    return isTurnedAway(response) ? await turnedAway(response) : (await response.json()).data[0];
  } catch {
    return LOST;
  }
}

/** A call that waits in Gradio's queue, and answers more than once. */
export async function* answers(name, ...data) {
  try {
    const { event_id: id } = await (await post(`call/${name}`, data)).json();
    for await (const message of messages(await fetch(`gradio_api/call/${name}/${id}`))) {
      if (message.event === "error") yield LOST;
      else if (message.event !== "heartbeat") yield JSON.parse(message.data)[0];
    }
  } catch {
    yield LOST;
  }
}

/** The run's event stream, pings included. EventSource could not send the token. */
export async function follow(run, after, signal) {
  const headers = { ...bearer(run), Accept: "text/event-stream" };
  const url = `v1/runs/${run.id}/events?narration=true&after=${after}`;
  return messages(await fetch(url, { headers, signal }));
}

async function* messages(response) {
  if (!response.ok) throw new Error(`the stream answered ${response.status}`);
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    const blocks = (rest + part.value).split(/\r?\n\r?\n/);
    rest = blocks.pop();
    for (const block of blocks) {
      yield Object.fromEntries([...block.matchAll(/(?:^|\n)(event|data): ?([^\r\n]*)/g)].map((m) => m.slice(1)));
    }
  }
}

/** A UUID. `crypto.randomUUID` is missing from pages served over plain HTTP. */
export function newKey() {
  const digits = [...crypto.getRandomValues(new Uint8Array(16))].map((n) => n.toString(16).padStart(2, "0"));
  return digits.join("").replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}
