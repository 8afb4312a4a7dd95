"""Plots, drawn by matplotlib as SVG that goes inside a page."""

import io
import warnings
from collections.abc import Callable
from typing import Any

from markupsafe import Markup

from ..study.findings import Outcome
from ..study.statistics import Difference
from ..study.verdict import points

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


def forest(findings: dict[str, Outcome]) -> Markup:
    """Under each title, a method's mean gain as a diamond, and its gain in each place as a dot."""
    lines: list[tuple[str, Difference | None, str]] = []
    for title, finding in findings.items():
        lines.append((title, None, ""))
        if len(finding.effects) > 1:
            lines.append((f"mean over {finding.scope}", finding.difference, "D"))
        lines += [(str(effect.comparison), effect.difference, "o") for effect in finding.effects]

    def draw(axes: Any) -> None:
        axes.set_yticks(range(len(lines)), [name for name, *_ in lines])
        for at, (_, gain, marker) in enumerate(lines):
            if gain is None:
                axes.get_yticklabels()[at].set_fontweight("bold")
                continue
            look = {"marker": marker, "color": "C1" if marker == "D" else "C0", "capsize": 3}
            axes.errorbar(100 * gain.mean, at, xerr=100 * gain.margin, **look)
            axes.text(
                1.02, at, points(gain.mean), transform=axes.get_yaxis_transform(), va="center"
            )
        axes.axvline(0, color="grey", linewidth=1)
        axes.set(xlabel="gain in points", ylim=(len(lines) - 0.3, -0.5))
        axes.tick_params(left=False)
        axes.spines.left.set_visible(False)

    return svg(draw, height=0.3 * len(lines) + 0.3)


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
