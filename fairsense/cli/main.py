"""The `fairsense` command."""

import atexit
import gc
from importlib import import_module
from typing import Any

import click

from fairsense.cli.exits import quiet_on_broken_pipe, run


class LazyGroup(click.Group):
    """Imports a command only when it is asked for, so that each starts quickly."""

    def __init__(self, *args: Any, homes: dict[str, str], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._homes = homes

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*self._homes, *self.commands]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self._homes:
            return self.commands.get(cmd_name)
        module, _, name = self._homes[cmd_name].partition(":")
        command: click.Command = getattr(
            import_module(f"fairsense.cli.{module}"), name or "command"
        )
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """List each command with its whole first sentence, which Click would cut to one line."""
        found = ((name, self.get_command(ctx, name)) for name in self.list_commands(ctx))
        with formatter.section("Commands"):
            formatter.write_dl([(name, it.get_short_help_str(200)) for name, it in found if it])


class Commands(LazyGroup):
    """Also has a command for each kind of analysis that has none of its own."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with quiet_on_broken_pipe():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with quiet_on_broken_pipe():
            return super().invoke(ctx)

    def _kinds(self) -> list[str]:
        from fairsense.kinds import kind_names

        # `analyze` is the command of the bias audits.
        return [k for k in kind_names() if k not in self._homes and not k.startswith("bias_")]

    def list_commands(self, ctx: click.Context) -> list[str]:
        first, *others = super().list_commands(ctx)
        return [first, *self._kinds(), *others]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if (command := super().get_command(ctx, cmd_name)) or cmd_name not in self._kinds():
            return command
        from fairsense.cli.kinds import command_for

        return command_for(cmd_name)


_COMMANDS = {
    name: name
    for name in (
        "analyze",
        "risk",
        "verify",
        "counterfactual",
        "runs",
        "schedules",
        "catalog",
        "doctor",
    )
}
_ROLES = {name: f"serve:{name}" for name in ("serve", "api", "worker")}


@click.group(
    cls=Commands,
    homes=_COMMANDS | _ROLES | {"migrate": "migrate"},
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="fairsense-temporal")
def fairsense() -> None:
    """Audit for social bias, assess AI risks, test decisions and models, and check endpoints."""


@fairsense.group(
    "eval", cls=LazyGroup, homes={name: f"eval_{name}" for name in ("bias", "risk", "ocr")}
)
def evaluate() -> None:
    """Measure quality on labelled data."""


def main() -> None:
    # A command makes many objects as it starts, and little garbage. Collecting, as it runs and
    # again as Python ends, would take a tenth of its time.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    run(fairsense)
