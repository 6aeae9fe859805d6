// Answers htmx from the exported views. It has no hook for that, so this is as much of XMLHttpRequest as it uses.

import { viewAt } from "./views.js";

export class StoredRequest extends EventTarget {
  upload = new EventTarget();
  status = 0;
  response = "";
  responseText = "";
  responseURL = "";
  #ended = false;

  /** @param {string} _method @param {string} url */
  open(_method, url) {
    this.responseURL = new URL(url, location.href).href;
  }

  async send() {
    try {
      const view = await viewAt(new URL(this.responseURL));
      this.status = view ? 200 : 404;
      this.response = this.responseText = view?.documentElement.outerHTML ?? "";
    } catch (error) {
      console.warn(error);
    }
    this.#end(this.status ? "load" : "error");
  }

  abort() {
    this.#end("abort");
  }

  /** @param {string} how */
  #end(how) {
    if (this.#ended) return;
    this.#ended = true;
    /** @type {any} */ (this)[`on${how}`]?.();
    for (const name of [how, "loadend"]) this.dispatchEvent(new ProgressEvent(name));
  }

  overrideMimeType() {}
  setRequestHeader() {}
  getResponseHeader = () => null;
  getAllResponseHeaders = () => "";
}
