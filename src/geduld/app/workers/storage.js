/**
 * Keeps one folder of Python's file system in IndexedDB. SQLite works on the files in memory, and
 * `save` writes the pieces that have changed in one transaction, so a save costs the same however
 * large the database is, and is stored whole or not at all.
 *
 * Each save leaves a new stamp. A tab that finds another's stamp is out of date, and writes nothing.
 */

/** @typedef {"saved" | "full" | "refused" | "displaced"} Outcome */
/** @typedef {{stamp: string, sizes: Record<string, number>}} Header */

const PIECE = 16_384;
const STORE = "files";
const HEADER = "header";
/** The pauses between attempts to read. Safari's storage often fails once and then works. */
const PAUSES_MS = [100, 400, 1500];
/** Safari may also never answer a request to open. */
const OPENING_MS = 5000;

export class FolderStorage {
  #name;
  /** @type {string | undefined} The stamp that this tab last read or wrote. */
  #stamp;
  /** @type {Promise<IDBDatabase> | undefined} */
  #database;
  /** @type {Map<string, Set<number>>} For each file, the pieces that are not saved yet. */
  #changed = new Map();
  /** @type {any} The folder's node in Emscripten's file system. */
  #folder;

  /** @param {string} name */
  constructor(name) {
    this.#name = name;
  }

  /** Whether `load` has succeeded. Otherwise nothing is written over files that may be there. */
  get isRead() {
    return this.#stamp !== undefined;
  }

  /** @returns {Promise<Map<string, Uint8Array>>} The files. Rejects if several attempts fail. */
  async load() {
    const read = async (/** @type {IDBObjectStore} */ store) => {
      /** @type {Header} */
      const { stamp, sizes } = (await result(store.get(HEADER))) ?? { stamp: "", sizes: {} };
      const files = new Map();
      for (const [name, size] of Object.entries(sizes)) {
        const content = new Uint8Array(size);
        for (const { index, bytes } of await result(store.getAll(piecesOf(name, 0))))
          content.set(bytes.subarray(0, size - index * PIECE), index * PIECE);
        files.set(name, content);
      }
      return { stamp, files };
    };
    const attempt = () => this.#transact("readonly", read);
    let loading = attempt();
    for (const pause of PAUSES_MS) loading = loading.catch(() => sleep(pause).then(attempt));
    const { stamp, files } = await loading;
    this.#stamp = stamp;
    return files;
  }

  /**
   * Lay the files out in a folder, and note what is written there from now on.
   * @param {any} FS Emscripten's file system.
   * @param {string} path
   * @param {Map<string, Uint8Array>} files
   */
  mount(FS, path, files) {
    FS.mkdirTree(path);
    for (const [name, content] of files) FS.writeFile(`${path}/${name}`, content, { canOwn: true });
    files.clear();
    this.#folder = FS.lookupPath(path).node;
    const { node, stream } = FS.filesystems.MEMFS.ops_table.file;
    const [write, setattr] = [stream.write, node.setattr];
    stream.write = (/** @type {any[]} */ ...call) => {
      const [{ node: file }, , , length, position] = call;
      this.#note(file, Math.min(position, file.usedBytes), position + length);
      return write(...call);
    };
    node.setattr = (/** @type {any} */ file, /** @type {{size?: number}} */ wanted) => {
      if (wanted.size !== undefined) this.#note(file, file.usedBytes, wanted.size);
      return setattr(file, wanted);
    };
  }

  /** @returns {Promise<Outcome>} What cannot be saved now is tried again with the next save. */
  async save() {
    if (this.#changed.size === 0) return "saved";
    // Safari drops the connections of a page that has been in the background.
    return this.#write().catch(() => this.#write().catch(causeOf));
  }

  /** @returns {Promise<Outcome>} */
  async #write() {
    /** @type {Map<string, Set<number>>} */
    let taken = new Map();
    const stamp = crypto.getRandomValues(new Uint32Array(4)).join("-");
    try {
      const outcome = await this.#transact("readwrite", async (store) => {
        /** @type {Header | undefined} */
        const header = await result(store.get(HEADER));
        if (header && header.stamp !== this.#stamp) return "displaced";
        const files = this.#files();
        // A file is missing if it is new or renamed, or if the browser has cleared its storage.
        for (const file of files)
          if (header?.sizes[file.name] === undefined) this.#note(file, 0, file.usedBytes);
        [taken, this.#changed] = [this.#changed, new Map()];
        const sizes = Object.fromEntries(files.map((file) => [file.name, file.usedBytes]));
        for (const [name, before] of Object.entries(header?.sizes ?? {})) {
          const size = sizes[name] ?? 0;
          if (size < before) store.delete(piecesOf(name, Math.ceil(size / PIECE)));
        }
        for (const file of files) putPieces(store, file, taken.get(file.name) ?? []);
        store.put({ stamp, sizes }, HEADER);
        return "saved";
      });
      if (outcome === "saved") this.#stamp = stamp;
      return outcome;
    } catch (error) {
      for (const [name, pieces] of taken)
        this.#changed.set(name, new Set([...pieces, ...(this.#changed.get(name) ?? [])]));
      throw error;
    }
  }

  /** @returns {any[]} SQLite builds its shared-memory file anew at every start. */
  #files() {
    return Object.values(this.#folder.contents).filter(({ name }) => !name.endsWith("-shm"));
  }

  /** @param {any} file @param {number} start @param {number} end */
  #note(file, start, end) {
    if (file.parent !== this.#folder) return;
    const pieces = this.#changed.get(file.name) ?? new Set();
    for (let index = Math.floor(start / PIECE); index * PIECE < end; index++) pieces.add(index);
    this.#changed.set(file.name, pieces);
  }

  /**
   * @template Answer
   * @param {IDBTransactionMode} mode
   * @param {(store: IDBObjectStore) => Promise<Answer>} work
   * @returns {Promise<Answer>} Once the transaction is on the disk.
   */
  async #transact(mode, work) {
    /** @type {IDBTransaction | undefined} */
    let transaction;
    try {
      this.#database ??= connect(this.#name);
      transaction = (await this.#database).transaction(STORE, mode, { durability: "strict" });
      return (await Promise.all([work(transaction.objectStore(STORE)), ended(transaction)]))[0];
    } catch (error) {
      transaction?.db.close();
      this.#database = undefined;
      abort(transaction);
      throw error;
    }
  }
}

/** @param {IDBObjectStore} store @param {any} file @param {Iterable<number>} indices */
function putPieces(store, { name, contents, usedBytes }, indices) {
  for (const index of indices) {
    const [start, end] = [index * PIECE, Math.min((index + 1) * PIECE, usedBytes)];
    if (start < end) store.put({ index, bytes: contents.slice(start, end) }, [name, index]);
  }
}

/** @param {string} name @param {number} first */
function piecesOf(name, first) {
  return IDBKeyRange.bound([name, first], [name, Infinity]);
}

/** @param {string} name @returns {Promise<IDBDatabase>} */
async function connect(name) {
  const request = indexedDB.open(name, 1);
  request.onupgradeneeded = () => request.result.createObjectStore(STORE);
  const opening = result(request);
  const database = await Promise.race([opening, sleep(OPENING_MS)]);
  if (!database) {
    opening.then((late) => late.close()).catch(() => {});
    throw new DOMException("The storage does not answer.", "TimeoutError");
  }
  database.onversionchange = () => database.close();
  return database;
}

/** @param {number} milliseconds @returns {Promise<undefined>} */
function sleep(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** @template Value @param {IDBRequest<Value>} request @returns {Promise<Value>} */
function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @param {IDBTransaction} transaction */
function ended(transaction) {
  return new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
}

/** @param {IDBTransaction | undefined} transaction */
function abort(transaction) {
  try {
    transaction?.abort();
  } catch {
    // It has ended already.
  }
}

/** @param {unknown} error @returns {Outcome} */
function causeOf(error) {
  return error instanceof DOMException && error.name === "QuotaExceededError" ? "full" : "refused";
}
