"""Simulate an old browser: it lacks one feature, and runs none of the page's modules."""

from playwright.sync_api import expect

from genmodel.i18n import LANGUAGES

MISSING_FEATURE_SCRIPTS = {
    "safari-16.3": "delete window.CompressionStream",
    "safari-16.4": "delete RegExp.prototype.unicodeSets",
    "chrome-110": "CSS.supports = (...query) => !query.join().includes('color-mix')",
    "firefox-120": "CSS.supports = (...query) => !query.join().includes(':has')",
}
# Built-ins that a supported browser may lack.
REMOVE_RECENT_BUILTINS = """
for (const name of Object.getOwnPropertyNames(Iterator.prototype)) delete Iterator.prototype[name];
for (const name of ["union", "intersection", "difference", "isSubsetOf"]) delete Set.prototype[name];
for (const name of ["Iterator", "URLPattern", "requestIdleCallback"]) delete window[name];
delete Promise.withResolvers, delete Promise.try, delete Object.groupBy, delete Map.groupBy, delete Array.fromAsync;
delete URL.parse, delete AbortSignal.any, delete RegExp.escape, delete Element.prototype.checkVisibility;
"""


def find_warning(page):
    return page.locator("#gm-browser-warning")


def assert_warns_old_browser(page, url, browser_name, min_versions):
    page.add_init_script(MISSING_FEATURE_SCRIPTS[browser_name])
    page.route("**/*.js", lambda route: route.abort())
    page.goto(url)
    warning = find_warning(page)
    expect(warning).to_be_in_viewport(ratio=1)
    for tag in LANGUAGES:
        expect(warning.locator(f"[lang={tag}]")).to_contain_text(f"Safari {min_versions['safari']}")
    warning.get_by_role("button").click()
    expect(warning).to_be_hidden()
