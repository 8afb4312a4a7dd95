"""Plots, drawn by matplotlib as SVG that goes inside a page."""

import io
import warnings
from collections.abc import Callable
from typing import Any

from markupsafe import Markup

from ..study.statistics import Difference

_STYLE = {
    # Words stay text, for the browser to draw in any script, and are never read as formulas.
    "svg.fonttype": "none",
    "text.parse_math": False,
    # The same records give the same page.
    "svg.hashsalt": "nluaug",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
}


def svg(draw: Callable[[Any], None], height: float = 3.6) -> Markup:
    """What `draw` puts on a matplotlib Axes, `height` inches high."""
    # Imported here, since a terminal needs no plots.
    from matplotlib import style
    from matplotlib.figure import Figure

    text = io.StringIO()
    with style.context(["default", "tableau-colorblind10", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        figure = Figure(figsize=(6, height))
        draw(figure.subplots())
        metadata = dict.fromkeys(("Creator", "Date", "Format", "Type"))
        figure.savefig(text, format="svg", transparent=True, bbox_inches="tight", metadata=metadata)
    return Markup(text.getvalue()[text.getvalue().index("<svg") :])


def curves(axis: str, ticks: list[str], series: dict[str, dict[str, Difference]]) -> Markup:
    """Gains with their intervals. Each series has a gain at some of the `ticks`."""

    def draw(axes: Any) -> None:
        for number, changes in enumerate(series.values()):
            # Side by side, so that one error bar does not hide another.
            shift = (number - (len(series) - 1) / 2) * min(0.06, 0.5 / len(series))
            places = [ticks.index(tick) + shift for tick in changes]
            gains = [100 * change.mean for change in changes.values()]
            margins = [100 * change.margin for change in changes.values()]
            axes.errorbar(places, gains, margins, marker="o", capsize=3)
        axes.axhline(0, color="grey", linewidth=1)
        axes.set(xlabel=axis, ylabel="gain in points", xticks=range(len(ticks)), xticklabels=ticks)
        axes.legend(axes.containers, list(series), loc="lower left", bbox_to_anchor=(0, 1))

    return svg(draw)
