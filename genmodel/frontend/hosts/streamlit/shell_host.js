/** Streamlit as the host of the header that every page shares. */
/** @import { Component } from "./component.js" */
import { storage } from "../../board/shell/address_bar.js";
import { Shell } from "../../board/shell/shell.js";
import { Banner } from "../../classroom/banner.js";
import { StudentSession } from "../../classroom/student_session.js";
import { watchTeacherKey } from "../../classroom/teacher_key.js";
import { listenToTerms } from "../../common/term_tooltip.js";
import { bindComponent, navigateTo } from "./connection.js";

const YEAR_SECONDS = 365 * 24 * 3600;

/** @type {Shell | null} */
let sharedShell = null;
/** @type {{session: StudentSession, banner: Banner} | null} */
let classroom = null;

watchTeacherKey();
listenToTerms(document.body);

/**
 * This tab's student session and its banner, which outlive each page.
 * @param {{language: string, page: string}} data
 * @param {URL} baseUrl
 */
export function getClassroom({ language, page }, baseUrl) {
  if (!classroom) {
    const url = getSocketUrl("student", language, baseUrl);
    const session = new StudentSession(storage, { url, page, openPage: (path) => navigateTo(path, baseUrl) });
    classroom = { session, banner: new Banner(session) };
  }
  classroom.session.navigation.setPage(page);
  return classroom;
}

/**
 * @param {string} name
 * @param {string} language
 * @param {URL} baseUrl
 */
export const getSocketUrl = (name, language, baseUrl) => new URL(`${name}?lang=${language}`, baseUrl);

/**
 * Return `classAddress` if `baseUrl` is a loopback address, which students' devices cannot reach.
 * @param {URL} baseUrl
 * @param {string} classAddress
 */
export function getShareableUrl(baseUrl, classAddress) {
  const isLoopback = /^(localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/.test(baseUrl.hostname);
  return isLoopback && classAddress ? new URL(classAddress) : baseUrl;
}

/**
 * @param {Component<{header: string, styles: string}>} component
 * @param {URL} baseUrl
 */
export function mountShell(component, baseUrl) {
  const { data, parentElement } = component;
  bindComponent(component);
  if (!sharedShell) document.head.append(Object.assign(document.createElement("style"), { textContent: data.styles }));
  sharedShell ??= new Shell(storage, {
    getPageUrl: (page) => new URL(page, baseUrl).href,
    openPage: (page) => navigateTo(page, baseUrl),
    switchLanguage: (tag) => location.assign(`?lang=${tag}`),
  });
  const { session, banner } = getClassroom(data, baseUrl);
  if (sharedShell.header.parentElement !== parentElement)
    parentElement.replaceChildren(sharedShell.header, banner.element);
  session.syncWithClass();
  sharedShell.renderHeader(data.header, data.language);
  if (new URLSearchParams(location.search).has("lang")) {
    // biome-ignore lint/suspicious/noDocumentCookie: the server must know the language, and cookieStore needs HTTPS.
    document.cookie = `genmodel_language=${data.language}; path=${baseUrl.pathname}; max-age=${YEAR_SECONDS}; samesite=lax`;
  }
}
