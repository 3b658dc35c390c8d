"""Launch Chromium or Chrome, installing Chromium if neither is found."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

EXECUTABLE_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
INSTALL_PATHS = (
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
)
DISABLED_FEATURES = (
    # The address bar's WebUI pages cost a second of CPU time per window.
    "WebUIOmniboxPopup WebUIOmniboxAimPopup WebUIOmniboxFullPopup PreloadTopChromeWebUI "
    # Playwright's own list, which a second --disable-features flag overrides.
    "AimEnabled AvoidUnnecessaryBeforeUnloadCheckSync DestroyProfileOnBrowserClose DialMediaRouteProvider "
    "GlobalMediaControls HttpsUpgrades LensOverlay MediaRouter NetworkTimeServiceQuerying OptimizationHints "
    "PaintHolding Translate"
)
FLAGS = (
    f"--disable-features={DISABLED_FEATURES.replace(' ', ',')}",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    # Unlike localhost, this host is an insecure context, as a classroom's HTTP server is.
    "--host-resolver-rules=MAP classroom.test 127.0.0.1",
)


def launch_chromium(playwright):
    def find_executable():
        paths = [
            os.environ.get("CHROMIUM"),
            *map(shutil.which, EXECUTABLE_NAMES),
            *INSTALL_PATHS,
            playwright.chromium.executable_path,
        ]
        return next((path for path in paths if path and Path(path).exists()), None)

    if not find_executable() and shutil.which("apt-get") and os.geteuid() == 0:
        subprocess.run("apt-get update -qq && apt-get install -y -qq chromium", shell=True, check=False)
    if not find_executable():
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=False)
    if not find_executable():
        raise RuntimeError(f"No Chromium was found. Run: {sys.executable} -m playwright install --with-deps chromium")
    return playwright.chromium.launch(executable_path=find_executable(), args=FLAGS)
