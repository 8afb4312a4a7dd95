import pytest
import yaml
from support import marked, rows_of, write

import nluaug_hf as nlu

BOT = """\
# The ferry bot.
version: "3.1"

nlu:
  # Booking
  - intent: book  # the main one
    metadata:
      channel: web
    examples: |
      - to [Olbia](port)
      # - to [Atlantis](port)
      - from [Bari]{"entity":"port"}

  - intent: book
    examples: |
      - leaving [Palau](port)
    metadata: {channel: phone, level: 2}
  - intent: greet
    examples:
      # Not too many.
      - text: |
          hello
        metadata:
          mood: good
      - text: hi
  - regex: zip
    examples: |
      - \\d{5}
#  - intent: old
#    examples: |
#      - gone

responses:
  utter_hi:
    - text: hi  # short
"""


def saved(rows, tmp_path):
    path = tmp_path / "out.yml"
    nlu.save(rows, path, overwrite=True)
    assert nlu.load_dataset(path)["train"].to_list() == rows.to_list()
    return path.read_text()


def examples(text):
    """Each example's text with its block's metadata, as any YAML reader gets them."""
    found = []
    for block in yaml.safe_load(text)["nlu"]:
        listed = block["examples"] if "intent" in block else []
        if isinstance(listed, str):
            listed = [{"text": line[2:]} for line in listed.splitlines() if line.startswith("-")]
        found += [(item["text"].strip(), block.get("metadata")) for item in listed]
    return found


@pytest.fixture
def bot(tmp_path):
    return nlu.load_dataset(write(tmp_path / "nlu.yml", BOT))["train"]


def test_a_file_is_written_back_line_for_line(bot, tmp_path):
    assert saved(bot, tmp_path).startswith(BOT)


def test_variants_follow_their_block_and_have_its_metadata(bot, tmp_path):
    text = saved(nlu.augment(bot, nlu.SlotSub(n=2)), tmp_path)
    lines = iter(text.splitlines())
    assert all(line in lines for line in BOT.splitlines())
    assert len(examples(text)) == 11
    for example, metadata in examples(text)[:9]:
        is_phone = example.startswith("leaving")
        assert metadata == ({"channel": "phone", "level": 2} if is_phone else {"channel": "web"})
    again = nlu.load_dataset(tmp_path / "out.yml")["train"]
    nlu.save(again, tmp_path / "again.yml")
    assert (tmp_path / "again.yml").read_text() == text


@pytest.mark.parametrize("kept", [[0], [1, 4], [2, 3], [4, 3, 2, 1, 0]])
def test_rows_that_are_gone_leave_every_comment(kept, bot, tmp_path):
    text = saved(bot.select(kept), tmp_path)
    assert len(examples(text)) == len(kept)
    assert all(line[line.index("#") :] in text for line in BOT.splitlines() if "#" in line)


def test_a_relabelled_row_keeps_its_metadata(bot, tmp_path):
    rows = bot.map(lambda row: {"slots": ["B-word"] if row["text"] == "hello" else row["slots"]})
    (block,) = [b for b in yaml.safe_load(saved(rows, tmp_path))["nlu"] if "word" in str(b)]
    assert block["examples"] == [{"text": "[hello](word)\n", "metadata": {"mood": "good"}}]


@pytest.mark.parametrize(
    "other",
    [
        "---\nnlu:\n- intent: bye\n  examples: |\n    - bye\nresponses:\n utter_hi:\n - text: x\n",
        '{"nlu": [{"intent": "bye", "examples": "- bye\\n"}], "responses": {"a": [{"text": 1}]}}',
        "nlu:\n-\n  examples: '- bye'\n  intent: bye\nresponses: {}\n",
        "  nlu:\n  - {intent: bye, examples: [{text: bye}]}\n",
    ],
)
@pytest.mark.parametrize("name", ["a.yml", "z.yml"])
def test_files_of_any_style_merge_into_one(name, other, tmp_path):
    write(tmp_path / "bot/nlu.yml", BOT)
    write(tmp_path / "bot" / name, other)
    text = saved(nlu.load_dataset(tmp_path / "bot")["train"], tmp_path)
    assert ("bye", None) in examples(text) and len(examples(text)) == 6
    assert text.count("utter_hi") == 1 and "# - to [Atlantis](port)" in text


def test_unicode_escapes_are_read_as_rasa_reads_them(tmp_path):
    text = "nlu:\n- intent: a\n  examples: |\n    - caff\\u00e8 \\ud83d\\ude42\n"
    assert nlu.load_dataset(write(tmp_path / "a.yml", text))["train"]["text"][0] == "caffè 🙂"
    # Rasa decodes them only in a file that is all ASCII.
    assert not saved(rows_of("\\\\u00e8 c:\\\\users"), tmp_path).isascii()


@pytest.mark.parametrize(
    "text", ["\\[a [b](x)", "\\[a\\]\\[1\\]", "[a \\[b](x)", "\\[a\\](http://b)"]
)
def test_brackets_that_rasa_would_misread_are_refused(text, tmp_path):
    with pytest.raises(nlu.DataError, match="rasa format cannot hold"):
        nlu.save(rows_of(text), tmp_path / "out.yml")


def test_deep_nesting_is_refused(tmp_path):
    with pytest.raises(nlu.DataError, match=r"not valid YAML: .*nest"):
        nlu.load_dataset(write(tmp_path / "a.yml", "nlu: " + "[" * 100_000))


MARKDOWN = """\
<!-- Our bot.
## intent:old
- gone -->
## intent: book
- to [Olbia](port) <!-- the usual -->
* from [the capital](port:Roma)
# - commented out
+ #ferry to [Bari]{"entity": "port", "role": "to"}

## lookup:port
- Palau

## regex:zip
- [0-9]{5}
"""


def test_markdown_gives_rows_and_values_and_becomes_yaml(tmp_path):
    rows = nlu.load_dataset(write(tmp_path / "nlu.md", MARKDOWN))["train"]
    assert marked(rows) == [
        "to [Olbia](port)",
        'from [the capital]{"entity": "port", "value": "Roma"}',
        '#ferry to [Bari]{"entity": "port", "role": "to"}',
    ]
    assert "to Palau" in nlu.augment(rows, nlu.SlotSub(n=9))["text"][:]
    assert {"regex": "zip", "examples": "- [0-9]{5}\n"} in yaml.safe_load(saved(rows, tmp_path))[
        "nlu"
    ]
    with pytest.raises(nlu.UsageError, match="only read"):
        nlu.save(rows, tmp_path / "out.md")


def test_markdown_drops_no_line(tmp_path):
    path = write(tmp_path / "nlu.md", "## intent:a\n- ok\nno dash\n## intnet:b\n- lost\n")
    with pytest.raises(nlu.DataError, match=r"nlu.md:3: expected.*\n.*nlu.md:5: .*under no"):
        nlu.load_dataset(path)
