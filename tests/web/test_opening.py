"""Opening the player: the poster, the wait for art, and keeping cutouts between visits."""

import os
import re

import httpx2

from stage_server.server import player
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
    fetched = viewer("() => performance.getEntriesByType('resource').map(({ name }) => name)")
    assert [name for name in fetched if "/js/stage/" in name]
    assert [name for name in fetched if "/js/sound/" in name or "/js/cutting/" in name] == []

    baked, width = viewer(BAKE, "red")
    assert baked
    viewer.page.reload()
    assert [viewer(BAKE, "red"), viewer(BAKE, "blue")] == [[False, width], [True, width]]
    viewer(DAMAGE)
    assert viewer(BAKE, "red") == [True, width]


def test_bundled_files_may_be_kept_only_at_addresses_that_change_with_them(tmp_path, theater, monkeypatch):
    url = theater("replay", "sample", "--headless", "--json", "--port", "0").record()["url"]
    with httpx2.Client(base_url=url, trust_env=False) as client:
        (version,) = set(re.findall(r"web@(\w+)/", client.get("").text))
        kept = [f"web@{version}/player.css", f"web@{version}/js/main.js", f"art/stock:wall?version={version}"]
        others = ["", "web/player.css", "art/stock:wall", "art/stock:wall?version="]
        caching = [client.get(route).raise_for_status().headers["Cache-Control"] for route in kept + others]
    assert caching == ["max-age=31536000, immutable"] * 3 + ["no-cache"] * 4

    monkeypatch.setattr(player, "WEB", tmp_path / "web")
    picture = tmp_path / "web" / "art" / "wall.svg"
    picture.parent.mkdir(parents=True)
    picture.write_text("one")
    before = player._web_version()
    assert player._web_version() == before
    picture.write_text("two")
    os.utime(picture, (1, 1))
    assert player._web_version() != before
