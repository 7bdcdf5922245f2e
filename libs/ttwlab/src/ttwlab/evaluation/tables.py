"""A report as Markdown tables, for the terminal and for a model card."""

from collections.abc import Sequence

from ttwcore.contracts.base import plain_line
from ttwlab.evaluation.scores import EngineScore, Mean, Report, Share

NOTHING = "-"


def summary(report: Report) -> str:
    """A column for each engine, since there are fewer engines than measures."""
    scores = report.scores
    rows = [
        ["", *(score.engine for score in scores), "chance"],
        ["model", *(plain_line(score.model, 40) for score in scores)],
        ["valid as sent", *(_percent(score.valid) for score in scores)],
        ["repaired", *(_percent(score.valid and score.repaired) for score in scores)],
        ["fallback", *(_percent(score.valid and score.fallback) for score in scores)],
        [
            "agrees with five rules",
            *(_percent(score.sensible) for score in scores),
            f"{report.chance:.1%}",
        ],
        ["self-buys", *(str(score.self_buys) for score in scores)],
        ["prompt tokens", *(_mean(score, score.prompt_tokens) for score in scores)],
        ["reply tokens", *(_mean(score, score.reply_tokens) for score in scores)],
        ["latency, ms", *(_mean(score, score.latency_ms) for score in scores)],
    ]
    return markdown(rows)


def details(report: Report) -> str:
    scores, engines = report.scores, [score.engine for score in report.scores]
    rules = [
        [rule, *(_count(score.sensible_by_rule[rule]) for score in scores), f"{chance:.0%}"]
        for rule, chance in report.chance_by_rule.items()
    ]
    tables = [markdown([["keeps the rule", *engines, "chance"], *rules])]
    for title, columns in {
        "valid, by action": [score.valid_by_action for score in scores],
        "taken, when open": [score.acts for score in scores],
    }.items():
        if names := sorted(set[str]().union(*columns)):
            rows = ([name, *(_count(column.get(name)) for column in columns)] for name in names)
            tables.append(markdown([[title, *engines], *rows]))
    return "\n\n".join(tables)


def markdown(rows: Sequence[Sequence[str]]) -> str:
    full = [[*row, *[""] * (len(rows[0]) - len(row))] for row in rows]
    widths = [max(map(len, column)) for column in zip(*full, strict=True)]
    full.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(map(str.ljust, row, widths))} |" for row in full)


def _percent(share: Share | None) -> str:
    if share is None or not share.of:
        return NOTHING
    return f"{share.share:.1%} ({share.low * 100:.0f}-{share.high * 100:.0f})"


def _count(share: Share | None) -> str:
    return f"{share.count}/{share.of}" if share else NOTHING


def _mean(score: EngineScore, mean: Mean) -> str:
    return f"{mean.mean:.0f} ± {mean.margin:.0f}" if score.valid and mean.mean else NOTHING
