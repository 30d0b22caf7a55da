"""A paper's claims, and the verdict that an interval gives on each."""

from collections.abc import Callable
from dataclasses import dataclass
from math import inf, isnan

from neuro_assets.errors import Unsuited
from neuro_assets.evaluation.intervals import Estimate


@dataclass(frozen=True)
class Claim:
    """One reported result. It holds if the true value of `measure` lies between `above` and `below`.

    A direction has one limit at the null. A claim of accuracy has a limit at the published value less a margin, and a
    claim of no association has a margin on both sides. The limits are fixed in `evaluation.papers`, before any data.
    """

    study: str
    name: str
    figure: str
    published: str
    measure: str
    above: float = -inf
    below: float = inf

    @property
    def criterion(self) -> str:
        limits = [f"{word} {at:g}" for word, at in (("above", self.above), ("below", self.below)) if abs(at) < inf]
        return f"{self.measure} {' and '.join(limits)}".strip()

    def verdict(self, estimate: Estimate) -> str:
        """`supported` if the whole interval is inside the limits, `contradicted` if it is wholly outside."""
        if isnan(estimate.ci_low) or isnan(estimate.ci_high):
            return "inconclusive"
        if (self.above == -inf or self.above < estimate.ci_low) and (
            self.below == inf or estimate.ci_high < self.below
        ):
            return "supported"
        return "contradicted" if estimate.ci_high < self.above or estimate.ci_low > self.below else "inconclusive"

    def tested(self, cohort: str, estimate: Estimate, *, reproduction: bool, note: str = "") -> dict[str, object]:
        """A row of `claims`. `reproduction` means the paper's own patients; `note` names any substitution."""
        kind = "Reproduction on the paper's own cohort." if reproduction else "Independent test."
        return self.untested(cohort, f"{kind} {note}".strip(), estimate) | {"verdict": self.verdict(estimate)}

    def attempted(
        self, cohort: str, estimate: Callable[[], Estimate], *, reproduction: bool, note: str = ""
    ) -> dict[str, object]:
        """As `tested`, but where the data are unsuited to the estimate the row is `untested`, with the reason."""
        try:
            return self.tested(cohort, estimate(), reproduction=reproduction, note=note)
        except Unsuited as reason:
            return self.untested(cohort, str(reason))

    def untested(self, cohort: str | None, reason: str, estimate: Estimate | None = None) -> dict[str, object]:
        """A row with no verdict: an input is missing, or the cohort stands in for another disease."""
        row = {"study": self.study, "claim": self.name, "cohort": cohort, "figure": self.figure}
        row |= {"published": self.published, "criterion": self.criterion, "verdict": "untested", "reason": reason}
        if estimate is None:
            return dict(row)
        interval = {"estimate": estimate.value, "ci_low": estimate.ci_low, "ci_high": estimate.ci_high}
        return {**row, **interval, "p_value": estimate.p_value, "n": estimate.n}
