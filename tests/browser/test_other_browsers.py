"""The visitor's main path in Firefox and WebKit, as Debian builds them.

Playwright drives only its own builds.
"""

import os
import subprocess
from contextlib import contextmanager
from shutil import which

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.conftest import lacking
from tests.browser.visitor import STOPS, link, open_result, standings


def program(*names):
    return next(filter(None, map(which, names)), None) or lacking(f"No {names[0]} on PATH")


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


@contextmanager
def screen():
    """Yields the name of a display that nobody sees."""
    command = [program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            yield f":{xvfb.stdout.readline().strip()}"
        finally:
            xvfb.terminate()


@contextmanager
def webkit():
    with screen() as display:
        service = webdriver.WebKitGTKService(
            program("WebKitWebDriver"), env=os.environ | {"DISPLAY": display}
        )
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
            yield driver


# It warns of its own WebKit driver.
@pytest.mark.filterwarnings("ignore::DeprecationWarning:selenium")
@pytest.mark.parametrize("browser_of", [firefox, webkit])
def test_a_visitor_gets_the_same_result_as_in_chromium(browser_of, server, page):
    open_result(page)
    with browser_of() as driver:
        wait = WebDriverWait(driver, 60, poll_frequency=0.05)

        def find(selector):
            return wait.until(lambda _: driver.find_elements(By.CSS_SELECTOR, selector))

        def reach(number):
            count = "return document.querySelector('#count')?.textContent"
            wait.until(lambda _: driver.execute_script(count) == f"Question {number} of 11")

        driver.get(server)
        driver.find_element(By.PARTIAL_LINK_TEXT, "Take the quiz").click()
        for number, stop in enumerate(STOPS, 1):
            reach(number)
            if number == 7:
                driver.back()
                reach(6)
                driver.refresh()
                reach(6)
                find("#next")[0].click()
                reach(7)
            find(f"input[value='{stop}']")[0].click()
        find("[data-draws=loaded] [data-model]")
        rows = driver.execute_script(
            "return [...document.querySelectorAll('[data-model]')].map(r => ({...r.dataset}))"
        )
        assert {row.pop("model"): row for row in rows} == standings(page)
        assert driver.current_url == server + link()

        find("#scales > summary")[0].click()
        assert len(find(".strip")) == 11
        find("#editor > summary")[0].click()
        find("#weight [value='2']")[0].click()
        assert driver.current_url == server + link(priorities=[1])
        find("#save")[0].click()
        find("#shared img")
