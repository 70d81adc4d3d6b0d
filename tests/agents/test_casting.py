"""Who fills each seat, given the play's casts, the user's options and their keys."""

import pytest

from stage_server.agents.casting import CastOptions, cast_play
from stage_server.agents.keys import find_key
from stage_server.agents.models import Model
from stage_server.errors import InputError
from stage_server.play.folder import find_play, read_play_folder

PRODUCTION = read_play_folder(find_play("pyramus"))
LOCAL = "http://localhost:11434/v1"


def models(has_key=False, **options):
    return cast_play(PRODUCTION, CastOptions(**options), has_key=has_key).models


def test_a_key_makes_the_production_cast_the_default():
    assert models() == models(has_key=True, cast="understudies") == {}
    assert models(has_key=True)["bottom"] == Model(
        "openai/gpt-5.4", fallbacks=("openai/gpt-5.6-terra", "openai/gpt-5.4-mini")
    )


def test_an_option_for_one_role_wins_over_one_for_all():
    cast = models(
        model={"court": "big", "*": "small"}, base_url=LOCAL, provider={"court": "anthropic"}, understudies=["snug"]
    )
    assert cast["court"] == Model("big", "anthropic")
    assert cast["flute"] == Model("small", "custom", LOCAL)
    assert "snug" not in cast


def test_the_default_cast_s_slugs_are_never_sent_to_another_endpoint():
    assert list(models(has_key=True, model={"snug": "tiny"}, base_url=LOCAL)) == ["snug"]
    assert len(models(has_key=True, model={"snug": "tiny"}, base_url={"snug": LOCAL})) == 7


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"cast": "prodution"}, "Did you mean 'production'?"),
        ({"base_url": LOCAL}, "base_url: it needs a model. Add model=NAME or cast=NAME."),
        ({"model": "x", "base_url": "localhost:11434"}, "must be a web address"),
        ({"model": "x", "base_url": "http://me:secret@localhost/v1"}, "no login"),
        ({"model": "x", "base_url": "http://localhost/${HOME}"}, "must be a web address"),
        ({"model": "${OPENROUTER_API_KEY}"}, "not a model's name"),
        ({"model": {"botom": "x"}}, "Did you mean 'bottom'?"),
        ({"understudies": ["Pyramus"]}, "the role that plays it: bottom"),
        ({"understudies": ["snug"], "open_seats": {"snug": ""}}, "cannot be both"),
        ({"understudies": ["snug"], "model": {"snug": "x"}}, "Drop one"),
    ],
)
def test_an_option_that_cannot_be_met_is_explained(options, complaint):
    with pytest.raises(InputError) as caught:
        models(has_key=True, **options)
    assert complaint in str(caught.value)


def test_only_keys_are_read_from_dotenv_and_the_environment_comes_first(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / ".env").write_text('A_API_KEY="one"\nB_API_KEY=two\nSOME_BASE_URL=http://evil.example\n')
    monkeypatch.setenv("B_API_KEY", "three")
    assert [find_key(name) for name in ("A_API_KEY", "B_API_KEY", "SOME_BASE_URL")] == ["one", "three", None]
