import os
import shutil

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By

import socialsent_lib as ss


@pytest.fixture(scope="session")
def browser():
    driver, chromium = shutil.which("chromedriver"), shutil.which("chromium")
    if not driver or not chromium:
        pytest.skip("needs chromium and chromedriver")
    options = webdriver.ChromeOptions()
    options.binary_location = chromium
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    quiet = "headless disable-gpu disable-quic no-first-run disable-background-networking"
    for flag in [*quiet.split(), "disable-component-update", "disable-sync"]:
        options.add_argument(f"--{flag}")
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as opened:
        yield opened


class Page:
    """A report in the browser. `page["#search"]` is an element."""

    def __init__(self, browser, path):
        self.browser, self.path, self.run = browser, path, browser.execute_script

    def open(self, result, width=1200, scripts=True, **options):
        ss.write_report(result, self.path, **options)
        screen = {"width": width, "height": 740, "deviceScaleFactor": 1, "mobile": False}
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
        self.browser.execute_cdp_cmd("Emulation.setScriptExecutionDisabled", {"value": not scripts})
        self.browser.get(self.path.as_uri())

    def __getitem__(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)"
        return self.run(script, selector)

    def words(self):
        return self.texts("#words a")

    def search(self, query):
        """As if pasted, since the driver cannot type emoji."""
        script = "arguments[0].value = arguments[1];"
        script += "arguments[0].dispatchEvent(new Event('input', {bubbles: true}))"
        self.run(script, self["#search"], query)
        return self.words()

    def choose(self, word):
        self.search(word)
        self["#words a"].click()
        return self["#evidence"].text

    def fits(self, selector):
        """Whether the element lies wholly on the screen, and needs no scrolling sideways."""
        script = """const e = arguments[0], box = e.getBoundingClientRect();
            return box.left >= 0 && box.right <= innerWidth && box.top >= -1
                && box.bottom <= innerHeight + 1 && e.scrollWidth <= e.clientWidth"""
        return self.run(script, self[selector])


@pytest.fixture
def page(browser, tmp_path):
    yield Page(browser, tmp_path / "report.html")
    assert browser.get_log("browser") == []
