import pytest

from nluaug_hf.cli._messages import with_flags


@pytest.mark.parametrize(
    ("message", "shown"),
    [
        ("Pass overwrite=True (--overwrite).", "Pass --overwrite."),
        ("Pass private=False (--public)", "Pass --public"),
        ("Save with format='seq' (--output-format).", "Save with --output-format 'seq'."),
        (
            "Choose with columns={'slots': 'a b'} (--columns slots=a)",
            "Choose with --columns slots=a",
        ),
        ("format= and columns= are for files", "--format and --columns are for files"),
        ("Name yours with columns=.", "Name yours with --columns."),
        ("rows must be above 0, as rows are", "--rows must be above 0, as rows are"),
        ("max_steps is below min_steps.", "--max-steps is below min_steps."),
        ("No flag takes model_dir= here", None),
        ("max_steps.yml: 'set max_steps or columns= now' in a/max_steps", None),
    ],
)
def test_arguments_become_flags(message, shown):
    flags = with_flags(message, {"--format", "--columns"}, {"--rows", "--max-steps"})
    assert flags == (shown or message)


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("preview demo --train_fraction=2", "error: --train-fraction must be above 0"),
        ("preview massive", "pass --language."),
        ("preview demo --format csv", "--format and --columns are for your own files"),
    ],
)
def test_a_commands_errors_name_its_flags(run, command, message):
    assert message in run(command, status=1).err
