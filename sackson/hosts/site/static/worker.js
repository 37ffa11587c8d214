// A web worker that runs Python: Pyodide, with our package and the edition unpacked in it. inside.py answers the page's requests.

const BEAT_SIGNAL = 14;
const BEAT_MS = 250;

const post = (news) => postMessage(JSON.stringify(news));
const die = (error) => post({ died: String(error?.message ?? error) });

async function fetched(response) {
  const { ok, url, status } = await response;
  if (!ok) throw new Error(`${new URL(url).pathname} answered ${status}`);
  return response;
}

// Pyodide waits for ever if its WebAssembly is missing, or is served as another type, as some course sites do.
const instantiateStreaming = WebAssembly.instantiateStreaming;
WebAssembly.instantiateStreaming = async (coming, imports) => {
  try {
    const response = await fetched(coming);
    if (response.headers.get("content-type") === "application/wasm") return await instantiateStreaming(response, imports);
    return await WebAssembly.instantiate(await response.arrayBuffer(), imports);
  } catch (error) {
    die(error);
    throw error;
  }
};

/** Python reads this as it runs, to see if a signal has come. Shared memory would need headers that few hosts send. */
function metronome() {
  let due = 0;
  return {
    get 0() {
      const now = Date.now();
      if (Math.abs(now - due) < BEAT_MS) return 0;
      due = now;
      return BEAT_SIGNAL;
    },
    set 0(handled) {},
  };
}

async function started({ runtime, bundle }) {
  const [{ loadPyodide }, engine, library, code] = await Promise.all([
    import(`${runtime}pyodide.js`),
    import(`${runtime}pyodide.asm.js`),
    ...[`${runtime}python_stdlib.zip`, bundle].map(async (address) => (await fetched(fetch(address))).blob()),
  ]);
  const pyodide = await loadPyodide({
    indexURL: runtime, createPyodideModule: engine.default, stdLibURL: URL.createObjectURL(library),
  });
  pyodide.unpackArchive(await code.arrayBuffer(), "zip");
  const answer = pyodide.pyimport("sackson.hosts.site.inside").start((text) => postMessage(text), BEAT_SIGNAL);
  pyodide.setInterruptBuffer(metronome());
  return answer;
}

let answer = null;
onmessage = async ({ data }) => {
  try {
    if (answer) return postMessage(`{"reply":${answer(data)}}`);
    answer = await started(JSON.parse(data));
    post({ reply: {} });
  } catch (error) {
    die(error);
  }
};
