/** Binds the controls of a table page. */
/** @import { Document } from "../common/schema.js" */
/** @import { TablePage } from "./page.js" */
/** @import { FileRole } from "./library.js" */
import { downloadBlob, findElement } from "../common/dom.js";

/**
 * @param {TablePage} page
 * @param {(path: string, payload?: Document | "table" | "upload") => void} navigateTo
 * @returns {{chooseFile: () => void, acceptDrops: (element: HTMLElement) => void}}
 */
export function listenToTableControls(page, navigateTo) {
  const { root, library, spec } = page;
  const fileInput = findElement(root, "input[type=file]", HTMLInputElement);
  /** Of the file that the open file picker chooses. @type {FileRole} */
  let pickerRole = "first";

  /**
   * @param {File | undefined} file
   * @param {FileRole} role
   */
  async function uploadFile(file, role = "first") {
    if (!file) return;
    page.showError(file.size > spec.max_file_bytes ? spec.messages.too_large : "");
    if (file.size > spec.max_file_bytes) return;
    page.cancelRefresh();
    root.dataset.table = "waiting";
    const bytes = await file.arrayBuffer().catch(() => null);
    if (!bytes) {
      page.showError(spec.messages.unreadable);
      return page.refreshForm();
    }
    if (role !== "first") library.ensureChoices(page.displayedChoices);
    const { storing } = await library.addFile(file.name, bytes, role);
    page.resetChanges();
    if (role === "first" || role === "labels") page.expectUpload();
    if (!(await storing)) page.showError(spec.messages.unsaved);
  }

  /** @type {Record<string, (value: string) => void>} */
  const actions = {
    upload(role) {
      pickerRole = parseFileRole(role);
      fileInput.click();
    },
    paste: () =>
      uploadFile(new File(["\ufeff", findElement(root, "textarea", HTMLTextAreaElement).value], spec.messages.pasted)),
    remove(value) {
      const role = parseFileRole(value);
      if (role === "first") page.clearTableFromBoard();
      library.removeFile(role);
      page.resetChanges(false);
    },
    editChoices: () => page.uploadSummary.focusForm(),
    closeSummary: () => page.uploadSummary.hide(),
    go: (path) => navigateTo(path),
    open() {
      library.ensureChoices(page.displayedChoices);
      navigateTo("", "table");
    },
    async fisher() {
      if (!page.displayedChoices) return;
      const request = /** @type {const} */ ({ type: "CreateFisherDocument", choices: page.displayedChoices });
      await page.runRequest(
        request,
        (response) => response.type === "DocumentResponse" && navigateTo("", response.document),
      );
    },
    async download(name) {
      if (!page.displayedChoices) return;
      const result = await page.runRequest({
        type: "Download",
        choices: page.displayedChoices,
        name,
        changes: page.pendingChanges,
      });
      if (result instanceof Blob) downloadBlob(result, name);
      page.showError(result instanceof Blob ? "" : (result ?? spec.messages.offline));
    },
  };

  page.onUnplottableUpload = () => navigateTo("all-features", "upload");
  fileInput.oncancel = () => {
    pickerRole = "first";
  };
  fileInput.onchange = async () => {
    const role = pickerRole;
    pickerRole = "first";
    await uploadFile(fileInput.files?.[0], role);
    fileInput.value = "";
  };

  /** Return whether earlier choices for the chosen column were restored. @param {HTMLElement & {value: string}} select */
  function restoreClassColumn(select) {
    library.ensureChoices(page.displayedChoices);
    return library.switchClassColumn(select.querySelector("[selected]")?.getAttribute("value") ?? "", select.value);
  }

  /** @param {HTMLInputElement | HTMLSelectElement | HTMLButtonElement} control */
  function applyControl(control) {
    const isUnchecked = control instanceof HTMLInputElement && control.type === "checkbox" && !control.checked;
    if (!control.name || !control.reportValidity()) return;
    page.showError("");
    if (control.name === "table") {
      library.selectTable(control.value);
      page.resetChanges();
    } else if (control.name === "label" && restoreClassColumn(control)) page.resetChanges();
    else
      page.submitChange({
        name: control.name,
        key: control.dataset.about ?? "",
        value: isUnchecked ? "" : control.value,
      });
  }

  root.addEventListener("change", ({ target }) => {
    if (target instanceof HTMLInputElement || target instanceof HTMLSelectElement) applyControl(target);
  });
  // While a slider is dragged, only one request is in flight.
  root.addEventListener("input", ({ target }) => {
    if (target instanceof HTMLInputElement && target.type === "range" && root.dataset.table === "current")
      applyControl(target);
  });
  root.addEventListener("click", ({ target }) => {
    const button = target instanceof Element ? target.closest("button") : null;
    if (button?.dataset.action) actions[button.dataset.action](button.value);
    else if (button) applyControl(button);
  });

  return {
    chooseFile: () => actions.upload("first"),
    acceptDrops(element) {
      element.ondragover = (event) => {
        if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
      };
      element.ondrop = (event) => {
        if (event.dataTransfer?.files.length) event.preventDefault();
        uploadFile(event.dataTransfer?.files[0]);
      };
    },
  };
}

/** @param {string} value of a button, which is empty for the table's own file */
function parseFileRole(value) {
  return /** @type {FileRole} */ (value || "first");
}
