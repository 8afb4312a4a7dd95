import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

import nluaug_hf as nlu

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")


@pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed")
def test_a_sentence_is_typed_and_its_slots_are_shown(served, bot):
    text = "🙂 <img src=x> che tempo fa a Roma"
    prediction = nlu.Predictor(bot)(text)
    assert prediction["slots"]
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=CHROMIUM).new_page()
        asked = []
        page.on("request", lambda request: asked.append(request.url))
        expect.set_options(timeout=60_000)
        page.goto(served.url)
        page.get_by_label("Sentence").fill(text)
        page.keyboard.press("Enter")
        expect(page.get_by_role("alert")).to_contain_text("token")
        page.get_by_label("Token").fill("sesame")
        page.get_by_role("button").click()

        best = page.locator("#intents tr:first-child td")
        expect(best).to_have_text([prediction["intent"], f"{prediction['confidence']:.1%}"])
        shown = text
        for slot in reversed(prediction["slots"]):
            shown = shown[: slot["end"]] + slot["label"] + shown[slot["end"] :]
        expect(page.locator("#marked")).to_have_text(shown)

        page.get_by_label("Sentence").fill(" ")
        page.keyboard.press("Enter")
        expect(page.get_by_role("alert")).to_have_text("the text is empty")
        expect(page.locator("#result")).to_be_hidden()
    assert set(asked) == {f"{served.url}/", f"{served.url}/parse"}
