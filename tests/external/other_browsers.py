"""Debian's Firefox and WebKit, driven through Selenium."""

import io
import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from PIL import Image
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.programs import find_program


@contextmanager
def launch_firefox():
    """Enable `resistFingerprinting`, which randomises pixels that are read back from a canvas."""
    options = webdriver.FirefoxOptions()
    options.binary_location = find_program("firefox-esr", "firefox")
    options.add_argument("--headless")
    options.set_preference("privacy.resistFingerprinting", True)
    with webdriver.Firefox(options, webdriver.FirefoxService(find_program("geckodriver"))) as driver:
        yield SeleniumBoardPage(driver)


@contextmanager
def launch_webkit():
    command = [find_program("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x900x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            options = webdriver.WebKitGTKOptions()
            options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")))
            options.add_argument("--automation")
            env = os.environ | {"DISPLAY": f":{xvfb.stdout.readline().strip()}"}
            with webdriver.WebKitGTK(
                options, webdriver.WebKitGTKService(find_program("WebKitWebDriver"), env=env)
            ) as driver:
                yield SeleniumBoardPage(driver)
        finally:
            xvfb.terminate()


class SeleniumBoardPage:
    def __init__(self, driver):
        self.driver = driver
        driver.set_window_size(1366, 860)
        driver.implicitly_wait(30)

    def find_element(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def wait_until(self, condition):
        WebDriverWait(self.driver, 30).until(lambda _: condition())

    def open_url(self, url):
        self.driver.get(url)
        self.find_element(".gm-root[data-state=current]")

    @property
    def point_count(self):
        self.find_element(".gm-root[data-state=current]")
        return int(
            self.driver.execute_script("return document.querySelector('[data-testid=readout-count]').textContent")
        )

    def spray_points(self):
        actions = webdriver.ActionChains(self.driver, duration=30)
        actions.move_to_element_with_offset(self.find_element("[data-testid=board]"), -100, -100).click_and_hold()
        for _ in range(8):
            actions.move_by_offset(20, 3)
        actions.release().perform()

    def get_link(self):
        self.find_element("[data-action=export]").click()
        link = self.find_element("dialog[open] .gm-copy input").get_property("value")
        self.find_element("dialog[open] [data-close]").click()
        return link

    def count_pixels(self, colour):
        """Count the screenshot's pixels that equal `colour`, given as #rrggbb."""
        screenshot = np.asarray(Image.open(io.BytesIO(self.driver.get_screenshot_as_png())).convert("RGB"))
        return int((screenshot == list(bytes.fromhex(colour[1:]))).all(axis=2).sum())
