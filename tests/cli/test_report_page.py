"""report/index.html, as headless Chromium shows it."""
import base64
import csv
import html
import os
import shlex
import shutil

import pytest
from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By

FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
         "--disable-background-networking", "--disable-component-update", "--disable-sync"]


@pytest.fixture(scope="module")
def browser():
    driver_path = shutil.which("chromedriver")
    assert driver_path, "install chromium-driver"
    options = webdriver.ChromeOptions()
    for flag in FLAGS + (["--no-sandbox"] if os.geteuid() == 0 else []):
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    driver = webdriver.Chrome(service=Service(driver_path), options=options)
    yield driver
    driver.quit()


def show(browser, report, width=1280, scheme="light"):
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
        "width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False})
    browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {
        "features": [{"name": "prefers-color-scheme", "value": scheme}]})
    browser.get((report / "index.html").as_uri())


def each(browser, selector, expression):
    return browser.execute_script(
        f"return [...document.querySelectorAll(arguments[0])].map(e => {expression})", selector)


def claims_of(report):
    with open(report / "claims.csv", encoding="utf-8") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize("width, scheme", [(1280, "light"), (360, "dark")])
def test_every_picture_loads_and_the_page_fits(browser, report, width, scheme):
    show(browser, report, width, scheme)
    pictures = each(browser, "img",
                    "[e.complete && e.naturalWidth > 0, e.currentSrc == e.src, e.alt]")
    assert len(pictures) >= 14
    for loaded, is_light, description in pictures:
        assert loaded and description and is_light == (scheme == "light")
    assert browser.get_log("browser") == []
    assert each(browser, "html", "e.scrollWidth <= e.clientWidth") == [True]
    red = each(browser, "body", "parseInt(getComputedStyle(e).backgroundColor.slice(4))")[0]
    assert (red > 128) == (scheme == "light")
    assert browser.execute_script("return performance.getEntriesByType('resource').length") == 0


def test_the_first_screen_has_every_mistake_of_a_source(browser, report):
    show(browser, report)
    shown = each(browser, ".overview li",
                 "[e.firstChild.innerText, e.getBoundingClientRect().bottom]")
    assert max(bottom for _, bottom in shown) <= 800
    for row in claims_of(report):
        is_shown = any(title.startswith(row["title"]) for title, _ in shown)
        assert is_shown == (row["status"] == "refuted" and row["source"] != "examples"), row
    assert each(browser, ".matrix:last-child tr", "e.innerText.split('\\t').join(' ')")[:4] == [
        "2 3 4 ⋯ 4 3 2", "3 4 6 ⋯ 6 4 3", "4 6 8 ⋯ 8 6 4", "⋮ ⋮ ⋮ ⋱ ⋮ ⋮ ⋮"]


def test_claims_are_shown_as_text_with_their_verdicts(browser, report):
    show(browser, report)
    shown = each(browser, ".claim", "[e.querySelector('code').innerText, e.firstChild.innerText]")
    assert sorted(shown) == sorted([row["claim"].lstrip("'"), row["status"]]
                                   for row in claims_of(report))
    assert any("<" in claim for claim, _ in shown)
    assert each(browser, ".formula *", "e.tagName") == []


def test_each_decided_claim_links_its_own_proof(browser, report):
    show(browser, report)
    links = each(browser, ".claim", "e.querySelector('a[href^=proofs]')?.getAttribute('href')")
    assert [link or "" for link in links] == [row["proof"] for row in claims_of(report)]
    for row in claims_of(report):
        assert bool(row["proof"]) == (row["status"] != "checked")
        if row["proof"]:
            assert row["title"] in html.unescape((report / row["proof"]).read_text())


def test_the_filter_shows_one_verdict(browser, report):
    show(browser, report)
    browser.find_element(By.CSS_SELECTOR, "label[for=show-refuted]").click()
    visible = [text for text in each(browser, ".badge", "e.offsetParent && e.innerText") if text]
    assert visible == [row["status"] for row in claims_of(report) if row["status"] == "refuted"]


def test_every_section_links_its_data_and_gives_its_command(browser, report):
    show(browser, report)
    for section in each(browser, "nav a", "e.hash"):
        files = each(browser, f"{section} .sources a", "e.getAttribute('href')")
        assert files and all((report / name).is_file() for name in files)
        assert each(browser, f"{section} .sources .command", "e.innerText")
    gallery = " ".join(each(browser, "#graphs img", "e.alt"))
    for board in ["3×3", "2×10", "4×4", "5×5", "3×5", "4×5", "12×12"]:
        assert f" {board}:" in gallery


@pytest.mark.slow
def test_the_commands_on_the_page_work(browser, report, knight, tmp_path, root):
    show(browser, report)
    (tmp_path / "data").symlink_to(root / "data")
    for line in each(browser, ".sources .command", "e.textContent"):
        assert knight(*shlex.split(line)[1:], code=None).code in (0, 1), line
    for line, address in each(browser, "figure",
                              "[e.querySelector('code').textContent, e.querySelector('img').src]"):
        words = shlex.split(line)
        knight(*words[1:])
        assert (tmp_path / words[-1]).read_bytes() == base64.b64decode(address.split(",")[1]), line
