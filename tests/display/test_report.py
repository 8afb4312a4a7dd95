"""Reports from made-up records, whose right answers are known."""

import json
import re
from xml.etree import ElementTree

import pytest
from support import ROOT, write

import nluaug_hf as nlu
from nluaug_hf.cli import main
from nluaug_hf.display.reporting import Report


def runs(augmentation, gain, seeds=6, **fields):
    """Samples differ far more than arms do, so only a paired test sees the gain."""
    return [
        {
            "corpus": "bot",
            "augmentation": augmentation,
            "train_fraction": 0.1,
            "seed": seed,
            "steps": 100,
            "test_slot_f1": 0.5 + seed / 20 + gain * (1 + (seed - (seeds - 1) / 2) / 50),
        }
        | fields
        for seed in range(seeds)
    ]


def section(report, title):
    return next(each for each in report.sections if each.title.startswith(title))


@pytest.mark.parametrize(
    ("records", "expected"),
    [
        (runs("slot_sub", 0.02)[::-1], "It helps: slot_sub raised slot F1 on bot at 10% by 2.00 points .*6 seeds, equal steps"),
        (runs("crop", -0.02), "It hurts: crop lowered slot F1 on bot at 10% by 2.00"),
        (runs("slot_sub", 0.02, 5), r"Too few runs to tell: .* \+2.00 .* at least 6 seeds"),
        (runs("slot_sub", 0.02) + runs("crop", 0.01), "Too few runs to tell: at best, slot_sub .* 7 seeds"),
        (runs("slot_sub", 0.02)[:3] + runs("slot_sub", -0.02)[3:], "No clear effect"),
        (runs("slot_sub", 0.02, steps=550), "but with 5.5 times the baseline's steps"),
        (runs("slot_sub", 0.02, 7) + runs("crop", -0.01, 7), "Mixed: slot_sub raised .*; crop lowered"),
        (runs("slot_sub", 0.02, test_intent_accuracy=0.8), "cost 10.00 points of intent accuracy"),
        ([], "No verdict yet"),
    ],
)  # fmt: skip
def test_the_verdict(records, expected):
    assert re.search(
        expected, Report(runs("none", 0, 7, test_intent_accuracy=0.9) + records).verdict
    )


def sized(variants, slot_labels=3):
    kinds = {"original": 50} | ({"made": variants} if variants else {})
    train = {"rows": 50 + variants, "slot_labels": 3, "intents": 2, "augmentation": kinds}
    return {"data": {"train": train, "test": {"rows": 20, "slot_labels": slot_labels}}}


def on_corpora(*gains, seeds=6):
    return [
        record
        for corpus, gain in zip("abc", gains, strict=False)
        for arm in (("none", 0), ("auto", gain))
        for record in runs(*arm, seeds, corpus=corpus)
    ]


def test_two_folds_with_the_same_small_gain_are_no_verdict():
    records = [
        runs(name, gain, 1, fold=fold, folds=2, test_rows=32)[0]
        for name, gain in (("none", 0), ("auto", 1 / 32))
        for fold in range(2)
    ]
    assert re.match(r"No clear effect: .* \+3.12 points \(95% interval -", Report(records).verdict)


@pytest.mark.parametrize(
    ("records", "expected"),
    [
        (on_corpora(0.01, 0.02, 0.06), r"It helps: auto raised slot F1 by 3.00 points on average over 3 corpora .*lowest a significant \+1.00 on a"),
        (on_corpora(0.05, -0.05), r"Mixed: auto changed slot F1 by \+0.00 .* -5.00 on b .* \+5.00 on a"),
        (on_corpora(0.09, -0.01), r"Mixed: auto raised .* -1.00 on b"),
        (on_corpora(0.01, 0.03, seeds=2), r"Too few runs to tell: auto changed slot F1 by \+2.00 .* at least 6 seeds"),
        (on_corpora(0.01, 0.03)[:19], "Too few runs to tell: .* 2 seeds on each corpus"),
    ],
)  # fmt: skip
def test_several_corpora_get_one_overall_verdict(records, expected):
    assert re.match(expected, Report(records).verdict)


def test_the_page_opens_on_the_verdict_and_a_plot_of_every_gain():
    page = Report(on_corpora(0.01, 0.02, 0.06)).html()
    assert page.index("It helps") < page.index("<svg") < page.index("<table")
    plot = ElementTree.fromstring(re.search("<svg.*?</svg>", page, re.DOTALL)[0])
    words = {text.text for text in plot.iterfind(".//{*}text")}
    assert {"mean over 3 corpora", "+3.00", "a at 10%", "+1.00", "c at 10%", "+6.00"} <= words


def test_too_few_seeds_is_said_once():
    records = on_corpora(0.01, 0.02, seeds=3) + runs("crop", 0.01, 3, corpus="a")
    assert Report(records).text().count("Too few seeds") == 1


def test_a_method_that_made_no_variants_is_not_tested():
    records = runs("none", 0, **sized(0)) + runs("rotate", 0, **sized(0))
    assert Report(records).verdict == "Nothing to compare: rotate made no variants on bot at 10%."
    verdict = Report(records + runs("auto", 0.02, **sized(9))).verdict
    assert verdict.startswith("It helps: auto") and "rotate made no variants" in verdict
    records += runs("rotate", 0, 1, **sized(9))
    assert "no variants in some of its runs" in " ".join(Report(records).text().split())


def test_added_rows_are_tested_against_the_method_without_them():
    auto = {"augmentation": [{"name": "auto", "n": 20}]}
    records = runs("none", 0, 7) + runs("auto", 0.02, 7, settings=auto)
    records += runs("auto+extra", 0.05, 7, settings=auto | {"extra": ["a+b.tsv"]})
    assert (
        "Against auto, auto+extra raised slot F1 on bot at 10% by 3.00" in Report(records).verdict
    )


def test_extra_rows_that_were_edited_are_another_method():
    records = runs("none", 0) + runs("extra", 0.02, extra_fingerprint="old")
    records += runs("extra", 0.05, 2, extra_fingerprint="new")
    rows = section(Report(records), "Test scores").rows
    assert [(row[1], row[3]) for row in rows[1:]] == [
        ("extra (data=old)", "6"),
        ("extra (data=new)", "2"),
    ]


def test_test_rows_without_slots_are_judged_by_their_intents():
    records = runs("none", 0, test_intent_accuracy=0.5, **sized(0, slot_labels=0))
    records += runs("auto", 0, test_intent_accuracy=0.7, **sized(9, slot_labels=0))
    assert Report(records).verdict.startswith("It helps: auto raised intent accuracy")


def test_runs_of_different_precision_are_never_paired():
    baseline, arm = runs("none", 0, precision="fp32"), runs("auto", 0.02, precision="bf16")
    report = Report(baseline + arm)
    assert report.verdict.startswith("No verdict") and "bot (precision=bf16)" in report.text()
    # Records from before the precision was written down can still be added to.
    assert Report(runs("none", 0) + arm).verdict.startswith("It helps")


def test_n_is_chosen_on_validation_data_alone():
    records = runs("none", 0) + runs("slot_sub", 0.05, n=2, validation_slot_f1=0.7)
    records += runs("slot_sub", 0.01, n=10, validation_slot_f1=0.8)
    report = Report(records)
    assert "by 1.00 points" in report.verdict
    assert section(report, "Test scores").rows[1][:3] == ["bot at 10%", "slot_sub", "10"]
    assert section(report, "Gain against N").rows == [
        ["bot at 10%, slot_sub", "2", "6", "+5.00", "+4.80 to +5.20", "0.0312"],
        ["bot at 10%, slot_sub", "10", "6", "+1.00", "+0.96 to +1.04", "0.0312"],
    ]


def test_the_curve_over_shares_keeps_n_fixed():
    records = runs("slot_sub", 0.09, n=20, validation_slot_f1=0.9)
    for share, gain in ((0.1, 0.04), (0.5, 0.02)):
        records += runs("none", 0, train_fraction=share)
        records += runs("slot_sub", gain, n=5, train_fraction=share, validation_slot_f1=0.8)
    assert [row[:4] for row in section(Report(records), "Gain against training share").rows] == [
        ["bot, slot_sub (N = 5)", "10%", "6", "+4.00"],
        ["bot, slot_sub (N = 5)", "50%", "6", "+2.00"],
    ]


def test_each_fold_chooses_its_own_n():
    records = [
        runs(name, 0, 1, n=n, fold=fold, folds=2, validation_slot_f1=score)[0]
        for name, n, scores in (("none", None, (0, 0)), ("slot_sub", 2, (0.9, 0.5)), ("slot_sub", 5, (0.1, 0.6)))
        for fold, score in enumerate(scores)
    ]  # fmt: skip
    report = Report(records)
    assert section(report, "Test scores").rows[1][2] == "2, 5"
    assert "corrected resampled t-test" in report.text()


@pytest.mark.parametrize(
    ("other", "label"),
    [
        ({"settings": {"learning_rate": 0.1}}, "bot (learning_rate=0.1) at 10%"),
        ({"corpus_fingerprint": "abcdef0123"}, "bot (data=abcdef01) at 10%"),
        ({"language": "hi"}, "bot (language=hi) at 10%"),
    ],
)
def test_runs_under_other_settings_are_never_paired(other, label):
    report = Report(runs("none", 0) + runs("slot_sub", 0.02, **other))
    assert report.verdict.startswith("No verdict")
    assert section(report, "Test scores").rows[1][0] == label


def test_labels_that_moved_most():
    def per_label(**scores):
        return {"test_per_label": {k: {"f1": f1, "support": 7} for k, f1 in scores.items()}}

    records = runs("none", 0, **per_label(a=0.5, b=0.5, c=0.5, d=0.5))
    records += runs("slot_sub", 0, **per_label(a=0.4, b=0.5, c=0.7, d=0.6))
    assert [row[2:4] for row in section(Report(records), "Labels").rows] == [
        ["c", "+20.00"],
        ["d", "+10.00"],
        ["a", "-10.00"],
    ]


def test_the_page_stands_alone_and_names_stay_text(tmp_path, capsys):
    name = "_<script>$x^$ [red]ไทย\x1b[2J"
    records = [
        record
        for share, gain in ((0.1, 0.04), (0.5, 0.02), (1, 0))
        for arm in (("none", 0), ("slot_sub", gain))
        for record in runs(*arm, corpus=name, train_fraction=share)
    ]
    write(tmp_path / "runs.jsonl", "".join(json.dumps(record) + "\r\n" for record in records))
    assert main(["report", str(tmp_path)]) == main(["report", str(tmp_path / "runs.jsonl")]) == 0
    printed = capsys.readouterr().out
    assert "\x1b" not in printed and "[red]" in printed
    page = (tmp_path / "report.html").read_text()
    assert "<script" not in page and not re.search(r'src=|href="[^#]|url\([^#]', page)
    *_, drawn = re.findall("<svg.*?</svg>", page.replace("\x1b", ""), re.DOTALL)
    plot = ElementTree.fromstring(drawn)
    words = [text.text for text in plot.iterfind(".//{*}text")]
    assert name.replace("\x1b", "") + ", slot_sub" in words
    *_, curve = (group for group in plot.iterfind(".//{*}g[@clip-path]") if len(group) == 3)
    top, middle, bottom = (float(point.get("y")) for point in curve)
    assert top < bottom and middle == pytest.approx((top + bottom) / 2, abs=0.1)


def test_a_report_overwrites_only_reports(tmp_path, capsys):
    records = write(tmp_path / "runs.jsonl", json.dumps(runs("none", 0)[0]) + "\n")
    mine = write(tmp_path / "report.html", "mine")
    assert main(["report", str(tmp_path)]) == 1
    assert main(["report", str(tmp_path), "--output", str(records), "--overwrite"]) == 1
    assert mine.read_text() == "mine" and nlu.report(records).records


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no finished runs"),
        ("{oops\n", "runs.jsonl:1: not valid JSON"),
        ('\n{"text": "ciao"}\n', "runs.jsonl:2: not a run's record"),
        ('{"format_version": 2}\n', "newer nluaug-hf"),
    ],
)
def test_bad_records_are_named(text, message, tmp_path):
    with pytest.raises(nlu.DataError, match=message):
        nlu.report(write(tmp_path / "runs.jsonl", text))


def test_the_committed_records_open():
    paths = list((ROOT / "recipes").rglob("runs.jsonl"))
    assert paths
    for path in paths:
        assert section(nlu.report(path), "Test scores").rows
