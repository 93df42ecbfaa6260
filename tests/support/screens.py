"""Pages in a real browser, which fail their test if a script throws or the content security policy blocks something."""

from contextlib import contextmanager

from playwright.sync_api import expect

FULL_HD = (1920, 1080)
_BROKEN_WORDS = r"""() => [...document.querySelectorAll("body *")].flatMap(({ childNodes }) => [...childNodes])
  .filter((node) => node instanceof Text)
  .flatMap((text) => [...text.data.matchAll(/\p{L}+/gu)].filter(({ 0: word, index }) => {
    const range = new Range();
    range.setStart(text, index);
    range.setEnd(text, index + word.length);
    return new Set([...range.getClientRects()].map(({ top }) => top)).size > 1;
  }).map(([word]) => word))"""
expect.set_options(timeout=30_000)


@contextmanager
def screen(browser, url, size=FULL_HD, *, moving=False, script=None):
    """Unless it is `moving`, the page is asked for reduced motion, so a replay shows its last frame at once."""
    viewport = {"width": size[0], "height": size[1]}
    with browser.new_context(viewport=viewport, reduced_motion="no-preference" if moving else "reduce") as context:
        page, errors = context.new_page(), []
        page.on("pageerror", lambda error: errors.append(error.stack))
        page.on("console", lambda line: "Content Security Policy" in line.text and errors.append(line.text))
        if script:
            page.add_init_script(script)
        page.goto(url)
        yield page
        assert not errors


def score_on(page):
    return page.locator("#home .score, #away .score")


def broken_words(page):
    """Those that lie on more than one line."""
    return page.evaluate(_BROKEN_WORDS)
