import re

from playwright.sync_api import expect

from tools.browser import opened


def test_typing_shows_each_models_parse_side_by_side(url):
    with opened(url) as page:
        sentence, cards = page.get_by_label("Sentence"), page.locator("article")
        sentence.press_sequentially("weather in Oslo")
        expect(cards.locator(".sentence")).to_have_text(["weather in Oslo"] * 2)
        expect(cards.locator("h2")).to_have_text(["sample", "teacher"])
        device, teacher = cards.all()
        assert device.bounding_box()["y"] == teacher.bounding_box()["y"]
        expect(teacher.locator("mark[data-label=city]")).to_have_text("Oslo")
        expect(teacher.locator(".intents tr").first).to_have_text(re.compile(r"weather\s*\d+\.\d%"))
        expect(device.locator(".cost")).to_have_text(re.compile(r"[\d.]+ [µm]s · [\d.]+ KB"))

        sentence.fill("the thirtieth")
        pieces = ["the$", r"th\d+%", r"##ir\d+%", r"##tie\d+%", r"##th\d+%"]
        expect(teacher.locator(".attention samp")).to_have_text(list(map(re.compile, pieces)))
        expect(device.locator(".attention")).to_have_count(0)

        sentence.fill("the b52")
        expect(teacher.locator(".attention samp")).to_have_text(["the", "b52"])

        sentence.fill("set a timer for an hour and a half")
        expect(device.locator(".slots")).to_contain_text("= 5400 seconds (duration)")

        sentence.fill("<img src=x onerror=alert(1)>")
        expect(cards.locator(".sentence")).to_have_text(["<img src=x onerror=alert(1)>"] * 2)
        expect(page.locator("img")).to_have_count(0)

        sentence.fill("to " * 60)
        expect(teacher).to_contain_text("60 wordpieces")
        expect(device.locator(".sentence")).to_have_count(1)

        sentence.fill("")
        expect(cards).to_have_count(0)


def test_the_page_asks_for_the_token(guarded_url):
    with opened(guarded_url) as page:
        page.get_by_label("Sentence").fill("lights off")
        expect(page.get_by_role("alert")).to_have_text("Enter the server's token.")
        for wrong, cause in [("sesam", "That token is wrong"), ("сезам", "only ASCII")]:
            page.get_by_label("Token").fill(wrong)
            expect(page.get_by_role("alert")).to_contain_text(cause)
        page.get_by_label("Token").fill("sesame")
        expect(page.locator(".sentence")).to_have_text("lights off")
        expect(page.get_by_role("alert")).to_be_empty()


def test_cards_are_marked_stale_while_the_server_hangs(url):
    with opened(url) as page:
        page.get_by_label("Sentence").fill("lights off")
        expect(page.locator(".sentence").first).to_have_text("lights off")
        held = []
        page.route("**/page/parses", lambda route: held.append(route))
        page.get_by_label("Sentence").fill("call Anna")
        expect(page.get_by_text("These cards are for an earlier sentence")).to_be_visible()
        expect(page.locator("#parses")).to_have_css("opacity", "0.4")
        held[0].continue_()
        expect(page.locator(".sentence").first).to_have_text("call Anna")
        expect(page.locator("#stale")).to_be_hidden()
