"""The ledger as one page that needs no other file, and as Markdown for the manual."""

import base64
import shlex
from collections import Counter
from pathlib import Path
from typing import Any

from rcpsim.claims.expectation import FAILS, HOLDS, PARTLY, UNDECIDED, VERDICTS
from rcpsim.claims.figures import image_of
from rcpsim.claims.findings import Finding
from rcpsim.claims.ledger import Paper
from rcpsim.results.versions import rcpsim_version
from rcpsim.run.plan import Plan
from rcpsim.templating import templates

# By template.
NAMES = {"claims.md": "claims.md", "claims.html": "index.html"}
# A variant has no verdict of its own.
_STANDINGS = {HOLDS: "would hold", PARTLY: "would hold partly", FAILS: "would miss", UNDECIDED: "might hold"}


def write(
    out: Path, papers: list[Paper], findings: dict[str, list[Finding]], plans: dict[str, dict[str, Plan]], scale: str
) -> None:
    content = {
        "papers": [_paper(paper, findings[paper.name], plans[paper.name]) for paper in papers],
        "verdicts": VERDICTS,
        "standings": _STANDINGS,
        "scale": scale,
        "engine": next(iter(plans[papers[0].name].values())).engine.name,
        "version": rcpsim_version(),
        "embedded": lambda image: f"data:image/png;base64,{base64.b64encode((out / image).read_bytes()).decode()}",
    }
    for template, name in NAMES.items():
        page = templates(Path(__file__).parent).get_template(template).render(content)
        (out / name).write_text(page + "\n", encoding="utf-8")


def _paper(paper: Paper, findings: list[Finding], plans: dict[str, Plan]) -> dict[str, Any]:
    studies = []
    for name in dict.fromkeys(finding.claim.measure.study for finding in findings):
        plan, study = plans[name], paper.studies[name]
        studies.append(
            {
                "config": study.config,
                "description": plan.config.description,
                "command": plan.command.replace(" --engine embedded", "")
                + f" -r {shlex.quote(study.runs)}" * bool(study.runs),
                "image": image_of(paper.name, name).as_posix(),
                "is_scaled_down": study.is_scaled_down,
                "findings": [finding for finding in findings if finding.claim.measure.study == name],
            }
        )
    return vars(paper) | {"studies": studies, "counts": Counter(finding.verdict.name for finding in findings)}
