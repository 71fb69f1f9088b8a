"""The main paths, in real Chromium."""

import http.server
import re
import shutil
import threading
from functools import partial
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from thesaurus import web

OFFLINE = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
]
MARKUP = "<img src=x onerror=alert(1)> disk"

expect.set_options(timeout=60_000)  # the first search may have to compile


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("needs chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=OFFLINE)


@pytest.fixture
def page(browser, served):
    """A page that fails the test on a script error, or on a request for anything but our files."""
    with browser.new_context(locale="en-US", base_url=served) as context:
        context.grant_permissions(["clipboard-read", "clipboard-write"])
        page, faults, addresses = context.new_page(), [], []
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda request: addresses.append(request.url))
        page.goto("/")
        yield page
    assert faults == []
    assert all(re.fullmatch(rf"{served}/(api/\w+|static/[\w.]+)?", url) for url in addresses)


def go(page, name):
    page.locator("header").get_by_role("link", name=name).click()
    page.wait_for_selector(f"header [aria-current]:text-is('{name}')")
    page.wait_for_selector("main:not([aria-busy])")


def press(page, name):
    scope = page.locator("dialog") if page.locator("dialog").count() else page.locator("main")
    scope.get_by_role("button", name=name).first.click()


def search(page, text):
    go(page, "Search")
    page.get_by_placeholder("Paste some text").fill(text)
    press(page, "Search")
    return page.locator(".results .title")


def test_find_a_concept_edit_it_and_undo(page):
    page.get_by_placeholder("Find a term").fill("solid st")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("semiconductor memory")
    expect(page.locator(".record")).to_contain_text("EG01")
    page.locator(".record").get_by_role("link", name="ROM").click()
    expect(page.locator(".map .proposed path")).not_to_have_css("stroke-dasharray", "none")
    expect(page.locator(".map .imported path")).to_have_css("stroke-dasharray", "none")

    press(page, "Add relation")
    page.get_by_role("combobox").select_option("narrower")
    page.locator("dialog").get_by_placeholder("Find a term").fill("storage")
    press(page, "storage device")
    expect(page.get_by_role("alert")).to_contain_text("cycle")
    page.get_by_role("combobox").select_option("related")
    page.locator("dialog").get_by_placeholder("Find a term").fill("batt")
    press(page, "battery")
    expect(page.locator(".record .accepted")).to_contain_text("battery")
    page.get_by_role("button", name="Undo").click()
    expect(page.locator(".record")).not_to_contain_text("battery")


def test_a_decision_changes_a_search_and_undo_changes_it_back(page):
    expect(search(page, "bolt")).to_have_text(["Hub"])
    go(page, "Review")
    expect(page.locator(".statement")).to_contain_text("fastener")
    page.keyboard.press("1")  # accept as synonyms
    expect(page.locator(".statement")).to_contain_text("EEPROM")
    go(page, "Search")
    expect(page.locator(".results .title")).to_have_text(["Hub", "Case"])
    expect(page.locator("li mark.expanded")).to_have_text("fastener")
    go(page, "Review")
    page.keyboard.press("u")
    expect(page.locator(".statement")).to_contain_text("fastener")
    expect(search(page, "bolt")).to_have_text(["Hub"])
    go(page, "History")
    expect(page.locator("del")).to_contain_text("Accept")


def test_accepting_asks_which_concept_is_meant(page, api):
    go(page, "Review")
    page.keyboard.press("j")
    page.keyboard.press("a")
    expect(page.locator(".statement")).to_contain_text("accumulator")
    assert api("show", term="EEPROM")[0]["concept"]
    page.keyboard.press("a")
    page.locator("dialog").get_by_role("button", name="battery").click()
    expect(page.locator(".queue > button")).to_have_count(1)
    assert api("show", term="accumulator")[0]["term"] == "battery"


def test_a_searcher_switches_charts_copies_downloads_and_pivots(page):
    titles = search(page, "semiconductor memory")
    expect(titles).to_have_text(["Recorder", "Boot circuit"])
    page.get_by_label("ROM", exact=True).uncheck()
    expect(titles).to_have_text(["Recorder"])
    press(page, "Boolean query")
    expect(page.locator("dialog textarea")).to_have_value(re.compile("solid"))
    press(page, "Copy")
    assert "semiconductor ADJ memory" in page.evaluate("navigator.clipboard.readText()")

    search(page, "a bolt for a wheel; a lid on a housing")
    press(page, "Claim chart")
    expect(page.locator(".chart tbody tr")).to_have_count(2)
    with page.expect_download() as download:
        press(page, "Download CSV")
    assert "secures the [wheel]" in download.value.path().read_text("utf-8-sig")
    press(page, "More like this")
    expect(page.locator(".results")).to_contain_text("Documents like US")
    press(page, "Back to the earlier query")
    expect(page.locator("textarea")).to_have_value(re.compile("a bolt"))
    kept = page.evaluate("JSON.stringify([location, history.state, localStorage, sessionStorage])")
    assert "bolt" not in kept


def test_markup_stays_text_and_a_missing_term_is_placed(page, api):
    page.locator(".tree summary small").first.click()
    page.get_by_role("link", name=MARKUP).click()
    expect(page.locator("h1")).to_have_text(MARKUP)
    search(page, "valve")
    expect(page.locator("li mark")).to_have_text("valve")  # after a character outside the BMP
    press(page, "=1+1")
    expect(page.locator("dialog")).to_contain_text("<script>alert(1)</script>")
    page.keyboard.press("Escape")

    go(page, "Coverage")
    expect(page.locator("svg").get_by_text("<b>X")).to_be_visible()
    firmware = page.get_by_role("row").filter(has_text="firmware")
    firmware.get_by_role("button", name="Place").click()
    page.keyboard.type("ROM\n")
    expect(firmware).to_be_hidden()
    assert api("show", term="firmware")[0]["links"][0]["term"] == "ROM"


def test_every_page_fits_a_phone_in_japanese(page, api):
    api("accept", a="EEPROM", b="ROM")
    page.set_viewport_size({"width": 360, "height": 700})
    page.get_by_role("button", name="日本語").click()
    for name in ("審査", "類推", "検索", "カバー率", "閲覧", "履歴"):
        go(page, name)
        expect(page.locator("main")).not_to_contain_text("表示できません")
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), name
    expect(page.locator("table")).to_contain_text("採用: 「EEPROM」の上位語は「ROM」")


def test_every_text_has_its_japanese():
    static = Path(web.__file__).with_name("static")
    japanese = (static / "japanese.js").read_text("utf-8")
    known = {quoted or bare for quoted, bare in re.findall(r'(?:"([^"]+)"|(\w+)): "', japanese)}
    scripts = "".join(script.read_text("utf-8") for script in static.glob("*.js"))
    used = set(re.findall(r'\b(?:t|part|plot|tab)\("([^"]*[a-z][^"]*)"', scripts))
    assert len(used) > 80 and used - known == set()


def test_a_page_on_another_port_gets_nothing(browser, served, api, tmp_path):
    files = partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path)
    attempt = """async (url) => {
        const post = (name, options) => fetch(`${url}/api/${name}`, {
            method: "POST", body: '{"term": "planted"}', ...options,
        }).then((answer) => answer.text(), () => "");
        return [
            await post("add_concept", {mode: "no-cors"}),
            await post("add_concept", {headers: {"Content-Type": "application/json"}}),
            await post("log"),
        ];
    }"""
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), files) as other:
        threading.Thread(target=other.serve_forever, args=(0.01,), daemon=True).start()
        with browser.new_page() as page:
            page.goto(f"http://127.0.0.1:{other.server_port}/")
            assert page.evaluate(attempt, served) == ["", "", ""]
        other.shutdown()
    assert api("log") == []


def test_the_other_edits_and_a_bulk_decision(page, api):
    def answer(button, text, choice=None):
        press(page, button)
        page.locator("dialog input").first.fill(text)
        press(page, choice) if choice else page.keyboard.press("Enter")
        expect(page.locator("dialog")).to_have_count(0)

    answer("New concept", "pile")
    answer("Rename", "voltaic pile")
    answer("Add term", "電堆")
    answer("Merge", "batt", "battery")
    expect(page.locator("h1")).to_have_text("battery")
    page.get_by_role("button", name="Remove 電堆").dispatch_event("click")
    expect(page.locator(".record")).not_to_contain_text("電堆")
    press(page, "Deprecate")
    press(page, "Deprecate")
    expect(page.locator("h1")).to_contain_text("deprecated")

    go(page, "Review")
    page.get_by_label("up to").fill("0.85")
    page.keyboard.press("Enter")
    expect(page.locator(".statement")).to_contain_text("EEPROM")
    press(page, "Not a term")
    expect(page.locator(".queue > button")).to_have_count(1)
    press(page, "Reject all")
    press(page, "Reject all")
    expect(page.locator(".proposal")).to_contain_text("Nothing to review")
    assert [item["a"] for item in api("queue")["items"]] == ["bolt"]
    assert len(api("log")) == 8
