"""What a slot's words stand for: a moment, a duration, a number or an amount."""

import logging
import re
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from ..core.errors import UsageError
from .decoding import Prediction
from .duckling import Match, NoAnswer, Question, ask_library, ask_server, server_url
from .spec import ModelSpec

logger = logging.getLogger(__name__)

DIMENSIONS = (
    *("amount-of-money", "credit-card-number", "distance", "duration", "email", "number"),
    *("ordinal", "phone-number", "quantity", "temperature", "time", "url", "volume"),
)
# Each name that `slot_types` takes, and Duckling's name for it.
SLOT_TYPES = {"date": "time", "amount": "amount-of-money"} | {name: name for name in DIMENSIONS}
# Speech-to-text writes 11:05 as `11 05`.
_SPOKEN_CLOCK = re.compile(r"\b(\d\d?) ([0-5]\d)\b")
_AT_NIGHT = re.compile(r" (at |in the )?night$", re.IGNORECASE)
_DAYTIME = range(6, 18)


def reference_time(now: datetime | str | None, timezone: str | None, usual: str | None) -> datetime:
    """`now` in a named zone, as Duckling needs it. `usual` is the bot's own zone."""
    try:
        moment = datetime.fromisoformat(now) if isinstance(now, str) else now
        offset = moment and moment.utcoffset()
        own = moment and getattr(moment.tzinfo, "key", None)
        zone = _zone(timezone or own or usual or _zone_at(offset or timedelta()))
        if moment is None:
            return datetime.now(zone)
        return moment.replace(tzinfo=zone) if offset is None else moment.astimezone(zone)
    except UsageError:
        raise
    except (ValueError, AttributeError, OverflowError):
        raise UsageError(f"now must be a time such as 2027-01-31T09:00, not {now!r}.") from None


def _zone(name: str) -> ZoneInfo:
    with suppress(KeyError, ValueError, TypeError, OSError):
        return ZoneInfo(name)
    raise UsageError(f"timezone must be a name such as Europe/Rome, not {name!r}.")


def _zone_at(offset: timedelta) -> str:
    hours, rest = divmod(offset, timedelta(hours=1))
    if rest:
        raise UsageError("With this offset, now needs a timezone too, such as Asia/Kolkata.")
    # These zones' names have the opposite sign.
    return f"Etc/GMT{-hours:+}"


class Resolver:
    def __init__(self, spec: ModelSpec) -> None:
        self.types, settings = spec.slot_types, spec.duckling
        self.dimensions, self.timezone = settings.get("dimensions"), settings.get("timezone")
        self.url = server_url(settings.get("url"))
        # A text's language is not known, so a model of several asks in each.
        own = [f"{language.partition('-')[0]}_XX" for language in spec.known_languages or ["en"]]
        self.locales = [settings["locale"]] if settings.get("locale") and len(own) == 1 else own
        self.reported: set[str] = set()

    def resolve(
        self, predictions: list[Prediction], now: datetime | str | None, timezone: str | None
    ) -> None:
        """Add `resolved` to typed slots, and the `entities` that a Rasa bot had from Duckling."""
        if not (self.types or self.dimensions):
            return
        moment = reference_time(now, timezone, self.timezone)
        for prediction in predictions:
            typed = [slot for slot in prediction["slots"] if slot["label"] in self.types]
            for slot in typed:
                slot["resolved"] = None
            try:
                if self.dimensions:
                    prediction["entities"] = []
                    self._add_entities(prediction, moment)
                for slot in typed:
                    words, dimension = slot["text"], self.types[slot["label"]]
                    at_night = dimension == "time" and self._at_night(words, moment)
                    slot["resolved"] = at_night or self._value(words, dimension, moment)
            # The intent and the slots' words are still worth having.
            except NoAnswer as error:
                if str(error) not in self.reported:
                    self.reported.add(str(error))
                    logger.warning("Typed values are left unresolved. %s", error)

    def _add_entities(self, prediction: Prediction, now: datetime) -> None:
        text, entities = prediction["text"], prediction["entities"]
        for match in self._ask(text, self.dimensions, now, False):
            label, start, end = match["dim"], match["start"], match["end"]
            alike = (each for each in (*prediction["slots"], *entities) if each["label"] == label)
            if not any(each["start"] < end and start < each["end"] for each in alike):
                entity = {"label": label, "text": text[start:end], "start": start, "end": end}
                entities.append(entity | {"confidence": 1.0, "resolved": match["value"]})
        entities.sort(key=lambda entity: entity["start"])

    def _value(self, words: str, dimension: str, now: datetime) -> dict[str, Any] | None:
        """The model has said what these words are, so Duckling may guess."""
        clock = _SPOKEN_CLOCK.sub(r"\1:\2", words) if dimension == "time" else words
        for spelt in dict.fromkeys([words, clock]):
            for match in self._ask(spelt, [dimension], now, True):
                # Leaving digits out is a misreading, as the year 2030 is of `4 30 at night`.
                if not re.search(r"\d", spelt[: match["start"]] + spelt[match["end"] :]):
                    return match["value"]
        return None

    def _at_night(self, words: str, now: datetime) -> dict[str, Any] | None:
        """Duckling itself reads `11 at night` as the morning, and `2:10 night` as the afternoon."""
        night = _AT_NIGHT.search(words)
        value = self._value(words[: night.start()], "time", now) if night else None
        if not value or value.get("grain") not in ("hour", "minute"):
            return None
        moment = datetime.fromisoformat(value["value"]).astimezone(now.tzinfo)
        moment += timedelta(hours=12 if moment.hour in _DAYTIME else 0)
        at_night = moment.isoformat(timespec="milliseconds")
        return {"type": "value", "value": at_night, "grain": value["grain"]}

    def _ask(self, text: str, dimensions: Any, now: datetime, latent: bool) -> list[Match]:
        """The longest match comes first."""
        found, reftime = [], int(now.timestamp()) * 1000
        for locale in self.locales:
            question = Question(text, dimensions, locale, str(now.tzinfo), reftime, latent)
            found += ask_server(self.url, question) if self.url else ask_library(question)
        wanted = (match for match in found if match["dim"] in dimensions)
        return sorted(wanted, key=lambda match: match["start"] - match["end"])
