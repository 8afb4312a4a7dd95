"""What `suggest` picked, on a terminal."""

from collections.abc import Iterable, Sequence

from ..core.rows import Row
from ..diagnosis.topics import Topic
from ..formats import markup
from .terminal import printable

_TOPICS, _TEXTS = 10, 3


def rows_text(rows: Iterable[Row]) -> str:
    lines = ((row["intent"], markup.render(row, markup.as_link)) for row in rows)
    return "\n".join(printable(": ".join(filter(None, line))) for line in lines)


def topics_text(topics: Sequence[Topic]) -> str:
    if not topics:
        return "Found no group of out-of-scope texts."
    lines = ["Groups of out-of-scope texts, which may be intents that the bot lacks:"]
    for topic in topics[:_TOPICS]:
        lines.append(f"{topic.count:7,}  {', '.join(topic.words)}")
        lines += [f"           {text}" for text in topic.texts[:_TEXTS]]
    if len(topics) > _TOPICS:
        lines.append(f"... and {len(topics) - _TOPICS:,} more. --topics FILE writes them all.")
    return "\n".join(map(printable, lines))
