"""The publishing checks.

They judge the bundle itself, so they judge exactly what would go on display.
"""

from concurrent.futures import ThreadPoolExecutor

from collection.designs import Planned
from collection.gateway.served_models import ServedModels
from collection.inputs.variants import Variant
from measurements.analysis.design import Check
from measurements.analysis.designs import analysis_for
from measurements.bundles.archive import Bundle
from measurements.release.ask_counts import AskCounts


def run_checks(bundle: Bundle) -> list[Check]:
    analysis = analysis_for(bundle.manifest["design"])
    with ThreadPoolExecutor(1) as thread:  # hashing frees the interpreter
        altered = thread.submit(bundle.altered)
        return [
            *_ask_checks(bundle, list(analysis.plan(bundle))),
            _distinct_models(bundle),
            *analysis.checks(bundle),
            _checksums(altered.result()),
        ]


def _checksums(altered: list[str]) -> Check:
    fix = "The stored bundle is damaged. Carry its answers into a new run, and publish that."
    return Check.of("checksums", "Every checksum holds", altered, fix)


def _distinct_models(bundle: Bundle) -> Check:
    served_models = ServedModels()
    for model in bundle.manifest["models"]:
        variant = Variant.in_details(model["details"])
        requested = variant.of if variant else model["name"]
        for served in model["collected"]["served_models"]:
            served_models.add(model["name"], requested, served)

    return Check.of(
        "distinct_models",
        "Each name was answered by a model of its own",
        [str(shared) for shared in served_models.shared()],
        "That is one measurement, and not two. Drop the name that got the wrong model, and ask "
        "it afresh in a new run once the server has its own model loaded.",
    )


def _ask_checks(bundle: Bundle, plan: list[Planned]) -> list[Check]:
    counts = AskCounts(bundle, plan)
    models = [model["name"] for model in bundle.manifest["models"]]
    if bundle.manifest.get("source"):
        return [_every_model_replied(counts, models)]
    if bundle.protocol.elsewhere:
        return [_source_is_lacking()]
    return [_complete(counts, models), _hosts(counts), _raw_replies(counts)]


def _every_model_replied(counts: AskCounts, models: list[str]) -> Check:
    """Others did the asking. What they did not ask or keep is missing, and the pages say so."""
    silent = [counts.display_names[model] for model in models if not counts.replies[model]]
    faults = [f"{name} has only failures" for name in silent]
    title = "Every model has replies, and a source record says who asked"
    return Check.of("complete", title, faults, "Leave that model out of the table.")


def _source_is_lacking() -> Check:
    faults = ["others asked these models, and the run does not say who"]
    fix = "Answers imported from a table need one for display: import them with --source."
    return Check.of("source", "A source record says who asked", faults, fix)


def _complete(counts: AskCounts, models: list[str]) -> Check:
    fix = "Run `collect` again to resume, retry the failures, or drop the model with a reason."
    return Check.of("complete", "The run is complete", counts.unfinished(models), fix)


def _hosts(counts: AskCounts) -> Check:
    faults = []
    for model, replies in counts.without_model_or_host.items():
        if replies:
            name = counts.display_names.get(model, model)
            faults.append(f"{name} lacks one in {replies:,} of its replies")

    fix = (
        "Collect that model in a new run, with --host LABEL if the server is its own host, "
        "or drop it with a reason."
    )
    return Check.of("hosts", "Each reply names its served model and host", faults, fix)


def _raw_replies(counts: AskCounts) -> Check:
    faults = []
    for model, replies in counts.without_response.items():
        if replies:
            name = counts.display_names.get(model, model)
            faults.append(f"{name} lacks them for {replies:,} of its replies")

    fix = (
        "Replies imported from a table can be shared with export_run. "
        "For display, import them with a source record, or ask the models with `collect`."
    )
    return Check.of("raw_replies", "Raw replies and request details are kept", faults, fix)
