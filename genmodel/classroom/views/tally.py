"""The counts of one step. A board that is removed from the wall is left out of all of them."""

from collections import Counter
from collections.abc import Mapping

from genmodel.classroom.records import RosterEntry
from genmodel.classroom.steps import Step
from genmodel.i18n import tr
from genmodel.scenes.lessons.lesson import Part
from genmodel.templates import Markup, render_html
from genmodel.ui.markup import render_bar, render_table


def render_tally(step: Step, roster: list[RosterEntry]) -> Markup:
    counted = [entry for entry in roster if not entry.is_removed]
    total = len(counted)
    if step.part:
        counts = [tr("Votes: {count} of {total}.", count=sum(bool(entry.vote) for entry in counted), total=total)]
    else:
        hand_in_count = sum(entry.is_handed_in for entry in counted)
        counts = [tr("Handed in: {count} of {total}.", count=hand_in_count, total=total)]
        if step.activity and step.activity.goal:
            met_count = sum(entry.is_met for entry in counted)
            counts.insert(0, tr("Goal met: {count} of {total}.", count=met_count, total=total))
    return render_html(t'<p class="gm-tally"><b data-testid="tally">{" ".join(counts)}</b></p>')


def render_vote_result(part: Part, vote_counts: Mapping[str, int]) -> Markup:
    counts = Counter(vote_counts)
    rows: list[tuple[str, str]] = []
    for choice, text in part.choices.items():
        fraction, count = counts[choice] / max(counts.total(), 1), str(counts[choice])
        if choice == part.correct_choice:
            rows.append((render_html(t"<b>{tr(text)} ✓</b>"), render_bar(fraction, "green", count)))
        else:
            rows.append((tr(text), render_bar(fraction, "muted", count)))
    return render_table([], rows, "gm-votes")
