"""Stock Firefox, which Playwright drives through WebDriver BiDi."""

import shutil


def launch_firefox(playwright):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    assert program, "Firefox is not installed. On Debian, run: apt-get install firefox-esr"
    return playwright.firefox.launch(channel="moz-firefox", executable_path=program)


def capture_download(button):
    """Click `button` and return the file's bytes from its link, because Playwright gets no download event here."""
    button.page.evaluate("""() => {
        window.downloadUrl = new Promise(resolve => {
            HTMLAnchorElement.prototype.click = function () { resolve(this.href); };
        });
    }""")
    button.click()
    return bytes(button.page.evaluate("async () => [...await (await fetch(await downloadUrl)).bytes()]"))
