"""The ledger as one page that needs no other file, and as Markdown for the manual."""

import shlex
from collections import Counter
from pathlib import Path
from typing import Any

from markdown_it import MarkdownIt
from markupsafe import Markup

from rcpsim.claims.expectation import FAILS, HOLDS, PARTLY, UNDECIDED, VERDICTS
from rcpsim.claims.figures import stem_of
from rcpsim.claims.findings import Finding
from rcpsim.claims.ledger import Paper
from rcpsim.results.versions import rcpsim_version
from rcpsim.run.plan import Plan
from rcpsim.templating import templates
from rcpsim.templating.pictures import pictures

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
        "pictures": lambda stem: pictures(out / stem),
    }
    environment = templates(Path(__file__).parent)
    # The ledger's texts are Markdown. Any HTML in them stays text, and a link to the manual would lead nowhere.
    markdown = MarkdownIt("commonmark", {"html": False}).disable("image")
    for rule in ("link_open", "link_close"):
        markdown.add_render_rule(rule, lambda *_: "")
    environment.filters["rendered"] = lambda text: Markup(markdown.renderInline(str(text)))
    for template, name in NAMES.items():
        page = environment.get_template(template).render(content)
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
                "stem": stem_of(paper.name, name).as_posix(),
                "is_scaled_down": study.is_scaled_down,
                "findings": [finding for finding in findings if finding.claim.measure.study == name],
            }
        )
    return vars(paper) | {"studies": studies, "counts": Counter(finding.verdict.name for finding in findings)}
