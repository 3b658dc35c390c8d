import assert from "node:assert/strict";
import { test } from "node:test";
import { TabNavigation } from "../../../genmodel/frontend/classroom/tab_navigation.js";

globalThis.location = { hash: "" };

function sendTwice(context) {
  context.mock.timers.enable({ apis: ["setTimeout"] });
  const openedPages = [];
  const navigation = new TabNavigation(new Map(), "", { openPage: (page) => openedPages.push(page), onChange() {} });
  navigation.openStep({ step: { id: 1, page: "bayes-rule" }, send_count: 1 });
  navigation.openStep({ step: { id: 2, page: "" }, send_count: 2 });
  return { navigation, openedPages };
}

test("a tab that is sent back before its page has loaded ends on the latest step", (context) => {
  const { navigation, openedPages } = sendTwice(context);
  navigation.setPage("bayes-rule");
  navigation.setPage("");
  assert.deepEqual(openedPages, ["bayes-rule", ""]);
  assert.equal(navigation.openStepId, 2);
});

test("a page that the student opens in the meantime is kept", (context) => {
  const { navigation, openedPages } = sendTwice(context);
  navigation.setPage("given");
  assert.deepEqual(openedPages, ["bayes-rule"]);
});
