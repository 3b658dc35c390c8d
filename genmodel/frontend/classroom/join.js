/** The form by which a student joins a class, or returns to it with a personal code. */
/** @import { StudentResponse } from "../common/schema.js" */
/** @import { ReconnectingConnection } from "../common/connection.js" */
/** @import { Component } from "../hosts/streamlit/component.js" */

import { storage } from "../board/shell/address_bar.js";
import { generateId } from "../board/store/store.js";
import { findElement } from "../common/dom.js";
import { getClassroom, getSocketUrl } from "../hosts/streamlit/shell_host.js";
import { connectToClass } from "./connect.js";

/** The last attempt, until it succeeds. A repeat uses its secret, so a lost response does not use up the name. */
const ATTEMPT_KEY = "class-join-attempt";

/**
 * @param {Component<{html: string}>} component
 * @param {URL} base
 */
export function mountJoinForm({ data, parentElement }, base) {
  if (parentElement.querySelector("form")) return;
  parentElement.innerHTML = `<div class="gm-root gm-class-page">${data.html}</div>`;
  const { session, banner } = getClassroom(data, base);
  const form = findElement(parentElement, "form", HTMLFormElement);
  const [code, name] = ["code", "name"].map((field) => findElement(form, `[name=${field}]`, HTMLInputElement));
  const alert = findElement(form, "[role=alert]", HTMLElement);
  const showAlert = (/** @type {string} */ text) => Object.assign(alert, { textContent: text, hidden: !text });
  const readTemplate = (/** @type {string} */ name) =>
    findElement(form, `template[data-${name}]`, HTMLTemplateElement).content.textContent ?? "";

  function readCodeFromAddress() {
    code.value = location.hash.slice(1);
    (code.value ? name : code).focus();
    if (code.value !== session.memberships.membership?.code) return;
    // Whoever scans the code of this browser's class may be its student, or the next one.
    session.memberships.requireConfirmation();
    session.isEntering = true;
    session.syncWithClass();
  }
  readCodeFromAddress();
  window.onhashchange = () => form.isConnected && readCodeFromAddress();

  const returning = findElement(form, "[data-returning]", HTMLInputElement);
  returning.onchange = () => {
    for (const fieldset of form.querySelectorAll("fieldset")) {
      fieldset.hidden = fieldset.disabled = fieldset.hasAttribute("data-returning-student") !== returning.checked;
    }
    showAlert("");
  };

  /** @type {ReconnectingConnection | undefined} */
  let connection;
  form.onsubmit = (event) => {
    event.preventDefault();
    if (session.status) {
      showAlert(readTemplate("signed-in"));
      return banner.confirmLeave(); // which shows the personal code
    }
    const fields = Object.fromEntries(new FormData(form));
    const secret = getAttemptSecret(JSON.stringify(fields));
    showAlert("");
    connection?.close();
    connection = connectToClass(getSocketUrl("student", data.language, base), {
      createFirstRequest: () => ({ type: "Join", secret, ...fields }),
      onClose: () => showAlert(readTemplate("offline")),
      onResponse(/** @type {StudentResponse} */ response) {
        if (response.type === "Heartbeat") return;
        connection?.close();
        if (response.type === "Closed") showAlert(response.reason);
        if (response.type !== "StudentStatus") return;
        storage.tab.remove(ATTEMPT_KEY);
        session.joinClass({ code: response.code, secret });
      },
    });
  };
}

/** @param {string} fields as JSON */
function getAttemptSecret(fields) {
  const last = storage.tab.get(ATTEMPT_KEY);
  const secret = last?.fields === fields ? last.secret : generateId();
  storage.tab.set(ATTEMPT_KEY, { fields, secret });
  return secret;
}
