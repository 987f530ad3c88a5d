"""`grader similar`."""

from pathlib import Path

import click

from grader.cli import options


@click.command()
@options.results_option
@click.option(
    "--also",
    type=click.Path(exists=True, path_type=Path),
    multiple=True,
    metavar="DIR",
    help="Compare with an earlier results folder too, or a folder of programs. May be repeated.",
)
@click.option(
    "--given",
    type=click.Path(exists=True, path_type=Path),
    multiple=True,
    metavar="PATH",
    help="Code that anyone may use, such as a lecture's. It counts for nothing. May be repeated.",
)
def similar(folder: Path, also: tuple[Path, ...], given: tuple[Path, ...]) -> None:
    """Show which students' programs are alike, with the evidence. No mark is changed."""
    from grader.course.reading import require_one_assignment
    from grader.report.plain import one_line, printable
    from grader.report.wording import counted
    from grader.similarity.comparing import Comparison
    from grader.similarity.gathering import gather
    from grader.similarity.groups import linked_groups
    from grader.similarity.stored import refuse_newer, save_similar
    from grader.store import paths, results_file

    require_one_assignment(folder)
    results = results_file.load(folder).results
    refuse_newer(folder)
    comparison = Comparison(gather(results, folder, also, given))
    save_similar(comparison, results, folder)
    skipped = [
        f"{work.file} of {work.author.people[0].id} was not compared: {reason}."
        for work, reason, is_past_a_limit in comparison.skipped
        if is_past_a_limit
    ]
    for warning in (*comparison.material.warnings, *skipped):
        click.echo(printable(f"Warning: {one_line(warning, 500)}"), err=True)
    # A log may have other readers, so it names no one who is flagged.
    groups = linked_groups(comparison.pairs)
    flagged = sum(len(group.pairs) for group in groups)
    programs = counted(len(comparison.traits), "program")
    if groups:
        found = f"{counted(flagged, 'pair')} in {counted(len(groups), 'group')}"
        click.echo(f"Compared {programs}. Worth a look: {found}. Likeness is not proof.")
    else:
        click.echo(f"Compared {programs}. No pair is flagged.")
    if odd := comparison.odd_mistakes():
        click.echo(f"Not flagged, but with the same odd wrong answer: {counted(len(odd), 'pair')}.")
    if comparison.skipped:
        click.echo(
            f"Not compared: {counted(len(comparison.skipped), 'answer')}, as the page lists."
        )
    click.echo(printable(f"Open {folder / paths.SIMILAR_PAGE}"))
