"""Gains with their error bars, as inline SVG."""

import math
from dataclasses import dataclass
from html import escape

from ..study.statistics import Difference
from ..study.verdict import interval, points

_WIDTH, _HEIGHT, _LEFT, _RIGHT, _TOP, _BOTTOM = 680, 320, 60, 16, 14, 48
# Okabe and Ito's, which colour-blind readers can tell apart.
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#888888")


@dataclass(frozen=True)
class Plot:
    """Each series has a gain at some of the `ticks`."""

    axis: str
    ticks: list[str]
    series: dict[str, dict[str, Difference]]

    def html(self) -> str:
        changes = [change for series in self.series.values() for change in series.values()]
        levels = _levels([100 * v for c in changes for v in c.interval or (c.mean,)])
        slot = (_WIDTH - _LEFT - _RIGHT) / len(self.ticks)

        def y(fraction: float) -> float:
            share = (100 * fraction - levels[0]) / (levels[-1] - levels[0])
            return round(_HEIGHT - _BOTTOM - share * (_HEIGHT - _BOTTOM - _TOP), 1)

        def x(tick: str) -> float:
            return round(_LEFT + slot * (self.ticks.index(tick) + 0.5), 1)

        marks = []
        for level in levels:
            at, kind = y(level / 100), "grid" if level else "zero"
            marks.append(f'<path class="{kind}" d="M{_LEFT} {at}H{_WIDTH - _RIGHT}"/>')
            marks.append(_text(_LEFT - 8, at + 4, f"{level:+g}" if level else "0", "end"))
        marks += [_text(x(tick), _HEIGHT - _BOTTOM + 18, tick) for tick in self.ticks]
        marks.append(_text((_LEFT + _WIDTH) / 2, _HEIGHT - 6, self.axis))
        label = _text((_BOTTOM - _HEIGHT) / 2, 14, "gain in points")
        marks.append(f'<g transform="rotate(-90)">{label}</g>')

        legend = []
        for number, (name, series) in enumerate(self.series.items()):
            colour = _COLOURS[number % len(_COLOURS)]
            # Side by side, so that one error bar does not hide another.
            shift = (number - (len(self.series) - 1) / 2) * min(9, slot / 2 / len(self.series))
            placed = [(round(x(tick) + shift, 1), change) for tick, change in series.items()]
            line = "L".join(f"{at} {y(change.mean)}" for at, change in placed)
            marks.append(f'<g stroke="{colour}" fill="{colour}"><path d="M{line}"/>')
            for at, change in placed:
                if change.interval:
                    low, high = map(y, change.interval)
                    marks.append(f'<path d="M{at} {low}V{high}m-4 0h8M{at} {low}m-4 0h8"/>')
                tip = escape(f"{name}: {points(change.mean)} ({interval(change)})")
                centre = f'cx="{at}" cy="{y(change.mean)}"'
                marks.append(f'<circle {centre} r="3.5"><title>{tip}</title></circle>')
            marks.append("</g>")
            legend.append(f'<span><b style="color:{colour}">●</b> {escape(name)}</span>')
        return (
            f'<figure><svg viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" '
            f'aria-label="Gain against {escape(self.axis)}">{"".join(marks)}</svg>'
            f"<figcaption>{' '.join(legend)}</figcaption></figure>"
        )


def _levels(values: list[float]) -> list[float]:
    """Round numbers that span the values and zero."""
    low, high = min(0, *values), max(0.1, *values)
    power = 10 ** math.floor(math.log10((high - low) / 6))
    step = next(power * factor for factor in (1, 2, 5, 10) if (high - low) / power / factor <= 6)
    return [step * at for at in range(math.floor(low / step), math.ceil(high / step) + 1)]


def _text(x: float, y: float, words: str, anchor: str = "middle") -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}">{escape(words)}</text>'
