"""Opening the player: the poster, the wait for art, and keeping cutouts between visits."""

from tests.support.showcase import showcase

BAKE = """async (colour) => {
  const [{ readCutout, svgBlob }, { browserStore, keyFor }] = await Promise.all(
    [import("theater/art/cutouts.js"), import("theater/art/store.js")]);
  const picture = svgBlob(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 40">
    <g data-piece="body"><path d="M5 5H30V30Z" fill="${colour}"/></g></svg>`);
  const [fit, key] = [{ finish: "cut" }, await keyFor(picture, { finish: "cut" }, 1)];
  let baked = false;
  const { pieces } = await browserStore.get(key, () => (baked = true, readCutout(picture, fit, 1, "png")));
  const cache = await caches.open("theater-cutouts");
  while (!await cache.match(`https://cutouts.invalid/${key}`));
  return [baked, pieces[0].sprite.image.naturalWidth];
}"""
DAMAGE = """async () => {
  const cache = await caches.open("theater-cutouts");
  for (const key of await cache.keys()) await cache.put(key, new Response("rubbish", await cache.match(key)));
}"""


def test_a_poster_shows_while_the_show_waits_for_its_art_and_cutouts_outlast_the_visit(tmp_path, theater, watch):
    log = showcase().save(tmp_path / "take.jsonl")
    url = theater("replay", log, "--headless", "--json", "--port", "0").record()["url"]

    def hold_back_art(page):
        page.add_init_script(
            "{ const get = fetch; fetch = (to, ...rest) => /^art/.test(to) ? new Promise(() => {}) : get(to, ...rest) }"
        )

    viewer = watch(f"{url}#t=20", drawn=False, prepare=hold_back_art, until="() => globalThis.theater?.playhead.t")
    red, green, _ = viewer.picture().resize((1, 1), box=(300, 120, 660, 200)).getpixel((0, 0))
    assert red > max(2 * green, 80)
    assert viewer("() => theater.playhead.t") == 20

    baked, width = viewer(BAKE, "red")
    assert baked
    viewer.page.reload()
    assert [viewer(BAKE, "red"), viewer(BAKE, "blue")] == [[False, width], [True, width]]
    viewer(DAMAGE)
    assert viewer(BAKE, "red") == [True, width]
