/** Stores uploaded files in IndexedDB, or in memory if IndexedDB rejects them. */

const STORE_NAME = "files";

export class FileStore {
  /** @type {Map<string, ArrayBuffer>} */
  #memoryFallback = new Map();

  /**
   * @param {string} id
   * @param {ArrayBuffer} bytes
   * @returns {Promise<boolean>} whether the file was persisted
   */
  async saveFile(id, bytes) {
    this.#memoryFallback.set(id, bytes);
    const isStored = (await runTransaction("readwrite", (store) => store.put(bytes, id))) !== undefined;
    if (isStored) this.#memoryFallback.delete(id);
    return isStored;
  }

  /**
   * @param {string} id
   * @returns {Promise<ArrayBuffer | undefined>}
   */
  async readFile(id) {
    return this.#memoryFallback.get(id) ?? (await runTransaction("readonly", (store) => store.get(id)));
  }

  /** @param {string} id */
  async removeFile(id) {
    this.#memoryFallback.delete(id);
    await runTransaction("readwrite", (store) => store.delete(id));
  }
}

/**
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => IDBRequest} createRequest
 * @returns {Promise<any>} undefined if the transaction fails
 */
function runTransaction(mode, createRequest) {
  return new Promise((resolve, reject) => {
    const openRequest = indexedDB.open("genmodel");
    openRequest.onupgradeneeded = () => openRequest.result.createObjectStore(STORE_NAME);
    openRequest.onerror = reject;
    openRequest.onsuccess = () => {
      const transaction = openRequest.result.transaction(STORE_NAME, mode);
      const request = createRequest(transaction.objectStore(STORE_NAME));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = reject;
      openRequest.result.close();
    };
  }).catch(() => undefined);
}
