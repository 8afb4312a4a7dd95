"""Ask Duckling, as a server or as a library, what dates, amounts and numbers a text holds.

The library takes minutes over some texts of twenty words, and cannot be interrupted. So it runs in
a process of its own, with this file as the program.
"""

import json
import os
import re
import signal
import subprocess
import sys
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from threading import Lock
from typing import Any, NamedTuple
from urllib.parse import urlencode
from urllib.request import ProxyHandler, build_opener
from zoneinfo import TZPATH

URL_VARIABLE = "NLUAUG_DUCKLING_URL"
_LIBRARY = "pyduckling-native-phihos"
REQUIREMENT = f'{_LIBRARY}>=0.3,<0.4; sys_platform == "linux" and platform_machine == "x86_64"'
# It has `dim`, `start`, `end` and `value`.
Match = dict[str, Any]

_SECONDS_FOR_THE_SERVER, _CPU_SECONDS_FOR_THE_LIBRARY = 3, 0.5
# This machine, or a name with no dot, as a neighbouring container has.
_LOCAL_URL = re.compile(r"https?://([a-zA-Z][\w-]*|127\.0\.0\.1|\[::1\])(:\d+)?(/.*)?")
_ONE_AT_A_TIME = Lock()


class Question(NamedTuple):
    """The fields of a request to Duckling's server."""

    text: str
    dims: list[str]
    locale: str
    tz: str
    # Milliseconds since 1970.
    reftime: int
    # Whether to add guesses, such as seven o'clock for `7`.
    latent: bool


class NoAnswer(Exception):
    """Its message says what to do about it, and never holds the text."""


def server_url(stored: str | None) -> str | None:
    """A model may be a stranger's, so the URL that it names is used only if that is local."""
    if URL_VARIABLE in os.environ:
        return os.environ[URL_VARIABLE] or None
    return stored if stored and _LOCAL_URL.fullmatch(stored) else None


def ask_server(url: str, question: Question) -> list[Match]:
    form = urlencode(question._asdict() | {"dims": json.dumps(question.dims)}).encode()
    # A proxy in the environment is meant for the world outside.
    opener = build_opener(ProxyHandler({}))
    try:
        with opener.open(f"{url.rstrip('/')}/parse", form, _SECONDS_FOR_THE_SERVER) as answer:
            return json.load(answer)
    except (OSError, ValueError) as error:
        raise NoAnswer(
            f"Duckling did not answer at {url} ({error}). Start it, or set {URL_VARIABLE} to "
            "another server's URL, or to nothing to use the library."
        ) from error


def ask_library(question: Question) -> list[Match]:
    with _ONE_AT_A_TIME:
        process = _library_process(os.getpid())
        try:
            print(json.dumps(question), file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())
        # After any failure, even Ctrl+C, the next answer might be to this question.
        except BaseException as error:
            _library_process.cache_clear()
            process.kill()
            process.communicate()
            if isinstance(error, OSError | ValueError):
                raise NoAnswer("Duckling was stopped, since a text took it too long.") from error
            raise


@cache
def _library_process(owner: int) -> Any:
    """One for each `owner`, since a forked process must not share its parent's pipes."""
    if not find_spec("duckling"):
        raise NoAnswer(
            f"Duckling is missing. Run `pip install {_LIBRARY}` (Linux on x86-64), or set "
            f"{URL_VARIABLE} to a Duckling server's URL."
        )
    # With -P, this file is not taken for the library. In a new session, Ctrl+C does not reach it.
    command, pipe = [sys.executable, "-P", __file__], subprocess.PIPE
    return subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, start_new_session=True)


def _answer_questions() -> None:
    library = import_module("duckling")
    zones = library.load_time_zones(next(filter(os.path.isdir, TZPATH)))
    for line in sys.stdin:
        text, dims, locale, zone, reftime, latent = json.loads(line)
        language = library.default_locale_lang(library.parse_lang(locale.partition("_")[0]))
        moment = library.parse_ref_time(zones, zone, reftime // 1000)
        context = library.Context(moment, library.parse_locale(locale, language))
        # Nothing handles this timer's signal, so it ends the process.
        signal.setitimer(signal.ITIMER_PROF, _CPU_SECONDS_FOR_THE_LIBRARY)
        text = text.replace("\0", " ")
        found = library.parse_text(text, context, library.parse_dimensions(dims), latent)
        # The library takes its own UTF-8 for Latin-1, which makes `£` into `Â£`.
        print(json.dumps(json.loads(found.encode("latin-1"))), flush=True)


if __name__ == "__main__":
    _answer_questions()
