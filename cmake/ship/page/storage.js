// The player's files. The game reads and writes them in memory, and each is copied to IndexedDB as it changes.
class PlayerFiles {
  // `onRefusal` is called whenever the browser won't store something.
  constructor(name, onRefusal) {
    this.name = `windup/${name}`;
    this.onRefusal = onRefusal;
    this.stored = new Map();
  }

  async open() {
    const answer = (request) => new Promise((resolve, reject) => {
      request.onsuccess = () => resolve(request.result);
      request.onerror = () => reject(request.error);
    });
    try {
      const request = indexedDB.open(this.name, 1);
      request.onupgradeneeded = () => request.result.createObjectStore("files");
      const database = await answer(request);
      const store = database.transaction("files").objectStore("files");
      const [paths, contents] = await Promise.all([answer(store.getAllKeys()), answer(store.getAll())]);
      paths.forEach((path, index) => this.stored.set(path, contents[index]));
      // Only now, or a game that couldn't read its save would write over it.
      this.database = database;
      // Another tab's writes reach this one, as another program's would on a disk.
      this.tabs = new BroadcastChannel(this.name);
      this.tabs.onmessage = ({ data }) => this.place(data.path, data.bytes);
    } catch {
      this.onRefusal();
    }
  }

  mount(fileSystem) {
    this.fileSystem = fileSystem;
    for (const [path, bytes] of this.stored) this.place(path, bytes);
    this.stored.clear();
  }

  // `bytes` is null for a file that is gone.
  place(path, bytes) {
    const files = this.fileSystem;
    if (!files) this.stored.set(path, bytes);
    else if (bytes) placeFile(files, path, bytes);
    else if (files.analyzePath(path).exists) files.unlink(path);
  }

  keep(path) {
    if (!this.database) return;
    const bytes = this.fileSystem.analyzePath(path).exists ? this.fileSystem.readFile(path) : null;
    try {
      const transaction = this.database.transaction("files", "readwrite");
      transaction.onabort = this.onRefusal;
      if (bytes) transaction.objectStore("files").put(bytes, path);
      else transaction.objectStore("files").delete(path);
      // Otherwise it would wait to hear from this page again, and be dropped if the tab were closed first.
      transaction.commit();
      this.tabs.postMessage({ path, bytes });
    } catch {
      this.onRefusal();
    }
  }
}

function placeFile(fileSystem, path, bytes) {
  fileSystem.mkdirTree(path.slice(0, path.lastIndexOf("/")));
  fileSystem.writeFile(path, bytes);
}
